// One kind of character for the shooter's contender: a skeleton, its clips, and a shooter with every built-in weapon.
#ifndef BENCH_OUTFIT_H
#define BENCH_OUTFIT_H

#include "crowd.h"

#include <boresight/shooter.h>

enum {
    WEAPON_COUNT = 3
};

static const float outfit_sight_height_m = 0.06F;

typedef struct outfit {
    bool is_viewmodel; ///< Arms and a gun. Otherwise the crowd's whole body.
    humanoid body;     ///< A viewmodel has only the first `joint_count` joints, and no spine, neck or head.
    int32_t joint_count;
    bore_clip *clips[BORE_SLOT_COUNT];
    bore_shooter *shooter;
} outfit;

/// `kind` must be zeroed. Release it even after a failure.
bool outfit_make(outfit *kind, const crowd *people, bool is_viewmodel, bore_allocator allocator, bore_error *error);
void outfit_release(outfit *kind);

#endif
