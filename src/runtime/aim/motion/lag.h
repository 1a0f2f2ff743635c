// Look lag: the weapon trails a turn of the view, through a spring.
#ifndef BORE_AIM_MOTION_LAG_H
#define BORE_AIM_MOTION_LAG_H

#include "runtime/aim/motion/layer.h"

typedef struct lag_state {
    spring yaw_deg, pitch_deg;
} lag_state;

LANE_INLINE spring trail(const aim_context *context, const bore_lag_def *def, spring last, mask fresh, lane deg_per_s) {
    lane goal_deg = lane_clamp(deg_per_s * -def->trail_s, lane_of(-def->max_deg), lane_of(def->max_deg));
    return follow(context, last, fresh, goal_deg, def->half_life_s);
}

LANE_FUNCTION void add_lag(aim_context *context, const bore_lag_def *def, lag_state *state, lane comfort,
                           layer_sum *sum) {
    mask fresh = RECALL(context, *state);
    state->yaw_deg = trail(context, def, state->yaw_deg, fresh, INPUT(context, motion.yaw_deg_per_s));
    state->pitch_deg = trail(context, def, state->pitch_deg, fresh, INPUT(context, motion.pitch_deg_per_s));

    lane yaw = state->yaw_deg.value;
    lane pitch = state->pitch_deg.value;
    displacement layer = {{lane_of(0), yaw * def->shift_m_per_deg, pitch * def->shift_m_per_deg},
                          {yaw, pitch, yaw * def->roll_per_yaw}};
    add_layer(sum, layer, lane_of(1), comfort, def->sighted);
}

#endif
