// Hangs a gun's scene from one of a model's nodes. The work is done on a copy, which is then read as any file is.
#include <math.h>
#include <string.h>

#include "base/error.h"
#include "base/memory.h"
#include "io/model/model.h"
#include "runtime/pose/skeleton.h"

enum {
    KEY_SIZE = sizeof(bore_joint) // No reference tells longer names apart.
};

// A name without its letter case and punctuation, which are all that the search for a joint overlooks.
static void key_of(const char *name, char key[KEY_SIZE]) {
    size_t length = 0;
    for (; *name && length + 1 < KEY_SIZE; name++) {
        char letter = (char)bore_fold(*name);
        if (bore_is_digit(letter) || (letter >= 'a' && letter <= 'z') || (unsigned char)letter > INT8_MAX) {
            key[length++] = letter;
        }
    }
    key[length] = 0;
}

static bool is_taken(const json_t *taken, const char *name) {
    char key[KEY_SIZE];
    key_of(name, key);
    return json_object_get(taken, key) != NULL;
}

static bool take(json_t *taken, const char *name, bore_error *error) {
    char key[KEY_SIZE];
    key_of(name, key);
    return json_object_set_new_nocheck(taken, key, json_null()) == 0 || bore_fail_memory(error);
}

// "Root" becomes "attached_Root", or "attached2_Root". So does a name that could be read as a path or an index.
// `number` only rises, so that no search goes over the same ground twice.
static bool rename_if_taken(json_t *node, const json_t *taken, int *number, bore_error *error) {
    const char *name = bore_json_text(node, "name", "");
    if (!name[0] || !(is_taken(taken, name) || name[0] == '#' || strchr(name, '/'))) {
        return true;
    }
    json_t *fresh = json_sprintf("attached_%s", name);
    while (fresh && is_taken(taken, json_string_value(fresh))) {
        json_decref(fresh);
        fresh = json_sprintf("attached%d_%s", ++*number, name);
    }
    return bore_json_set(node, "name", fresh, error);
}

// The new nodes start at `first`. The last of them, which holds the rest, chooses before they do.
static bool keep_names_clear(const bore_gltf *gltf, size_t first, bore_error *error) {
    size_t last = bore_gltf_count(gltf, "nodes") - 1;
    json_t *holder = bore_gltf_item(gltf, "nodes", last);
    json_t *taken = json_object();
    int number = 1;
    bool sound = true;
    for (size_t i = 0; sound && i < first; i++) {
        sound = take(taken, bore_json_text(bore_gltf_item(gltf, "nodes", i), "name", ""), error);
    }
    sound = sound && rename_if_taken(holder, taken, &number, error) &&
            take(taken, bore_json_text(holder, "name", ""), error);
    for (size_t i = first; sound && i < last; i++) {
        sound = rename_if_taken(bore_gltf_item(gltf, "nodes", i), taken, &number, error);
    }
    json_decref(taken);
    return sound;
}

static bool adopt_scene(json_t *holder, const bore_model *gun, size_t first, bore_error *error) {
    int32_t count = bore_skeleton_joint_count(gun->skeleton);
    bool *in_scene = bore_allocate(NULL, (size_t)count, sizeof *in_scene, error);
    bool sound = in_scene && bore_model_mark_scene(gun, in_scene, error);
    for (int32_t i = 0; sound && i < count; i++) {
        if (in_scene[i] && bore_skeleton_parent(gun->skeleton, i) == BORE_NO_JOINT) {
            sound = bore_json_append(holder, "children", json_integer((json_int_t)first + i), NULL, error);
        }
    }
    bore_release(NULL, in_scene);
    return sound;
}

static json_t *make_holder(bore_transform local, const char *name, bore_error *error) {
    bore_vec3 t = local.translation;
    bore_quat r = bore_is_rotation(local.rotation) ? bore_unit_rotation(local.rotation) : local.rotation;
    bore_vec3 s = local.scale;
    // No sum of six floats overflows a double.
    bool is_finite = isfinite((double)t.x + t.y + t.z + s.x + s.y + s.z);
    if (!is_finite || !bore_is_rotation(r) || !bore_json_is_utf8(name)) {
        bore_fail(error, BORE_INVALID,
                  "an attachment needs a finite transform, a rotation of length 1, and a name in UTF-8");
        return NULL;
    }
    json_t *holder = json_pack("{ss s[fff] s[ffff] s[fff]}", "name", name, "translation", t.x, t.y, t.z, "rotation",
                               r.x, r.y, r.z, r.w, "scale", s.x, s.y, s.z);
    if (!holder) {
        bore_fail_memory(error);
    }
    return holder;
}

static bool hang(bore_gltf *gltf, const bore_model *gun, int32_t parent, json_t *holder, bore_error *error) {
    size_t first = bore_gltf_count(gltf, "nodes");
    size_t index = 0;
    return bore_gltf_merge(gltf, &gun->gltf, error) && adopt_scene(holder, gun, first, error) &&
           bore_json_append(gltf->root, "nodes", json_incref(holder), &index, error) &&
           bore_json_append(bore_gltf_item(gltf, "nodes", (size_t)parent), "children", json_integer((json_int_t)index),
                            NULL, error) &&
           keep_names_clear(gltf, first, error);
}

// Reads what a document would be saved as.
static bore_model *reread(const bore_gltf *gltf, bore_error *error) {
    bore_bytes file = {0};
    bore_model *model = bore_gltf_serialise(gltf, true, &file, error)
                            ? bore_model_read(file.data, file.size, "the model with its gun", NULL, error)
                            : NULL;
    bore_bytes_free(&file);
    return model;
}

bool bore_model_check_attachable(const bore_model *gun, const bore_warnings *warnings, bore_error *error) {
    json_t *root = json_deep_copy(gun->gltf.root);
    bool fit = root ? bore_gltf_drop_immovable(root, warnings, error) : bore_fail_memory(error);
    json_decref(root);
    return fit;
}

// The armed model was read from memory, so it has to be told where it came from.
static bool inherit_files(bore_model *armed, const bore_model *model, const bore_model *gun, bore_error *error) {
    armed->is_fbx = model->is_fbx;
    armed->has_own_file = model->has_own_file;
    armed->gltf.left_out = model->gltf.left_out;
    return bore_bytes_add(&armed->files, model->files.data, model->files.size, error) &&
           bore_bytes_add(&armed->files, gun->files.data, gun->files.size, error);
}

bool bore_model_attach(bore_model *model, const bore_model *gun, int32_t parent, bore_transform local, const char *name,
                       bore_error *error) {
    int32_t joint_count = bore_skeleton_joint_count(model->skeleton);
    if (parent < 0 || parent >= joint_count) {
        return bore_fail(error, BORE_INVALID, "parent is %d; it must be one of the model's %d joints", parent,
                         joint_count);
    }
    json_t *holder = make_holder(local, name && name[0] ? name : "Gun", error);
    bore_gltf draft = {0};
    bool is_hung = holder && bore_gltf_copy(&draft, &model->gltf, error) && hang(&draft, gun, parent, holder, error);
    bore_model *armed = is_hung ? reread(&draft, error) : NULL;
    json_decref(holder);
    bore_gltf_close(&draft);
    if (!armed || !inherit_files(armed, model, gun, error)) {
        bore_model_destroy(armed);
        return false;
    }
    bore_model before = *model;
    *model = *armed;
    *armed = before;
    bore_model_destroy(armed);
    return true;
}
