// Makes a skeleton of a document's nodes.
#include <float.h>
#include <math.h>
#include <string.h>

#include "base/error.h"
#include "io/model/model.h"

// Axes whose cosine is further from 0 than this are sheared, beyond what an exporter's rounding would do.
static const double shear_above = 1e-3;

// What is left of a unit axis after removing another is noise below this length: the two were parallel.
static const double parallel_below = 1e-9;

typedef struct node_parts {
    double translation[3], rotation[4], scale[3];
    bool sheared;
} node_parts;

static double dot(const double *a, const double *b) {
    return a[0] * b[0] + a[1] * b[1] + a[2] * b[2];
}

static void cross(const double *a, const double *b, double *product) {
    for (int i = 0; i < 3; i++) {
        product[i] = a[(i + 1) % 3] * b[(i + 2) % 3] - a[(i + 2) % 3] * b[(i + 1) % 3];
    }
}

// Returns the length that it had.
static double normalise(double *v) {
    double length = sqrt(dot(v, v));
    for (int i = 0; i < 3 && length > 0; i++) {
        v[i] /= length;
    }
    return length;
}

// Makes `v` a unit vector at right angles to `axis`, if there is enough of it left.
static bool square_to(double *v, const double *axis) {
    double along = dot(v, axis);
    for (int i = 0; i < 3; i++) {
        v[i] -= along * axis[i];
    }
    return normalise(v) > parallel_below;
}

// Turns three unit or zero axes into a rotation's. The longest keeps its direction, and flat ones are filled in.
static void complete_axes(double axes[3][3], const double *lengths) {
    int first = lengths[1] > lengths[0] ? 1 : 0;
    first = lengths[2] > lengths[first] ? 2 : first;
    double *a = axes[first];
    double *b = axes[(first + 1) % 3];
    double *c = axes[(first + 2) % 3];
    if (lengths[first] == 0) {
        a[first] = 1;
    }
    if (!square_to(b, a)) {
        cross(c, a, b);
        for (int i = 1; i <= 3 && !square_to(b, a); i++) {
            b[0] = b[1] = b[2] = 0;
            b[(first + i) % 3] = 1;
        }
    }
    cross(a, b, c);
}

// Row i of this table is the quaternion times four times its own component i, so the row with the largest diagonal
// term loses least to rounding.
static void rotation_of_axes(const double *x, const double *y, const double *z, double *rotation) {
    const double rows[4][4] = {
        {1 + x[0] - y[1] - z[2], y[0] + x[1], z[0] + x[2], y[2] - z[1]},
        {y[0] + x[1], 1 - x[0] + y[1] - z[2], z[1] + y[2], z[0] - x[2]},
        {z[0] + x[2], z[1] + y[2], 1 - x[0] - y[1] + z[2], x[1] - y[0]},
        {y[2] - z[1], z[0] - x[2], x[1] - y[0], 1 + x[0] + y[1] + z[2]},
    };
    int best = 3;
    for (int i = 0; i < 3; i++) {
        best = rows[i][i] > rows[best][best] ? i : best;
    }
    for (int i = 0; i < 4; i++) {
        rotation[i] = rows[best][i] / (2 * sqrt(rows[best][best]));
    }
}

// A mirror becomes a negative scale along X.
static void decompose(const double *matrix, node_parts *parts) {
    double axes[3][3];
    for (size_t i = 0; i < 3; i++) {
        memcpy(axes[i], &matrix[4 * i], sizeof axes[i]);
        parts->scale[i] = fmin(normalise(axes[i]), FLT_MAX);
        parts->translation[i] = matrix[12 + i];
    }
    for (int i = 0; i < 3; i++) {
        parts->sheared = parts->sheared || fabs(dot(axes[i], axes[(i + 1) % 3])) > shear_above;
    }
    double normal[3];
    cross(axes[1], axes[2], normal);
    double sign = dot(axes[0], normal) < 0 ? -1 : 1;
    for (int i = 0; i < 3; i++) {
        axes[0][i] *= sign;
    }
    complete_axes(axes, parts->scale);
    parts->scale[0] *= sign;
    rotation_of_axes(axes[0], axes[1], axes[2], parts->rotation);
}

static bool read_parts(const json_t *node, node_parts *parts, bore_error *error) {
    *parts = (node_parts){.rotation = {0, 0, 0, 1}, .scale = {1, 1, 1}};
    if (!json_object_get(node, "matrix")) {
        return bore_json_numbers(node, "translation", 3, parts->translation, error) &&
               bore_json_numbers(node, "rotation", 4, parts->rotation, error) &&
               bore_json_numbers(node, "scale", 3, parts->scale, error);
    }
    double matrix[16] = {0};
    if (!bore_json_numbers(node, "matrix", 16, matrix, error)) {
        return false;
    }
    decompose(matrix, parts);
    return true;
}

