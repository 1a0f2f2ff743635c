// Support hand: changes a hand's hold from where the clip has it to a grip that the mount gives.
#ifndef BORE_AIM_LIMBS_SUPPORT_H
#define BORE_AIM_LIMBS_SUPPORT_H

#include "runtime/aim/aiming.h"

/// 1 while the clip keeps the hand at its usual place on the weapon, and 0 once it has taken it away.
LANE_INLINE lane holding_on(const bore_arm_plan *arm, vec3 on_weapon) {
    return 1.0F - lane_smoothstep(vec3_distance(on_weapon, vec3_of(arm->grip)), arm->hold_radius, arm->free_radius);
}

/// Follows the animated hold's measurement. The reach stage then brings the weapon near enough for the new one.
LANE_FUNCTION void take_support_grip(aiming *self, const bore_arm_plan *arm, hold *hand) {
    lane given = input_float(&self->io, offsetof(bore_aim_input, support));
    lane weight = lane_select(given < 0.0F, holding_on(arm, hand->on_weapon), lane_at_most(given, 1));
    weight *= self->weight * arm->support;
    hand->on_weapon = vec3_lerp(hand->on_weapon, vec3_of(arm->support_position), weight);

    quat wanted = quat_mul(self->animated.rotation, quat_of(arm->support_rotation));
    quat turn = quat_change(self->body.slots[arm->limb.end].rotation, wanted);
    hand->regrip = quat_fraction(quat_beside(turn, quat_identity()), weight * hand->share);
}

/// An arm that a carrier moves whole, as a viewmodel's are, takes its grip before the weapon goes anywhere.
LANE_FUNCTION void support_riders(aiming *self) {
    for (int32_t i = 0; i < self->aim->rider_count; i++) {
        const bore_arm_plan *arm = &self->aim->riders[i];
        hold hand;
        hand.shape = limb_measure(&self->body, &arm->limb);
        hand.on_body = joints_position(&self->body, arm->limb.end);
        hand.on_weapon = rigid_local(self->animated, hand.on_body);
        size_t weight_at = offsetof(bore_aim_input, arm_weights) + (size_t)arm->index * sizeof(float);
        hand.share = input_weight(self, weight_at) * arm->weight;
        take_support_grip(self, arm, &hand);

        limb_goal goal = {hand_goal(&hand, self->animated), hand.regrip, quat_identity(), self->weight * hand.share,
                          false};
        quat forearm_turn = limb_solve(&self->body, &arm->limb, &hand.shape, &goal);
        if (arm->limb.twist_count > 0) {
            limb_share_roll(&self->body, &arm->limb, quat_change(forearm_turn, hand.regrip), lane_of(0));
        }
        self->rider_drifts[i] = vec3_distance(joints_position(&self->body, arm->limb.end), goal.position);
    }
}

#endif
