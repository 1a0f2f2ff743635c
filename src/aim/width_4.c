// The solvers at width 4: SSE2, NEON or WebAssembly SIMD.
#include "math/target.h"

#if defined(BORE_HAS_VECTORS)
#define BORE_LANES 4
#include "aim/chain_solve.h"
#include "aim/weapon_solve.h"

bore_kernel *const bore_kernels_4[BORE_JOB_KINDS] = {
    [BORE_WEAPON_JOB] = solve_weapons, [BORE_CHAIN_JOB] = solve_chains};
#else
#include "aim/dispatch.h"

bore_kernel *const bore_kernels_4[BORE_JOB_KINDS] = {NULL};
#endif
