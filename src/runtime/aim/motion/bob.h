// Bob: a figure of eight whose phase advances with the distance walked.
#ifndef BORE_AIM_MOTION_BOB_H
#define BORE_AIM_MOTION_BOB_H

#include "runtime/aim/motion/layer.h"

typedef struct bob_state {
    phase stride;
    spring strength;
} bob_state;

LANE_FUNCTION void add_bob(aim_context *context, const bore_bob_def *def, bob_state *state, lane comfort,
                           layer_sum *sum) {
    lane speed_mps = ground_speed_mps(context);
    mask airborne = INPUT(context, motion.airborne);
    lane goal = lane_select(airborne, lane_of(0), lane_at_most(speed_mps / def->full_speed_mps, 1));

    mask fresh = RECALL(context, *state);
    state->stride = phase_advance(state->stride, fresh, speed_mps * (context->io.dt_s / def->stride_m));
    state->strength = follow(context, state->strength, fresh, goal, def->half_life_s);

    lane once = wave(state->stride, 1);
    lane twice = wave(state->stride, 2);
    displacement size = displacement_of(def->offset_m, def->angles_deg);
    displacement layer = {vec3_mul(size.offset_m, (vec3){twice, once, twice}),
                          vec3_mul(size.angles_deg, (vec3){once, twice, once})};
    add_layer(sum, layer, state->strength.value, comfort, def->sighted);
}

#endif
