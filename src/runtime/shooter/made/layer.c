// Sorts the made motions' jobs into groups, and runs each at the width that suits it.
#include "runtime/shooter/made/layer.h"

#include "math/lane.h"
#include "runtime/shooter/made/widths.h"

static bool shows_anything(const bore_made_job *job) {
    if (!job->layer || (job->result->flags & BORE_AIM_BAD_INPUT)) {
        return false;
    }
    bool shows = false;
    for (int key = 0; key < BORE_MADE_KEY_POSES; key++) {
        shows |= job->made->weights[key] * lane_saturate(job->weight) > 0;
    }
    return shows;
}

static void run_group(const bore_made_job *jobs, int count) {
#if defined(BORE_SMALL)
    bore_run_made_steps_4(jobs, count);
#elif defined(BORE_HAS_VECTORS)
    if (count > 1) {
        bore_run_made_steps_4(jobs, count);
    } else {
        bore_run_made_steps_1(jobs);
    }
#else
    for (int i = 0; i < count; i++) {
        bore_run_made_steps_1(&jobs[i]);
    }
#endif
}

void bore_made_layers_apply(const bore_made_job *jobs, int count) {
    bore_made_job group[MADE_AT_ONCE];
    int waiting = 0;
    for (const bore_made_job *job = jobs; job < jobs + count; job++) {
        if (!shows_anything(job)) {
            continue;
        }
        if (waiting == MADE_AT_ONCE || (waiting > 0 && group[0].layer != job->layer)) {
            run_group(group, waiting);
            waiting = 0;
        }
        group[waiting++] = *job;
    }
    if (waiting > 0) {
        run_group(group, waiting);
    }
}
