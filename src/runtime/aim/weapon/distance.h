// Muzzle distance: draws the weapon back from a near target or a wall.
//
// Distances are along the bore from the point abreast of what the weapon turns about. That turn changes none of them,
// so the retreat can be settled before it.
#ifndef BORE_AIM_WEAPON_DISTANCE_H
#define BORE_AIM_WEAPON_DISTANCE_H

#include "runtime/aim/weapon/aim_line.h"

typedef struct bore_distance_plan {
    bool enabled;
    float gap, floor;
    float half_life_s;
} bore_distance_plan;

typedef struct distance_state {
    spring retreat, wall_excess;
} distance_state;

void bore_compile_distance(bore_aim_builder *builder, bore_distance_plan *plan);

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
    vec3 offset = vec3_sub(bore.origin, weapon->centre);
    vec3 beside = vec3_reject(offset, bore.direction);
    vec3 to_target = vec3_sub(weapon->aim_point, weapon->centre);
    lane muzzle_ahead = vec3_dot(offset, bore.direction);
    lane target_ahead = lane_sqrt(lane_at_least(vec3_dot(to_target, to_target) - vec3_dot(beside, beside), 0));
    lane behind_centre = vec3_dot(vec3_sub(weapon->centre, body->turned.pivot), bore.direction); // Where the pivot is.

    weapon->room = lane_min(target_ahead + behind_centre - plan->gap, intent->wall_room);
    lane for_target = muzzle_ahead + plan->gap - target_ahead;
    lane for_wall = muzzle_ahead + behind_centre - intent->wall_room;
    lane retreat = lane_clamp(lane_max(for_target, for_wall), lane_of(0), lane_at_least(muzzle_ahead - plan->floor, 0));
    weapon->wall_excess = lane_at_least(for_wall - retreat, 0);
    if (plan->half_life_s > 0) {
        retreat = smooth_retreat(context, plan, state, retreat, weapon);
    }
    weapon->wall_foreseen = lane_at_least(for_wall - retreat, 0);
    weapon->muzzle.position = vec3_along(bore.origin, bore.direction, -retreat);
    weapon->retreat = retreat;
    raise_flag(context, retreat > 0.0F, BORE_AIM_DRAWN_BACK);

    mask too_close = for_target > retreat;
    if (mask_any(too_close)) {
        lane ahead = muzzle_ahead - retreat + plan->gap;
        vec3 stand_in = vec3_along(weapon->centre, vec3_normalize_or(to_target, bore.direction),
                                   lane_sqrt(ahead * ahead + vec3_dot(beside, beside)));
        weapon->aim_point = vec3_select(too_close, stand_in, weapon->aim_point);
        raise_flag(context, too_close, BORE_AIM_TOO_CLOSE);
    }
}

#endif
