// Recoil through the body: the spine rocks back and turns with the struck shoulder, and the head lags behind them.
//
// The shoulder goes back as far as the kick drove the weapon, so a butt stays on it and the elbows keep their bend.
// This comes after the aim is settled, and changes only what the arms are solved from.
#ifndef BORE_AIM_MOTION_RECOIL_H
#define BORE_AIM_MOTION_RECOIL_H

#include "runtime/aim/phases.h"

typedef struct bore_recoil_plan {
    float share; ///< Of the kick's travel; 0 is off.
    int32_t link_count;
    int16_t links[BORE_MAX_BODY_LINKS];
    int16_t head; ///< Or BORE_NO_SLOT.
} bore_recoil_plan;

void bore_compile_recoil(bore_aim_builder *builder, bore_recoil_plan *plan);

LANE_INLINE quat seen_after(quat turn, quat by) {
    return quat_from_parts(quat_rotate(by, quat_vector(turn)), quat_w(turn));
}

LANE_INLINE void carry_hold(const motion *chest, mask chosen, hold *hand) {
    limb_shape *shape = &hand->shape;
    shape->shoulder = vec3_select(chosen, motion_point(chest, shape->shoulder), shape->shoulder);
    shape->upper_bone = vec3_select(chosen, quat_rotate(chest->turn, shape->upper_bone), shape->upper_bone);
    shape->lower_bone = vec3_select(chosen, quat_rotate(chest->turn, shape->lower_bone), shape->lower_bone);
    hand->on_body = vec3_select(chosen, motion_point(chest, hand->on_body), hand->on_body);
    hand->regrip = quat_select(chosen, seen_after(hand->regrip, chest->turn), hand->regrip);
    hand->shrug = quat_select(chosen, seen_after(hand->shrug, chest->turn), hand->shrug);
}

/// Turns each link by `step` more than the last, and returns the chest's motion. Each slot is carried once.
LANE_INLINE motion rock_spine(const bore_recoil_plan *plan, quat step, mask chosen, joints *posed) {
    const slot_set *below = posed->plan->below;
    vec3 base = joints_position(posed, plan->links[0]);
    motion move = {base, base, step};
    for (int32_t i = 1; i < plan->link_count; i++) {
        joints_carry_where(posed, below[plan->links[i - 1]] & ~below[plan->links[i]], &move, chosen);
        vec3 from = joints_position(posed, plan->links[i]);
        move = (motion){from, motion_point(&move, from), quat_mul(step, move.turn)};
    }
    joints_carry_where(posed, below[plan->links[plan->link_count - 1]], &move, chosen);
    return move;
}

LANE_FUNCTION void give_to_kick(const aim_context *context, const bore_recoil_plan *plan, joints *posed,
                                body_pose *body, weapon_pose *weapon) {
    const float most = 15 * RADIANS_PER_DEGREE;
    const float head_lag = 0.8F; // Of the chest's turn, which the head takes back as a nod.
    if (plan->share == 0) {
        return;
    }
    body->turned.muzzle = joints_ray(posed);
    mask kicked = weapon->kick != 0.0F;
    if (!mask_any(kicked)) {
        return;
    }
    // The smallest turn about the middle of the spine that moves the owner's shoulder straight back.
    int chest = plan->links[plan->link_count - 1];
    vec3 middle = vec3_lerp(joints_position(posed, plan->links[0]), joints_position(posed, chest), lane_of(0.5F));
    vec3 lever = vec3_sub(body->holds[0].shape.shoulder, middle);
    vec3 axis = vec3_cross(quat_forward(weapon->muzzle.rotation), lever);
    lane angle = weapon->kick * plan->share / lane_at_least(vec3_length(lever), SHORTEST_BONE);
    axis = vec3_scale(axis, 1.0F / lane_at_least(vec3_length(lever), SHORTEST_BONE));
    vec3 rotation = vec3_scale(axis, lane_clamp(angle, lane_of(-most), lane_of(most)));

    quat step = quat_from_rotation_vector(vec3_scale(rotation, lane_of(1 / (float)plan->link_count)));
    motion moved = rock_spine(plan, step, kicked, posed);
    if (plan->head != BORE_NO_SLOT) {
        joints_turn_where(posed, plan->head, quat_from_rotation_vector(vec3_scale(rotation, lane_of(-head_lag))),
                          kicked);
    }

    body->turned.muzzle = joints_ray(posed);
    weapon->arm_turn = quat_select(kicked, quat_change(moved.turn, weapon->arm_turn), weapon->arm_turn);
    for (int32_t i = 0; i < context->rig->arm_count; i++) {
        carry_hold(&moved, kicked, &body->holds[i]);
    }
}

#endif
