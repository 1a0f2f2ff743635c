// BoresightModel: the joints, meshes and clips of a character or a gun, which a script hands over for set-up to read.
#ifndef BORE_GODOT_MODEL_H
#define BORE_GODOT_MODEL_H

#include "classes/reporter.h"

#include <boresight/setup.h>

/// An array that grows.
typedef struct list {
    void *items;
    int32_t count;
} list;

typedef struct model {
    reporter report;
    list parents, names, rest_pose; ///< Of the joints, until the skeleton is made of them.
    bore_skeleton *skeleton;
    list meshes, hidden_meshes, hidden_joints;
    list tracks; ///< Of the next clip.
    list clips;
    list blocks; ///< The memory that the meshes and tracks point into.
} model;

extern const gd_class model_class;

/// Whether the model has its skeleton. Complains otherwise.
bool model_expect_skeleton(const gd_call *call, const model *self);

bore_setup_input model_setup_input(const model *self);

/// Appends a copy of one item of that size.
bool model_append(model *self, list *to, const void *item, size_t size);

/// Zeroed memory, which lasts until the meshes are dropped. NULL comes with the model's error.
void *model_allocate(model *self, int64_t count, size_t size);

void model_add_mesh(const gd_call *call);
void model_skin_mesh(const gd_call *call);

#endif
