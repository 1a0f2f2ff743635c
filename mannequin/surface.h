// Triangles sorted by colour, and the pen that adds to them.
#ifndef BORE_MANNEQUIN_SURFACE_H
#define BORE_MANNEQUIN_SURFACE_H

#include "buffer.h"
#include "skeleton.h"

typedef enum paint {
    IVORY,
    GRAPHITE,
    ORANGE,
    PAINT_COUNT
} paint;

enum {
    INFLUENCES = 4
};

typedef struct surface_vertex {
    vec3 position;
    vec3 normal;
    float weights[INFLUENCES];
    uint32_t joints; ///< A byte for each weight, the first lowest.
} surface_vertex;

/// Zeroed, it is empty.
typedef struct surface {
    struct surface_part {
        word_buffer vertices, indices;
    } parts[PAINT_COUNT];
} surface;

/// Shapes are given in `frame`, as for the left side. With `side` RIGHT they are mirrored, joints and all.
typedef struct surface_pen {
    surface *target;
    paint colour;
    rigid frame;
    body_side side;
} surface_pen;

LANE_FUNCTION surface_pen pen_in(surface_pen pen, paint colour) {
    pen.colour = colour;
    return pen;
}

LANE_FUNCTION surface_pen pen_at(surface_pen pen, rigid frame) {
    pen.frame = frame;
    return pen;
}

/// Adds to the joint's weight. A vertex has room for INFLUENCES different joints.
void bore_vertex_bind(surface_vertex *vertex, int joint, float weight);

/// The index that the pen's next vertex will have.
uint32_t bore_pen_next(const surface_pen *pen);
void bore_pen_vertex(const surface_pen *pen, surface_vertex vertex);

/// Anticlockwise as seen from outside.
void bore_pen_triangle(const surface_pen *pen, uint32_t a, uint32_t b, uint32_t c);

/// Gives each vertex the mean normal of its triangles, so an edge is smooth where they share their vertices.
void bore_surface_shade(surface *mesh);
bool bore_surface_failed(const surface *mesh);
void bore_surface_release(surface *mesh);

#endif
