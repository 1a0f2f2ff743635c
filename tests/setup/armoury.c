// Builds, moves and reads guns for tests.
#include "armoury.h"

#include "math/quat.h"

#include <stdlib.h>

enum {
    CORNERS = 8,
    MOST_NODES = 256,
};

static const uint32_t BLOCK_INDICES[] = {0, 1, 3, 0, 3, 2, 4, 6, 7, 4, 7, 5, 0, 4, 5, 0, 5, 1,
                                         2, 3, 7, 2, 7, 6, 0, 2, 6, 0, 6, 4, 1, 5, 7, 1, 7, 3};

typedef struct nodes {
    int32_t count, parents[MOST_NODES];
    const char *names[MOST_NODES];
    bore_transform pose[MOST_NODES];
} nodes;

static int32_t add_node(nodes *list, int32_t parent, const char *name, bore_transform transform) {
    assert_true(list->count < MOST_NODES);
    list->parents[list->count] = parent;
    list->names[list->count] = name;
    list->pose[list->count] = transform;
    return list->count++;
}

static gun_file file_with_room(size_t mesh_count, size_t vertex_count) {
    gun_file file = {.input = bore_default_setup_input(),
                     .meshes = calloc(mesh_count + 1, sizeof(bore_mesh)),
                     .positions = calloc(vertex_count + 1, sizeof(bore_vec3))};
    assert_true(file.meshes && file.positions);
    file.input.meshes = file.meshes;
    return file;
}

static void give_skeleton(gun_file *file, const nodes *list) {
    bore_skeleton_def def = {list->count, list->parents, list->names, list->pose, {0}};
    file->input.skeleton = file->skeleton = bore_skeleton_create(&def, NULL);
    assert_non_null(file->skeleton);
}

static vec3 corner_of(const block *shape, int corner) {
    float right = (float)(corner & 1), high = (float)(corner >> 1 & 1), ahead = (float)(corner >> 2);
    return (vec3){shape->x + (right - 0.5F) * shape->width,
                  lane_lerp(shape->bottom, shape->top, high) + ahead * shape->climb,
                  lane_lerp(shape->back, shape->front, ahead) + high * shape->lean};
}

gun_file file_of_blocks(const block *blocks, size_t count) {
    gun_file file = file_with_room(count, count * CORNERS);
    nodes list = {0};
    int32_t root = add_node(&list, BORE_NO_JOINT, "root", transform_identity());
    for (size_t i = 0; i < count; i++) {
        bore_transform place = transform_identity();
        if (blocks[i].width == 0) {
            place.translation = corner_of(&blocks[i], 0);
        }
        int32_t joint = add_node(&list, root, blocks[i].name, place);
        vec3 *corners = file.positions + i * CORNERS;
        for (int k = 0; k < CORNERS; k++) {
            corners[k] = corner_of(&blocks[i], k);
        }
        if (blocks[i].width > 0) {
            file.meshes[file.input.mesh_count++] = (bore_mesh){.joint = joint,
                                                               .vertex_count = CORNERS,
                                                               .positions = corners,
                                                               .triangle_count = 12,
                                                               .indices = BLOCK_INDICES};
        }
    }
    give_skeleton(&file, &list);
    return file;
}

static void bake(gun_file *file, const bore_setup_input *input, const bore_transform *move) {
    bore_matrix matrices[MOST_NODES], moved = matrix_from_transform(move);
    assert_true(bore_skeleton_joint_count(input->skeleton) <= MOST_NODES);
    bore_skeleton_to_model(input->skeleton, bore_skeleton_rest_pose(input->skeleton), matrices);
    vec3 *next = file->positions;
    for (int32_t m = 0; m < input->mesh_count; m++) {
        const bore_mesh *mesh = &input->meshes[m];
        bore_mesh_to_model(mesh, matrices, next);
        file->meshes[m] = (bore_mesh){.vertex_count = mesh->vertex_count,
                                      .positions = next,
                                      .triangle_count = mesh->triangle_count,
                                      .indices = mesh->indices};
        for (int32_t v = 0; v < mesh->vertex_count; v++, next++) {
            *next = matrix_point(&moved, *next);
        }
    }
}

