// Look lag: the weapon trails a turn of the view, through a spring.
#ifndef BORE_AIM_MOTION_LAG_H
#define BORE_AIM_MOTION_LAG_H

#include "runtime/aim/motion/layer.h"

LANE_INLINE spring trail(aiming *self, spring last, size_t rate) {
    const bore_lag_def *def = &self->aim->motion.def.lag;
    lane goal_deg =
        lane_clamp(input_float(&self->io, rate) * -def->trail_s, lane_of(-def->max_deg), lane_of(def->max_deg));
    return follow(self, STATE_LAG, last, goal_deg, def->half_life_s);
}

LANE_FUNCTION void add_lag(aiming *self, displacement *sum) {
    const bore_lag_def *def = &self->aim->motion.def.lag;
    lane4 last = state_quad(&self->io, STATE_LAG);
    spring yaw = trail(self, (spring){last.a, last.b}, MOTION_INPUT(yaw_deg_per_s));
    spring pitch = trail(self, (spring){last.c, last.d}, MOTION_INPUT(pitch_deg_per_s));
    set_state_quad(&self->io, STATE_LAG, (lane4){yaw.value, yaw.velocity, pitch.value, pitch.velocity});

    displacement layer = {{lane_of(0), yaw.value * def->shift_m_per_deg, pitch.value * def->shift_m_per_deg},
                          {yaw.value, pitch.value, yaw.value * def->roll_per_yaw}};
    add_layer(self, sum, layer, lane_of(1), MOTION_INPUT(comfort.lag), def->sighted);
}

#endif
