// Landing dip: a landing knocks a spring. From rest, a knock of speed v takes it to v / (omega e), at the time 1 /
// omega.
#ifndef BORE_AIM_MOTION_DIP_H
#define BORE_AIM_MOTION_DIP_H

#include "runtime/aim/motion/comfort.h"
#include "runtime/aim/motion/layer.h"

typedef struct dip_state {
    spring depth; ///< As a fraction of the greatest.
    lane comfort;
    lane spare;
} dip_state;

LANE_FUNCTION void add_dip(aim_context *context, const bore_dip_def *def, dip_state *state, layer_sum *sum) {
    const float euler = 2.71828183F;
    const float snap = 1e-5F;
    lane fall_mps = INPUT(context, motion.landing_speed_mps);
    lane knock = lane_saturate(lane_abs(fall_mps) * (def->depth_m_per_mps / def->max_m));

    mask fresh = RECALL(context, *state);
    spring depth = {lane_select(fresh, state->depth.value, lane_of(0)),
                    lane_select(fresh, state->depth.velocity, lane_of(0))};
    spring_step step = spring_step_at(1 / def->drop_s, context->io.dt_s);
    depth.velocity += knock * (step.rate * euler);
    state->depth = depth = spring_advance(depth, lane_of(0), step, snap);
    state->comfort = follow_scale(state->comfort, fresh, INPUT(context, motion.comfort.dip), context->io.dt_s);

    displacement deepest = displacement_of((bore_offset){.up = -def->max_m}, (bore_angles){.pitch = def->pitch_deg});
    add_layer(sum, deepest, lane_at_most(depth.value, 1), state->comfort, def->sighted);
}

#endif
