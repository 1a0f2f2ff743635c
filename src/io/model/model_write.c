// Writes a model, and keeps it from destroying the files that it came from.
#include <string.h>

#include "base/error.h"
#include "io/files/path.h"
#include "io/model/model.h"

static bool is_json_name(const char *path) {
    return bore_path_has_extension(path, ".gltf");
}

static bool check_own_file(const bore_model *model, const char *path, bore_error *error) {
    const char *lost = model->is_fbx ? "whatever of FBX has no place in glTF" : model->gltf.left_out;
    if (!lost && is_json_name(path) && model->gltf.other_chunks.size > 0) {
        lost = "its GLB chunks of unknown types";
    }
    return !lost || bore_fail(error, BORE_INVALID,
                              "Writing \"%s\" would destroy an input, and lose %s. Choose another name.", path, lost);
}

static bool check_sources(const bore_model *model, const char *path, bore_error *error) {
    const char *files = (const char *)model->files.data;
    if (model->has_own_file && bore_same_file(path, files)) {
        return check_own_file(model, path, error);
    }
    for (size_t at = 0; at < model->files.size; at += strlen(files + at) + 1) {
        if (bore_same_file(path, files + at)) {
            return bore_fail(error, BORE_INVALID, "Writing \"%s\" would destroy an input. Choose another name.", path);
        }
    }
    return true;
}

static bool check_vrm_name(const bore_model *model, const char *path, bore_error *error) {
    const json_t *root = model->gltf.root;
    return !bore_path_has_extension(path, ".vrm") || bore_json_extension(root, "VRM") ||
           bore_json_extension(root, "VRMC_vrm") ||
           bore_fail(error, BORE_INVALID, "The name \"%s\" says VRM, but the model isn't one. End the name in .glb.",
                     path);
}

bool bore_model_check_path(const bore_model *model, const char *path, bore_error *error) {
    return check_sources(model, path, error) && bore_file_check_name(path, BORE_FILE_GLTF, error) &&
           check_vrm_name(model, path, error);
}

char *bore_model_write(const bore_model *model, const char *path, size_t *size, bore_error *error) {
    bore_bytes file = {0};
    if (bore_model_check_path(model, path, error) &&
        !bore_gltf_serialise(&model->gltf, !is_json_name(path), &file, error)) {
        bore_fail_within(error, "%s: ", path);
        bore_bytes_free(&file);
    }
    *size = file.size;
    return (char *)file.data;
}

bool bore_model_save(const bore_model *model, const char *path, bore_error *error) {
    size_t size = 0;
    char *bytes = bore_model_write(model, path, &size, error);
    bool saved = bytes && bore_file_write(path, bytes, size, error);
    bore_file_free(bytes);
    return saved;
}
