// A mask as it is compiled.
#ifndef BORE_ANIM_MASK_H
#define BORE_ANIM_MASK_H

#include "boresight/blend.h"
#include "runtime/anim/pose_kernels.h"

enum {
    NO_ANCHOR = -1
};

/// A listed joint, whose rotation is blended in model space. Its path runs up to the anchor above it, or to its root.
typedef struct bore_anchor {
    int32_t joint;
    int32_t above; ///< An earlier anchor, or NO_ANCHOR.
    float weight;
    bore_quat rest_frame;
} bore_anchor;

/// Joints in a row that have one weight, above 0.
typedef struct bore_masked_run {
    int32_t first, count;
    float weight;
} bore_masked_run;

/// An anchor, or a joint above one.
typedef struct bore_trunk_joint {
    int32_t joint;
    bore_quat rest;
} bore_trunk_joint;

struct bore_mask {
    int32_t anchor_count, run_count, trunk_count;
    int32_t *parents;
    bore_masked_run *runs; ///< Without the anchors.
    bore_trunk_joint *trunk;
    const bore_pose_kernels *kernels; ///< The shooter widens these,
    bore_vec3 up;                     ///< and gives this the rig's. It may be down: only its line matters.
    float keep_tilt;
    bore_anchor anchors[BORE_MAX_MASK_JOINTS];
    bore_allocator allocator;
};

/// Fills in each anchor's `rest_frame`.
void bore_mask_find_rest_frames(bore_mask *joint_mask, const bore_transform *rest_pose);

/// Gives the trunk its rest rotations. A layer that is sampled over locomotion needs that first, where the mask keeps
/// the tilt, or it would hold the tilt already.
static inline void bore_mask_rest_trunk(const bore_mask *joint_mask, bore_transform *pose) {
    for (int32_t i = 0; i < joint_mask->trunk_count; i++) {
        pose[joint_mask->trunk[i].joint].rotation = joint_mask->trunk[i].rest;
    }
}

#endif
