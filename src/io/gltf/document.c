// Opens a document, checks its outline and keeps count of what reading it costs.
#include "io/gltf/document.h"

#include <string.h>

#include "base/error.h"
#include "base/memory.h"
#include "io/gltf/accessor.h"

enum {
    FREE_ALLOWANCE = 64 << 20, // Any file may unpack to this many bytes,
    ALLOWANCE_PER_BYTE = 256,  // and more for its size: meshopt packs up to 64 to 1, and a byte may widen to a float.
};

size_t bore_gltf_count(const bore_gltf *gltf, const char *list) {
    return json_array_size(json_object_get(gltf->root, list));
}

json_t *bore_gltf_item(const bore_gltf *gltf, const char *list, size_t index) {
    return json_array_get(json_object_get(gltf->root, list), index);
}

bool bore_gltf_index(const bore_gltf *gltf, const json_t *value, const char *key, const char *list, size_t *index,
                     bore_error *error) {
    size_t count = bore_gltf_count(gltf, list);
    return bore_json_below(value, count, index) ||
           bore_fail(error, BORE_DAMAGED, "\"%s\" must refer to one of the file's %zu %s", key, count, list);
}

bool bore_gltf_required(const bore_gltf *gltf, const json_t *object, const char *key, const char *list, size_t *index,
                        bore_error *error) {
    return bore_gltf_index(gltf, json_object_get(object, key), key, list, index, error);
}

bool bore_gltf_optional(const bore_gltf *gltf, const json_t *object, const char *key, const char *list, size_t *index,
                        bore_error *error) {
    *index = BORE_ABSENT;
    return !json_object_get(object, key) || bore_gltf_required(gltf, object, key, list, index, error);
}

bool bore_gltf_spend(bore_gltf *gltf, size_t count, size_t item_size, bore_error *error) {
    uint64_t allowance = FREE_ALLOWANCE + (uint64_t)gltf->held_size * ALLOWANCE_PER_BYTE;
    allowance = allowance < UINT32_MAX ? allowance : UINT32_MAX;
    if (item_size > 0 && count > (allowance - gltf->spent_size) / item_size) {
        return bore_fail(error, BORE_TOO_LARGE,
                         "its counts ask for more than %zu MiB, the limit for a model of this size. Export the "
                         "character alone.",
                         (size_t)(allowance >> 20));
    }
    gltf->spent_size += (uint64_t)count * item_size;
    return true;
}

void *bore_gltf_allocate(bore_gltf *gltf, size_t count, size_t item_size, bore_error *error) {
    void *block = bore_gltf_spend(gltf, count, item_size, error) ? bore_allocate(NULL, count, item_size, error) : NULL;
    if (block && !bore_bytes_add(&gltf->blocks, (const void *)&block, sizeof block, error)) {
        bore_release(NULL, block);
        return NULL;
    }
    return block;
}

static bool check_version(const json_t *root, bore_error *error) {
    const json_t *version = json_object_get(json_object_get(root, "asset"), "version");
    if (!version) {
        return bore_fail(
            error, BORE_UNSUPPORTED,
            "this JSON isn't a glTF model: it has no asset version. Give a .glb, .gltf, .vrm, .fbx or .obj file.");
    }
    const char *text = json_string_value(version);
    return (text ? text[0] == '2' && (text[1] == '.' || text[1] == 0) : json_number_value(version) == 2) ||
           bore_fail(error, BORE_UNSUPPORTED, "its glTF version is %s. Export it as glTF 2.0.", text ? text : "not 2");
}

static bool check_lists(const json_t *root, bore_error *error) {
    static const char *const lists[] = {"accessors", "animations", "buffers", "bufferViews", "images",
                                        "materials", "meshes",     "nodes",   "scenes",      "skins"};
    for (size_t i = 0; i < BORE_COUNT_OF(lists); i++) {
        const json_t *list = json_object_get(root, lists[i]);
        bool sound = !list || json_is_array(list);
        for (size_t item = 0; item < json_array_size(list); item++) {
            sound = sound && json_is_object(json_array_get(list, item));
        }
        if (!sound) {
            return bore_fail(error, BORE_DAMAGED, "\"%s\" must be a list of objects", lists[i]);
        }
    }
    return true;
}

static bool check_compression(const json_t *root, bore_error *error) {
    static const char newer[] = "KHR_meshopt_compression";
    static const char *const lists[] = {"extensionsUsed", "extensionsRequired"};
    for (size_t i = 0; i < BORE_COUNT_OF(lists); i++) {
        const json_t *list = json_object_get(root, lists[i]);
        for (size_t item = 0; item < json_array_size(list); item++) {
            const char *name = json_string_value(json_array_get(list, item));
            if (name && strcmp(name, newer) == 0) {
                return bore_fail(error, BORE_UNSUPPORTED,
                                 "it uses %s, which this version can't read. Export it with " BORE_MESHOPT
                                 " or without compression.",
                                 newer);
            }
        }
    }
    return true;
}

bool bore_gltf_open(bore_gltf *gltf, bore_span file, const bore_origin *origin, bore_error *error) {
    if (file.size > BORE_MAX_MODEL_SIZE) {
        return bore_fail(error, BORE_TOO_LARGE, "larger than the limit of 1 GiB. Export the character alone.");
    }
    gltf->held_size = file.size;
    bore_span binary = {0};
    if (!bore_gltf_parse(gltf, file, &binary, error)) {
        return false;
    }
    if (gltf->has_rounded_numbers) {
        bore_warn(
            &origin->options.warnings,
            "%s: it holds a whole number past 2^63, so a model that is written from it keeps only about 16 digits "
            "of each. Export such identifiers as strings.",
            origin->name);
    }
    return check_version(gltf->root, error) && check_lists(gltf->root, error) && check_compression(gltf->root, error) &&
           bore_gltf_load_buffers(gltf, binary, origin, error) && bore_gltf_check_accessors(gltf, error) &&
           bore_gltf_embed_images(gltf, origin, error);
}

bool bore_gltf_copy(bore_gltf *copy, const bore_gltf *original, bore_error *error) {
    copy->held_size = original->held_size;
    copy->buffers = bore_gltf_allocate(copy, original->buffer_count, sizeof *copy->buffers, error);
    if (!copy->buffers) {
        return false;
    }
    copy->buffer_count = original->buffer_count;
    for (size_t i = 0; i < copy->buffer_count; i++) {
        if (!bore_bytes_add(&copy->buffers[i], original->buffers[i].data, original->buffers[i].size, error)) {
            return false;
        }
    }
    copy->root = json_deep_copy(original->root);
    return (copy->root || bore_fail_memory(error)) &&
           bore_bytes_add(&copy->other_chunks, original->other_chunks.data, original->other_chunks.size, error);
}

void bore_gltf_close(bore_gltf *gltf) {
    for (size_t i = 0; i < gltf->buffer_count; i++) {
        bore_bytes_free(&gltf->buffers[i]);
    }
    for (size_t at = 0; at < gltf->blocks.size; at += sizeof(void *)) {
        void *block = NULL;
        memcpy((void *)&block, gltf->blocks.data + at, sizeof block);
        bore_release(NULL, block);
    }
    bore_bytes_free(&gltf->blocks);
    bore_bytes_free(&gltf->other_chunks);
    json_decref(gltf->root);
}
