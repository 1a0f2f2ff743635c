// Boresight, one character a call, with state and a result.
#include "contenders/contender.h"
#include "contenders/squad.h"

static void update(void *context) {
    const squad *team = context;
    for (const bore_aim_job *job = team->jobs; job < team->jobs + team->size; job++) {
        *job->result = bore_aim_update(job->aim, job->state, job->input, frame_s, job->pose);
    }
}

const contender aim_single_contender = {.create = squad_create, .update = update, .destroy = squad_destroy};
