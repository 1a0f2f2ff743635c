// The solvers and pose kernels at width 1, for single calls and for compilers without vector types.
#include "math/target.h"

#if defined(BORE_CAN_PACK)
#define BORE_PACKED
#endif

#include "runtime/anim/pose_lanes.h"
#include "runtime/batch/dispatch.h"

const bore_pose_kernels bore_pose_kernels_1 = {sample_blocks, blend_poses};

#if !defined(BORE_SMALL)
#include "runtime/aim/pipeline.h"
#include "runtime/ik/chain_solve.h"

bore_kernel *const bore_kernels_1[BORE_JOB_KINDS] = {
    [BORE_WEAPON_JOB] = solve_weapons, [BORE_CHAIN_JOB] = solve_chains};

#if !defined(BORE_PACKED) // Otherwise width 4 has it.
#include "runtime/aim/debug/dry_run.h"

size_t bore_aim_debug(const bore_aim *aim, const bore_aim_state *state, const bore_aim_input *input, double dt_s,
                      const bore_transform *pose, float scale, bore_debug_shape *shapes, size_t capacity) {
    return sketch_weapon(aim, state, input, dt_s, pose, scale, shapes, capacity);
}
#endif
#endif
