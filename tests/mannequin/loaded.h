// The mannequin as any reader of its file sees it, for a whole group of tests.
#ifndef TEST_MANNEQUIN_LOADED_H
#define TEST_MANNEQUIN_LOADED_H

#include "boresight/io.h"
#include "math/matrix.h"

/// Takes over `file`, and replaces what was loaded.
void load_file(void *file, size_t size);
int load_mannequin(void **state);
int unload_mannequin(void **state);
const bore_model *mannequin(void);
const bore_clip *clip_named(const char *name);

/// These set the pose that the functions below measure.
void pose_at_rest(void);
void pose_in(const bore_clip *clip, double time_s);
void pose_aiming(double time_s);

int32_t node_index(const char *name);
const bore_matrix *node_matrix(const char *name);
vec3 node_position(const char *name);

/// Calls `visit` with each triangle of the meshes on a node, in model space.
void each_triangle(const char *node, void (*visit)(const vec3 corners[3], void *user), void *user);

/// The distance from a point to the nearest triangle of the meshes on a node.
float distance_to_mesh(const char *node, vec3 point);

/// How far the meshes on a node extend in a direction.
float farthest_along(const char *node, vec3 direction);

#endif
