// A view of mesh vertices as plain arrays, which set-up reads to find barrels and bodies.
#ifndef BORESIGHT_MESH_H
#define BORESIGHT_MESH_H

#include "base.h"

#ifdef __cplusplus
extern "C" {
#endif

enum {
    BORE_MESH_INFLUENCES = 4
};

/// The arrays stay the caller's.
typedef struct bore_mesh {
    const char *name; ///< Optional. A telling name helps set-up.
    int32_t joint;    ///< The joint that holds it. A mesh without a skin is in this joint's coordinates.
    int32_t vertex_count;
    const bore_vec3 *positions;
    int32_t triangle_count;  ///< May be 0.
    const uint32_t *indices; ///< Three a triangle.

    int32_t skin_joint_count;         ///< 0 for a mesh without a skin.
    const int32_t *skin_joints;       ///< Indices into the skeleton.
    const bore_matrix *inverse_binds; ///< From the mesh's coordinates to each skin joint's.
    const uint16_t *influences;       ///< BORE_MESH_INFLUENCES a vertex: indices into `skin_joints`.
    const float *weights;             ///< BORE_MESH_INFLUENCES a vertex, summing to 1.
} bore_mesh;

/// Fills `positions` with each vertex in model space, given the matrices from bore_skeleton_to_model.
BORE_API void bore_mesh_to_model(const bore_mesh *mesh, const bore_matrix *matrices, bore_vec3 *positions);

#ifdef __cplusplus
}
#endif

#endif