bool bore_node_drop_matrix(bore_gltf *gltf, size_t index, bore_error *error) {
    json_t *node = bore_gltf_item(gltf, "nodes", index);
    node_parts parts;
    if (!json_object_get(node, "matrix")) {
        return true;
    }
    if (!read_parts(node, &parts, error)) {
        return false;
    }
    if (parts.sheared) {
        gltf->left_out = "the shear of a node that is now animated";
    }
    const double *t = parts.translation;
    const double *r = parts.rotation;
    const double *s = parts.scale;
    return bore_json_set(node, "translation", json_pack("[fff]", t[0], t[1], t[2]), error) &&
           bore_json_set(node, "rotation", json_pack("[ffff]", r[0], r[1], r[2], r[3]), error) &&
           bore_json_set(node, "scale", json_pack("[fff]", s[0], s[1], s[2]), error) &&
           json_object_del(node, "matrix") == 0;
}

static bore_vec3 narrow(const double *v) {
    return (bore_vec3){(float)v[0], (float)v[1], (float)v[2]};
}

static bool read_transform(const json_t *node, bore_transform *transform, bool *sheared, bore_error *error) {
    node_parts parts;
    if (!read_parts(node, &parts, error)) {
        return false;
    }
    bore_vec3 axis = narrow(parts.rotation);
    bore_quat rotation = {axis.x, axis.y, axis.z, (float)parts.rotation[3]};
    if (!bore_is_rotation(rotation)) {
        return bore_fail(error, BORE_DAMAGED, "\"rotation\" must have a length of 1");
    }
    *transform = (bore_transform){narrow(parts.translation), bore_unit_rotation(rotation), narrow(parts.scale)};
    *sheared = parts.sheared;
    return true;
}

static bool adopt_children(const bore_gltf *gltf, size_t node, int32_t *parents, bore_error *error) {
    const json_t *children = json_object_get(bore_gltf_item(gltf, "nodes", node), "children");
    if (children && !json_is_array(children)) {
        return bore_fail(error, BORE_DAMAGED, "\"children\" must be a list");
    }
    for (size_t i = 0; i < json_array_size(children); i++) {
        size_t child = 0;
        if (!bore_gltf_index(gltf, json_array_get(children, i), "children", "nodes", &child, error)) {
            return false;
        }
        if (parents[child] != BORE_NO_JOINT && parents[child] != (int32_t)node) {
            return bore_fail(error, BORE_DAMAGED, "its child, node %zu, has two parents: the other is node %d", child,
                             parents[child]);
        }
        parents[child] = (int32_t)node;
    }
    return true;
}

static bool check_count(size_t count, bore_error *error) {
    if (count > BORE_MAX_JOINTS) {
        return bore_fail(error, BORE_TOO_LARGE, BORE_TOO_MANY_NODES);
    }
    return count > 0 || bore_fail(error, BORE_INVALID,
                                  "it has no nodes. Export it again with the character and its skeleton selected.");
}

bool bore_model_read_nodes(bore_model *model, const bore_origin *origin, bore_error *error) {
    bore_gltf *gltf = &model->gltf;
    size_t count = bore_gltf_count(gltf, "nodes");
    if (!check_count(count, error)) {
        return false;
    }
    int32_t *parents = bore_gltf_allocate(gltf, count, sizeof *parents, error);
    const char **names = (const char **)bore_gltf_allocate(gltf, count, sizeof *names, error);
    bore_transform *rest_pose = bore_gltf_allocate(gltf, count, sizeof *rest_pose, error);
    if (!parents || !names || !rest_pose) {
        return false;
    }
    for (size_t i = 0; i < count; i++) {
        parents[i] = BORE_NO_JOINT;
    }
    bool warned = false;
    for (size_t i = 0; i < count; i++) {
        const json_t *node = bore_gltf_item(gltf, "nodes", i);
        bool sheared = false;
        names[i] = bore_json_text(node, "name", "");
        if (!read_transform(node, &rest_pose[i], &sheared, error) || !adopt_children(gltf, i, parents, error)) {
            return bore_fail_within(error, "node %zu: ", i);
        }
        if (sheared && !warned) {
            warned = true;
            bore_warn(&origin->options.warnings,
                      "%s: node %zu has a sheared matrix, which is read without its shear. Apply its transform before "
                      "exporting.",
                      origin->name, i);
        }
    }
    bore_skeleton_def def = {.joint_count = (int32_t)count, .parents = parents, .names = names, .rest_pose = rest_pose};
    model->skeleton = bore_skeleton_create(&def, error);
    return model->skeleton || bore_blame_file(error);
}
