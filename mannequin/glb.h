// Builds a GLB file: JSON, and one buffer of words. A failed allocation sticks, and is reported at the end.
#ifndef BORE_MANNEQUIN_GLB_H
#define BORE_MANNEQUIN_GLB_H

#include "buffer.h"

#include <jansson.h>

// glTF's numbers for component types and buffer targets.
enum {
    GLTF_NO_TARGET = 0,
    GLTF_UNSIGNED_BYTE = 5121,
    GLTF_UNSIGNED_INT = 5125,
    GLTF_FLOAT = 5126,
    GLTF_VERTICES = 34962,
    GLTF_INDICES = 34963,
};

typedef struct glb_writer {
    json_t *root;
    word_buffer binary;
    bool failed;
} glb_writer;

typedef struct glb_accessor {
    int view;
    size_t offset, count;
    int component_type;
    const char *type;
} glb_accessor;

glb_writer bore_figure_glb_begin(void);

/// These two take over `value`. It and `object` may be NULL, as from a failed allocation. Pushing makes the array where
/// there is none, and returns the new item's index.
void bore_figure_glb_set(glb_writer *writer, json_t *object, const char *key, json_t *value);
int bore_figure_glb_push(glb_writer *writer, json_t *object, const char *key, json_t *value);

/// An item of one of the root's arrays, which still owns it.
json_t *bore_figure_glb_item(const glb_writer *writer, const char *key, int index);

/// Copies words into the buffer, and returns their view's index. `stride` is 0 for anything but vertices.
int bore_figure_glb_view(glb_writer *writer, const void *words, size_t size, size_t stride, int target);
int bore_figure_glb_accessor(glb_writer *writer, glb_accessor accessor);

/// Copies items that are made of floats, and returns their accessor's index.
int bore_figure_glb_floats(glb_writer *writer, const void *items, size_t count, size_t item_size, const char *type);

/// Takes over both arrays.
void bore_figure_glb_bounds(glb_writer *writer, int accessor, json_t *least, json_t *most);

/// Releases the writer. Returns the file, to be released with free, or NULL if any allocation failed.
void *bore_figure_glb_end(glb_writer *writer, size_t *size);

#endif
