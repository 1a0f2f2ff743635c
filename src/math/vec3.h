// Vectors over `lane`. At width 1 they are the public bore_vec3.
#ifndef BORE_MATH_VEC3_H
#define BORE_MATH_VEC3_H

#include "boresight/base.h"
#include "math/lane.h"

#if defined(BORE_PACKED)
#include "math/packed.h"
#else

#if BORE_LANES == 1
typedef bore_vec3 vec3;
#else
typedef struct vec3 {
    lane x, y, z;
} vec3;
#endif

LANE_INLINE vec3 quad_vec3(lane4 values) {
    return (vec3){values.a, values.b, values.c};
}

LANE_INLINE vec3 quad_last_vec3(lane4 values) {
    return (vec3){values.b, values.c, values.d};
}

LANE_INLINE vec3 vec3_add(vec3 a, vec3 b) {
    return (vec3){a.x + b.x, a.y + b.y, a.z + b.z};
}

LANE_INLINE vec3 vec3_sub(vec3 a, vec3 b) {
    return (vec3){a.x - b.x, a.y - b.y, a.z - b.z};
}

LANE_INLINE vec3 vec3_mul(vec3 a, vec3 b) {
    return (vec3){a.x * b.x, a.y * b.y, a.z * b.z};
}

LANE_INLINE vec3 vec3_negate(vec3 v) {
    return (vec3){-v.x, -v.y, -v.z};
}

LANE_INLINE vec3 vec3_scale(vec3 v, lane factor) {
    return (vec3){v.x * factor, v.y * factor, v.z * factor};
}

LANE_INLINE vec3 vec3_select(mask condition, vec3 when_true, vec3 when_false) {
    return (vec3){lane_select(condition, when_true.x, when_false.x), lane_select(condition, when_true.y, when_false.y),
                  lane_select(condition, when_true.z, when_false.z)};
}

LANE_INLINE mask vec3_differs(vec3 a, vec3 b) {
    return (a.x != b.x) | (a.y != b.y) | (a.z != b.z);
}

LANE_INLINE mask vec3_parts_differ(vec3 v) {
    return (v.x != v.y) | (v.y != v.z);
}

LANE_INLINE lane largest_part(vec3 v) {
    return lane_max(lane_abs(v.x), lane_max(lane_abs(v.y), lane_abs(v.z)));
}

LANE_INLINE lane vec3_dot(vec3 a, vec3 b) {
    return a.x * b.x + a.y * b.y + a.z * b.z;
}

LANE_INLINE vec3 vec3_cross(vec3 a, vec3 b) {
    return (vec3){a.y * b.z - a.z * b.y, a.z * b.x - a.x * b.z, a.x * b.y - a.y * b.x};
}

#endif

/// A squared length below this has no usable direction. It is far above the subnormals, which hosts may flush.
#define TINY_SQUARED 1e-30F

LANE_INLINE vec3 vec3_of(bore_vec3 v) {
    return (vec3){lane_of(v.x), lane_of(v.y), lane_of(v.z)};
}

LANE_INLINE vec3 vec3_zero(void) {
    return (vec3){lane_of(0), lane_of(0), lane_of(0)};
}

/// `start` + `direction` * `distance`
LANE_INLINE vec3 vec3_along(vec3 start, vec3 direction, lane distance) {
    return vec3_add(start, vec3_scale(direction, distance));
}

LANE_INLINE vec3 vec3_lerp(vec3 from, vec3 to, lane fraction) {
    return vec3_along(from, vec3_sub(to, from), fraction);
}

LANE_INLINE lane vec3_length(vec3 v) {
    return lane_sqrt(vec3_dot(v, v));
}

LANE_INLINE lane vec3_distance(vec3 a, vec3 b) {
    return vec3_length(vec3_sub(a, b));
}

/// The part of `v` that is perpendicular to a unit `axis`.
LANE_INLINE vec3 vec3_reject(vec3 v, vec3 axis) {
    return vec3_along(v, axis, -vec3_dot(v, axis));
}

/// A vector too short to have a direction stays about zero.
LANE_INLINE vec3 vec3_normalize(vec3 v) {
    return vec3_scale(v, 1.0F / lane_sqrt(lane_at_least(vec3_dot(v, v), TINY_SQUARED)));
}

LANE_INLINE vec3 vec3_normalize_or(vec3 v, vec3 fallback) {
    return vec3_select(vec3_dot(v, v) > TINY_SQUARED, vec3_normalize(v), fallback);
}

/// Some unit vector perpendicular to `v`.
LANE_FUNCTION vec3 vec3_perpendicular(vec3 v) {
    vec3 in_xy = {-v.y, v.x, lane_of(0)};
    vec3 in_yz = {lane_of(0), -v.z, v.y};
    return vec3_normalize_or(vec3_select(lane_abs(v.x) > lane_abs(v.z), in_xy, in_yz), vec3_of((bore_vec3){1, 0, 0}));
}

LANE_INLINE mask vec3_is_finite(vec3 v) {
    return lane_is_finite(v.x) & lane_is_finite(v.y) & lane_is_finite(v.z);
}

#endif
