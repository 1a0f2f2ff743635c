// The solvers at width 16: AVX-512.
#include "math/target.h"

#if defined(BORE_HAS_VECTORS) && defined(__AVX512DQ__)
#define BORE_LANES 16
#include "runtime/aim/pipeline.h"
#include "runtime/ik/chain_solve.h"

bore_kernel *const bore_kernels_16[BORE_JOB_KINDS] = {
    [BORE_WEAPON_JOB] = solve_weapons, [BORE_CHAIN_JOB] = solve_chains};
#else
#include "runtime/batch/dispatch.h"

bore_kernel *const bore_kernels_16[BORE_JOB_KINDS] = {NULL};
#endif
