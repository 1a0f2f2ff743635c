// The syntax of FBX, binary or text: a tree of named records, each with a list of values.
#ifndef BORE_IO_FBX_HELPER_RECORDS_H
#define BORE_IO_FBX_HELPER_RECORDS_H

#include "io/gltf/document.h"

/// Records lie in one array, each followed by its descendants. They point into the file.
typedef struct bore_fbx_record {
    bore_span whole; ///< With its children.
    bore_span name;
    bore_span values;
    size_t family_size; ///< Itself and its descendants.
    size_t offset_size; ///< The bytes of the offset that starts a binary record; 0 in text.
} bore_fbx_record;

/// Fills empty `records`. The first is the root, whose children are the file's sections.
bool bore_fbx_parse(bore_span file, bore_bytes *records, bore_error *error);

bool bore_fbx_is(bore_span span, const char *text);

/// The child after `previous`, or the first where that is NULL. `parent` may be NULL, here and below.
const bore_fbx_record *bore_fbx_next(const bore_fbx_record *parent, const bore_fbx_record *previous);
const bore_fbx_record *bore_fbx_child(const bore_fbx_record *parent, const char *name);

/// The last child whose first value is `name`.
const bore_fbx_record *bore_fbx_find_named(const bore_fbx_record *list, const char *name);

/// One of a record's values. Where it is missing or of another type, these give an empty string, NaN and 0. A bare
/// letter counts as its character code.
bore_span bore_fbx_string(const bore_fbx_record *record, size_t index);
double bore_fbx_number(const bore_fbx_record *record, size_t index);
uint64_t bore_fbx_id(const bore_fbx_record *record, size_t index);

typedef struct bore_fbx_array {
    double *numbers; ///< The caller releases them, whether or not reading succeeds.
    size_t count;
} bore_fbx_array;

/// Unpacks the array that a record holds, at the cost of the document's allowance. A missing record gives none.
bool bore_fbx_read_array(bore_gltf *gltf, const bore_fbx_record *record, bore_fbx_array *array, bore_error *error);

#endif
