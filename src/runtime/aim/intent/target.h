// The target and the overall weight, from the input.
#ifndef BORE_AIM_INTENT_TARGET_H
#define BORE_AIM_INTENT_TARGET_H

#include "runtime/aim/phases.h"

/// Starts an intent: straight at the target, with no sights, wall or lock.
LANE_INLINE void read_target(aim_context *context, const joints *posed, aim_intent *intent) {
    lane4 target_and_weight = INPUT_QUAD(context, target);
    intent->target = intent->aim_point = vec3_sub(within_float_range(quad_vec3(target_and_weight)), posed->origin);
    intent->weight = lane_saturate(quat_w(quad_quat(target_and_weight)));
    intent->sights = intent->raised = intent->lean = intent->crowding = intent->wall_pitch = intent->wall_yaw =
        intent->lock = lane_of(0);
    intent->sights_kept = lane_of(1);
    intent->wall_room = lane_of(FLT_MAX);
    intent->following = mask_none();
}

#endif
