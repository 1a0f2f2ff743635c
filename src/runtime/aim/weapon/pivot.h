// Pivot: the one rotation that puts the bore through the target, with its clamp and its spring.
#ifndef BORE_AIM_WEAPON_PIVOT_H
#define BORE_AIM_WEAPON_PIVOT_H

#include "runtime/aim/soft.h"
#include "runtime/aim/weapon/aim_line.h"
#include "runtime/aim/weapon/turn_spring.h"

typedef struct bore_pivot_plan {
    bool enabled;
    bore_clamp_shape clamp;
    int16_t frame; ///< The slot that carries the ranges' up axis, or BORE_NO_SLOT.
    bore_vec3 frame_up;
    float cone, soft_margin;
    float free_w; ///< A rotation whose w is above this is well short of the cone and its margin.
    bore_angles min, max;
    float half_life_s;
} bore_pivot_plan;

typedef struct pivot_state {
    struct {
        quat turn;         ///< Before any clamp or spring.
        lane roll_lagging; ///< 1 or 0; see limit_roll.
        lane spare[3];
    } last;
    turn_spring spring;
} pivot_state;

void bore_compile_pivot(bore_aim_builder *builder, bore_pivot_plan *plan);

LANE_FUNCTION quat clamp_to_cone(const bore_pivot_plan *plan, quat turn, mask *clamped) {
    vec3 rotation = quat_to_rotation_vector(turn);
    lane angle = vec3_length(rotation);
    lane allowed = soft_limit(angle, plan->cone, plan->soft_margin);
    *clamped = allowed < angle;
    return quat_about(vec3_normalize(rotation), allowed);
}

/// The ranges are measured from the bore before it turns, with the first pivot's up axis.
LANE_FUNCTION quat ranges_frame(const aim_context *context, const bore_pivot_plan *plan, const body_pose *body,
                                const weapon_pose *weapon) {
    vec3 up = plan->frame == BORE_NO_SLOT
                  ? vec3_of(context->rig->axes.up)
                  : placed_direction(&body->joints->slots[plan->frame], vec3_of(plan->frame_up));
    return quat_looking(quat_forward(weapon->unturned), up);
}

LANE_FUNCTION quat clamp_to_ranges(const bore_pivot_plan *plan, float handedness, quat frame, quat turn,
                                   mask *clamped) {
    const float rounding = 2e-6F; // So that a range of 0 isn't reported for an angle that is 0 but for rounding.
    angles wanted = pointing_angles(handedness, quat_mul(quat_inverse(frame), quat_mul(turn, frame)));
    angles allowed = {
        soft_range(wanted.yaw, plan->min.yaw, plan->max.yaw, plan->soft_margin),
        soft_range(wanted.pitch, plan->min.pitch, plan->max.pitch, plan->soft_margin),
        soft_range(wanted.roll, plan->min.roll, plan->max.roll, plan->soft_margin),
    };
    *clamped = (lane_abs(allowed.yaw - wanted.yaw) > rounding) | (lane_abs(allowed.pitch - wanted.pitch) > rounding) |
               (lane_abs(allowed.roll - wanted.roll) > rounding);
    return quat_mul(quat_mul(frame, pointing_turn(handedness, allowed)), quat_inverse(frame));
}

LANE_FUNCTION quat clamp_turn(aim_context *context, const bore_pivot_plan *plan, const aim_intent *intent,
                              const body_pose *body, quat turn, weapon_pose *weapon) {
    weapon->unturned = weapon->muzzle.rotation;
    if (plan->clamp == BORE_CLAMP_CONE && !mask_any(quat_w(turn) <= plan->free_w)) {
        return turn;
    }
    mask clamped;
    quat allowed = plan->clamp == BORE_CLAMP_CONE
                       ? clamp_to_cone(plan, turn, &clamped)
                       : clamp_to_ranges(plan, context->rig->axes.handedness, ranges_frame(context, plan, body, weapon),
                                         turn, &clamped);
    raise_flag(context, clamped, BORE_AIM_CLAMPED);
    mask binds_sights = clamped & (intent->sights > 0.0F);
    if (mask_any(binds_sights)) { // They would otherwise turn the rest of the way.
        vec3 held_back = quat_rotate(quat_change(turn, allowed), vec3_sub(weapon->aim_point, weapon->centre));
        weapon->aim_point = vec3_select(binds_sights, vec3_add(weapon->centre, held_back), weapon->aim_point);
    }
    return quat_select(clamped, allowed, turn);
}

/// Keeps the rotation near the last update's, where geometry alone would let it jump.
LANE_INLINE quat continue_turn(aim_context *context, pivot_state *state, level_turn level, vec3 axis,
                               weapon_pose *weapon) {
    mask fresh = RECALL(context, state->last);
    quat previous = quat_select(fresh, state->last.turn, quat_identity());
    quat turn = level.rotation;
    mask lagging = fresh & (level.near_seam | (state->last.roll_lagging > 0.0F));
    if (mask_any(lagging)) {
        turn = limit_roll(turn, previous, axis, context->io.dt_s, &lagging);
    }
    turn = keep_side(turn, previous);
    weapon->last_pivot_turn = state->last.turn;
    weapon->pivot_turn = state->last.turn = turn;
    state->last.roll_lagging = lane_select(lagging, lane_of(1), lane_of(0));
    return turn;
}

LANE_FUNCTION void turn_about_pivot(aim_context *context, const bore_pivot_plan *plan, pivot_state *state,
                                    const aim_intent *intent, const body_pose *body, weapon_pose *weapon) {
    if (!plan->enabled) {
        return;
    }
    swing hit = swing_to_hit(ray_of(weapon->muzzle), weapon->centre, weapon->aim_point);
    raise_flag(context, hit.too_close, BORE_AIM_TOO_CLOSE);
    quat turn = continue_turn(context, state, level_turn_between(hit.from, hit.to, vec3_of(context->rig->axes.up)),
                              hit.to, weapon);
    if (plan->clamp != BORE_CLAMP_NONE) {
        turn = clamp_turn(context, plan, intent, body, turn, weapon);
    }
    if (plan->half_life_s > 0) {
        turn = smooth_turn(context, &state->spring, turn, plan->half_life_s);
    }
    weapon->muzzle = rigid_turned(weapon->muzzle, weapon->centre, turn);
    weapon->arm_turn = weapon->is_overridden ? quat_mul(turn, weapon->arm_turn) : turn;
}

#endif
