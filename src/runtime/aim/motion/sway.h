// Idle sway: breathing, and a drift made of waves whose rates share no factor, so that it shows no pattern.
#ifndef BORE_AIM_MOTION_SWAY_H
#define BORE_AIM_MOTION_SWAY_H

#include "runtime/aim/motion/layer.h"

typedef struct sway_state {
    phase breath, drift;
    spring strength;
    lane spare[2];
} sway_state;

LANE_INLINE lane drift_wave(phase at, float slow, float quick) {
    return 0.7F * wave(at, slow) + 0.3F * wave(at, quick);
}

LANE_FUNCTION void add_sway(aim_context *context, const bore_sway_def *def, sway_state *state, lane comfort,
                            layer_sum *sum) {
    mask fresh = RECALL(context, *state);
    phase breath = state->breath = phase_advance(state->breath, fresh, lane_of(context->io.dt_s / def->breath_s));
    phase drift = state->drift = phase_advance(state->drift, fresh, lane_of(context->io.dt_s / def->drift_s));
    lane goal = lane_at_least(1.0F - ground_speed_mps(context) / def->fade_speed_mps, 0);
    state->strength = follow(context, state->strength, fresh, goal, def->half_life_s);

    lane breathing = wave(breath, 1);
    displacement layer = displacement_of(def->breath_m, def->drift_deg);
    layer.offset_m = vec3_scale(layer.offset_m, breathing);
    layer.angles_deg =
        vec3_mul(layer.angles_deg, (vec3){drift_wave(drift, 4, 11), drift_wave(drift, 5, 13), wave(drift, 3)});
    layer.angles_deg.y += breathing * def->breath_pitch_deg;
    add_layer(sum, layer, state->strength.value, comfort, def->sighted);
}

#endif
