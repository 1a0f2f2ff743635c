// Ways to give a position and an orientation in the mannequin's axes.
#ifndef BORE_MANNEQUIN_FRAMES_H
#define BORE_MANNEQUIN_FRAMES_H

#include "math/rigid.h"

#define AXIS_X ((vec3){1, 0, 0})
#define AXIS_Y ((vec3){0, 1, 0})
#define AXIS_Z ((vec3){0, 0, 1})

LANE_FUNCTION rigid rigid_at(vec3 position) {
    return (rigid){position, quat_identity()};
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

/// From 0 to 1 as `progress` is, starting and ending at rest.
LANE_FUNCTION float ease_in_out(float progress) {
    return progress * progress * (3 - 2 * progress);
}

#endif
