// The made motions' steps at width 4. Few of a crowd are in a motion at once, so a wider group would seldom fill.
#include "math/target.h"

#include "runtime/shooter/made/widths.h"

#if defined(BORE_HAS_VECTORS)
#define BORE_LANES 4
#include "runtime/shooter/made/steps.h"

void bore_run_made_steps_4(const bore_made_job *jobs, int count) {
    run_made_steps(jobs, count);
}
#endif
