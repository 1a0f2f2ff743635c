// Reads the generated file back, poses it, and measures its meshes.
#include "loaded.h"

#include "mannequin/mannequin.h"
#include "support/test.h"

#include <stdlib.h>

enum {
    MAX_NODES = 128
};

static bore_model *model;
static bore_matrix matrices[MAX_NODES];

static void fail_on_warning(void *user, const char *message) {
    (void)user;
    fail_msg("%s", message);
}

void load_file(void *file, size_t size) {
    bore_error error = {0};
    assert_non_null(file);
    bore_model_destroy(model);
    model = bore_model_read(file, size, "mannequin", &(bore_model_options){.warnings.report = fail_on_warning}, &error);
    free(file);
    assert_string_equal(error.message, "");
    assert_in_range(bore_skeleton_joint_count(bore_model_skeleton(model)), 1, MAX_NODES);
}

int load_mannequin(void **state) {
    (void)state;
    size_t size = 0;
    void *file = bore_mannequin_built_glb(&size, NULL);
    load_file(file, size);
    return 0;
}

int unload_mannequin(void **state) {
    (void)state;
    bore_model_destroy(model);
    model = NULL;
    return 0;
}

const bore_model *mannequin(void) {
    return model;
}

void pose_at_rest(void) {
    const bore_skeleton *skeleton = bore_model_skeleton(model);
    bore_skeleton_to_model(skeleton, bore_skeleton_rest_pose(skeleton), matrices);
}

const bore_clip *clip_named(const char *name) {
    int32_t clip = bore_model_find_clip(model, name, NULL);
    assert_true(clip >= 0);
    return bore_model_clip(model, clip);
}

void pose_aiming(double time_s) {
    pose_in(clip_named("Aim"), time_s);
}

void pose_in(const bore_clip *clip, double time_s) {
    const bore_skeleton *skeleton = bore_model_skeleton(model);
    bore_transform pose[MAX_NODES];
    memcpy(pose, bore_skeleton_rest_pose(skeleton), (size_t)bore_skeleton_joint_count(skeleton) * sizeof *pose);
    bore_clip_sample(clip, time_s, pose);
    bore_skeleton_to_model(skeleton, pose, matrices);
}

int32_t node_index(const char *name) {
    bore_error error = {0};
    int32_t node = bore_skeleton_find(bore_model_skeleton(model), name, &error);
    assert_string_equal(error.message, "");
    return node;
}

const bore_matrix *node_matrix(const char *name) {
    return &matrices[node_index(name)];
}

vec3 node_position(const char *name) {
    return node_matrix(name)->origin;
}

void each_triangle(const char *node, void (*visit)(const vec3 corners[3], void *user), void *user) {
    bore_setup_input input = bore_model_setup_input(model);
    for (const bore_mesh *mesh = input.meshes; mesh < input.meshes + input.mesh_count; mesh++) {
        if (mesh->joint != node_index(node)) {
            continue;
        }
        vec3 *positions = test_malloc((size_t)mesh->vertex_count * sizeof *positions);
        bore_mesh_to_model(mesh, matrices, positions);
        const uint32_t *index = mesh->indices;
        for (int32_t i = 0; i < mesh->triangle_count; i++, index += 3) {
            visit((vec3[]){positions[index[0]], positions[index[1]], positions[index[2]]}, user);
        }
        test_free(positions);
    }
}

typedef struct nearest {
    vec3 point;
    float distance;
} nearest;

// The nearest point is on an edge, unless the point is over the triangle's inside.
static void approach(const vec3 corners[3], void *user) {
    nearest *search = user;
    vec3 normal = vec3_normalize(vec3_cross(vec3_sub(corners[1], corners[0]), vec3_sub(corners[2], corners[0])));
    bool over_inside = true;
    for (int i = 0; i < 3; i++) {
        vec3 edge = vec3_sub(corners[(i + 1) % 3], corners[i]);
        vec3 offset = vec3_sub(search->point, corners[i]);
        float fraction = lane_saturate(vec3_dot(offset, edge) / vec3_dot(edge, edge));
        search->distance = fminf(search->distance, vec3_distance(offset, vec3_scale(edge, fraction)));
        over_inside = over_inside && vec3_dot(vec3_cross(edge, offset), normal) > 0;
    }
    if (over_inside) {
        search->distance = fminf(search->distance, fabsf(vec3_dot(vec3_sub(search->point, corners[0]), normal)));
    }
}

float distance_to_mesh(const char *node, vec3 point) {
    nearest search = {point, INFINITY};
    each_triangle(node, approach, &search);
    return search.distance;
}

typedef struct extent {
    vec3 direction;
    float farthest;
} extent;

static void extend(const vec3 corners[3], void *user) {
    extent *reach = user;
    for (int i = 0; i < 3; i++) {
        reach->farthest = fmaxf(reach->farthest, vec3_dot(corners[i], reach->direction));
    }
}

float farthest_along(const char *node, vec3 direction) {
    extent reach = {direction, -INFINITY};
    each_triangle(node, extend, &reach);
    return reach.farthest;
}
