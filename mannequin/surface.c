// Collects vertices and triangles, and finds their normals.
#include "surface.h"

#include <stdlib.h>

void bore_vertex_bind(surface_vertex *vertex, int joint, float weight) {
    for (unsigned slot = 0; slot < INFLUENCES && weight > 0; slot++) {
        unsigned shift = 8 * slot;
        if (vertex->weights[slot] == 0 || ((vertex->joints >> shift) & 0xFF) == (uint32_t)joint) {
            vertex->joints |= (uint32_t)joint << shift;
            vertex->weights[slot] += weight;
            return;
        }
    }
}

uint32_t bore_pen_next(const surface_pen *pen) {
    return (uint32_t)(pen->target->parts[pen->colour].vertices.size / sizeof(surface_vertex));
}

void bore_pen_vertex(const surface_pen *pen, surface_vertex vertex) {
    vertex.position = vec3_on(pen->side, rigid_point(pen->frame, vertex.position));
    bore_words_append(&pen->target->parts[pen->colour].vertices, &vertex, sizeof vertex);
}

void bore_pen_triangle(const surface_pen *pen, uint32_t a, uint32_t b, uint32_t c) {
    bool mirrored = pen->side == RIGHT;
    uint32_t corners[] = {a, mirrored ? c : b, mirrored ? b : c};
    bore_words_append(&pen->target->parts[pen->colour].indices, corners, sizeof corners);
}

// Each triangle counts by its angle at the vertex, so the result doesn't depend on how a quad was split.
static void shade_part(struct surface_part *part) {
    surface_vertex *vertices = part->vertices.words;
    const uint32_t *indices = part->indices.words;
    for (size_t i = 0; i < part->indices.size / sizeof *indices; i++) {
        const uint32_t *triangle = &indices[i - i % 3];
        surface_vertex *corner = &vertices[indices[i]];
        vec3 to_next = vec3_sub(vertices[triangle[(i + 1) % 3]].position, corner->position);
        vec3 to_last = vec3_sub(vertices[triangle[(i + 2) % 3]].position, corner->position);
        vec3 normal = vec3_normalize(vec3_cross(to_next, to_last));
        corner->normal = vec3_along(corner->normal, normal, vec3_angle(to_next, to_last));
    }
    for (size_t i = 0; i < part->vertices.size / sizeof *vertices; i++) {
        vertices[i].normal = vec3_normalize(vertices[i].normal);
    }
}

void bore_surface_shade(surface *mesh) {
    if (bore_surface_failed(mesh)) {
        return;
    }
    for (int colour = 0; colour < PAINT_COUNT; colour++) {
        shade_part(&mesh->parts[colour]);
    }
}

bool bore_surface_failed(const surface *mesh) {
    for (int colour = 0; colour < PAINT_COUNT; colour++) {
        if (mesh->parts[colour].vertices.failed || mesh->parts[colour].indices.failed) {
            return true;
        }
    }
    return false;
}

void bore_surface_release(surface *mesh) {
    for (int colour = 0; colour < PAINT_COUNT; colour++) {
        free(mesh->parts[colour].vertices.words);
        free(mesh->parts[colour].indices.words);
    }
}
