// Comfort: each layer's scale goes to the input's at a steady pace, so that a change never makes the weapon jump.
#ifndef BORE_AIM_MOTION_COMFORT_H
#define BORE_AIM_MOTION_COMFORT_H

#include "runtime/aim/context.h"

/// A record holds four numbers. The dip has room for its own scale.
typedef struct comfort_state {
    lane kick, bob, sway, lag;
} comfort_state;

/// Lands on `given` exactly, so 0 is still exactly off.
LANE_FUNCTION lane follow_scale(lane scale, mask fresh, lane given, float dt_s) {
    const float most_scale = 10;
    const float pace_per_s = 4; // Slower than the layers' own motion, and soon enough to answer a slider.
    lane goal = lane_clamp(given, lane_of(0), lane_of(most_scale));
    float step = pace_per_s * dt_s;
    return lane_select(fresh, lane_clamp(goal, scale - step, scale + step), goal);
}

LANE_FUNCTION const comfort_state *follow_comfort(aim_context *context, comfort_state *state) {
    mask fresh = RECALL(context, *state);
    float dt_s = context->io.dt_s;
    *state = (comfort_state){
        .kick = follow_scale(state->kick, fresh, INPUT(context, motion.comfort.kick), dt_s),
        .bob = follow_scale(state->bob, fresh, INPUT(context, motion.comfort.bob), dt_s),
        .sway = follow_scale(state->sway, fresh, INPUT(context, motion.comfort.sway), dt_s),
        .lag = follow_scale(state->lag, fresh, INPUT(context, motion.comfort.lag), dt_s),
    };
    return state;
}

#endif
