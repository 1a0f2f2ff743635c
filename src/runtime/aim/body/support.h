// Support hand: changes a hand's hold from where the clip has it to a grip that the mount gives.
#ifndef BORE_AIM_BODY_SUPPORT_H
#define BORE_AIM_BODY_SUPPORT_H

#include "runtime/aim/phases.h"

/// 1 while the clip keeps the hand at its usual place on the weapon, and 0 once it has taken it away.
LANE_INLINE lane holding_on(const bore_arm_plan *arm, vec3 on_weapon) {
    return 1.0F - lane_smoothstep(vec3_distance(on_weapon, vec3_of(arm->grip)), arm->hold_radius, arm->free_radius);
}

/// Follows the animated hold's measurement. The reach stage then brings the weapon near enough for the new one.
LANE_FUNCTION void take_support_grip(aim_context *context, const aim_intent *intent, const body_pose *body,
                                     const bore_arm_plan *arm, hold *hand) {
    lane given = INPUT(context, support);
    lane weight = lane_select(given < 0.0F, holding_on(arm, hand->on_weapon), lane_at_most(given, 1));
    weight *= intent->weight * arm->support;
    hand->on_weapon = vec3_lerp(hand->on_weapon, vec3_of(arm->support_position), weight);

    quat wanted = quat_mul(body->turned.muzzle.rotation, quat_of(arm->support_rotation));
    quat turn = quat_change(body->joints->slots[arm->limb.end].rotation, wanted);
    hand->regrip = quat_fraction(quat_beside(turn, quat_identity()), weight * hand->share);
}

/// An arm that a carrier moves whole, as a viewmodel's are, takes its grip before the weapon goes anywhere.
LANE_FUNCTION void support_riders(aim_context *context, const aim_intent *intent, joints *posed, body_pose *body) {
    for (int32_t i = 0; i < context->rig->rider_count; i++) {
        const bore_arm_plan *arm = &context->rig->riders[i];
        hold hand;
        hand.shape = limb_measure(posed, &arm->limb);
        hand.on_body = joints_position(posed, arm->limb.end);
        hand.on_weapon = rigid_local(body->turned.muzzle, hand.on_body);
        input_place weight_at = INPUT_PLACE(bore_aim_input, arm_weights);
        weight_at.offset += (size_t)arm->index * sizeof(float);
        hand.share = lane_saturate(input_float(&context->io, weight_at)) * arm->weight;
        take_support_grip(context, intent, body, arm, &hand);

        limb_goal goal = {hand_goal(&hand, body->turned.muzzle), hand.regrip, quat_identity(),
                          intent->weight * hand.share, false};
        quat forearm_turn = limb_solve(posed, &arm->limb, &hand.shape, &goal);
        if (arm->limb.twist_count > 0) {
            limb_share_roll(posed, &arm->limb, quat_change(forearm_turn, hand.regrip), lane_of(0));
        }
        body->rider_drifts[i] = vec3_distance(joints_position(posed, arm->limb.end), goal.position);
    }
}

#endif
