// Angles of view: magnification, and the same view measured upright or on another screen.
#include "math/lens.h"

#include "boresight/zoom.h"

static const float reference_aspect = 16.0F / 9;

/// A screen's width over that of a 16:9 screen of the same height.
static float relative_width(float aspect) {
    const float most = 1000; // Far past any screen, and far short of overflow.
    bool usable = lane_is_finite(aspect) && aspect > 0;
    return usable ? lane_clamp(aspect / reference_aspect, 1 / most, most) : 1;
}

float bore_fov_magnification(float base_fov_deg, float fov_deg) {
    return half_width_of(base_fov_deg) / half_width_of(fov_deg);
}

float bore_fov_at_aspect(float fov_deg, float aspect) {
    return widened_fov_deg(fov_deg, relative_width(aspect));
}

float bore_fov_from_aspect(float horizontal_deg, float aspect) {
    return widened_fov_deg(horizontal_deg, 1 / relative_width(aspect));
}

// A square screen is as wide as any screen is high.
float bore_fov_vertical(float fov_deg) {
    return bore_fov_at_aspect(fov_deg, 1);
}

float bore_fov_from_vertical(float vertical_deg) {
    return bore_fov_from_aspect(vertical_deg, 1);
}