gun_file file_moved(const bore_setup_input *input, const bore_transform *move, bool is_baked) {
    size_t vertex_count = 0;
    for (int32_t m = 0; m < input->mesh_count; m++) {
        vertex_count += (size_t)input->meshes[m].vertex_count;
    }
    gun_file file = file_with_room((size_t)input->mesh_count, vertex_count);
    file.input.mesh_count = input->mesh_count;
    nodes list = {0};
    int32_t root = is_baked ? 0 : bore_skeleton_joint_count(input->skeleton);
    for (int32_t joint = 0; joint < root; joint++) {
        int32_t parent = bore_skeleton_parent(input->skeleton, joint);
        add_node(&list, parent == BORE_NO_JOINT ? root : parent, bore_skeleton_name(input->skeleton, joint),
                 bore_skeleton_rest_pose(input->skeleton)[joint]);
    }
    add_node(&list, BORE_NO_JOINT, NULL, is_baked ? transform_identity() : *move);
    if (is_baked) {
        bake(&file, input, move);
    } else {
        file.input.meshes = input->meshes;
    }
    give_skeleton(&file, &list);
    return file;
}

void file_release(gun_file *file) {
    bore_skeleton_destroy(file->skeleton);
    free(file->meshes);
    free(file->positions);
}

bore_transform quarter_turn(int index) {
    static const float scales[] = {1, 0.01F, 100, 39.37F, 0.3F};
    int face = index / 4;
    quat roll = quat_about((vec3){0, 0, 1}, (float)(index % 4) * PI / 2);
    quat turn = face < 4 ? quat_about((vec3){0, 1, 0}, (float)face * PI / 2)
                         : quat_about((vec3){1, 0, 0}, face == 4 ? PI / 2 : -PI / 2);
    float scale = scales[index % 5];
    return (bore_transform){.translation = vec3_scale((vec3){1, -2, 0.5F}, scale * (float)(index % 3)),
                            .rotation = quat_mul(turn, roll),
                            .scale = {scale, scale, scale}};
}

bore_gun_model read_gun(const bore_setup_input *input, const bore_attach_def *attach) {
    bore_gun_model gun;
    bore_error error;
    if (!bore_setup_find_gun(&gun, input, attach, &error)) {
        fail_msg("%s", error.message);
    }
    return gun;
}

bore_gun_model read_moved(const bore_setup_input *input, const bore_transform *move, bool is_baked) {
    gun_file file = file_moved(input, move, is_baked);
    bore_gun_model gun = read_gun(&file.input, NULL);
    file_release(&file);
    bore_matrix moved = matrix_from_transform(move), back = matrix_inverse(&moved);
    vec3 *points[] = {&gun.muzzle.position, &gun.front_sight,        &gun.rear_sight,
                      &gun.stock,           &gun.main_grip.position, &gun.support_grip.position};
    vec3 *directions[] = {&gun.muzzle.forward, &gun.muzzle.up, &gun.main_grip.axis, &gun.support_grip.axis};
    float *sizes[] = {&gun.length, &gun.main_grip.half_width, &gun.main_grip.half_depth, &gun.support_grip.half_width,
                      &gun.support_grip.half_depth};
    for (size_t i = 0; i < sizeof points / sizeof points[0]; i++) {
        *points[i] = matrix_point(&back, *points[i]);
    }
    for (size_t i = 0; i < sizeof directions / sizeof directions[0]; i++) {
        *directions[i] = vec3_normalize(matrix_vector(&back, *directions[i]));
    }
    for (size_t i = 0; i < sizeof sizes / sizeof sizes[0]; i++) {
        *sizes[i] /= move->scale.z;
    }
    return gun;
}

void assert_refused(const bore_setup_input *input, const bore_attach_def *attach, const char *words) {
    bore_gun_model gun = {.length = -1};
    bore_error error;
    assert_false(bore_setup_find_gun(&gun, input, attach, &error));
    assert_contains(error.message, words);
    assert_near(gun.length, -1, 0);
}

double degrees_between(bore_vec3 a, bore_vec3 b) {
    return atan2(vec3_length(vec3_cross(a, b)), vec3_dot(a, b)) * DEGREES_PER_RADIAN;
}

void assert_upright(const bore_gun_model *gun, double within_deg) {
    assert_at_most(degrees_between(gun->muzzle.forward, (vec3){0, 0, 1}), within_deg);
    assert_at_most(degrees_between(gun->muzzle.up, (vec3){0, 1, 0}), within_deg);
}
