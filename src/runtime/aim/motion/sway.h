// Idle sway: breathing, and a drift made of waves whose rates share no factor, so that it shows no pattern.
#ifndef BORE_AIM_MOTION_SWAY_H
#define BORE_AIM_MOTION_SWAY_H

#include "runtime/aim/motion/layer.h"

LANE_INLINE lane drift_wave(phase at, float slow, float quick) {
    return 0.7F * wave(at, slow) + 0.3F * wave(at, quick);
}

LANE_FUNCTION void add_sway(aiming *self, displacement *sum) {
    const bore_sway_def *def = &self->aim->motion.def.sway;
    mask running = is_running(self, STATE_SWAY_PHASES);
    lane4 last = state_quad(&self->io, STATE_SWAY_PHASES);
    phase breath = phase_advance((phase){last.a, last.b}, running, lane_of(self->io.dt_s / def->breath_s));
    phase drift = phase_advance((phase){last.c, last.d}, running, lane_of(self->io.dt_s / def->drift_s));
    set_state_quad(&self->io, STATE_SWAY_PHASES,
                   (lane4){breath.cycles, breath.rounded_off, drift.cycles, drift.rounded_off});

    lane goal = lane_at_least(1.0F - ground_speed_mps(self) / def->fade_speed_mps, 0);
    last = state_quad(&self->io, STATE_SWAY_STRENGTH);
    spring strength = follow(self, STATE_SWAY_STRENGTH, (spring){last.a, last.b}, goal, def->half_life_s);
    set_state_quad(&self->io, STATE_SWAY_STRENGTH, (lane4){strength.value, strength.velocity, lane_of(0), lane_of(0)});

    lane breathing = wave(breath, 1);
    displacement layer = displacement_of(def->breath_m, def->drift_deg);
    layer.offset_m = vec3_scale(layer.offset_m, breathing);
    layer.angles_deg =
        vec3_mul(layer.angles_deg, (vec3){drift_wave(drift, 4, 11), drift_wave(drift, 5, 13), wave(drift, 3)});
    layer.angles_deg.y += breathing * def->breath_pitch_deg;
    add_layer(self, sum, layer, strength.value, MOTION_INPUT(comfort.sway), def->sighted);
}

#endif
