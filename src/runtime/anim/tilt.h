// The part of the locomotion's turn of a joint that shows through a layer.
#ifndef BORE_ANIM_TILT_H
#define BORE_ANIM_TILT_H

#include "math/angles.h"

/// How far a turn from rest takes `up` from the vertical.
static inline float tilt_deg(quat from_rest, vec3 up) {
    return vec3_angle(up, quat_rotate(from_rest, up)) * DEGREES_PER_RADIAN;
}

/// From 0 for a trunk that stands or crouches to 1 for one that lies.
static inline float lying_share(quat trunk_from_rest, vec3 up) {
    const float upright_to_deg = 45, lying_from_deg = 75;
    return lane_smoothstep(tilt_deg(trunk_from_rest, up), upright_to_deg, lying_from_deg);
}

/// Upside down, tilt and twist can't be told apart. This reaches 1 well before that.
static inline float inverted_share(quat from_rest, vec3 up) {
    const float starts_deg = 110, whole_deg = 150;
    return lane_smoothstep(tilt_deg(from_rest, up), starts_deg, whole_deg);
}

/// The turn is a twist about `up`, then a tilt; this leaves the twist out. A twist toward half a turn is let back in,
/// since otherwise a joint that is part of the way to the layer would jump as the twist wraps.
static inline quat without_twist(quat from_rest, vec3 up) {
    const float removed_up_to = 110 * RADIANS_PER_DEGREE;
    return quat_mul(from_rest, quat_about(up, -taper_behind(quat_twist_angle(from_rest, up), removed_up_to)));
}

#endif
