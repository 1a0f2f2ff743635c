// Smooth closed shapes, drawn along the pen's Y axis through a list of cross-sections.
#ifndef BORE_MANNEQUIN_LOFT_H
#define BORE_MANNEQUIN_LOFT_H

#include "surface.h"

typedef struct loft_section {
    float y;
    float half_x, half_z;
    float centre_z;
    int joint; ///< What the skin follows here, as the left side names it.
} loft_section;

/// Sections run towards +Y. They are the control points of a quadratic B-spline, so the shape rounds off their corners
/// and never overshoots them, and skin weights fade from one section's joint to the next. `squareness` takes the
/// cross-section from an ellipse, at 0, to a rounded box, at 1.
void bore_loft(surface_pen pen, const loft_section *sections, size_t count, float squareness);

/// From the pen's origin to `length` along Y, with a half sphere beyond each end.
void bore_loft_capsule(surface_pen pen, float length, float start_radius, float end_radius, int joint);

/// A sphere at the pen's origin.
void bore_loft_ball(surface_pen pen, float radius, int joint);

#endif
