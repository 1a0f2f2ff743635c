// What the Weapon phase's stages share: where the weapon starts, and the line that must pass through the target.
#ifndef BORE_AIM_WEAPON_AIM_LINE_H
#define BORE_AIM_WEAPON_AIM_LINE_H

#include "runtime/aim/landmarks.h"

/// The bore of a muzzle, or its sight line, or a line `by_sights` of the way from one to the other.
LANE_INLINE ray aim_line(const sight_line *sight, lane by_sights, rigid muzzle) {
    ray line = ray_of(muzzle);
    mask sighted = by_sights > 0.0F;
    if (!mask_any(sighted)) {
        return line;
    }
    vec3 origin = rigid_point(muzzle, vec3_scale(sight->front, by_sights));
    vec3 local = sight->direction;
    mask partly = sighted & (by_sights < 1.0F);
    if (mask_any(partly)) {
        local = vec3_select(partly, vec3_normalize(vec3_lerp(vec3_of((bore_vec3){1, 0, 0}), local, by_sights)), local);
    }
    vec3 direction = quat_rotate(muzzle.rotation, local);
    return (ray){vec3_select(sighted, origin, line.origin), vec3_select(sighted, direction, line.direction)};
}

/// The point on that line that is as far away as the aim point: what the weapon points at, on target or not.
LANE_INLINE vec3 pointed_at(const bore_rig_plan *rig, const weapon_pose *weapon) {
    ray line = aim_line(&weapon->sight, weapon->by_sights, weapon->muzzle);
    lane distance = vec3_distance(line.origin, weapon->aim_point);
    if (rig->sights.converge) {
        distance = lane_max(distance, weapon->sighted * weapon->sight.nearest_convergence);
    }
    return vec3_along(line.origin, line.direction, distance);
}

LANE_INLINE quat rolled(quat muzzle, lane angle) {
    return quat_mul(muzzle, quat_about(vec3_of((bore_vec3){1, 0, 0}), angle));
}

/// The muzzle's rotation, but for the roll that a canted sight has given it.
LANE_INLINE quat without_cant(const bore_rig_plan *rig, const weapon_pose *weapon) {
    quat rotation = weapon->muzzle.rotation;
    return rig->sights.has_cant ? quat_select(weapon->roll != 0.0F, rolled(rotation, -weapon->roll), rotation)
                                : rotation;
}

/// Moves the weapon without turning it, for the characters in `chosen`.
LANE_INLINE void slide_weapon(weapon_pose *weapon, mask chosen, vec3 direction, lane distance) {
    vec3 position = weapon->muzzle.position;
    weapon->muzzle.position = vec3_select(chosen, vec3_along(position, direction, distance), position);
}

/// Puts the weapon at `muzzle`, turned about `centre` until the bore passes through `point`, for the characters in
/// `chosen`.
LANE_INLINE void point_again(aim_context *context, weapon_pose *weapon, rigid muzzle, vec3 centre, vec3 point,
                             mask chosen) {
    if (!mask_any(chosen)) {
        return;
    }
    swing hit = swing_to_hit(aim_line(&weapon->sight, weapon->by_sights, muzzle), centre, point);
    raise_flag(context, chosen & hit.too_close, BORE_AIM_TOO_CLOSE);
    weapon->muzzle = rigid_select(chosen, rigid_turned(muzzle, centre, quat_between(hit.from, hit.to)), weapon->muzzle);
}

/// Before any stage has moved it.
LANE_INLINE void pick_up_weapon(const aim_intent *intent, const body_pose *body, weapon_pose *weapon) {
    weapon->muzzle = muzzle_to_aim(intent, &body->turned);
    weapon->aim_point = intent->aim_point;
    weapon->arm_turn = weapon->pivot_turn = weapon->last_pivot_turn = quat_identity();
    weapon->is_overridden = false;
    weapon->sighted = weapon->by_sights = weapon->relief = weapon->roll = lane_of(0);
    weapon->centre = body->turned.pivot;
    weapon->retreat = weapon->push = weapon->push_withheld = weapon->slide = weapon->kick = lane_of(0);
    weapon->wall_excess = weapon->wall_foreseen = lane_of(0);
    weapon->room = lane_of(FLT_MAX);
    weapon->in_motion = mask_none();
}

#endif
