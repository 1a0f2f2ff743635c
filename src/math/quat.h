// Rotations over `lane`. At width 1 they are the public bore_quat. Quaternions and axes are unit unless stated.
#ifndef BORE_MATH_QUAT_H
#define BORE_MATH_QUAT_H

#include "math/trig.h"
#include "math/vec3.h"

#if !defined(BORE_PACKED) // Otherwise packed.h has these.

#if BORE_LANES == 1
typedef bore_quat quat;
#else
typedef struct quat {
    lane x, y, z, w;
} quat;
#endif

LANE_INLINE quat quad_quat(lane4 values) {
    return (quat){values.a, values.b, values.c, values.d};
}

LANE_INLINE lane4 quat_quad(quat q) {
    return (lane4){q.x, q.y, q.z, q.w};
}

LANE_INLINE quat quat_from_parts(vec3 vector, lane w) {
    return (quat){vector.x, vector.y, vector.z, w};
}

LANE_INLINE vec3 quat_vector(quat q) {
    return (vec3){q.x, q.y, q.z};
}

LANE_INLINE lane quat_w(quat q) {
    return q.w;
}

LANE_INLINE quat quat_select(mask condition, quat when_true, quat when_false) {
    return quat_from_parts(vec3_select(condition, quat_vector(when_true), quat_vector(when_false)),
                           lane_select(condition, when_true.w, when_false.w));
}

LANE_INLINE lane quat_dot(quat a, quat b) {
    return (a.x * b.x + a.y * b.y) + (a.z * b.z + a.w * b.w);
}

LANE_INLINE quat quat_scale(quat q, lane factor) {
    return (quat){q.x * factor, q.y * factor, q.z * factor, q.w * factor};
}

LANE_INLINE quat quat_inverse(quat q) {
    return (quat){-q.x, -q.y, -q.z, q.w};
}

/// `b`, then `a`.
LANE_INLINE quat quat_mul(quat a, quat b) {
    return (quat){
        (a.w * b.x + a.x * b.w) + (a.y * b.z - a.z * b.y),
        (a.w * b.y + a.y * b.w) + (a.z * b.x - a.x * b.z),
        (a.w * b.z + a.z * b.w) + (a.x * b.y - a.y * b.x),
        (a.w * b.w - a.x * b.x) - (a.y * b.y + a.z * b.z),
    };
}

/// Half a turn about Y, then `q`.
LANE_INLINE quat quat_turned_about_y(quat q) {
    return (quat){-q.z, q.w, q.x, -q.y};
}

/// Where the rotation takes the X axis.
LANE_INLINE vec3 quat_forward(quat q) {
    return (vec3){1.0F - 2.0F * (q.y * q.y + q.z * q.z), 2.0F * (q.x * q.y + q.w * q.z),
                  2.0F * (q.x * q.z - q.w * q.y)};
}

/// Where it takes the Z axis.
LANE_INLINE vec3 quat_up(quat q) {
    return (vec3){2.0F * (q.x * q.z + q.w * q.y), 2.0F * (q.y * q.z - q.w * q.x),
                  1.0F - 2.0F * (q.x * q.x + q.y * q.y)};
}

#endif

LANE_INLINE quat quat_of(bore_quat q) {
    return (quat){lane_of(q.x), lane_of(q.y), lane_of(q.z), lane_of(q.w)};
}

LANE_INLINE quat quat_identity(void) {
    return quat_of((bore_quat){0, 0, 0, 1});
}

/// Takes any length but zero.
LANE_INLINE quat quat_normalize(quat q) {
    return quat_scale(q, 1.0F / lane_sqrt(quat_dot(q, q)));
}

/// The same, but one that is unit as nearly as floats allow keeps its bits.
LANE_INLINE quat quat_made_unit(quat q) {
    const float unit_within = 5e-7F; // Four float steps of the squared length.
    mask off = mask_not(lane_abs(quat_dot(q, q) - 1.0F) <= unit_within);
    return mask_any(off) ? quat_select(off, quat_normalize(q), q) : q;
}

/// For a quaternion whose squared length is within 1e-4 of 1, where one step of Newton's method is exact.
LANE_INLINE quat quat_renormalize(quat q) {
    return quat_scale(q, 1.5F - 0.5F * quat_dot(q, q));
}

/// The same rotation, with the sign that is nearer to `other`.
LANE_INLINE quat quat_beside(quat q, quat other) {
    return quat_scale(q, lane_select(quat_dot(q, other) < 0.0F, lane_of(-1), lane_of(1)));
}

LANE_INLINE vec3 quat_rotate(quat q, vec3 v) {
    vec3 across = vec3_cross(quat_vector(q), v);
    across = vec3_add(across, across);
    return vec3_add(vec3_along(v, across, quat_w(q)), vec3_cross(quat_vector(q), across));
}

LANE_INLINE vec3 quat_unrotate(quat q, vec3 v) {
    return quat_rotate(quat_inverse(q), v);
}

