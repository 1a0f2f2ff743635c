// Width 16's source with no flag for wider instructions, so that its bits can be checked on any processor.
#include "math/target.h"

#if defined(BORE_HAS_VECTORS)
#define BORE_LANES 16
#include "runtime/aim/pipeline.h"
#include "runtime/ik/chain_solve.h"

bore_kernel *const portable_kernels_16[BORE_JOB_KINDS] = {
    [BORE_WEAPON_JOB] = solve_weapons, [BORE_CHAIN_JOB] = solve_chains};
#else
#include "runtime/batch/dispatch.h"

bore_kernel *const portable_kernels_16[BORE_JOB_KINDS] = {NULL};
#endif
