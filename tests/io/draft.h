// Builds small glTF files and takes saved ones apart, without the library's help. JSON here uses ' for ".
#ifndef TEST_IO_DRAFT_H
#define TEST_IO_DRAFT_H

#include <jansson.h>

#include "boresight/io.h"
#include "support/test.h"

#define COUNT_OF(array) (sizeof(array) / sizeof((array)[0]))
#define BYTES_OF(type, ...) (const type[]){__VA_ARGS__}, sizeof((const type[]){__VA_ARGS__})

enum {
    DRAFT_CAPACITY = 1 << 14
};

typedef struct draft {
    json_t *root;
    uint8_t binary[DRAFT_CAPACITY];
    size_t size;
} draft;

json_t *parse(const char *text);

/// The value at a path such as "nodes/0/name", or NULL.
json_t *find(json_t *root, const char *path);

/// Starts a draft from the members of its top-level object. Finishing it, in any way, releases it.
draft draft_of(const char *members);

/// Sets a member of the object at `path`, or removes it where `value` is NULL.
void draft_set(draft *model, const char *path, const char *key, const char *value);

/// Each adds to the end of its list. An accessor gets a view of its own, and a count from the size.
void draft_view(draft *model, const void *bytes, size_t size);
void draft_accessor(draft *model, const char *type, int component_type, const void *bytes, size_t size);
#define draft_floats(model, type, ...) draft_accessor(model, type, 5126, BYTES_OF(float, __VA_ARGS__))

/// Three nodes: a joint, its child and a skinned triangle. Its clip "Wave" lifts the child by 1 over 1 s.
draft draft_rig(void);

size_t draft_finish(draft *model, uint8_t glb[DRAFT_CAPACITY]);
bore_model *draft_try(draft *model, bore_error *error); ///< It is named "draft.glb".
bore_model *draft_load(draft *model);

/// Options that put the last warning in `last_warning`, which this empties.
bore_model_options watch_warnings(void);
extern char last_warning[2048];

/// The JSON of a GLB or text file. `binary`, unless NULL, gets a copy of a GLB's binary chunk, to free.
json_t *read_saved(const char *path, uint8_t **binary);

/// Saves to `path`, destroys the model and loads it again.
bore_model *save_and_reload(bore_model *model, const char *path);

void put_file(const char *path, const void *bytes, size_t size);
void assert_vec3(bore_vec3 v, double x, double y, double z);

/// A cmocka group's set-up and tear-down: its tests run in a new, empty folder.
int enter_scratch_folder(void **state);
int leave_scratch_folder(void **state);

#endif
