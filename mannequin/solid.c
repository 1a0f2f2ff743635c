// Hard-edged shapes. Faces that meet at a sharp edge have vertices of their own.
#include "solid.h"

enum {
    TUBE_SIDES = 20
};

static void add_face(const surface_pen *pen, const vec3 *corners, size_t count) {
    uint32_t first = bore_pen_next(pen);
    for (size_t i = 0; i < count; i++) {
        bore_pen_vertex(pen, (surface_vertex){.position = corners[i]});
    }
    for (uint32_t i = 2; i < count; i++) {
        bore_pen_triangle(pen, first, first + i - 1, first + i);
    }
}

static vec3 slab_corner(const solid_slab *slab, size_t index, float x) {
    index %= slab->corner_count;
    return (vec3){x, slab->corners[index].y, slab->corners[index].z};
}

// Where a corner goes when both of its edges move `distance` inwards.
static vec3 inset_corner(const solid_slab *slab, size_t index, float x, float distance) {
    vec3 corner = slab_corner(slab, index, x);
    vec3 before = vec3_normalize(vec3_sub(corner, slab_corner(slab, index + slab->corner_count - 1, x)));
    vec3 after = vec3_normalize(vec3_sub(slab_corner(slab, index + 1, x), corner));
    vec3 inwards = vec3_cross(vec3_add(before, after), AXIS_X);
    return vec3_along(corner, inwards, distance / (1 + vec3_dot(before, after)));
}

void bore_solid_slab(surface_pen pen, const solid_slab *slab) {
    const float chamfer_per_half_width = 0.22F;
    float half = slab->half_width;
    float chamfer = chamfer_per_half_width * half;
    size_t count = slab->corner_count;
    pen.colour = slab->colour;

    // The outline four times over, from the right face to the left.
    vec3 layers[4][MAX_SLAB_CORNERS] = {0};
    vec3 left_face[MAX_SLAB_CORNERS] = {0};
    for (size_t i = 0; i < count; i++) {
        layers[0][i] = inset_corner(slab, i, -half, chamfer);
        layers[1][i] = slab_corner(slab, i, chamfer - half);
        layers[2][i] = slab_corner(slab, i, half - chamfer);
        layers[3][i] = left_face[count - 1 - i] = inset_corner(slab, i, half, chamfer);
    }
    add_face(&pen, layers[0], count);
    add_face(&pen, left_face, count);
    for (size_t i = 0; i < count; i++) {
        size_t next = (i + 1) % count;
        for (int k = 0; k < 3; k++) {
            add_face(&pen, (vec3[]){layers[k][i], layers[k + 1][i], layers[k + 1][next], layers[k][next]}, 4);
        }
    }
}

// The band between two circles about the tube's axis.
static void add_band(const surface_pen *pen, float y, float from_z, float from_radius, float to_z, float to_radius) {
    uint32_t first = bore_pen_next(pen);
    for (uint32_t i = 0; i < TUBE_SIDES; i++) {
        sine_cosine around = lane_sincos(2 * PI * (float)i / TUBE_SIDES);
        vec3 outwards = {around.cosine, around.sine, 0};
        bore_pen_vertex(pen, (surface_vertex){.position = vec3_along((vec3){0, y, from_z}, outwards, from_radius)});
        bore_pen_vertex(pen, (surface_vertex){.position = vec3_along((vec3){0, y, to_z}, outwards, to_radius)});
        uint32_t here = first + 2 * i;
        uint32_t next = first + 2 * ((i + 1) % TUBE_SIDES);
        bore_pen_triangle(pen, here, next, next + 1);
        bore_pen_triangle(pen, here, next + 1, here + 1);
    }
}

void bore_solid_funnel(surface_pen pen, const solid_funnel *funnel) {
    const solid_tube *tube = &funnel->start;
    float end_outer = tube->outer_radius + funnel->widening, end_inner = tube->inner_radius + funnel->widening;
    pen.colour = tube->colour;
    add_band(&pen, tube->y, tube->start_z, tube->inner_radius, tube->start_z, tube->outer_radius);
    add_band(&pen, tube->y, tube->start_z, tube->outer_radius, tube->end_z, end_outer);
    add_band(&pen, tube->y, tube->end_z, end_outer, tube->end_z, end_inner);
    add_band(&pen, tube->y, tube->end_z, end_inner, tube->start_z, tube->inner_radius);
}

void bore_solid_tube(surface_pen pen, const solid_tube *tube) {
    bore_solid_funnel(pen, &(solid_funnel){*tube, 0});
}
