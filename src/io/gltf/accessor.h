// Reads accessors, however they are stored, as plain arrays.
#ifndef BORE_IO_GLTF_ACCESSOR_H
#define BORE_IO_GLTF_ACCESSOR_H

#include "io/gltf/document.h"

enum {
    BORE_GLTF_BYTE = 5120,
    BORE_GLTF_UNSIGNED_BYTE = 5121,
    BORE_GLTF_SHORT = 5122,
    BORE_GLTF_UNSIGNED_SHORT = 5123,
    BORE_GLTF_UNSIGNED_INT = 5125,
    BORE_GLTF_FLOAT = 5126,
};

/// An accessor's content, which the document owns. One of the two arrays is set.
typedef struct bore_array {
    size_t count;
    size_t width; ///< Numbers an element.
    const float *floats;
    const uint32_t *integers;
} bore_array;

/// The numbers in an element of a type such as "VEC3"; 0 for an unknown one.
size_t bore_accessor_width(const char *type);

/// Checks that every accessor lies within its buffer views.
bool bore_gltf_check_accessors(const bore_gltf *gltf, bore_error *error);

/// Reads the accessor that `object` names at `key`, as finite floats. Its type must be `type`, unless that is NULL.
bool bore_gltf_floats(bore_gltf *gltf, const json_t *object, const char *key, const char *type, bore_array *array,
                      bore_error *error);

/// The same for an accessor of indices.
bool bore_gltf_integers(bore_gltf *gltf, const json_t *object, const char *key, const char *type, bore_array *array,
                        bore_error *error);

#endif
