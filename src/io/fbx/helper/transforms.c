// Works out a node's glTF transform from FBX's parts and its inherit type.
//
// glTF has one way to inherit, FBX's RSrs: a parent's scale stretches its children along the parent's axes. With RrSs
// it stretches them along their own, and with Rrs, Maya's segment scale compensation, it only moves them. Under a
// uniform scale, RrSs is no different, and Rrs divides by it. Under any other, such a child would need shear, so it
// hangs from an added node, a compensator, which undoes its parent's scale.
#include <math.h>

#include "io/fbx/helper/sampler.h"
#include "io/fbx/helper/scene.h"
#include "math/matrix.h"

// A scale that a child has to undo is kept this far from zero.
static const float least_scale = 1e-6F;

// Exporters' rounding leaves a uniform scale's parts up to this fraction apart.
static const double uniform_within = 1e-4;

static vec3 vec3_from(const double parts[3]) {
    return (vec3){(float)parts[0], (float)parts[1], (float)parts[2]};
}

static vec3 reciprocal(vec3 v) {
    return (vec3){1 / v.x, 1 / v.y, 1 / v.z};
}

static float off_zero(float scale) {
    return fabsf(scale) < least_scale ? copysignf(least_scale, scale) : scale;
}

void bore_fbx_read_node(bore_fbx_node *node) {
    const bore_fbx_object *model = node->model;
    node->rest = bore_fbx_rest_values(model);
    node->uses_rotation_space =
        bore_fbx_scalar(model, "RotationActive", 1) != 0 && bore_fbx_scalar(model, "RotationSpaceForLimitOnly", 0) == 0;
    double order = node->uses_rotation_space ? bore_fbx_scalar(model, "RotationOrder", 0) : 0;
    node->order = order >= BORE_FBX_XYZ && order <= BORE_FBX_ZYX ? (bore_fbx_order)order : BORE_FBX_XYZ;
    double type = node->parent != 0 ? bore_fbx_scalar(model, "InheritType", 1) : 1;
    node->inherit = type == 0 ? BORE_FBX_OWN_AXES : BORE_FBX_PARENT_AXES;
    node->inherit = type == 2 ? BORE_FBX_NO_PARENT_SCALE : node->inherit;
}

bore_matrix bore_fbx_geometric_matrix(const bore_fbx_node *node) {
    double translation[3] = {0}, rotation[3] = {0}, scaling[3] = {1, 1, 1};
    bore_fbx_vector(node->model, "GeometricTranslation", translation);
    bore_fbx_vector(node->model, "GeometricRotation", rotation);
    bore_fbx_vector(node->model, "GeometricScaling", scaling);
    return matrix_from_transform(
        &(bore_transform){vec3_from(translation), bore_fbx_from_euler(rotation, BORE_FBX_XYZ), vec3_from(scaling)});
}

bore_fbx_values bore_fbx_node_values(const bore_fbx_node *node, const bore_fbx_take *take, double ticks) {
    bore_fbx_values values = node->rest;
    bore_fbx_evaluate(take, node->model, node->order, ticks, &values);
    return values;
}

static vec3 scale_of(const bore_fbx_node *node, const bore_fbx_values *values) {
    vec3 scale = vec3_from(values->of[BORE_FBX_SCALING]);
    return node->is_undone ? (vec3){off_zero(scale.x), off_zero(scale.y), off_zero(scale.z)} : scale;
}

// A point is scaled about the scaling pivot and offset; turned about the rotation pivot by the inverse of the
// post-rotation, the rotation and the pre-rotation; offset again, and translated.
static bore_transform own_transform(const bore_fbx_node *node, const bore_fbx_take *take, double ticks) {
    const bore_fbx_values values = bore_fbx_node_values(node, take, ticks);
    const double(*of)[3] = values.of;
    quat rotation = bore_fbx_from_euler(of[BORE_FBX_ROTATION], node->order);
    if (node->uses_rotation_space) {
        quat pre = bore_fbx_from_euler(of[BORE_FBX_PRE_ROTATION], BORE_FBX_XYZ);
        quat post = bore_fbx_from_euler(of[BORE_FBX_POST_ROTATION], BORE_FBX_XYZ);
        rotation = quat_mul(pre, quat_mul(rotation, quat_inverse(post)));
    }
    rotation = quat_normalize(rotation);
    double pivot[3], arm[3];
    for (int i = 0; i < 3; i++) {
        pivot[i] = of[BORE_FBX_TRANSLATION][i] + of[BORE_FBX_ROTATION_OFFSET][i] + of[BORE_FBX_ROTATION_PIVOT][i];
        arm[i] = of[BORE_FBX_SCALING_PIVOT][i] * (1 - of[BORE_FBX_SCALING][i]) + of[BORE_FBX_SCALING_OFFSET][i] -
                 of[BORE_FBX_ROTATION_PIVOT][i];
    }
    return (bore_transform){vec3_add(vec3_from(pivot), quat_rotate(rotation, vec3_from(arm))), rotation,
                            scale_of(node, &values)};
}

static vec3 own_scale(const bore_fbx_node *node, const bore_fbx_take *take, double ticks) {
    bore_fbx_values values = bore_fbx_node_values(node, take, ticks);
    return scale_of(node, &values);
}

