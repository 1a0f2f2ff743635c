// The part of the locomotion's turn of a joint that shows through a layer. The turn is a twist about `up`, then a tilt.
#ifndef BORE_ANIM_TILT_H
#define BORE_ANIM_TILT_H

#include "math/angles.h"

/// The twist, at the length that the turn holds it with: the cosine of half the tilt.
LANE_INLINE quat twist_part(quat from_rest, vec3 up) {
    return quat_from_parts(vec3_scale(up, vec3_dot(quat_vector(from_rest), up)), quat_w(from_rest));
}

/// Rises from 0 to 1 as the turn takes `up` from the vertical by `from_deg`, which is at least 45, to `to_deg`.
LANE_INLINE float tilt_share(quat from_rest, vec3 up, float from_deg, float to_deg) {
    const float upright_above = 0.86F; // The squared cosine of half of 44 degrees.
    quat twist = twist_part(from_rest, up);
    if (quat_dot(twist, twist) > upright_above) {
        return 0;
    }
    return lane_smoothstep(vec3_angle(up, quat_rotate(from_rest, up)) * DEGREES_PER_RADIAN, from_deg, to_deg);
}

/// From 0 for a trunk that stands or crouches to 1 for one that lies.
LANE_INLINE float lying_share(quat trunk_from_rest, vec3 up) {
    const float starts_deg = 45, whole_deg = 75;
    return tilt_share(trunk_from_rest, up, starts_deg, whole_deg);
}

/// Upside down, tilt and twist can't be told apart. This reaches 1 well before that.
LANE_INLINE float inverted_share(quat from_rest, vec3 up) {
    const float starts_deg = 110, whole_deg = 150;
    return tilt_share(from_rest, up, starts_deg, whole_deg);
}

/// A twist toward half a turn is let back in, since otherwise a joint that is part of the way to the layer would jump
/// as the twist wraps.
LANE_INLINE quat without_twist(quat from_rest, vec3 up) {
    const float removed_up_to = 110 * RADIANS_PER_DEGREE;
    const float surely_removed_above = 0.6F; // The cosine of half of 106 degrees.
    if (lane_abs(quat_w(from_rest)) > surely_removed_above) {
        return quat_mul(from_rest, quat_inverse(quat_normalize(twist_part(from_rest, up))));
    }
    return quat_mul(from_rest, quat_about(up, -taper_behind(quat_twist_angle(from_rest, up), removed_up_to)));
}

#endif
