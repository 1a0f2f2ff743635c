// Unpacks EXT_meshopt_compression. The decoder asserts on a stride or count that it can't take, so both are checked.
#include <meshoptimizer.h>
#include <string.h>

#include "base/error.h"
#include "io/gltf/document.h"

enum {
    MAX_VERTEX_SIZE = 256
};

typedef int decoder(void *out, size_t count, size_t stride, const unsigned char *packed, size_t packed_size);
typedef void filter(void *data, size_t count, size_t stride);

static decoder *decoder_for(const char *mode, size_t count, size_t stride) {
    if (strcmp(mode, "ATTRIBUTES") == 0) {
        return stride > 0 && stride % 4 == 0 && stride <= MAX_VERTEX_SIZE ? meshopt_decodeVertexBuffer : NULL;
    }
    if (stride != 2 && stride != 4) {
        return NULL;
    }
    if (strcmp(mode, "TRIANGLES") == 0) {
        return count % 3 == 0 ? meshopt_decodeIndexBuffer : NULL;
    }
    return strcmp(mode, "INDICES") == 0 ? meshopt_decodeIndexSequence : NULL;
}

static filter *filter_for(const char *name, size_t stride) {
    if (strcmp(name, "OCTAHEDRAL") == 0) {
        return stride == 4 || stride == 8 ? meshopt_decodeFilterOct : NULL;
    }
    if (strcmp(name, "QUATERNION") == 0) {
        return stride == 8 ? meshopt_decodeFilterQuat : NULL;
    }
    return strcmp(name, "EXPONENTIAL") == 0 && stride % 4 == 0 ? meshopt_decodeFilterExp : NULL;
}

bool bore_gltf_unpack(bore_gltf *gltf, const json_t *view, const uint8_t **bytes, bore_error *error) {
    const json_t *extension = bore_json_extension(view, BORE_MESHOPT);
    bore_span packed;
    size_t length = 0;
    size_t count = 0;
    size_t stride = 0;
    if (!bore_gltf_range(gltf, extension, &packed, error) ||
        !bore_json_size(view, "byteLength", BORE_ABSENT, &length, error) ||
        !bore_json_size(extension, "count", BORE_ABSENT, &count, error) ||
        !bore_json_size(extension, "byteStride", BORE_ABSENT, &stride, error)) {
        return false;
    }
    const char *filter_name = bore_json_text(extension, "filter", "NONE");
    decoder *decode = decoder_for(bore_json_text(extension, "mode", ""), count, stride);
    filter *unfilter = filter_for(filter_name, stride);
    if (!decode || (!unfilter && strcmp(filter_name, "NONE") != 0) || (uint64_t)count * stride < length) {
        return bore_fail(error, BORE_DAMAGED, "its meshopt mode, filter, count and stride don't fit together");
    }
    uint8_t *data =
        bore_gltf_spend(gltf, packed.size, 1, error) ? bore_gltf_allocate(gltf, count, stride, error) : NULL;
    if (!data) {
        return false;
    }
    if (decode(data, count, stride, packed.data, packed.size) != 0) {
        return bore_fail(error, BORE_DAMAGED, "its meshopt data doesn't unpack");
    }
    if (unfilter) {
        unfilter(data, count, stride);
    }
    *bytes = data;
    return true;
}
