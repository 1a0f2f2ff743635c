// Adds data to a document, leaving every index and offset that it had as it was.
#include <string.h>

#include "io/gltf/accessor.h"

bool bore_gltf_add_bytes(bore_gltf *gltf, bore_span bytes, size_t *offset, bore_error *error) {
    bore_bytes *buffer = &gltf->buffers[0];
    if (bore_gltf_count(gltf, "buffers") == 0 && !bore_json_append(gltf->root, "buffers", json_object(), NULL, error)) {
        return false;
    }
    if (!bore_bytes_align(buffer, 0, error)) {
        return false;
    }
    *offset = buffer->size;
    gltf->held_size += bytes.size;
    return bore_bytes_add(buffer, bytes.data, bytes.size, error) &&
           bore_json_set_size(bore_gltf_item(gltf, "buffers", 0), "byteLength", buffer->size, error);
}

bool bore_gltf_add_view(bore_gltf *gltf, bore_span bytes, size_t *view, bore_error *error) {
    size_t offset = 0;
    return bore_gltf_add_bytes(gltf, bytes, &offset, error) &&
           bore_json_append(gltf->root, "bufferViews",
                            json_pack("{sisIsI}", "buffer", 0, "byteOffset", (json_int_t)offset, "byteLength",
                                      (json_int_t)bytes.size),
                            view, error);
}

bool bore_gltf_add_accessor(bore_gltf *gltf, bore_span bytes, int component_type, const char *type, size_t count,
                            size_t *accessor, bore_error *error) {
    size_t view = 0;
    return bore_gltf_add_view(gltf, bytes, &view, error) &&
           bore_json_append(gltf->root, "accessors",
                            json_pack("{sIsisIss}", "bufferView", (json_int_t)view, "componentType", component_type,
                                      "count", (json_int_t)count, "type", type),
                            accessor, error);
}

bool bore_gltf_add_floats(bore_gltf *gltf, const float *floats, const char *type, size_t count, size_t *accessor,
                          bore_error *error) {
    bore_bytes bytes = {0};
    size_t float_count = count * bore_accessor_width(type);
    bool added = true;
    for (size_t i = 0; added && i < float_count; i++) {
        uint32_t word = 0;
        memcpy(&word, &floats[i], sizeof word);
        added = bore_bytes_add_word(&bytes, word, error);
    }
    added = added && bore_gltf_add_accessor(gltf, (bore_span){bytes.data, bytes.size}, BORE_GLTF_FLOAT, type, count,
                                            accessor, error);
    bore_bytes_free(&bytes);
    return added;
}
