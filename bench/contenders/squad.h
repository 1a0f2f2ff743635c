// What Boresight's contenders share: a solver, and a state, an input and a result for each character.
#ifndef BENCH_SQUAD_H
#define BENCH_SQUAD_H

#include "crowd.h"

#include <boresight/aim.h>

typedef struct squad {
    bore_aim *aim;
    bore_aim_state states[CROWD_SIZE];
    bore_aim_input inputs[CROWD_SIZE];
    bore_aim_result results[CROWD_SIZE];
    bore_aim_job jobs[CROWD_SIZE];
} squad;

/// A contender's `create` and `destroy`. The solver runs the pivot, the reach and two arms.
void *squad_create(crowd *people, int32_t max_width, bore_error *error);
void squad_destroy(void *context);

/// How many characters the batch call solves at once on this processor, or 0 with an error.
int32_t squad_widest(const humanoid *body, bore_error *error);

#endif
