// Reads a VRM model's humanoid map, and which way the model faces.
#include <string.h>

#include "base/error.h"
#include "base/memory.h"
#include "io/model/model.h"

// VRM 1 gives the first two bones of a thumb other names than VRM 0 does. Set-up gets VRM 1's.
static const char *role_from_vrm0(const char *role) {
    static const char *const renamed[][2] = {
        {"leftThumbProximal", "leftThumbMetacarpal"},
        {"leftThumbIntermediate", "leftThumbProximal"},
        {"rightThumbProximal", "rightThumbMetacarpal"},
        {"rightThumbIntermediate", "rightThumbProximal"},
    };
    for (size_t i = 0; i < BORE_COUNT_OF(renamed); i++) {
        if (strcmp(role, renamed[i][0]) == 0) {
            return renamed[i][1];
        }
    }
    return role;
}

static bool add_bone(bore_model *model, const char *role, const json_t *bone, bore_error *error) {
    const json_t *value = json_object_get(bone, "node");
    size_t node = 0;
    if (!value || json_number_value(value) == -1) {
        return true; // How exporters list a bone that the model lacks.
    }
    if (!bore_gltf_required(&model->gltf, bone, "node", "nodes", &node, error)) {
        return bore_fail_within(error, "humanoid bone \"%s\": ", role);
    }
    model->humanoid[model->humanoid_count++] = (bore_humanoid_bone){role, (int32_t)node};
    return true;
}

bool bore_model_read_humanoid(bore_model *model, bore_error *error) {
    const json_t *vrm1 = bore_json_extension(model->gltf.root, "VRMC_vrm");
    const json_t *vrm0 = bore_json_extension(model->gltf.root, "VRM");
    model->space = vrm0 && !vrm1 ? bore_space_godot() : bore_space_gltf(); // VRM 0 faces -Z, as Godot does.

    // VRM 0 has a list of bones, and VRM 1 an object keyed by role.
    json_t *bones = json_object_get(json_object_get(vrm1 ? vrm1 : vrm0, "humanoid"), "humanBones");
    size_t count = json_array_size(bones) + json_object_size(bones);
    model->humanoid = bore_gltf_allocate(&model->gltf, count, sizeof *model->humanoid, error);
    bool sound = model->humanoid != NULL;
    for (size_t i = 0; sound && i < json_array_size(bones); i++) {
        const json_t *bone = json_array_get(bones, i);
        sound = add_bone(model, role_from_vrm0(bore_json_text(bone, "bone", "")), bone, error);
    }
    for (void *at = json_object_iter(bones); sound && at; at = json_object_iter_next(bones, at)) {
        sound = add_bone(model, json_object_iter_key(at), json_object_iter_value(at), error);
    }
    return sound;
}
