// Cross-fades poses.
#include "boresight/blend.h"

#include "base/memory.h"
#include "runtime/anim/pose_kernels.h"

const bore_pose_kernels *bore_pose_kernels_at(int32_t width) {
    if (width >= 8) {
        return width == 16 ? &bore_pose_kernels_16 : &bore_pose_kernels_8;
    }
    return width == 4 && bore_pose_kernels_4.blend ? &bore_pose_kernels_4 : &bore_pose_kernels_1;
}

void bore_pose_blend_with(const bore_pose_kernels *kernels, bore_transform *pose, const bore_transform *other,
                          float weight, int32_t joint_count) {
    if (joint_count <= 0 || !(weight > 0)) {
        return;
    }
    if (weight >= 1) {
        memmove(pose, other, (size_t)joint_count * sizeof *pose);
        return;
    }
    const bore_pose_kernels *narrowing[] = {kernels, bore_pose_kernels_at(BORE_USUAL_WIDTH), &bore_pose_kernels_1};
    int32_t done = 0;
    for (size_t i = 0; i < BORE_COUNT_OF(narrowing) && done < joint_count; i++) {
        done += narrowing[i]->blend(pose + done, other + done, weight, joint_count - done);
    }
}

void bore_pose_blend(bore_transform *pose, const bore_transform *other, float weight, int32_t joint_count) {
    bore_pose_blend_with(bore_pose_kernels_at(BORE_USUAL_WIDTH), pose, other, weight, joint_count);
}
