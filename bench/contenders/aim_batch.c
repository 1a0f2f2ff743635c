// Boresight, the whole crowd in one call, with state.
#include "contenders/contender.h"
#include "contenders/squad.h"

// Poses in and poses out, which is all that the baseline gives.
static void *create_without_results(crowd *people, int32_t max_width, bore_error *error) {
    squad *team = squad_create(people, max_width, error);
    for (int i = 0; team && i < CROWD_SIZE; i++)
        team->jobs[i].result = NULL;
    return team;
}

const contender aim_batch_with_results_contender = {
    .create = squad_create, .update = squad_update_batch, .destroy = squad_destroy};
const contender aim_batch_contender = {
    .create = create_without_results, .update = squad_update_batch, .destroy = squad_destroy};
