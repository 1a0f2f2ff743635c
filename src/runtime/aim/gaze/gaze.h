// Gaze: the head and eyes look at the target, or at a point of their own.
#ifndef BORE_AIM_GAZE_GAZE_H
#define BORE_AIM_GAZE_GAZE_H

#include "runtime/aim/phases.h"

typedef struct bore_gaze_plan {
    bool enabled;
} bore_gaze_plan;

typedef struct gaze_state {
    lane4 head[2], eyes;
} gaze_state;

void bore_compile_gaze(bore_aim_builder *builder, bore_gaze_plan *plan);

LANE_FUNCTION void turn_head(aim_context *context, const bore_gaze_plan *plan, gaze_state *state,
                             const aim_intent *intent, joints *posed) {
    (void)context, (void)plan, (void)state, (void)intent, (void)posed;
}

LANE_FUNCTION void turn_eyes(aim_context *context, const bore_gaze_plan *plan, gaze_state *state,
                             const aim_intent *intent, joints *posed) {
    (void)context, (void)plan, (void)state, (void)intent, (void)posed;
}

#endif
