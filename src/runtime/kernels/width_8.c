// The solvers and pose kernels at width 8: AVX2.
#include "math/target.h"

#if defined(BORE_HAS_VECTORS) && defined(__AVX2__)
#define BORE_LANES 8
#include "runtime/aim/pipeline.h"
#include "runtime/anim/pose_lanes.h"
#include "runtime/ik/chain_solve.h"

bore_kernel *const bore_kernels_8[BORE_JOB_KINDS] = {
    [BORE_WEAPON_JOB] = solve_weapons, [BORE_CHAIN_JOB] = solve_chains};
const bore_pose_kernels bore_pose_kernels_8 = {sample_blocks, blend_poses};
#else
#include "runtime/anim/pose_kernels.h"
#include "runtime/batch/dispatch.h"

bore_kernel *const bore_kernels_8[BORE_JOB_KINDS] = {NULL};
const bore_pose_kernels bore_pose_kernels_8 = {NULL, NULL};
#endif
