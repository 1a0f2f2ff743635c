// A parallel projection from model space to a panel's pixels.
#ifndef BORE_CLI_PICTURE_CAMERA_H
#define BORE_CLI_PICTURE_CAMERA_H

#include "boresight/skeleton.h"
#include "cli/picture/svg.h"

typedef struct camera {
    bore_vec3 right, up, back; ///< Unit axes in model space; `back` points at the viewer.
    float width, height;       ///< Of the panel.
    float pixels_per_unit;
    svg_point low, high; ///< The bounds, along `right` and `up`, of what it must show. Their middle is the panel's.
} camera;

/// Looks at a character from `azimuth_deg` to the right of its front, and `elevation_deg` above it.
camera camera_looking_from(const bore_space *space, float azimuth_deg, float elevation_deg, float width, float height);

/// Widens the bounds to hold a point.
void camera_include(camera *view, bore_vec3 point);

/// The largest `pixels_per_unit` at which the bounds fit the panel, with a margin.
float camera_fitting_scale(const camera *view);

/// Where a point falls. One that is very far outside the panel, or not finite, is brought nearer.
svg_point camera_project(const camera *view, bore_vec3 point);

#endif
