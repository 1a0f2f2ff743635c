// Boresight, the whole crowd in one call, with state.
#include "contenders/contender.h"
#include "contenders/squad.h"

// Poses in and poses out, which is all that the baseline gives.
static void *create_without_results(crowd *people, int32_t max_width, bore_error *error) {
    squad *team = squad_create(people, max_width, error);
    for (int i = 0; team && i < team->size; i++) {
        team->jobs[i].result = NULL;
    }
    return team;
}

static footprint footprint_of(const void *context) {
    const squad *team = context;
    size_t records = sizeof *team->states + sizeof *team->inputs + sizeof *team->results + sizeof *team->jobs;
    return (footprint){.each = records + JOINT_COUNT * sizeof(bore_transform), .state = sizeof *team->states};
}

const contender aim_batch_with_results_contender = {
    .create = squad_create, .update = squad_update_batch, .destroy = squad_destroy, .footprint_of = footprint_of};
const contender aim_batch_contender = {
    .create = create_without_results, .update = squad_update_batch, .destroy = squad_destroy};
