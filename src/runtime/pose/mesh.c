// Places a mesh's vertices in model space.
#include "boresight/mesh.h"

#include "math/matrix.h"

static vec3 skinned_vertex(const bore_mesh *mesh, const bore_matrix *matrices, size_t vertex) {
    vec3 sum = {0, 0, 0};
    for (size_t i = vertex * BORE_MESH_INFLUENCES; i < (vertex + 1) * BORE_MESH_INFLUENCES; i++) {
        if (mesh->weights[i] != 0) {
            uint16_t slot = mesh->influences[i];
            vec3 in_joint = matrix_point(&mesh->inverse_binds[slot], mesh->positions[vertex]);
            sum = vec3_along(sum, matrix_point(&matrices[mesh->skin_joints[slot]], in_joint), mesh->weights[i]);
        }
    }
    return sum;
}

void bore_mesh_to_model(const bore_mesh *mesh, const bore_matrix *matrices, bore_vec3 *positions) {
    for (int32_t vertex = 0; vertex < mesh->vertex_count; vertex++) {
        positions[vertex] = mesh->skin_joint_count > 0 ? skinned_vertex(mesh, matrices, (size_t)vertex)
                                                       : matrix_point(&matrices[mesh->joint], mesh->positions[vertex]);
    }
}
