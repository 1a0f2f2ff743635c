// Where each hand belongs: its animated place on the weapon, or on the body once it has let go.
#ifndef BORE_AIM_BODY_HOLDS_H
#define BORE_AIM_BODY_HOLDS_H

#include "runtime/aim/body/support.h"

/// Whether this arm moves the weapon, rather than following it.
LANE_INLINE bool carries_weapon(const bore_rig_plan *rig, int32_t arm) {
    return arm == 0 && rig->carry == BORE_CARRIED_IN_HAND;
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
        hand->regrip = hand->shrug = quat_identity();
        if (carries_weapon(rig, i)) {
            continue;
        }
        hand->share = lane_saturate(weights[arm->index]) * arm->weight;
        if (arm->lets_go) {
            hand->share *= holding_on(arm, hand->on_weapon);
        }
        if (arm->support > 0) {
            take_support_grip(context, intent, body, arm, hand);
        }
    }
}

#endif
