// Shows the figure and a gun to the library as two models, and takes back the stance that it makes.
#include "hold.h"

#include "body.h"
#include "boresight/holding.h"
#include "failure.h"

#include <stdlib.h>

_Static_assert((int)INFLUENCES == (int)BORE_MESH_INFLUENCES, "A vertex's weights are copied as they are.");

// A model as set-up reads one, with a mesh for each colour. Zeroed, it is empty.
typedef struct plain_model {
    surface drawn;
    bore_skeleton *skeleton;
    bore_mesh meshes[PAINT_COUNT];
    void *vertex_arrays[PAINT_COUNT];
    int32_t skin_joints[JOINT_COUNT];
    bore_matrix inverse_binds[JOINT_COUNT];
    bore_setup_input input;
} plain_model;

static bool fail_for_memory(bore_error *error) {
    return fail_with(error, BORE_OUT_OF_MEMORY, "There isn't enough memory to pose the mannequin.");
}

static void release_model(plain_model *model) {
    for (int colour = 0; colour < PAINT_COUNT; colour++) {
        free(model->vertex_arrays[colour]);
    }
    bore_skeleton_destroy(model->skeleton);
    bore_surface_release(&model->drawn);
}

// Parts the interleaved vertices into plain arrays, which share one allocation.
static bool add_mesh(plain_model *model, paint colour, int32_t skin_joint_count, bore_error *error) {
    const struct surface_part *part = &model->drawn.parts[colour];
    const surface_vertex *vertices = part->vertices.words;
    size_t count = part->vertices.size / sizeof *vertices;
    vec3 *positions = calloc(count > 0 ? count : 1, sizeof(vec3) + INFLUENCES * (sizeof(float) + sizeof(uint16_t)));
    if (!positions) {
        return fail_for_memory(error);
    }
    model->vertex_arrays[colour] = positions;
    float *weights = (float *)(positions + count);
    uint16_t *influences = (uint16_t *)(weights + count * INFLUENCES);
    for (size_t i = 0; i < count; i++) {
        positions[i] = vertices[i].position;
        for (size_t slot = 0; slot < INFLUENCES; slot++) {
            weights[i * INFLUENCES + slot] = vertices[i].weights[slot];
            influences[i * INFLUENCES + slot] = (uint8_t)(vertices[i].joints >> (8 * slot));
        }
    }
    model->meshes[colour] = (bore_mesh){
        .vertex_count = (int32_t)count,
        .positions = positions,
        .triangle_count = (int32_t)(part->indices.size / (3 * sizeof(uint32_t))),
        .indices = part->indices.words,
        .skin_joint_count = skin_joint_count,
        .skin_joints = model->skin_joints,
        .inverse_binds = model->inverse_binds,
        .influences = influences,
        .weights = weights,
    };
    return true;
}

// Makes the input, from these joints and what has been drawn.
static bool finish_model(plain_model *model, const bore_skeleton_def *joints, bool skinned, bore_error *error) {
    if (bore_surface_failed(&model->drawn)) {
        return fail_for_memory(error);
    }
    for (paint colour = IVORY; colour < PAINT_COUNT; colour++) {
        if (!add_mesh(model, colour, skinned ? joints->joint_count : 0, error)) {
            return false;
        }
    }
    model->skeleton = bore_skeleton_create(joints, error);
    model->input = bore_default_setup_input();
    model->input.skeleton = model->skeleton;
    model->input.mesh_count = PAINT_COUNT;
    model->input.meshes = model->meshes;
    return model->skeleton != NULL;
}

static bore_transform transform_at(vec3 translation) {
    return (bore_transform){translation, quat_identity(), {1, 1, 1}};
}

static bool model_figure(plain_model *model, bore_error *error) {
    char spelled[JOINT_COUNT][JOINT_NAME_SIZE];
    const char *names[JOINT_COUNT];
    int32_t parents[JOINT_COUNT];
    bore_transform rest[JOINT_COUNT];
    for (int joint = 0; joint < JOINT_COUNT; joint++) {
        bore_figure_joint_name(joint, spelled[joint], JOINT_NAME_SIZE);
        names[joint] = spelled[joint];
        parents[joint] = bore_figure_parent(joint);
        rest[joint] = transform_at(bore_figure_rest_offset(joint));
        model->skin_joints[joint] = joint;
        model->inverse_binds[joint] =
            (bore_matrix){AXIS_X, AXIS_Y, AXIS_Z, vec3_negate(bore_figure_rest_position(joint))};
    }
    bore_figure_draw_body(&model->drawn);
    bore_skeleton_def joints = {.joint_count = JOINT_COUNT, .parents = parents, .names = names, .rest_pose = rest};
    return finish_model(model, &joints, true, error);
}

static bool model_gun(plain_model *model, const gun_design *gun, bore_error *error) {
    gun_mark marks[MAX_GUN_MARKS];
    int mark_count = bore_figure_gun_marks(gun, marks);
    const char *names[1 + MAX_GUN_MARKS] = {gun->name};
    int32_t parents[1 + MAX_GUN_MARKS] = {BORE_NO_JOINT}; // The rest are children of the first.
    bore_transform rest[1 + MAX_GUN_MARKS] = {transform_at(vec3_zero())};
    for (int i = 0; i < mark_count; i++) {
        names[1 + i] = marks[i].name;
        rest[1 + i] = transform_at(marks[i].position);
    }
    bore_figure_draw_gun(&model->drawn, gun);
    bore_skeleton_def joints = {.joint_count = 1 + mark_count, .parents = parents, .names = names, .rest_pose = rest};
    return finish_model(model, &joints, false, error);
}

static bool take_mount(figure_hold *hold, const bore_skeleton *skeleton, const bore_mount_def *mount,
                       bore_error *error) {
    bore_figure_rest(&hold->stance);
    for (int32_t i = 0; i < mount->stance.joint_count; i++) {
        int32_t joint = bore_skeleton_find(skeleton, mount->stance.joints[i].joint.name, error);
        if (joint == BORE_NO_JOINT) {
            return false;
        }
        hold->stance.joints[joint].rotation = mount->stance.joints[i].rotation;
    }
    hold->gun_in_hand = (rigid){mount->attachment.translation, mount->attachment.rotation};
    hold->hand = bore_skeleton_find(skeleton, mount->attachment.joint.name, error);
    return hold->hand != BORE_NO_JOINT;
}

static bool hold_at_full_size(figure_hold *hold, const plain_model *figure, const plain_model *gun, bore_error *error) {
    bore_attach_def attach = bore_default_attach_def();
    attach.forward = BORE_HINT_POSITIVE_Z; // Spares the time of working out which way it faces.
    attach.up = BORE_HINT_POSITIVE_Y;
    bore_gun_model model;
    if (!bore_setup_find_gun(&model, &gun->input, &attach, error)) {
        return false;
    }
    attach.length_m = model.length;
    bore_preset *preset = calloc(1, sizeof *preset);
    if (!preset) {
        return fail_for_memory(error);
    }
    bool is_held = bore_setup_hold_gun(preset, &figure->input, &model, &attach, error) &&
                   take_mount(hold, figure->skeleton, &preset->mount, error);
    bore_preset_release(preset);
    free(preset);
    return is_held;
}

bool bore_figure_hold(figure_hold *hold, const gun_design *gun, bore_error *error) {
    plain_model figure = {0}, weapon = {0};
    bool is_held = model_figure(&figure, error) && model_gun(&weapon, gun, error) &&
                   hold_at_full_size(hold, &figure, &weapon, error);
    release_model(&weapon);
    release_model(&figure);
    return is_held;
}
