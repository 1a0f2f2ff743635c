// Loads and saves models, and answers questions about them.
#include "io/model/model.h"

#include <limits.h>
#include <stdlib.h>
#include <string.h>

#include "base/error.h"
#include "base/memory.h"
#include "io/fbx/fbx.h"
#include "io/files/encoding.h"

bool bore_blame_file(bore_error *error) {
    if (error && error->status == BORE_INVALID) {
        error->status = BORE_DAMAGED;
    }
    return false;
}

static void explain(const bore_error *problem, const char *name, bore_error *error) {
    if (problem->status == BORE_DAMAGED) {
        size_t length = strlen(problem->message);
        bool has_stop = length > 0 && problem->message[length - 1] == '.';
        bore_fail(error, BORE_DAMAGED, "%s is damaged: %s%s Export or download it again.", name, problem->message,
                  has_stop ? "" : ".");
    } else {
        bore_fail(error, problem->status, "%s: %s", name, problem->message);
    }
}

static bool open_document(bore_model *model, bore_span file, const bore_origin *origin, bore_error *error) {
    bore_bytes utf8 = {0};
    bool opened = bore_decode_text(&file, &utf8, error);
    model->is_fbx = opened && bore_fbx_recognise(file);
    bool is_obj = opened && !model->is_fbx && bore_obj_recognise(file);
    opened = opened && (model->is_fbx || is_obj ? bore_fbx_open(&model->gltf, file, origin, error)
                                                : bore_gltf_open(&model->gltf, file, origin, error));
    if (is_obj) {
        model->gltf.left_out = "whatever of OBJ has no place in glTF";
    }
    bore_bytes_free(&utf8);
    return opened;
}

// The path is made absolute, so that it still names the file after a change of folder.
static bool note_own_file(bore_model *model, const char *path, bore_error *error) {
    char real[PATH_MAX];
    model->has_own_file = path && realpath(path, real);
    return !model->has_own_file || bore_bytes_add(&model->files, real, strlen(real) + 1, error);
}

static bore_model *read_model(bore_span file, const char *name, const char *path, const bore_model_options *options,
                              bore_error *error) {
    bore_error problem = {0};
    bore_model *model = bore_allocate(NULL, 1, sizeof *model, &problem);
    bore_origin origin = {name, path, options ? *options : (bore_model_options){0}, model ? &model->files : NULL};
    if (model && note_own_file(model, path, &problem) && open_document(model, file, &origin, &problem) &&
        bore_model_read_nodes(model, &origin, &problem) && bore_model_read_clips(model, &problem) &&
        bore_model_read_meshes(model, &origin, &problem) && bore_model_read_humanoid(model, &problem) &&
        bore_model_join_partner_clips(model, &problem)) {
        return model;
    }
    explain(&problem, name, error);
    bore_model_destroy(model);
    return NULL;
}

bore_model *bore_model_load(const char *path, const bore_model_options *options, bore_error *error) {
    size_t size = 0;
    char *bytes = bore_file_read(path, BORE_MAX_MODEL_SIZE, &size, error);
    bore_model *model = bytes ? read_model((bore_span){(uint8_t *)bytes, size}, path, path, options, error) : NULL;
    bore_file_free(bytes);
    return model;
}

bore_model *bore_model_read(const void *bytes, size_t size, const char *name, const bore_model_options *options,
                            bore_error *error) {
    return read_model((bore_span){bytes, size}, name ? name : "the model", NULL, options, error);
}

void bore_model_destroy(bore_model *model) {
    if (!model) {
        return;
    }
    for (int32_t i = 0; i < model->clip_count; i++) {
        bore_clip_destroy(model->clips[i]);
    }
    for (size_t i = 0; i < model->replaced_clips.size / sizeof(bore_clip *); i++) {
        bore_clip_destroy(((bore_clip **)model->replaced_clips.data)[i]);
    }
    bore_bytes_free(&model->replaced_clips);
    bore_skeleton_destroy(model->skeleton);
    bore_bytes_free(&model->meshes);
    bore_bytes_free(&model->colours);
    bore_bytes_free(&model->hidden_meshes);
    bore_bytes_free(&model->hidden_joints);
    bore_bytes_free(&model->files);
    bore_gltf_close(&model->gltf);
    bore_release(NULL, model);
}

const char *bore_model_file(const bore_model *model, int32_t index) {
    const char *paths = (const char *)model->files.data;
    for (size_t at = 0; at < model->files.size; at += strlen(paths + at) + 1) {
        if (index-- == 0) {
            return paths + at;
        }
    }
    return NULL;
}

const bore_skeleton *bore_model_skeleton(const bore_model *model) {
    return model->skeleton;
}

bore_setup_input bore_model_setup_input(const bore_model *model) {
    return (bore_setup_input){
        .skeleton = model->skeleton,
        .mesh_count = (int32_t)(model->meshes.size / sizeof(bore_mesh)),
        .meshes = (const void *)model->meshes.data,
        .humanoid_count = model->humanoid_count,
        .humanoid = model->humanoid,
        .space = model->space,
        .hidden_joint_count = (int32_t)(model->hidden_joints.size / sizeof(int32_t)),
        .hidden_joints = (const void *)model->hidden_joints.data,
        .hidden_mesh_count = (int32_t)(model->hidden_meshes.size / sizeof(bore_mesh)),
        .hidden_meshes = (const void *)model->hidden_meshes.data,
    };
}

bore_vec3 bore_model_mesh_colour(const bore_model *model, int32_t mesh) {
    const bore_vec3 *colours = (const void *)model->colours.data;
    return mesh >= 0 && (size_t)mesh < model->colours.size / sizeof *colours ? colours[mesh] : (bore_vec3){1, 1, 1};
}
