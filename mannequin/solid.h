// Hard-edged shapes for guns, which lie along +Z with +Y up.
#ifndef BORE_MANNEQUIN_SOLID_H
#define BORE_MANNEQUIN_SOLID_H

#include "surface.h"

enum {
    MAX_SLAB_CORNERS = 8
};

/// A side outline, given a thickness across X and chamfered edges.
typedef struct solid_slab {
    paint colour;
    float half_width;
    size_t corner_count;
    struct {
        float z, y;
    } corners[MAX_SLAB_CORNERS]; ///< Convex, and anticlockwise with Z to the right.
} solid_slab;

/// A pipe along Z.
typedef struct solid_tube {
    paint colour;
    float y;
    float start_z, end_z;
    float outer_radius, inner_radius;
} solid_tube;

/// A pipe along Z that widens or narrows.
typedef struct solid_funnel {
    solid_tube start; ///< With the radii at `start_z`.
    float widening;   ///< Of both radii, by `end_z`.
} solid_funnel;

void bore_solid_slab(surface_pen pen, const solid_slab *slab);
void bore_solid_tube(surface_pen pen, const solid_tube *tube);
void bore_solid_funnel(surface_pen pen, const solid_funnel *funnel);

#endif
