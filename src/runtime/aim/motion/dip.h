// Landing dip: a landing knocks a spring. From rest, a knock of speed v takes it to v / (omega e), at the time 1 /
// omega.
#ifndef BORE_AIM_MOTION_DIP_H
#define BORE_AIM_MOTION_DIP_H

#include "runtime/aim/motion/layer.h"

LANE_FUNCTION void add_dip(aiming *self, displacement *sum) {
    const float euler = 2.71828183F;
    const float snap = 1e-5F;
    const bore_dip_def *def = &self->aim->motion.def.dip;
    lane fall_mps = input_float(&self->io, MOTION_INPUT(landing_speed_mps));
    lane knock = lane_saturate(lane_abs(fall_mps) * (def->depth_m_per_mps / def->max_m));

    // The spring's value is a fraction of the greatest depth.
    mask running = is_running(self, STATE_DIP);
    lane4 last = state_quad(&self->io, STATE_DIP);
    spring depth = {lane_select(running, last.a, lane_of(0)), lane_select(running, last.b, lane_of(0))};
    spring_step step = spring_step_at(1 / def->drop_s, self->io.dt_s);
    depth.velocity += knock * (step.rate * euler);
    depth = spring_advance(depth, lane_of(0), step, snap);
    set_state_quad(&self->io, STATE_DIP, (lane4){depth.value, depth.velocity, lane_of(0), lane_of(0)});

    displacement deepest = displacement_of((bore_offset){.up = -def->max_m}, (bore_angles){.pitch = def->pitch_deg});
    add_layer(self, sum, deepest, lane_at_most(depth.value, 1), MOTION_INPUT(comfort.dip), def->sighted);
}

#endif
