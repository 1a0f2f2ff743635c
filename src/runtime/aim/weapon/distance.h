// Muzzle distance: draws the weapon back from a near target or a wall, and tips it when there is no room left.
//
// Distances are along the bore from the point abreast of the pivot. The pivot's rotation changes none of them, so the
// retreat can be settled before it.
#ifndef BORE_AIM_WEAPON_DISTANCE_H
#define BORE_AIM_WEAPON_DISTANCE_H

#include "runtime/aim/weapon/aim_line.h"

typedef struct bore_distance_plan {
    bool enabled;
    float gap, floor, wall_margin;
    float max_tip; ///< Negative to tip down.
    float half_life_s;
} bore_distance_plan;

typedef struct distance_state {
    spring retreat, wall_excess;
} distance_state;

void bore_compile_distance(bore_aim_builder *builder, bore_distance_plan *plan);

LANE_INLINE void find_wall_room(aim_context *context, const bore_distance_plan *plan, aim_intent *intent) {
    if (plan->enabled) {
        lane wall = INPUT(context, wall_distance_m);
        intent->wall_room =
            lane_select(wall > 0.0F, wall * context->rig->axes.units_per_metre - plan->wall_margin, lane_of(FLT_MAX));
    }
}

/// Smooths the retreat, and how far the muzzle is past the wall after it.
LANE_FUNCTION lane smooth_retreat(aim_context *context, const bore_distance_plan *plan, distance_state *state,
                                  lane retreat, weapon_pose *weapon) {
    const float snap = 1e-5F * context->rig->axes.units_per_metre;
    spring_step step = spring_step_of(plan->half_life_s, context->io.dt_s);
    mask fresh = RECALL(context, *state);
    state->retreat = spring_follow(state->retreat, fresh, retreat, step, snap);
    state->wall_excess = spring_follow(state->wall_excess, fresh, weapon->wall_excess, step, snap);
    raise_flag(context, (state->retreat.value != retreat) | (state->wall_excess.value != weapon->wall_excess),
               BORE_AIM_SETTLING);
    weapon->wall_excess = lane_at_least(state->wall_excess.value, 0);
    return state->retreat.value;
}

LANE_FUNCTION void keep_distance(aim_context *context, const bore_distance_plan *plan, distance_state *state,
                                 const aim_intent *intent, const body_pose *body, weapon_pose *weapon) {
    if (!plan->enabled) {
        return;
    }
    ray bore = ray_of(weapon->muzzle);
    vec3 offset = vec3_sub(bore.origin, body->turned.pivot);
    vec3 beside = vec3_reject(offset, bore.direction);
    vec3 to_target = vec3_sub(weapon->aim_point, body->turned.pivot);
    lane muzzle_ahead = vec3_dot(offset, bore.direction);
    lane target_ahead = lane_sqrt(lane_at_least(vec3_dot(to_target, to_target) - vec3_dot(beside, beside), 0));

    weapon->room = lane_min(target_ahead - plan->gap, intent->wall_room);
    lane for_target = muzzle_ahead + plan->gap - target_ahead;
    lane for_wall = muzzle_ahead - intent->wall_room;
    lane retreat = lane_clamp(lane_max(for_target, for_wall), lane_of(0), lane_at_least(muzzle_ahead - plan->floor, 0));
    weapon->wall_excess = lane_at_least(for_wall - retreat, 0);
    if (plan->half_life_s > 0) {
        retreat = smooth_retreat(context, plan, state, retreat, weapon);
    }
    weapon->muzzle.position = vec3_along(bore.origin, bore.direction, -retreat);
    weapon->retreat = retreat;
    raise_flag(context, retreat > 0.0F, BORE_AIM_DRAWN_BACK);

    mask too_close = for_target > retreat;
    if (mask_any(too_close)) {
        lane ahead = muzzle_ahead - retreat + plan->gap;
        vec3 stand_in = vec3_along(body->turned.pivot, aim_direction(&body->turned, weapon->aim_point),
                                   lane_sqrt(ahead * ahead + vec3_dot(beside, beside)));
        weapon->aim_point = vec3_select(too_close, stand_in, weapon->aim_point);
        raise_flag(context, too_close, BORE_AIM_TOO_CLOSE);
    }
}

/// Tips a weapon that is still past the wall about the hand that owns it. Tipping a lever of length r by the angle a
/// brings its end back r (1 - cos a). That starts infinitely fast, so a ramp bounds it, at the cost of a few
/// millimetres of the wall's margin.
LANE_FUNCTION void tip_at_wall(aim_context *context, const bore_distance_plan *plan, const body_pose *body,
                               weapon_pose *weapon) {
    const float steepest_per_m = 20;
    const bore_rig_plan *rig = context->rig;
    mask blocked = weapon->wall_excess > 0.0F;
    if (!plan->enabled || !mask_any(blocked)) {
        return;
    }
    bool in_hands = rig->arm_count > 0 && rig->carry != BORE_CARRIED_BY_ARM;
    vec3 centre = in_hands ? rigid_point(weapon->muzzle, body->holds[0].on_weapon) : body->turned.pivot;
    ray bore = ray_of(weapon->muzzle);
    lane lever = lane_max(vec3_dot(vec3_sub(bore.origin, centre), bore.direction), weapon->wall_excess);
    lane angle =
        lane_atan2(lane_sqrt(weapon->wall_excess * (2.0F * lever - weapon->wall_excess)), lever - weapon->wall_excess);
    angle = lane_min(angle, weapon->wall_excess * (steepest_per_m / rig->axes.units_per_metre));
    lane max_tip = lane_of(plan->max_tip);
    angle = lane_flip(lane_min(angle, lane_abs(max_tip)), max_tip);

    quat tip = quat_about(vec3_cross(bore.direction, quat_up(weapon->muzzle.rotation)), angle);
    weapon->muzzle = rigid_select(blocked, rigid_turned(weapon->muzzle, centre, tip), weapon->muzzle);
    raise_flag(context, blocked, BORE_AIM_BLOCKED);
}

/// The muzzle, brought back along the aim to the near side of a wall that it has passed.
LANE_INLINE vec3 shot_origin(const aim_intent *intent, const body_pose *body, const weapon_pose *weapon, vec3 muzzle) {
    mask walled = intent->wall_room < FLT_MAX;
    if (!mask_any(walled)) {
        return muzzle;
    }
    vec3 direction = aim_direction(&body->turned, weapon->aim_point);
    lane excess = lane_at_least(vec3_dot(vec3_sub(muzzle, body->turned.pivot), direction) - intent->wall_room, 0);
    return vec3_select(walled, vec3_along(muzzle, direction, -excess), muzzle);
}

#endif
