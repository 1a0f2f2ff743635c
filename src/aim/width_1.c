// The solvers at width 1: plain floats, for single calls and for compilers without vector types.
#include "aim/chain_solve.h"
#include "aim/weapon_solve.h"

bore_kernel *const bore_kernels_1[BORE_JOB_KINDS] = {
    [BORE_WEAPON_JOB] = solve_weapons, [BORE_CHAIN_JOB] = solve_chains};
