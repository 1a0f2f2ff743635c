// Yaw, pitch and roll over `lane`, in radians, with the same meaning in every space.
#ifndef BORE_MATH_ANGLES_H
#define BORE_MATH_ANGLES_H

#include "math/rigid.h"

/// A space, ready for arithmetic.
typedef struct bore_axes {
    bore_vec3 forward, right, up;
    float handedness; ///< 1 where right is forward x up, otherwise -1.
    float units_per_metre;
} bore_axes;

typedef struct heading {
    lane yaw, pitch;
    lane level; ///< The cosine of the pitch: 0 straight up and down, where yaw means nothing.
} heading;

typedef struct angles {
    lane yaw, pitch, roll;
} angles;

/// `angle` itself up to `full_to`, and from there back to 0 at half a turn, so that it doesn't jump where it wraps.
LANE_INLINE lane taper_behind(lane angle, float full_to) {
    lane size = lane_abs(angle);
    return lane_flip(lane_min(size, (PI - size) * (full_to / (PI - full_to))), angle);
}

LANE_INLINE lane yaw_of(const bore_axes *axes, vec3 direction) {
    return lane_atan2(vec3_dot(direction, vec3_of(axes->right)), vec3_dot(direction, vec3_of(axes->forward)));
}

LANE_FUNCTION heading heading_of(const bore_axes *axes, vec3 unit_direction) {
    lane forward = vec3_dot(unit_direction, vec3_of(axes->forward));
    lane right = vec3_dot(unit_direction, vec3_of(axes->right));
    lane level = lane_sqrt(forward * forward + right * right);
    return (heading){lane_atan2(right, forward), lane_atan2(vec3_dot(unit_direction, vec3_of(axes->up)), level), level};
}

LANE_FUNCTION vec3 direction_at(const bore_axes *axes, lane yaw, lane pitch) {
    sine_cosine across = lane_sincos(yaw);
    sine_cosine upward = lane_sincos(pitch);
    vec3 level = vec3_along(vec3_scale(vec3_of(axes->forward), across.cosine), vec3_of(axes->right), across.sine);
    return vec3_along(vec3_scale(level, upward.cosine), vec3_of(axes->up), upward.sine);
}

/// (forward, right, up) in the coordinates of a pose that points, where Y is up x forward.
LANE_INLINE vec3 pointing_vector(float handedness, vec3 forward_right_up) {
    return (vec3){forward_right_up.x, forward_right_up.y * -handedness, forward_right_up.z};
}

/// Yaw about up, then pitch about the new right, then roll, in the coordinates of a pose that points.
LANE_FUNCTION quat pointing_turn(float handedness, angles turn) {
    sine_cosine yaw = lane_sincos_small(turn.yaw * (-0.5F * handedness));
    sine_cosine pitch = lane_sincos_small(turn.pitch * -0.5F);
    sine_cosine roll = lane_sincos_small(turn.roll * (0.5F * handedness));
    quat aimed = {-yaw.sine * pitch.sine, yaw.cosine * pitch.sine, yaw.sine * pitch.cosine, yaw.cosine * pitch.cosine};
    return quat_mul(aimed, (quat){roll.sine, lane_of(0), lane_of(0), roll.cosine});
}

/// The inverse of pointing_turn.
LANE_FUNCTION angles pointing_angles(float handedness, quat turn) {
    vec3 forward = quat_forward(turn);
    lane level = lane_sqrt(forward.x * forward.x + forward.y * forward.y);
    angles result = {lane_atan2(forward.y * -handedness, forward.x), lane_atan2(forward.z, level), lane_of(0)};
    quat roll = quat_mul(quat_inverse(pointing_turn(handedness, result)), turn);
    result.roll = quat_twist_angle(roll, vec3_of((bore_vec3){handedness, 0, 0}));
    return result;
}

#endif
