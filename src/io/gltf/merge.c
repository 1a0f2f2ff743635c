// Appends the content of one document to another. Tables say which lists travel, and where indices into them lie.
#include <string.h>

#include "base/error.h"
#include "base/memory.h"
#include "io/gltf/document.h"

#define LIGHTS "extensions/KHR_lights_punctual/lights"
#define VARIANTS "extensions/KHR_materials_variants/variants"
#define PACKETS "extensions/KHR_xmp_json_ld/packets"
#define PRIMITIVES "meshes/*/primitives/*/"

enum {
    KEY_SIZE = 64 // Holds any one step of the paths below.
};

static const char *const merged_lists[] = {
    "accessors", "bufferViews", "cameras",  "images", "materials", "meshes", "nodes",
    "samplers",  "skins",       "textures", LIGHTS,   VARIANTS,    PACKETS,
};

// In a path, "*" is every item or member, and "*Texture" every member whose key ends so.
static const struct {
    const char *path, *list;
} references[] = {
    {"accessors/*/bufferView", "bufferViews"},
    {"accessors/*/sparse/*/bufferView", "bufferViews"},
    {"images/*/bufferView", "bufferViews"},
    {"materials/*/*Texture/index", "textures"},
    {"materials/*/pbrMetallicRoughness/*Texture/index", "textures"},
    {"materials/*/extensions/*/*Texture/index", "textures"},
    {"materials/*/extensions/MSFT_lod/ids/*", "materials"},
    {PRIMITIVES "attributes/*", "accessors"},
    {PRIMITIVES "indices", "accessors"},
    {PRIMITIVES "targets/*/*", "accessors"},
    {PRIMITIVES "material", "materials"},
    {PRIMITIVES "extensions/CESIUM_primitive_outline/indices", "accessors"},
    {PRIMITIVES "extensions/KHR_draco_mesh_compression/bufferView", "bufferViews"},
    {PRIMITIVES "extensions/KHR_materials_variants/mappings/*/material", "materials"},
    {PRIMITIVES "extensions/KHR_materials_variants/mappings/*/variants/*", VARIANTS},
    {"nodes/*/camera", "cameras"},
    {"nodes/*/children/*", "nodes"},
    {"nodes/*/mesh", "meshes"},
    {"nodes/*/skin", "skins"},
    {"nodes/*/extensions/EXT_mesh_gpu_instancing/attributes/*", "accessors"},
    {"nodes/*/extensions/KHR_lights_punctual/light", LIGHTS},
    {"nodes/*/extensions/MSFT_lod/ids/*", "nodes"},
    {"nodes/*/extensions/VRMC_node_constraint/constraint/*/source", "nodes"},
    {"nodes/*/extensions/VRMC_node_constraint/*/source", "nodes"}, // As the drafts before 1.0 have it.
    {"skins/*/inverseBindMatrices", "accessors"},
    {"skins/*/joints/*", "nodes"},
    {"skins/*/skeleton", "nodes"},
    {"textures/*/sampler", "samplers"},
    {"textures/*/source", "images"},
    {"textures/*/extensions/*/source", "images"},
    {"*/*/extensions/KHR_xmp_json_ld/packet", PACKETS},
    {PRIMITIVES "extensions/KHR_xmp_json_ld/packet", PACKETS},
};

// Copies a path's first step to `key`, and returns the rest.
static const char *take_step(const char *path, char key[KEY_SIZE]) {
    size_t length = strcspn(path, "/");
    bore_format(key, KEY_SIZE, "%.*s", (int)length, path);
    return path + length + (path[length] == '/');
}

static bool step_fits(const char *step, const char *key) {
    if (step[0] != '*') {
        return strcmp(step, key) == 0;
    }
    size_t ending = strlen(step + 1);
    return strlen(key) >= ending && strcmp(key + strlen(key) - ending, step + 1) == 0;
}

// Adds `offset` to each index at `path`. It recurses once a step of the path.
static void shift(json_t *value, const char *path, size_t offset) { // NOLINT(misc-no-recursion)
    size_t index = 0;
    if (!path[0]) {
        if (bore_json_below(value, UINT32_MAX, &index)) {
            json_integer_set(value, (json_int_t)index + (json_int_t)offset); // One of the two fits the value's type.
            json_real_set(value, (double)index + (double)offset);
        }
        return;
    }
    char step[KEY_SIZE];
    const char *rest = take_step(path, step);
    for (size_t i = 0; step_fits(step, "") && i < json_array_size(value); i++) {
        shift(json_array_get(value, i), rest, offset);
    }
    for (void *at = json_object_iter(value); at; at = json_object_iter_next(value, at)) {
        if (step_fits(step, json_object_iter_key(at))) {
            shift(json_object_iter_value(at), rest, offset);
        }
    }
}

