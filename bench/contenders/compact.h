// The crowd's poses with only the joints that aiming the arms reads, side by side.
#ifndef BENCH_COMPACT_H
#define BENCH_COMPACT_H

#include "crowd.h"

typedef struct compact_crowd {
    crowd *people;
    humanoid body;                ///< Cut down to those joints.
    int32_t sources[JOINT_COUNT]; ///< Each one's index in the whole body.
    bore_transform *animated, *poses;
} compact_crowd;

/// Returns false without memory. Release it either way.
bool compact_make(compact_crowd *cut, crowd *people);
void compact_release(compact_crowd *cut);

static inline bore_transform *compact_pose(const compact_crowd *cut, int character) {
    return cut->poses + (size_t)character * (size_t)cut->body.joint_count;
}

/// A contender's `animate` and `hand_over_poses`, for a context that starts with a compact_crowd.
void compact_animate(void *context);
void compact_hand_over_poses(void *context);

#endif
