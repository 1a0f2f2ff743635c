// Where each hand belongs: its animated place on the weapon, or on the body once it has let go.
#ifndef BORE_AIM_BODY_HOLDS_H
#define BORE_AIM_BODY_HOLDS_H

#include "runtime/aim/body/support.h"

/// Whether this arm moves the weapon, rather than following it.
LANE_INLINE bool carries_weapon(const bore_rig_plan *rig, int32_t arm) {
    return arm == 0 && rig->carry == BORE_CARRIED_IN_HAND;
}

/// A hand that has left its grip for the magazine or the bolt is still on the weapon, as is one that the input holds to
/// its support grip.
LANE_FUNCTION lane still_on_weapon(aim_context *context, const bore_arm_plan *arm, vec3 on_weapon) {
    const bore_rig_plan *rig = context->rig;
    lane distance = vec3_distance(on_weapon, vec3_of(arm->grip));
    if (!mask_any(distance > arm->hold_radius)) {
        return lane_of(1);
    }
    for (int32_t i = 0; i < rig->box_count; i++) {
        distance = lane_min(distance, lane_sqrt(squared_distance_to_box(&rig->boxes[i], on_weapon)));
    }
    return lane_max(1.0F - lane_smoothstep(distance, arm->hold_radius, arm->free_radius),
                    lane_saturate(INPUT(context, support)) * arm->support);
}

LANE_FUNCTION void take_holds(aim_context *context, const aim_intent *intent, body_pose *body) {
    const bore_rig_plan *rig = context->rig;
    if (rig->arm_count == 0) {
        return;
    }
    lane4 given = INPUT_QUAD(context, arm_weights);
    lane weights[BORE_MAX_ARMS] = {given.a, given.b, given.c, given.d};
    for (int32_t i = 0; i < rig->arm_count; i++) {
        const bore_arm_plan *arm = &rig->arms[i];
        hold *hand = &body->holds[i];
        hand->shape = limb_measure(body->joints, &arm->limb);
        hand->on_body = joints_position(body->joints, arm->limb.end);
        hand->on_weapon = rigid_local(body->turned.muzzle, hand->on_body);
        hand->share = lane_of(1);
        hand->let_go = lane_of(0);
        hand->regrip = hand->shrug = quat_identity();
        if (carries_weapon(rig, i)) {
            continue;
        }
        hand->share = lane_saturate(weights[arm->index]) * arm->weight;
        if (arm->lets_go) {
            lane holding = still_on_weapon(context, arm, hand->on_weapon);
            hand->let_go = hand->share * (1.0F - holding);
            hand->share *= holding;
        }
        if (arm->support > 0) {
            take_support_grip(context, intent, body, arm, hand);
        }
    }
}

#endif
