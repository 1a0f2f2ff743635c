// Sampling and blending, which work on one pose with a lane for each joint. Every width gives the same bits.
#ifndef BORE_ANIM_POSE_KERNELS_H
#define BORE_ANIM_POSE_KERNELS_H

#include "runtime/anim/key_block.h"

enum {
    BORE_USUAL_WIDTH = 4 ///< It needs no question to the processor.
};

typedef struct bore_pose_kernels {
    /// Writes the blocks' channels into `pose`. From 0 to 1, `held` takes the details toward their first keys.
    void (*sample)(const bore_key_block *blocks, int32_t count, float time_s, float held, bore_transform *pose);
    /// As bore_pose_blend, for a weight between 0 and 1. Returns how many joints it did: a multiple of the width.
    int32_t (*blend)(bore_transform *pose, const bore_transform *other, float weight, int32_t joint_count);
} bore_pose_kernels;

/// pose_lanes.h, compiled once for each width. A width that this build lacks holds NULL.
extern const bore_pose_kernels bore_pose_kernels_1, bore_pose_kernels_4, bore_pose_kernels_8, bore_pose_kernels_16;

/// At `width`, which this processor must have, or else at one that this build has.
const bore_pose_kernels *bore_pose_kernels_at(int32_t width);

/// bore_pose_blend, at the kernels' width.
void bore_pose_blend_with(const bore_pose_kernels *kernels, bore_transform *pose, const bore_transform *other,
                          float weight, int32_t joint_count);

#endif
