// Muzzle distance: draws the weapon back from a near target or a wall, and tips it when there is no room left.
//
// Distances are along the bore from the point abreast of the pivot. The pivot's rotation changes none of them, so the
// retreat can be settled before it.
#ifndef BORE_AIM_WEAPON_DISTANCE_H
#define BORE_AIM_WEAPON_DISTANCE_H

#include "runtime/aim/aiming.h"

/// Smooths the retreat, and how far the muzzle is past the wall after it.
LANE_FUNCTION lane smooth_retreat(aiming *self, lane retreat) {
    const float snap = 1e-5F * self->aim->axes.units_per_metre;
    spring_step step = spring_step_of(self->aim->distance.half_life_s, self->io.dt_s);
    mask running = is_running(self, STATE_DISTANCE);
    lane4 last = state_quad(&self->io, STATE_DISTANCE);
    spring drawn = spring_follow((spring){last.a, last.b}, running, retreat, step, snap);
    spring excess = spring_follow((spring){last.c, last.d}, running, self->wall_excess, step, snap);
    set_state_quad(&self->io, STATE_DISTANCE, (lane4){drawn.value, drawn.velocity, excess.value, excess.velocity});
    raise_flag(self, (drawn.value != retreat) | (excess.value != self->wall_excess), BORE_AIM_SETTLING);
    self->wall_excess = lane_at_least(excess.value, 0);
    return drawn.value;
}

LANE_FUNCTION void keep_distance(aiming *self) {
    const bore_distance_plan *plan = &self->aim->distance;
    if (!plan->enabled) {
        return;
    }
    lane wall = input_float(&self->io, offsetof(bore_aim_input, wall_distance_m));
    self->wall_room =
        lane_select(wall > 0.0F, wall * self->aim->axes.units_per_metre - plan->wall_margin, lane_of(FLT_MAX));

    ray bore = ray_of(self->weapon);
    vec3 offset = vec3_sub(bore.origin, self->pivot);
    vec3 beside = vec3_reject(offset, bore.direction);
    vec3 to_target = vec3_sub(self->aim_point, self->pivot);
    lane muzzle_ahead = vec3_dot(offset, bore.direction);
    lane target_ahead = lane_sqrt(lane_at_least(vec3_dot(to_target, to_target) - vec3_dot(beside, beside), 0));

    self->room = lane_min(target_ahead - plan->gap, self->wall_room);
    lane for_target = muzzle_ahead + plan->gap - target_ahead;
    lane for_wall = muzzle_ahead - self->wall_room;
    lane retreat = lane_clamp(lane_max(for_target, for_wall), lane_of(0), lane_at_least(muzzle_ahead - plan->floor, 0));
    self->wall_excess = lane_at_least(for_wall - retreat, 0);
    if (plan->half_life_s > 0) {
        retreat = smooth_retreat(self, retreat);
    }
    self->weapon.position = vec3_along(bore.origin, bore.direction, -retreat);
    self->retreat = retreat;
    raise_flag(self, retreat > 0.0F, BORE_AIM_DRAWN_BACK);

    mask too_close = for_target > retreat;
    if (mask_any(too_close)) {
        lane ahead = muzzle_ahead - retreat + plan->gap;
        vec3 stand_in =
            vec3_along(self->pivot, aim_direction(self), lane_sqrt(ahead * ahead + vec3_dot(beside, beside)));
        self->aim_point = vec3_select(too_close, stand_in, self->aim_point);
        raise_flag(self, too_close, BORE_AIM_TOO_CLOSE);
    }
}

/// Tips a weapon that is still past the wall about the hand that owns it. Tipping a lever of length r by the angle a
/// brings its end back r (1 - cos a). That starts infinitely fast, so a ramp bounds it, at the cost of a few
/// millimetres of the wall's margin.
LANE_FUNCTION void tip_at_wall(aiming *self) {
    const float steepest_per_m = 20;
    const bore_aim *aim = self->aim;
    mask blocked = self->wall_excess > 0.0F;
    if (!aim->distance.enabled || !mask_any(blocked)) {
        return;
    }
    bool in_hands = aim->arm_count > 0 && aim->carry != BORE_CARRIED_BY_ARM;
    vec3 centre = in_hands ? rigid_point(self->weapon, self->holds[0].on_weapon) : self->pivot;
    ray bore = ray_of(self->weapon);
    lane lever = lane_max(vec3_dot(vec3_sub(bore.origin, centre), bore.direction), self->wall_excess);
    lane angle =
        lane_atan2(lane_sqrt(self->wall_excess * (2.0F * lever - self->wall_excess)), lever - self->wall_excess);
    angle = lane_min(angle, self->wall_excess * (steepest_per_m / aim->axes.units_per_metre));
    lane max_tip = lane_of(aim->distance.max_tip);
    angle = lane_flip(lane_min(angle, lane_abs(max_tip)), max_tip);

    quat tip = quat_about(vec3_cross(bore.direction, quat_up(self->weapon.rotation)), angle);
    self->weapon = rigid_select(blocked, rigid_turned(self->weapon, centre, tip), self->weapon);
    raise_flag(self, blocked, BORE_AIM_BLOCKED);
}

/// The muzzle, brought back along the aim to the near side of a wall that it has passed.
LANE_INLINE vec3 shot_origin(const aiming *self, vec3 muzzle) {
    mask walled = self->wall_room < FLT_MAX;
    if (!mask_any(walled)) {
        return muzzle;
    }
    vec3 direction = aim_direction(self);
    lane excess = lane_at_least(vec3_dot(vec3_sub(muzzle, self->pivot), direction) - self->wall_room, 0);
    return vec3_select(walled, vec3_along(muzzle, direction, -excess), muzzle);
}

#endif
