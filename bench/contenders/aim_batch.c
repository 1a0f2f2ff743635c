// Boresight, the whole crowd in one call, with state and results.
#include "contenders/contender.h"
#include "contenders/squad.h"

static void update(void *context) {
    const squad *team = context;
    bore_aim_update_batch(team->jobs, CROWD_SIZE, frame_s);
}

const contender aim_batch_contender = {.create = squad_create, .update = update, .destroy = squad_destroy};