static size_t find_stretcher(const bore_fbx *fbx, const bore_fbx_node *node) {
    const bore_fbx_node *parent = bore_fbx_node_at(fbx, node->parent);
    if (node->inherit == BORE_FBX_NO_PARENT_SCALE) {
        return parent->stretcher;
    }
    return node->inherit == BORE_FBX_OWN_AXES && parent->compensator != BORE_ABSENT ? node->parent : BORE_ABSENT;
}

// The product of the scales of a node, its stretcher, and so on up. BORE_ABSENT gives 1.
static vec3 stretch_of(const bore_fbx *fbx, size_t index, const bore_fbx_take *take, double ticks) {
    vec3 scale = {1, 1, 1};
    for (; index != BORE_ABSENT; index = bore_fbx_node_at(fbx, index)->stretcher) {
        scale = vec3_mul(scale, own_scale(bore_fbx_node_at(fbx, index), take, ticks));
    }
    return scale;
}

size_t bore_fbx_gltf_parent(const bore_fbx *fbx, const bore_fbx_node *node) {
    size_t compensator = bore_fbx_node_at(fbx, node->parent)->compensator;
    return node->inherit != BORE_FBX_PARENT_AXES && compensator != BORE_ABSENT ? compensator : node->parent;
}

bore_transform bore_fbx_local(const bore_fbx *fbx, const bore_fbx_node *node, const bore_fbx_take *take, double ticks) {
    bore_transform local = node->model ? own_transform(node, take, ticks) : transform_identity();
    if (!node->model) {
        local.scale = reciprocal(stretch_of(fbx, node->parent, take, ticks));
    } else if (bore_fbx_gltf_parent(fbx, node) != node->parent) {
        local.translation = vec3_mul(local.translation, stretch_of(fbx, node->parent, take, ticks));
        local.scale = vec3_mul(local.scale, stretch_of(fbx, node->stretcher, take, ticks));
    } else if (node->inherit == BORE_FBX_NO_PARENT_SCALE) {
        local.scale = vec3_mul(local.scale, reciprocal(own_scale(bore_fbx_node_at(fbx, node->parent), take, ticks)));
    }
    return local;
}

size_t bore_fbx_first_scaler(const bore_fbx *fbx, const bore_fbx_node *node) {
    bool undoes = !node->model || node->inherit == BORE_FBX_NO_PARENT_SCALE;
    return undoes || bore_fbx_gltf_parent(fbx, node) != node->parent ? node->parent : BORE_ABSENT;
}

static bool is_uniform(const double scale[3]) {
    double least = fmin(fmin(scale[0], scale[1]), scale[2]), greatest = fmax(fmax(scale[0], scale[1]), scale[2]);
    return greatest - least <= uniform_within * fmax(fabs(least), fabs(greatest));
}

// It looks at the take's ends, at each key, and between each and the next. A take with too many keys is refused later.
static bool stays_uniform(const bore_fbx_node *node, const bore_fbx_take *take) {
    bore_bytes times = {0};
    bore_bytes_add(&times, &take->range.start, sizeof(double), NULL);
    bore_fbx_key_times(take, node->model, BORE_FBX_SCALING, &times, NULL);
    bore_bytes_add(&times, &take->range.stop, sizeof(double), NULL);
    size_t count = bore_fbx_sort_times(&times);
    const double *ticks = (const void *)times.data;
    bool uniform = true;
    for (size_t third = 0; uniform && third + 2 < 3 * count; third++) {
        double step = third % 3 > 0 ? (ticks[third / 3 + 1] - ticks[third / 3]) / 3 : 0;
        bore_fbx_values values = bore_fbx_node_values(node, take, ticks[third / 3] + step * (double)(third % 3));
        uniform = is_uniform(values.of[BORE_FBX_SCALING]);
    }
    bore_bytes_free(&times);
    return uniform;
}

static bool is_always_uniform(const bore_fbx *fbx, const bore_fbx_node *node) {
    bool uniform = node->stretcher == BORE_ABSENT && is_uniform(node->rest.of[BORE_FBX_SCALING]);
    for (const bore_fbx_take *take = fbx->takes; uniform && take < fbx->takes + fbx->take_count; take++) {
        uniform =
            take->refusal || !bore_fbx_is_driven(take, node->model, BORE_FBX_SCALING) || stays_uniform(node, take);
    }
    return uniform;
}

bool bore_fbx_add_compensators(bore_fbx *fbx, bore_error *error) {
    size_t count = bore_fbx_node_count(fbx);
    for (size_t i = 1; i < count; i++) {
        const bore_fbx_node *node = bore_fbx_node_at(fbx, i);
        bore_fbx_node *parent = bore_fbx_node_at(fbx, node->parent);
        parent->has_compensated_child |= node->inherit != BORE_FBX_PARENT_AXES;
        parent->is_undone |= node->inherit == BORE_FBX_NO_PARENT_SCALE;
    }
    for (size_t i = 1; i < count; i++) { // Parents come before their children.
        bore_fbx_node *node = bore_fbx_node_at(fbx, i);
        node->stretcher = find_stretcher(fbx, node);
        if (node->has_compensated_child && !is_always_uniform(fbx, node)) {
            node->is_undone = true;
            node->compensator = bore_fbx_node_count(fbx);
            if (!bore_fbx_list_node(fbx, i, error)) {
                return false;
            }
        }
    }
    return true;
}
