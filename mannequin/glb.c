// The GLB container, with its buffer views and accessors.
#include "glb.h"

#include <stdlib.h>
#include <string.h>

enum {
    WORD_SIZE = 4,
    FILE_HEADER_SIZE = 12,
    CHUNK_HEADER_SIZE = 8,
    GLB_VERSION = 2,
    FILE_MAGIC = 0x46546C67,   // "glTF"
    JSON_MAGIC = 0x4E4F534A,   // "JSON"
    BINARY_MAGIC = 0x004E4942, // "BIN"
    FLOAT_DIGITS = 9,          // Enough to bring every float back exactly.
};

glb_writer bore_figure_glb_begin(void) {
    return (glb_writer){.root = json_pack("{s{ssss}}", "asset", "version", "2.0", "generator", "Boresight")};
}

void bore_figure_glb_set(glb_writer *writer, json_t *object, const char *key, json_t *value) {
    if (json_object_set_new(object, key, value) != 0) {
        writer->failed = true;
    }
}

int bore_figure_glb_push(glb_writer *writer, json_t *object, const char *key, json_t *value) {
    if (!json_object_get(object, key)) {
        bore_figure_glb_set(writer, object, key, json_array());
    }
    json_t *array = json_object_get(object, key);
    int index = (int)json_array_size(array);
    if (json_array_append_new(array, value) != 0) {
        writer->failed = true;
    }
    return index;
}

json_t *bore_figure_glb_item(const glb_writer *writer, const char *key, int index) {
    return json_array_get(json_object_get(writer->root, key), (size_t)index);
}

int bore_figure_glb_view(glb_writer *writer, const void *words, size_t size, size_t stride, int target) {
    json_t *view = json_pack("{sisisi}", "buffer", 0, "byteOffset", (int)writer->binary.size, "byteLength", (int)size);
    if (stride != 0) {
        bore_figure_glb_set(writer, view, "byteStride", json_integer((json_int_t)stride));
    }
    if (target != GLTF_NO_TARGET) {
        bore_figure_glb_set(writer, view, "target", json_integer(target));
    }
    bore_words_append(&writer->binary, words, size);
    return bore_figure_glb_push(writer, writer->root, "bufferViews", view);
}

int bore_figure_glb_accessor(glb_writer *writer, glb_accessor accessor) {
    json_t *item = json_pack("{sisisisiss}", "bufferView", accessor.view, "byteOffset", (int)accessor.offset, "count",
                             (int)accessor.count, "componentType", accessor.component_type, "type", accessor.type);
    return bore_figure_glb_push(writer, writer->root, "accessors", item);
}

void bore_figure_glb_bounds(glb_writer *writer, int accessor, json_t *least, json_t *most) {
    bore_figure_glb_set(writer, bore_figure_glb_item(writer, "accessors", accessor), "min", least);
    bore_figure_glb_set(writer, bore_figure_glb_item(writer, "accessors", accessor), "max", most);
}

int bore_figure_glb_floats(glb_writer *writer, const void *items, size_t count, size_t item_size, const char *type) {
    int view = bore_figure_glb_view(writer, items, count * item_size, 0, GLTF_NO_TARGET);
    return bore_figure_glb_accessor(writer, (glb_accessor){view, 0, count, GLTF_FLOAT, type});
}

// GLB is little-endian, whatever the host is. Returns the end of what it wrote.
static unsigned char *put_words(unsigned char *out, const void *words, size_t size) {
    for (size_t at = 0; at < size; at += WORD_SIZE) {
        uint32_t word = 0;
        memcpy(&word, (const char *)words + at, WORD_SIZE);
        for (int byte = 0; byte < WORD_SIZE; byte++) {
            *out++ = (unsigned char)(word >> (8 * byte));
        }
    }
    return out;
}

static void *assemble(const glb_writer *writer, size_t *size) {
    const size_t flags = JSON_COMPACT | JSON_REAL_PRECISION(FLOAT_DIGITS);
    size_t text_size = json_dumpb(writer->root, NULL, 0, flags);
    size_t padded_size = (text_size + WORD_SIZE - 1) / WORD_SIZE * WORD_SIZE;
    size_t file_size = FILE_HEADER_SIZE + 2 * CHUNK_HEADER_SIZE + padded_size + writer->binary.size;
    unsigned char *file = text_size > 0 ? malloc(file_size) : NULL;
    if (!file) {
        return NULL;
    }

    const uint32_t headers[] = {FILE_MAGIC, GLB_VERSION, (uint32_t)file_size, (uint32_t)padded_size, JSON_MAGIC};
    unsigned char *text = put_words(file, headers, sizeof headers);
    memset(text, ' ', padded_size);
    if (json_dumpb(writer->root, (char *)text, text_size, flags) != text_size) {
        free(file);
        return NULL;
    }
    const uint32_t binary_header[] = {(uint32_t)writer->binary.size, BINARY_MAGIC};
    unsigned char *binary = put_words(text + padded_size, binary_header, sizeof binary_header);
    put_words(binary, writer->binary.words, writer->binary.size);
    *size = file_size;
    return file;
}

void *bore_figure_glb_end(glb_writer *writer, size_t *size) {
    bore_figure_glb_push(writer, writer->root, "buffers", json_pack("{si}", "byteLength", (int)writer->binary.size));
    void *file = writer->failed || writer->binary.failed ? NULL : assemble(writer, size);
    json_decref(writer->root);
    free(writer->binary.words);
    return file;
}
