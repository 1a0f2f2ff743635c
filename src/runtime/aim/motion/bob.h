// Bob: a figure of eight whose phase advances with the distance walked.
#ifndef BORE_AIM_MOTION_BOB_H
#define BORE_AIM_MOTION_BOB_H

#include "runtime/aim/motion/layer.h"

LANE_FUNCTION void add_bob(aiming *self, displacement *sum) {
    const bore_bob_def *def = &self->aim->motion.def.bob;
    lane speed_mps = ground_speed_mps(self);
    mask airborne;
    input_flag(&self->io, MOTION_INPUT(airborne), &airborne);
    lane goal = lane_select(airborne, lane_of(0), lane_at_most(speed_mps / def->full_speed_mps, 1));

    lane4 last = state_quad(&self->io, STATE_BOB);
    phase stride = phase_advance((phase){last.a, last.b}, is_running(self, STATE_BOB),
                                 speed_mps * (self->io.dt_s / def->stride_m));
    spring strength = follow(self, STATE_BOB, (spring){last.c, last.d}, goal, def->half_life_s);
    set_state_quad(&self->io, STATE_BOB, (lane4){stride.cycles, stride.rounded_off, strength.value, strength.velocity});

    lane once = wave(stride, 1);
    lane twice = wave(stride, 2);
    displacement size = displacement_of(def->offset_m, def->angles_deg);
    displacement layer = {vec3_mul(size.offset_m, (vec3){twice, once, twice}),
                          vec3_mul(size.angles_deg, (vec3){once, twice, once})};
    add_layer(self, sum, layer, strength.value, MOTION_INPUT(comfort.bob), def->sighted);
}

#endif
