// Where each hand belongs: its animated place on the weapon, or on the body once it has let go.
#ifndef BORE_AIM_LIMBS_HOLDS_H
#define BORE_AIM_LIMBS_HOLDS_H

#include "runtime/aim/limbs/support.h"

/// Whether this arm moves the weapon, rather than following it.
LANE_INLINE bool carries_weapon(const bore_aim *aim, int32_t arm) {
    return arm == 0 && aim->carry == BORE_CARRIED_IN_HAND;
}

LANE_FUNCTION void take_holds(aiming *self) {
    const bore_aim *aim = self->aim;
    if (aim->arm_count == 0) {
        return;
    }
    lane4 given = input_quad(&self->io, offsetof(bore_aim_input, arm_weights));
    lane weights[BORE_MAX_ARMS] = {given.a, given.b, given.c, given.d};
    for (int32_t i = 0; i < aim->arm_count; i++) {
        const bore_arm_plan *arm = &aim->arms[i];
        hold *hand = &self->holds[i];
        hand->shape = limb_measure(&self->body, &arm->limb);
        hand->on_body = joints_position(&self->body, arm->limb.end);
        hand->on_weapon = rigid_local(self->animated, hand->on_body);
        hand->share = lane_of(1);
        if (carries_weapon(aim, i)) {
            continue;
        }
        hand->share = lane_saturate(weights[arm->index]) * arm->weight;
        if (arm->lets_go) {
            hand->share *= holding_on(arm, hand->on_weapon);
        }
        if (arm->support > 0) {
            take_support_grip(self, arm, hand);
        }
    }
}

#endif
