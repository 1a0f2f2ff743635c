// The made motions' steps at width 1.
#include "math/target.h"

#if defined(BORE_CAN_PACK)
#define BORE_PACKED
#endif

#include "runtime/shooter/made/widths.h"

#if !defined(BORE_SMALL)
#include "runtime/shooter/made/steps.h"

void bore_run_made_steps_1(const bore_made_job *job) {
    run_made_steps(job, 1);
}
#endif
