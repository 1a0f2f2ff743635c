// Checks and copies a surface's arrays. Set-up trusts a mesh's indices, so none may be out of range.
#include "classes/model.h"

#include <math.h>
#include <string.h>

static bool refuse(model *self, const char *message) {
    return reporter_fail(&self->report, BORE_DAMAGED, message);
}

static bool are_all_below(gd_span indices, int64_t limit) {
    const int32_t *values = indices.items;
    for (int64_t i = 0; i < indices.count; i++) {
        if (values[i] < 0 || values[i] >= limit) {
            return false;
        }
    }
    return true;
}

static bool are_all_finite(const float *values, int64_t count) {
    for (int64_t i = 0; i < count; i++) {
        if (!isfinite(values[i])) {
            return false;
        }
    }
    return true;
}

static void *keep_copy(model *self, gd_span items, size_t size) {
    void *copy = model_allocate(self, items.count, size);
    return copy && items.count > 0 ? memcpy(copy, items.items, (size_t)items.count * size) : copy;
}

static list *meshes_of(model *self, bool is_hidden) {
    return is_hidden ? &self->hidden_meshes : &self->meshes;
}

static bool add_mesh(model *self, const char *name, int32_t joint, gd_span positions, gd_span indices, list *meshes) {
    if (joint < 0 || joint >= bore_skeleton_joint_count(self->skeleton)) {
        return refuse(self, "The mesh is on no joint of the model.");
    }
    if (positions.count > INT32_MAX || indices.count > INT32_MAX || !are_all_below(indices, positions.count)) {
        return refuse(self, "A triangle has a vertex that the mesh lacks.");
    }
    if (!are_all_finite(positions.items, 3 * positions.count)) {
        return refuse(self, "A vertex isn't finite.");
    }
    bore_mesh mesh = {
        .name = keep_copy(self, (gd_span){name, (int64_t)strlen(name) + 1}, 1),
        .joint = joint,
        .vertex_count = (int32_t)positions.count,
        .positions = keep_copy(self, positions, sizeof(bore_vec3)),
        .triangle_count = (int32_t)(indices.count / 3),
        .indices = keep_copy(self, indices, sizeof(uint32_t)),
    };
    return mesh.name && mesh.positions && mesh.indices && model_append(self, meshes, &mesh, sizeof mesh);
}

void model_add_mesh(const gd_call *call) {
    model *self = call->self;
    gd_return_bool(call, model_expect_skeleton(call, self) &&
                             add_mesh(self, gd_text(call, 0), gd_int(call, 1), gd_items(call, 2), gd_items(call, 3),
                                      meshes_of(self, gd_bool(call, 4))));
}

/// Godot gives a vertex four influences or eight. This keeps the heaviest, and has their weights sum to 1.
static void keep_heaviest(const int32_t *joints, const float *weights, int64_t count, uint16_t *kept_joints,
                          float *kept_weights) {
    for (int64_t i = 0; i < count; i++) {
        int lightest = 0;
        for (int k = 1; k < BORE_MESH_INFLUENCES; k++) {
            lightest = kept_weights[k] < kept_weights[lightest] ? k : lightest;
        }
        if (weights[i] > kept_weights[lightest]) {
            kept_joints[lightest] = (uint16_t)joints[i];
            kept_weights[lightest] = weights[i];
        }
    }
    float sum = 0;
    for (int k = 0; k < BORE_MESH_INFLUENCES; k++) {
        sum += kept_weights[k];
    }
    for (int k = 0; k < BORE_MESH_INFLUENCES; k++) {
        kept_weights[k] = sum > 0 ? kept_weights[k] / sum : (float)(k == 0);
    }
}

/// An inverse bind is four vectors: the three axes, then the origin.
static bool skin_mesh(model *self, bore_mesh *mesh, gd_span joints, gd_span binds, gd_span influences,
                      gd_span weights) {
    int64_t each = mesh->vertex_count > 0 ? weights.count / mesh->vertex_count : 0;
    if (joints.count > BORE_MAX_JOINTS || !are_all_below(joints, bore_skeleton_joint_count(self->skeleton)) ||
        binds.count != 4 * joints.count || !are_all_finite(binds.items, 3 * binds.count)) {
        return refuse(self, "The skin binds a bone that the skeleton lacks, or has a bind pose that isn't finite.");
    }
    if (each == 0 || weights.count != each * mesh->vertex_count || influences.count != weights.count) {
        return refuse(self, "Each vertex needs the same number of bones, and a weight for each.");
    }
    if (!are_all_below(influences, joints.count) || !are_all_finite(weights.items, weights.count)) {
        return refuse(self, "A vertex is weighted to a bone that the skin lacks, or has no finite weights.");
    }
    bore_mesh skinned = *mesh;
    uint16_t *kept_joints = model_allocate(self, mesh->vertex_count, BORE_MESH_INFLUENCES * sizeof *kept_joints);
    float *kept_weights = model_allocate(self, mesh->vertex_count, BORE_MESH_INFLUENCES * sizeof *kept_weights);
    skinned.skin_joint_count = (int32_t)joints.count;
    skinned.skin_joints = keep_copy(self, joints, sizeof(int32_t));
    skinned.inverse_binds = keep_copy(self, binds, sizeof(bore_vec3));
    skinned.influences = kept_joints;
    skinned.weights = kept_weights;
    if (!kept_joints || !kept_weights || !skinned.skin_joints || !skinned.inverse_binds) {
        return false;
    }
    for (int64_t v = 0; v < mesh->vertex_count; v++) {
        keep_heaviest((const int32_t *)influences.items + v * each, (const float *)weights.items + v * each, each,
                      kept_joints + v * BORE_MESH_INFLUENCES, kept_weights + v * BORE_MESH_INFLUENCES);
    }
    *mesh = skinned;
    return true;
}

void model_skin_mesh(const gd_call *call) {
    model *self = call->self;
    list *meshes = meshes_of(self, gd_bool(call, 4));
    gd_return_bool(call, gd_expect(call, meshes->count > 0, "There is no mesh to skin.") &&
                             skin_mesh(self, (bore_mesh *)meshes->items + meshes->count - 1, gd_items(call, 0),
                                       gd_items(call, 1), gd_items(call, 2), gd_items(call, 3)));
}