LANE_INLINE quat quat_about(vec3 axis, lane angle) {
    sine_cosine half = lane_sincos_small(angle * 0.5F);
    return quat_from_parts(vec3_scale(axis, half.sine), half.cosine);
}

/// Below this, the sum of two unit vectors is within a few float steps of zero.
#define OPPOSITE_BELOW 1e-12F

/// The shortest rotation from one unit vector to another; half a turn about some axis where they are opposite. Working
/// from their sum keeps it exact as they come near to that.
LANE_INLINE quat quat_between(vec3 from, vec3 to) {
    vec3 sum = vec3_add(from, to);
    lane one_plus_cosine = 0.5F * vec3_dot(sum, sum);
    quat rotation = quat_from_parts(vec3_cross(from, sum), one_plus_cosine);
    mask opposite = one_plus_cosine < OPPOSITE_BELOW;
    if (mask_any(opposite)) {
        rotation = quat_select(opposite, quat_from_parts(vec3_perpendicular(from), lane_of(0)), rotation);
    }
    return quat_normalize(rotation);
}

/// `v` turned by quat_between(from, to), and sooner. That turn is a reflection across the plane square to `from`, and
/// then one across the plane square to their sum.
LANE_INLINE vec3 vec3_carried(vec3 v, vec3 from, vec3 to) {
    vec3 sum = vec3_add(from, to);
    lane one_plus_cosine = 0.5F * vec3_dot(sum, sum);
    mask opposite = one_plus_cosine < OPPOSITE_BELOW;
    if (mask_any(opposite)) {
        sum = vec3_select(opposite, vec3_cross(vec3_perpendicular(from), from), sum);
        one_plus_cosine = lane_select(opposite, lane_of(0.5F), one_plus_cosine);
    }
    vec3 reflected = vec3_along(v, from, -2.0F * vec3_dot(v, from));
    return vec3_along(reflected, sum, -vec3_dot(reflected, sum) / one_plus_cosine);
}

/// The axis times the angle, which is over half a turn where w is negative.
LANE_FUNCTION vec3 quat_to_rotation_vector(quat q) {
    lane sine = vec3_length(quat_vector(q));
    return vec3_scale(vec3_normalize(quat_vector(q)), 2.0F * lane_atan2(sine, q.w));
}

LANE_FUNCTION quat quat_from_rotation_vector(vec3 rotation) {
    return quat_about(vec3_normalize(rotation), vec3_length(rotation));
}

/// That fraction of the rotation, along its arc: the long one where w is negative.
LANE_FUNCTION quat quat_fraction(quat q, lane fraction) {
    lane squared = vec3_dot(quat_vector(q), quat_vector(q));
    lane sine = lane_sqrt(lane_at_least(squared, TINY_SQUARED));
    sine_cosine half =
        lane_sincos_small(lane_select(squared <= TINY_SQUARED, lane_of(0), fraction) * lane_atan2(sine, quat_w(q)));
    return quat_from_parts(vec3_scale(vec3_scale(quat_vector(q), 1.0F / sine), half.sine), half.cosine);
}

/// Along the shorter arc, at an even rate.
LANE_FUNCTION quat quat_slerp(quat from, quat to, lane fraction) {
    return quat_mul(quat_fraction(quat_mul(quat_beside(to, from), quat_inverse(from)), fraction), from);
}

/// How far the rotation turns about `axis`, leaving out its swing: -pi to pi.
LANE_INLINE lane quat_twist_angle(quat q, vec3 axis) {
    return lane_wrap_angle(2.0F * lane_atan2(vec3_dot(quat_vector(q), axis), q.w));
}

/// The rotation that takes the X, Y and Z axes to these, which are perpendicular and have z = x cross y. Each candidate
/// is the answer times one of its own components, so the one with the largest diagonal term is the most exact.
LANE_FUNCTION quat quat_from_axes(vec3 x, vec3 y, vec3 z) {
    quat by_x = {1.0F + x.x - y.y - z.z, x.y + y.x, z.x + x.z, y.z - z.y};
    quat by_y = {x.y + y.x, 1.0F - x.x + y.y - z.z, y.z + z.y, z.x - x.z};
    quat by_z = {z.x + x.z, y.z + z.y, 1.0F - x.x - y.y + z.z, x.y - y.x};
    quat by_w = {y.z - z.y, z.x - x.z, x.y - y.x, 1.0F + x.x + y.y + z.z};
    return quat_normalize(
        quat_select(z.z < 0.0F, quat_select(x.x > y.y, by_x, by_y), quat_select(x.x < -y.y, by_z, by_w)));
}

/// The angle between two vectors of any length, exact near 0 and pi too.
LANE_INLINE lane vec3_angle(vec3 a, vec3 b) {
    return lane_atan2(vec3_length(vec3_cross(a, b)), vec3_dot(a, b));
}

#endif
