// Samples a gun's triangles in the rest pose, in the axes that it lies along.
#include "authoring/gun/surface.h"

#include "authoring/gun/axes.h"
#include "base/memory.h"

enum {
    MOST_SAMPLES = 1 << 20, // Besides the vertices, however large and many the triangles are.
};

// As a share of the gun's size: closer than the cells of its profile, so that they all get a point.
static const float FINEST_STEP = 1.0F / 256;

typedef struct sampler {
    const bore_survey *survey;
    bore_gun_surface *surface; ///< Its points are only counted while it has no room for them.
    bore_matrix from_scene;
    float step;
    int32_t limit;
} sampler;

static bool is_drawn(const bore_survey *survey, const bore_mesh *mesh) {
    bore_words words = bore_words_of(mesh->name) | (mesh->joint >= 0 ? survey->joints[mesh->joint].words : 0);
    return !(words & WORD_EFFECT) || (words & WORD_GUN) || survey->input->mesh_count == 1;
}

static vec3 vertex_at(const sampler *at, const bore_mesh *mesh, int32_t vertex) {
    return matrix_point(&at->from_scene, bore_vertex_position(mesh, vertex, at->survey->rest));
}

// False for a triangle that isn't finite.
static bool corners_of(const sampler *at, const bore_mesh *mesh, int32_t triangle, vec3 corners[3]) {
    for (size_t i = 0; i < 3; i++) {
        corners[i] = vertex_at(at, mesh, (int32_t)mesh->indices[(size_t)triangle * 3 + i]);
        if (!vec3_is_finite(corners[i])) {
            return false;
        }
    }
    return true;
}

static void add_point(const sampler *at, vec3 point, int32_t owner) {
    bore_gun_surface *surface = at->surface;
    if (!vec3_is_finite(point)) {
        return;
    }
    if (surface->points) {
        surface->points[surface->count] = point;
        surface->owners[surface->count] = owner;
    }
    bore_box_add(&surface->box, point);
    surface->count++;
}

static int32_t steps_between(const sampler *at, vec3 from, vec3 to) {
    return 1 + (int32_t)(vec3_distance(from, to) / at->step);
}

// In rows parallel to the shortest edge, so that a sliver takes no more points than a line does.
static void add_triangle(const sampler *at, const vec3 corners[3], int32_t owner) {
    int apex = 0;
    for (int i = 1; i < 3; i++) {
        if (vec3_distance(corners[(i + 1) % 3], corners[(i + 2) % 3]) <
            vec3_distance(corners[(apex + 1) % 3], corners[(apex + 2) % 3])) {
            apex = i;
        }
    }
    vec3 tip = corners[apex], left = corners[(apex + 1) % 3], right = corners[(apex + 2) % 3];
    int32_t rows = steps_between(at, tip, vec3_distance(tip, left) > vec3_distance(tip, right) ? left : right);
    for (int32_t row = 1; rows > 1 && row <= rows && at->surface->count <= at->limit; row++) {
        vec3 from = vec3_lerp(tip, left, (float)row / (float)rows),
             to = vec3_lerp(tip, right, (float)row / (float)rows);
        int32_t steps = steps_between(at, from, to);
        for (int32_t i = 0; i <= steps; i++) {
            add_point(at, vec3_lerp(from, to, (float)i / (float)steps), owner);
        }
    }
}

// With `faces`, offers the triangles to that and samples only the vertices.
static void sample(const sampler *at, bore_gun_faces *faces) {
    at->surface->count = 0;
    at->surface->box = (bore_box){0};
    for (int32_t m = 0; m < at->survey->input->mesh_count; m++) {
        const bore_mesh *mesh = &at->survey->input->meshes[m];
        if (!is_drawn(at->survey, mesh)) {
            continue;
        }
        for (int32_t v = 0; v < mesh->vertex_count; v++) {
            add_point(at, vertex_at(at, mesh, v), bore_vertex_owner(mesh, v));
        }
        for (int32_t t = 0; t < mesh->triangle_count; t++) {
            vec3 corners[3];
            if (!corners_of(at, mesh, t, corners)) {
                continue;
            }
            if (faces) {
                bore_gun_faces_offer(faces, corners);
            } else {
                add_triangle(at, corners, bore_vertex_owner(mesh, (int32_t)mesh->indices[(size_t)t * 3]));
            }
        }
    }
}

// Of the largest mesh, squared up.
static bore_matrix node_axes(const bore_survey *survey) {
    const bore_mesh *largest = survey->input->meshes;
    for (int32_t m = 1; m < survey->input->mesh_count; m++) {
        if (survey->input->meshes[m].vertex_count > largest->vertex_count) {
            largest = &survey->input->meshes[m];
        }
    }
    bore_matrix to_owner = bore_vertex_to_owner(largest, 0);
    bore_matrix node = matrix_mul(&survey->rest[bore_vertex_owner(largest, 0)], &to_owner);
    vec3 z = vec3_normalize_or(node.z, (vec3){0, 0, 1});
    vec3 y = vec3_normalize_or(vec3_reject(node.y, z), vec3_perpendicular(z));
    return (bore_matrix){vec3_cross(y, z), y, z, vec3_zero()};
}

bool bore_gun_surface_make(bore_gun_surface *surface, const bore_survey *survey, bore_error *error) {
    const float least_size = 1e-9F, most_size = 1e9F; // Its cube must fit in a float.
    *surface = (bore_gun_surface){.to_scene = matrix_identity()};
    sampler at = {survey, surface, matrix_identity(), FINEST_STEP, 0};
    bore_gun_faces faces = {0};
    sample(&at, &faces);
    float size = vec3_distance(surface->box.low, surface->box.high);
    if (!(size > least_size && size < most_size)) {
        surface->count = 0;
        return true;
    }
    bore_matrix node = node_axes(survey), axes = bore_lone_gun_axes(&faces, &at.from_scene, &node);
    surface->to_scene = (bore_matrix){vec3_scale(axes.x, size), vec3_scale(axes.y, size), vec3_scale(axes.z, size),
                                      box_centre(&surface->box)};
    at.from_scene = matrix_inverse(&surface->to_scene);
    at.limit = surface->count + MOST_SAMPLES;
    for (sample(&at, NULL); surface->count > at.limit; sample(&at, NULL)) {
        at.step *= 1.5F;
    }
    surface->step = at.step;
    const bore_allocator *allocator = &survey->input->allocator;
    surface->points = bore_allocate(allocator, (size_t)surface->count, sizeof *surface->points, error);
    surface->owners = bore_allocate(allocator, (size_t)surface->count, sizeof *surface->owners, error);
    if (!surface->points || !surface->owners) {
        return false;
    }
    sample(&at, NULL);
    return true;
}

void bore_gun_surface_release(bore_gun_surface *surface, const bore_survey *survey) {
    bore_release(&survey->input->allocator, surface->points);
    bore_release(&survey->input->allocator, surface->owners);
}

void bore_gun_surface_reframe(bore_gun_surface *surface, const bore_matrix *frame) {
    bore_matrix to_frame = matrix_inverse(frame);
    surface->box = (bore_box){0};
    for (int32_t i = 0; i < surface->count; i++) {
        surface->points[i] = matrix_point(&to_frame, surface->points[i]);
        bore_box_add(&surface->box, surface->points[i]);
    }
    surface->to_scene = matrix_mul(&surface->to_scene, frame);
}
