// What Boresight's contenders share: a solver, and a state, an input and a result for each character.
#ifndef BENCH_SQUAD_H
#define BENCH_SQUAD_H

#include "crowd.h"

#include <boresight/aim.h>

static const float squad_far_wall_m = 5; ///< Too far off to be in the way.

typedef struct squad {
    bore_aim *aim;
    int size;
    bore_aim_state *states;
    bore_aim_input *inputs;
    bore_aim_result *results;
    bore_aim_job *jobs;
} squad;

/// A definition that runs the pivot, the reach and two arms.
bore_aim_def squad_plain_def(const humanoid *body);

/// Turns on the rig's stages for the upper body: tracking, spine, head, eye, straightening, the lock and clearance.
void squad_add_body(const humanoid *body, bore_rig_def *rig);

squad *squad_from(crowd *people, const bore_aim_def *def, bore_error *error);

/// The same, with a choice of bore_aim_create or bore_aim_create_compact.
typedef bore_aim *solver_maker(const bore_skeleton *skeleton, const bore_aim_def *def, bore_error *error);
squad *squad_made_by(solver_maker *make, crowd *people, const bore_aim_def *def, bore_error *error);

/// Has the character at `index` walk, turn and perhaps land or fire, before a far wall.
void squad_set_in_motion(bore_aim_input *input, int index);

/// A contender's `create`, for the plain definition, and its `update` through either call, and `destroy`.
void *squad_create(crowd *people, int32_t max_width, bore_error *error);
void squad_update_batch(void *context);
void squad_update_singly(void *context);
void squad_destroy(void *context);

/// How many characters the batch call solves at once on this processor, or 0 with an error.
int32_t squad_widest(const humanoid *body, bore_error *error);

#endif