static json_t *list_at(json_t *value, const char *path) {
    while (path[0]) {
        char key[KEY_SIZE];
        path = take_step(path, key);
        value = json_object_get(value, key);
    }
    return value;
}

// Makes what is missing on the way to the list.
static bool extend_list(json_t *root, const char *path, json_t *items, bore_error *error) {
    if (json_array_size(items) == 0) {
        return true;
    }
    json_t *value = root;
    for (const char *rest = path; rest[0] && json_is_object(value);) {
        char key[KEY_SIZE];
        rest = take_step(rest, key);
        if (!json_object_get(value, key) && !bore_json_set(value, key, rest[0] ? json_object() : json_array(), error)) {
            return false;
        }
        value = json_object_get(value, key);
    }
    if (!json_is_array(list_at(root, path))) {
        return bore_fail(error, BORE_DAMAGED, "the model's \"%s\" isn't a list. Export it again.", path);
    }
    return json_array_extend(value, items) == 0 || bore_fail_memory(error);
}

// Extensions are named once each. The one that only animations use stays behind with them.
static bool merge_names(json_t *root, const json_t *other, const char *key, bore_error *error) {
    const json_t *had = json_object_get(root, key);
    const json_t *wanted = json_object_get(other, key);
    json_t *seen = json_pack("{sn}", "KHR_animation_pointer");
    json_t *added = json_array();
    bool sound = (seen && added) || bore_fail_memory(error);
    size_t had_count = json_array_size(had);
    for (size_t i = 0; sound && i < had_count + json_array_size(wanted); i++) {
        json_t *name = i < had_count ? json_array_get(had, i) : json_array_get(wanted, i - had_count);
        if (json_is_string(name) && !json_object_get(seen, json_string_value(name))) {
            sound = bore_json_set(seen, json_string_value(name), json_null(), error) &&
                    (i < had_count || json_array_append(added, name) == 0 || bore_fail_memory(error));
        }
    }
    sound = sound && extend_list(root, key, added, error);
    json_decref(seen);
    json_decref(added);
    return sound;
}

// Where a buffer has gone.
typedef struct place {
    size_t buffer, offset;
} place;

static bool move_range(json_t *range, const place *places, size_t count, bore_error *error) {
    size_t buffer = 0;
    size_t offset = 0;
    return !bore_json_below(json_object_get(range, "buffer"), count, &buffer) ||
           (bore_json_size(range, "byteOffset", 0, &offset, error) &&
            bore_json_set_size(range, "buffer", places[buffer].buffer, error) &&
            bore_json_set_size(range, "byteOffset", places[buffer].offset + offset, error));
}

// Data joins the first buffer, which a GLB holds as it is. A meshopt fallback has none, and stays a buffer of its own.
static bool merge_buffers(bore_gltf *gltf, const bore_gltf *other, json_t *views, bore_error *error) {
    size_t count = bore_gltf_count(other, "buffers");
    place *places = bore_allocate(NULL, count, sizeof *places, error);
    bool sound = places != NULL;
    for (size_t i = 0; sound && i < count; i++) {
        const bore_bytes *bytes = &other->buffers[i];
        sound = bytes->data
                    ? bore_gltf_add_bytes(gltf, (bore_span){bytes->data, bytes->size}, &places[i].offset, error)
                    : bore_json_append(gltf->root, "buffers", json_deep_copy(bore_gltf_item(other, "buffers", i)),
                                       &places[i].buffer, error);
    }
    for (size_t i = 0; sound && i < json_array_size(views); i++) {
        json_t *view = json_array_get(views, i);
        sound = move_range(view, places, count, error) &&
                move_range(bore_json_extension(view, BORE_MESHOPT), places, count, error);
    }
    bore_release(NULL, places);
    return sound;
}

bool bore_gltf_merge(bore_gltf *gltf, const bore_gltf *other, bore_error *error) {
    json_t *incoming = json_deep_copy(other->root);
    bool sound = (incoming || bore_fail_memory(error)) && bore_gltf_drop_immovable(incoming, NULL, error) &&
                 merge_buffers(gltf, other, json_object_get(incoming, "bufferViews"), error);
    for (size_t i = 0; sound && i < BORE_COUNT_OF(references); i++) {
        shift(incoming, references[i].path, json_array_size(list_at(gltf->root, references[i].list)));
    }
    for (size_t i = 0; sound && i < BORE_COUNT_OF(merged_lists); i++) {
        sound = extend_list(gltf->root, merged_lists[i], list_at(incoming, merged_lists[i]), error);
    }
    sound = sound && merge_names(gltf->root, incoming, "extensionsUsed", error) &&
            merge_names(gltf->root, incoming, "extensionsRequired", error);
    json_decref(incoming);
    return sound;
}
