// Turns each bone's list of vertices into each vertex's four bones.
#include <math.h>

#include "base/error.h"
#include "io/fbx/helper/scene.h"
#include "math/matrix.h"

// The node's place in the skin, which takes it in if need be.
static bool find_joint(bore_fbx_skin *skin, size_t node, bore_matrix inverse_bind, uint16_t *place, bore_error *error) {
    const size_t *joints = (const void *)skin->joints.data;
    size_t count = skin->joints.size / sizeof *joints;
    for (*place = 0; *place < count; ++*place) {
        if (joints[*place] == node) {
            return true;
        }
    }
    const vec3 x = inverse_bind.x, y = inverse_bind.y, z = inverse_bind.z, t = inverse_bind.origin;
    const float columns[16] = {x.x, x.y, x.z, 0, y.x, y.y, y.z, 0, z.x, z.y, z.z, 0, t.x, t.y, t.z, 1};
    return bore_bytes_add(&skin->joints, &node, sizeof node, error) &&
           bore_bytes_add(&skin->inverse_binds, columns, sizeof columns, error);
}

// A joint that the vertex has already gains the weight. Any other takes the place of the lightest, if it is heavier.
static void offer(bore_fbx_weights *vertex, uint16_t joint, float weight) {
    int lightest = 0;
    for (int i = 0; i < 4; i++) {
        if (vertex->weights[i] > 0 && vertex->joints[i] == joint) {
            vertex->weights[i] += weight;
            return;
        }
        lightest = vertex->weights[i] < vertex->weights[lightest] ? i : lightest;
    }
    if (weight > vertex->weights[lightest]) {
        vertex->joints[lightest] = joint;
        vertex->weights[lightest] = weight;
    }
}

static bool add_bone(bore_fbx *fbx, const struct aiMesh *mesh, const struct aiBone *bone, bore_fbx_skin *skin,
                     bore_fbx_weights *weights, bore_error *error) {
    const bore_fbx_object *model = bore_fbx_labelled(&fbx->file, &bone->mName);
    const struct aiMatrix4x4 m = bone->mOffsetMatrix;
    const bore_matrix inverse_bind = {{m.a1, m.b1, m.c1}, {m.a2, m.b2, m.c2}, {m.a3, m.b3, m.c3}, {m.a4, m.b4, m.c4}};
    uint16_t joint = 0;
    if (!model || model->node == BORE_ABSENT) {
        return bore_fail(error, BORE_DAMAGED, "its bone \"%s\" isn't in the scene", model ? model->name : "");
    }
    if (!find_joint(skin, model->node, inverse_bind, &joint, error)) {
        return false;
    }
    for (unsigned i = 0; i < bone->mNumWeights; i++) {
        struct aiVertexWeight entry = bone->mWeights[i];
        if (entry.mVertexId < mesh->mNumVertices && entry.mWeight > 0) {
            offer(&weights[entry.mVertexId], joint, entry.mWeight);
        }
    }
    return true;
}

bool bore_fbx_weigh(bore_fbx *fbx, const struct aiMesh *mesh, bore_fbx_skin *skin, bore_fbx_weights *weights,
                    bore_error *error) {
    for (unsigned i = 0; i < mesh->mNumBones; i++) {
        if (!add_bone(fbx, mesh, mesh->mBones[i], skin, weights, error)) {
            return false;
        }
    }
    for (bore_fbx_weights *vertex = weights; vertex < weights + mesh->mNumVertices; vertex++) {
        double sum = (double)vertex->weights[0] + vertex->weights[1] + vertex->weights[2] + vertex->weights[3];
        for (int i = 0; i < 4 && sum > 0; i++) {
            vertex->weights[i] = (float)(vertex->weights[i] / sum);
        }
        // FBX leaves a vertex without weights on the mesh's node, where glTF would send it to the origin.
        if (sum == 0) {
            vertex->weights[0] = 1;
            if (!find_joint(skin, skin->node, matrix_identity(), &vertex->joints[0], error)) {
                return false;
            }
        }
    }
    return true;
}

bool bore_fbx_add_skin(bore_fbx *fbx, const bore_fbx_skin *skin, bore_error *error) {
    const size_t *joints = (const void *)skin->joints.data;
    size_t count = skin->joints.size / sizeof *joints;
    size_t matrices = 0;
    size_t index = 0;
    bool sound =
        bore_gltf_add_floats(&fbx->gltf, (const void *)skin->inverse_binds.data, "MAT4", count, &matrices, error) &&
        bore_json_append(fbx->gltf.root, "skins", json_pack("{sI}", "inverseBindMatrices", (json_int_t)matrices),
                         &index, error);
    for (size_t i = 0; sound && i < count; i++) {
        sound = bore_json_append(bore_gltf_item(&fbx->gltf, "skins", index), "joints",
                                 json_integer((json_int_t)joints[i]), NULL, error);
    }
    return sound && bore_json_set_size(bore_gltf_item(&fbx->gltf, "nodes", skin->node), "skin", index, error);
}
