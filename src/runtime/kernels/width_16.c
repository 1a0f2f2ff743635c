// The solvers and pose kernels at width 16: AVX-512.
#include "math/target.h"

#if defined(BORE_HAS_VECTORS) && defined(__AVX512DQ__)
#define BORE_LANES 16
#include "runtime/aim/pipeline.h"
#include "runtime/anim/pose_lanes.h"
#include "runtime/ik/chain_solve.h"

bore_kernel *const bore_kernels_16[BORE_JOB_KINDS] = {
    [BORE_WEAPON_JOB] = solve_weapons, [BORE_CHAIN_JOB] = solve_chains};
const bore_pose_kernels bore_pose_kernels_16 = {sample_blocks, blend_poses};
#else
#include "runtime/anim/pose_kernels.h"
#include "runtime/batch/dispatch.h"

bore_kernel *const bore_kernels_16[BORE_JOB_KINDS] = {NULL};
const bore_pose_kernels bore_pose_kernels_16 = {NULL, NULL};
#endif
