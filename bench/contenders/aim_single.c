// Boresight, one character a call, with state and a result.
#include "contenders/contender.h"
#include "contenders/squad.h"

const contender aim_single_contender = {
    .create = squad_create, .update = squad_update_singly, .destroy = squad_destroy};
