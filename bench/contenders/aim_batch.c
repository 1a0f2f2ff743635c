// Boresight, the whole crowd in one call, with state and results.
#include "contenders/contender.h"
#include "contenders/squad.h"

const contender aim_batch_contender = {.create = squad_create, .update = squad_update_batch, .destroy = squad_destroy};
