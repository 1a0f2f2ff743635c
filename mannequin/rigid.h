// A rotation and a position: all that places a joint or a gun, since nothing in the mannequin is scaled.
#ifndef BORE_MANNEQUIN_RIGID_H
#define BORE_MANNEQUIN_RIGID_H

#include "math/quat.h"

#define AXIS_X ((vec3){1, 0, 0})
#define AXIS_Y ((vec3){0, 1, 0})
#define AXIS_Z ((vec3){0, 0, 1})

typedef struct rigid {
    quat rotation;
    vec3 position;
} rigid;

LANE_FUNCTION rigid rigid_at(vec3 position) {
    return (rigid){quat_identity(), position};
}

LANE_FUNCTION vec3 rigid_point(rigid frame, vec3 point) {
    return vec3_add(frame.position, quat_rotate(frame.rotation, point));
}

/// `b`, then `a`.
LANE_FUNCTION rigid rigid_mul(rigid a, rigid b) {
    return (rigid){quat_mul(a.rotation, b.rotation), rigid_point(a, b.position)};
}

LANE_FUNCTION rigid rigid_inverse(rigid frame) {
    return (rigid){quat_inverse(frame.rotation), quat_unrotate(frame.rotation, vec3_negate(frame.position))};
}

/// Takes Y to the direction of `y`, and Z as near to `z` as that allows.
LANE_FUNCTION quat quat_along(vec3 y, vec3 z) {
    y = vec3_normalize(y);
    z = vec3_normalize(vec3_reject(z, y));
    return quat_from_axes(vec3_cross(y, z), y, z);
}

/// For something that faces +Z, where the angles are given as a person would: right, up, and clockwise from behind.
LANE_FUNCTION quat quat_turned(bore_angles degrees) {
    quat yaw = quat_about(AXIS_Y, -degrees.yaw * RADIANS_PER_DEGREE);
    quat pitch = quat_about(AXIS_X, -degrees.pitch * RADIANS_PER_DEGREE);
    return quat_mul(quat_mul(yaw, pitch), quat_about(AXIS_Z, degrees.roll * RADIANS_PER_DEGREE));
}

#endif
