// A position with an orientation, over `lane`.
#ifndef BORE_MATH_RIGID_H
#define BORE_MATH_RIGID_H

#include "math/quat.h"

/// As the pose of something that points, its X axis is forward and its Z axis up.
typedef struct rigid {
    vec3 position;
    quat rotation;
} rigid;

/// The orientation that points along `forward` with its up axis toward `up`. Both may have any length.
LANE_FUNCTION quat quat_looking(vec3 forward, vec3 up) {
    vec3 x = vec3_normalize_or(forward, vec3_of((bore_vec3){1, 0, 0}));
    vec3 y = vec3_normalize_or(vec3_reject(vec3_cross(up, x), x), vec3_perpendicular(x));
    return quat_from_axes(x, y, vec3_cross(x, y));
}

LANE_INLINE rigid rigid_select(mask condition, rigid when_true, rigid when_false) {
    return (rigid){vec3_select(condition, when_true.position, when_false.position),
                   quat_select(condition, when_true.rotation, when_false.rotation)};
}

/// From the pose's own coordinates.
LANE_INLINE vec3 rigid_point(rigid pose, vec3 local) {
    return vec3_add(pose.position, quat_rotate(pose.rotation, local));
}

/// Into the pose's own coordinates.
LANE_INLINE vec3 rigid_local(rigid pose, vec3 point) {
    return quat_unrotate(pose.rotation, vec3_sub(point, pose.position));
}

LANE_INLINE rigid rigid_turned(rigid pose, vec3 centre, quat turn) {
    return (rigid){vec3_add(centre, quat_rotate(turn, vec3_sub(pose.position, centre))), quat_mul(turn, pose.rotation)};
}

/// `inner`, which is given in the coordinates of `outer`.
LANE_INLINE rigid rigid_after(rigid outer, rigid inner) {
    return (rigid){rigid_point(outer, inner.position), quat_mul(outer.rotation, inner.rotation)};
}

LANE_INLINE rigid rigid_inverse(rigid pose) {
    return (rigid){vec3_negate(quat_unrotate(pose.rotation, pose.position)), quat_inverse(pose.rotation)};
}

/// Along a straight line and the shorter arc.
LANE_FUNCTION rigid rigid_blend(rigid from, rigid to, lane fraction) {
    return (rigid){vec3_lerp(from.position, to.position, fraction), quat_slerp(from.rotation, to.rotation, fraction)};
}

/// The rotation that takes one orientation to another.
LANE_INLINE quat quat_change(quat from, quat to) {
    return quat_mul(to, quat_inverse(from));
}

/// Part of the way from one pose to another: along the arc about `centre`, and along a line for what that leaves over.
LANE_FUNCTION rigid rigid_blend_about(rigid from, rigid to, vec3 centre, lane fraction) {
    quat turn = quat_change(from.rotation, to.rotation);
    vec3 left_over = vec3_sub(to.position, rigid_turned(from, centre, turn).position);
    rigid part = rigid_turned(from, centre, quat_fraction(turn, fraction));
    part.position = vec3_along(part.position, left_over, fraction);
    return part;
}

#endif
