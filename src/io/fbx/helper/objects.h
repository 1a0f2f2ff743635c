// An FBX file's objects, such as nodes, curves and layers, with their properties and the links between them.
#ifndef BORE_IO_FBX_HELPER_OBJECTS_H
#define BORE_IO_FBX_HELPER_OBJECTS_H

#include "io/fbx/helper/records.h"

typedef struct bore_fbx_link bore_fbx_link;

typedef struct bore_fbx_object {
    const bore_fbx_record *record;
    const bore_fbx_record *defaults; ///< The properties of its class's template; may be NULL.
    const char *name;                ///< Without its class. It may not be UTF-8.
    uint64_t id;
    const bore_fbx_link *inputs, *outputs; ///< Lists of the links to it and from it, in the file's order.
    size_t node;                           ///< The first glTF node that stands for it, or BORE_ABSENT.
} bore_fbx_object;

/// From a child to its parent, or from a part to its owner.
struct bore_fbx_link {
    bore_fbx_object *from, *to;
    bore_span property; ///< Of `to`. Empty for a link to the whole object.
    const bore_fbx_link *next_input, *next_output;
};

typedef struct bore_fbx_file {
    bore_span bytes;
    bore_bytes records;
    bore_fbx_object *objects; ///< In the file's order.
    size_t object_count;
    uint32_t version; ///< Such as 7400.
    double ticks_per_second;
} bore_fbx_file;

/// Fills in a file that has only its `bytes`. Free `records` whether or not this succeeds; `gltf` owns the rest.
bool bore_fbx_read_objects(bore_gltf *gltf, bore_fbx_file *file, bore_error *error);

const bore_fbx_record *bore_fbx_section(const bore_fbx_file *file, const char *name);

/// Whether it is of a class such as "Model", and unless that is NULL, of a subclass such as "LimbNode".
bool bore_fbx_is_a(const bore_fbx_object *object, const char *class_name, const char *subclass);

/// The values of a property's record: its name, two types and its flags, and then its numbers.
enum {
    BORE_FBX_FLAGS_AT = 3,
    BORE_FBX_NUMBERS_AT = 4,
};

/// The object's own, or else its template's, or else NULL.
const bore_fbx_record *bore_fbx_property(const bore_fbx_object *object, const char *name);
double bore_fbx_scalar(const bore_fbx_object *object, const char *name, double fallback);

/// Leaves `vector` alone where there is no such property.
void bore_fbx_vector(const bore_fbx_object *object, const char *name, double vector[3]);

#endif
