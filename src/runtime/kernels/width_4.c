// The solvers and pose kernels at width 4: SSE2, NEON or WebAssembly SIMD.
#include "math/target.h"

#if defined(BORE_HAS_VECTORS)
#define BORE_LANES 4
#include "runtime/aim/pipeline.h"
#include "runtime/anim/pose_lanes.h"
#include "runtime/ik/chain_solve.h"

bore_kernel *const bore_kernels_4[BORE_JOB_KINDS] = {
    [BORE_WEAPON_JOB] = solve_weapons, [BORE_CHAIN_JOB] = solve_chains};
const bore_pose_kernels bore_pose_kernels_4 = {sample_blocks, blend_poses};

#if defined(BORE_SMALL) || defined(BORE_CAN_PACK) // Width 1 is absent, or has its vectors in another layout.
#include "runtime/aim/debug/dry_run.h"

size_t bore_aim_debug(const bore_aim *aim, const bore_aim_state *state, const bore_aim_input *input, double dt_s,
                      const bore_transform *pose, float scale, bore_debug_shape *shapes, size_t capacity) {
    return sketch_weapon(aim, state, input, dt_s, pose, scale, shapes, capacity);
}
#endif
#else
#include "runtime/anim/pose_kernels.h"
#include "runtime/batch/dispatch.h"

bore_kernel *const bore_kernels_4[BORE_JOB_KINDS] = {NULL};
const bore_pose_kernels bore_pose_kernels_4 = {NULL, NULL};
#endif
