// Writes the parts of an animation, and adds animations to a model wholly or not at all.
#include "base/error.h"
#include "io/model/model.h"

bool bore_gltf_add_times(bore_gltf *gltf, const float *times_s, size_t count, size_t *accessor, bore_error *error) {
    if (!bore_gltf_add_floats(gltf, times_s, "SCALAR", count, accessor, error)) {
        return false;
    }
    json_t *object = bore_gltf_item(gltf, "accessors", *accessor);
    return bore_json_set(object, "min", json_pack("[f]", (double)times_s[0]), error) &&
           bore_json_set(object, "max", json_pack("[f]", (double)times_s[count - 1]), error);
}

bool bore_gltf_add_channel(bore_gltf *gltf, json_t *animation, json_t *channel, size_t times, size_t values,
                           bore_interpolation interpolation, bore_error *error) {
    size_t sampler = 0;
    size_t node = 0;
    return bore_json_append(animation, "channels", channel, NULL, error) &&
           bore_json_append(animation, "samplers",
                            json_pack("{sIsIss}", "input", (json_int_t)times, "output", (json_int_t)values,
                                      "interpolation", bore_interpolation_names[interpolation]),
                            &sampler, error) &&
           bore_json_set_size(channel, "sampler", sampler, error) &&
           bore_gltf_optional(gltf, json_object_get(channel, "target"), "node", "nodes", &node, error) &&
           bore_node_drop_matrix(gltf, node, error);
}

// Gives `root` a copy of one of its lists, and of those of its objects that have `key`, where that isn't NULL.
static bool unshare(json_t *root, const char *list_name, const char *key, bore_error *error) {
    json_t *list = json_object_get(root, list_name);
    if (list && !bore_json_set(root, list_name, bore_json_copy(list), error)) {
        return false;
    }
    list = json_object_get(root, list_name);
    for (size_t i = 0; key && i < json_array_size(list); i++) {
        json_t *item = json_array_get(list, i);
        if (json_object_get(item, key) && json_array_set_new(list, i, bore_json_copy(item)) != 0) {
            return bore_fail_memory(error);
        }
    }
    return true;
}

// Replaces the tree with a copy of every part that a new animation changes. The old one is the caller's.
static bool start_draft(bore_gltf *gltf, bore_error *error) {
    json_t *root = gltf->root = bore_json_copy(gltf->root);
    return (root || bore_fail_memory(error)) && unshare(root, "accessors", NULL, error) &&
           unshare(root, "bufferViews", NULL, error) && unshare(root, "animations", NULL, error) &&
           unshare(root, "buffers", "byteLength", error) && unshare(root, "nodes", "matrix", error);
}

bool bore_model_add_animations(bore_model *model, bore_animation_writer *write, const void *user, bore_error *error) {
    bore_gltf *gltf = &model->gltf;
    json_t *old_root = gltf->root;
    size_t old_size = gltf->buffers[0].size;
    int32_t old_count = model->clip_count;
    if (start_draft(gltf, error) && write(model, user, error) && bore_model_read_clips(model, error) &&
        bore_model_join_partner_clips(model, error)) {
        json_decref(old_root);
        return true;
    }
    while (model->clip_count > old_count) {
        bore_clip_destroy(model->clips[--model->clip_count]);
    }
    json_decref(gltf->root);
    gltf->root = old_root;
    gltf->buffers[0].size = old_size;
    return false;
}
