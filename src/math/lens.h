// An angle of view, and the half-width of what it sees one unit away, in which sizes on the screen are plain ratios.
#ifndef BORE_MATH_LENS_H
#define BORE_MATH_LENS_H

#include "math/trig.h"

// These keep the half-width clear of 0 and of infinity.
#define NARROWEST_FOV_DEG 0.1F
#define WIDEST_FOV_DEG 179.0F

static inline float held_fov_deg(float fov_deg) {
    return lane_clamp(fov_deg, NARROWEST_FOV_DEG, WIDEST_FOV_DEG);
}

static inline float half_width_of(float fov_deg) {
    return lane_tan(held_fov_deg(fov_deg) * (RADIANS_PER_DEGREE / 2));
}

/// The angle that sees `factor` times as far to each side. A factor of 1 gives the same bits back.
static inline float widened_fov_deg(float fov_deg, float factor) {
    if (factor == 1) {
        return held_fov_deg(fov_deg);
    }
    return lane_atan2(half_width_of(fov_deg) * factor, 1) * (2 * DEGREES_PER_RADIAN);
}

#endif
