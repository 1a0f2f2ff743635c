// Rotations that point a ray at a target, and what keeps them continuous from one update to the next.
#ifndef BORE_IK_TURNING_H
#define BORE_IK_TURNING_H

#include "math/rigid.h"
#include "runtime/ik/tolerances.h"

typedef struct ray {
    vec3 origin, direction;
} ray;

/// Any rotation that takes `from` to `to` does the job.
typedef struct swing {
    vec3 from, to;
    mask too_close; ///< No rotation can put the ray through the target; this one points it the target's way.
} swing;

/// Brings a point near enough for its square to be finite, in the same direction.
LANE_INLINE vec3 within_float_range(vec3 point) {
    const float farthest = 1e12F;
    if (!mask_any(largest_part(point) > farthest)) {
        return point;
    }
    return vec3_scale(point, farthest / lane_at_least(largest_part(point), farthest));
}

LANE_INLINE ray ray_of(rigid pose) {
    return (ray){pose.position, quat_forward(pose.rotation)};
}

/// Turning about `centre` keeps every point's distance from it, so the one point of the ray that can land on the
/// target is the one as far from the centre as the target is. Pythagoras finds it, and the swing takes it there.
LANE_INLINE swing swing_to_hit(ray line, vec3 centre, vec3 target) {
    vec3 offset = vec3_sub(line.origin, centre);
    lane start = vec3_dot(offset, line.direction);
    vec3 beside = vec3_along(offset, line.direction, -start);
    vec3 to_target = vec3_sub(target, centre);

    lane target_squared = vec3_dot(to_target, to_target), beside_squared = vec3_dot(beside, beside);
    lane ahead_squared = target_squared - beside_squared;
    lane nearest = lane_at_least(start, 0);
    mask too_close = ahead_squared <= nearest * nearest;
    if (!mask_any(too_close | (target_squared <= TINY_SQUARED))) { // Both are as long as the way to the target.
        lane per_length = 1.0F / lane_sqrt(target_squared);
        return (swing){vec3_scale(vec3_along(beside, line.direction, lane_sqrt(ahead_squared)), per_length),
                       vec3_scale(to_target, per_length), too_close};
    }
    lane ahead = lane_sqrt(lane_max(ahead_squared, nearest * nearest));
    lane from_squared = lane_select(too_close, beside_squared + nearest * nearest, target_squared);
    vec3 from = vec3_scale(vec3_along(beside, line.direction, ahead), 1.0F / lane_sqrt(from_squared));
    from = vec3_select(from_squared <= TINY_SQUARED, line.direction, from);
    vec3 to = vec3_scale(to_target, 1.0F / lane_sqrt(target_squared));
    return (swing){from, vec3_select(target_squared <= TINY_SQUARED, from, to), too_close};
}

/// The rotation about `axis` by the angle of the point (x, y), not yet of unit length.
LANE_INLINE quat twist_toward(vec3 axis, lane x, lane y) {
    const float tiny = 1e-12F; // Makes the origin mean no twist.
    lane length = lane_sqrt(x * x + y * y);
    mask back = x < 0.0F;
    return quat_from_parts(vec3_scale(axis, lane_select(back, length - x, y)), lane_select(back, y, length + x + tiny));
}

typedef struct level_turn {
    quat rotation;
    mask near_seam;
} level_turn;

/// Takes one direction to another as yaw and pitch would, so that what was upright stays so. (The shortest arc would
/// cant a weapon by 27 degrees at yaw 60 and pitch 45.) It is the shortest arc, then the twist that brings the level
/// axis beside `from` onto the one beside `to`. Those axes vanish overhead and underfoot, so steep directions add a
/// bias toward no twist. That leaves two points with no answer, steeply up and down on the side opposite `from`.
LANE_INLINE level_turn level_turn_between(vec3 from, vec3 to, vec3 up) {
    const float from_steep = 0.3F; // The squared sine of 33 degrees: a clip that raises the weapon isn't aiming it.
    const float to_steep = 0.75F;  // The squared sine of 60 degrees.
    quat arc = quat_between(from, to);
    vec3 carried = vec3_carried(vec3_cross(from, up), from, to);
    vec3 level = vec3_cross(to, up);
    lane from_rise = vec3_dot(from, up);
    lane to_rise = vec3_dot(to, up);
    lane bias = 3.0F * lane_at_least(from_rise * from_rise - from_steep, 0) +
                2.0F * lane_at_least(to_rise * to_rise - to_steep, 0);

    lane agreement = vec3_dot(carried, level);
    quat twist = twist_toward(to, agreement + bias, vec3_dot(vec3_cross(carried, level), to));
    return (level_turn){quat_normalize(quat_mul(twist, arc)), (bias > 0.0F) & (agreement < 0.0F)};
}

/// Near a seam, a small move of the target asks for a large roll about `axis`, the direction to it. This holds the roll
/// since the last update to twice the swing, plus a slow drift that lets it catch up. The aim stays exact.
/// `lagging` says where to act, and returns where roll is still held back.
LANE_INLINE quat limit_roll(quat turn, quat previous, vec3 axis, float dt_s, mask *lagging) {
    const float drift_per_s = 45 * RADIANS_PER_DEGREE;
    quat change = quat_change(previous, turn);
    lane roll = quat_twist_angle(change, axis);
    lane swung = 2.0F * vec3_length(vec3_reject(quat_vector(change), axis));
    lane allowed = 2.0F * swung + drift_per_s * dt_s;
    lane excess = roll - lane_clamp(roll, -allowed, allowed);
    *lagging = *lagging & (excess != 0.0F);
    return quat_select(*lagging, quat_mul(quat_about(axis, -excess), turn), turn);
}

/// Chooses between the two ways round, which matters once only a fraction of a rotation is used. It stays on the side
/// of `previous` up to 225 degrees; with none (zeros), it takes the shorter way.
LANE_INLINE quat keep_side(quat turn, quat previous) {
    const float farthest_w = -0.3827F; // cos(225 / 2 degrees)
    lane to_shorter = lane_select(quat_w(turn) < 0.0F, lane_of(-1), lane_of(1));
    mask longer = (quat_dot(turn, previous) * to_shorter < 0.0F) & (-lane_abs(quat_w(turn)) > farthest_w);
    return quat_scale(turn, lane_select(longer, -to_shorter, to_shorter));
}

typedef struct miss {
    lane angle;
    mask certain_hit; ///< Within the promised accuracy, even allowing for rounding.
} miss;

/// The ray and the target are measured from `origin`. The rounding of all three tells on a near target.
LANE_INLINE miss measure_miss(ray line, vec3 target, vec3 origin) {
    const float direction_rounding = 4e-6F; // Includes the non-uniform scale that is too slight to correct.
    const float position_rounding = 7e-7F;
    lane size = largest_part(line.origin) + largest_part(origin);
    vec3 to_target = vec3_sub(target, line.origin);
    lane ahead = vec3_dot(line.direction, to_target);
    lane aside = vec3_length(vec3_cross(line.direction, to_target));
    return (miss){lane_atan2(aside, ahead),
                  aside + size * position_rounding < ahead * (AIM_TOLERANCE - direction_rounding)};
}

#endif
