// Takes out of a document the extensions that can't go with it into another, since an index inside them would then
// point at something else.
#include <string.h>

#include "base/error.h"
#include "base/memory.h"
#include "io/gltf/document.h"

// merge.c moves every index in these, or they have none. A name that ends in "_" stands for all that start so.
static const char *const understood[] = {
    "ADOBE_materials_",
    "CESIUM_primitive_outline",
    "EXT_mesh_gpu_instancing",
    BORE_MESHOPT,
    "EXT_texture_",
    "KHR_lights_punctual",
    "KHR_draco_mesh_compression",
    "KHR_materials_",
    "KHR_texture_basisu",
    "KHR_texture_transform",
    "KHR_xmp_json_ld",
    "MSFT_lod",
    "MSFT_packing_",
    "MSFT_texture_dds",
    "VRMC_materials_",
    "VRMC_node_constraint",
};

// These parts of a document stay behind, so what they hold does no harm.
static const char *const unmerged[] = {"animations", "asset", "extensions", "scenes"};

typedef struct sieve {
    size_t longest_list; ///< No index into the document is as large as this.
    json_t *left_out;    ///< The extensions that were taken out somewhere, as keys.
    json_t *kept;        ///< Those that remain somewhere.
    bore_error *error;
} sieve;

static bool is_among(const char *name, const char *const *names, size_t count) {
    for (size_t i = 0; i < count; i++) {
        size_t length = strlen(names[i]);
        if (strncmp(name, names[i], names[i][length - 1] == '_' ? length : length + 1) == 0) {
            return true;
        }
    }
    return false;
}

static size_t longest_list_in(json_t *object, int depth) {
    size_t longest = json_array_size(object);
    for (void *at = json_object_iter(object); at && depth > 0; at = json_object_iter_next(object, at)) {
        size_t length = longest_list_in(json_object_iter_value(at), depth - 1);
        longest = length > longest ? length : longest;
    }
    return longest;
}

static bool may_hold_index(json_t *value, size_t limit) {
    size_t index = 0;
    bool found = bore_json_below(value, limit, &index);
    for (size_t i = 0; !found && i < json_array_size(value); i++) {
        found = may_hold_index(json_array_get(value, i), limit);
    }
    for (void *at = json_object_iter(value); !found && at; at = json_object_iter_next(value, at)) {
        found = may_hold_index(json_object_iter_value(at), limit);
    }
    return found;
}

static bool note(json_t *names, const char *name, bore_error *error) {
    return json_object_set_new_nocheck(names, name, json_null()) == 0 || bore_fail_memory(error);
}

static bool sift_extensions(const sieve *self, json_t *extensions) {
    bool sound = true;
    for (void *at = json_object_iter(extensions); sound && at;) {
        const char *name = json_object_iter_key(at);
        bool stays = is_among(name, understood, BORE_COUNT_OF(understood)) ||
                     !may_hold_index(json_object_iter_value(at), self->longest_list);
        sound = note(stays ? self->kept : self->left_out, name, self->error);
        at = json_object_iter_next(extensions, at);
        if (!stays) {
            json_object_del(extensions, name);
        }
    }
    return sound;
}

// "extras" are the author's own, and no reader takes a number in them for an index.
static bool sift(const sieve *self, json_t *value) {
    bool sound = sift_extensions(self, json_object_get(value, "extensions"));
    for (size_t i = 0; sound && i < json_array_size(value); i++) {
        sound = sift(self, json_array_get(value, i));
    }
    for (void *at = json_object_iter(value); sound && at; at = json_object_iter_next(value, at)) {
        sound = strcmp(json_object_iter_key(at), "extras") == 0 || sift(self, json_object_iter_value(at));
    }
    return sound;
}

static bool sift_document(const sieve *self, json_t *root) {
    bool sound = true;
    for (void *at = json_object_iter(root); sound && at; at = json_object_iter_next(root, at)) {
        sound = is_among(json_object_iter_key(at), unmerged, BORE_COUNT_OF(unmerged)) ||
                sift(self, json_object_iter_value(at));
    }
    json_t *top = json_object_get(root, "extensions");
    for (void *at = json_object_iter(top); sound && at; at = json_object_iter_next(top, at)) {
        const char *name = json_object_iter_key(at);
        sound = is_among(name, understood, BORE_COUNT_OF(understood)) || note(self->left_out, name, self->error);
    }
    return sound;
}

static bool check_none_required(const sieve *self, const json_t *required) {
    for (size_t i = 0; i < json_array_size(required); i++) {
        const char *name = json_string_value(json_array_get(required, i));
        if (name && json_object_get(self->left_out, name)) {
            return bore_fail(self->error, BORE_UNSUPPORTED,
                             "the gun requires the extension %s, which can't be moved into another model. Export the "
                             "gun without it.",
                             name);
        }
    }
    return true;
}

static void forget_unused(const sieve *self, json_t *used) {
    for (size_t i = json_array_size(used); i-- > 0;) {
        const char *name = json_string_value(json_array_get(used, i));
        if (name && json_object_get(self->left_out, name) && !json_object_get(self->kept, name)) {
            json_array_remove(used, i);
        }
    }
}

bool bore_gltf_drop_immovable(json_t *root, const bore_warnings *warnings, bore_error *error) {
    enum {
        DEEPEST_LIST = 3 // As in extensions/KHR_lights_punctual/lights.
    };
    sieve self = {longest_list_in(root, DEEPEST_LIST), json_object(), json_object(), error};
    bool sound = ((self.left_out && self.kept) || bore_fail_memory(error)) && sift_document(&self, root) &&
                 check_none_required(&self, json_object_get(root, "extensionsRequired"));
    forget_unused(&self, json_object_get(root, "extensionsUsed"));
    for (void *at = json_object_iter(self.left_out); sound && at; at = json_object_iter_next(self.left_out, at)) {
        bore_warn(warnings, "the gun's extension %s is left out, since it may refer to parts of its file by index.",
                  json_object_iter_key(at));
    }
    json_decref(self.left_out);
    json_decref(self.kept);
    return sound;
}
