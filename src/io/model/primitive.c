// Reads one primitive's vertices, triangles, skin weights and colour.
#include "base/error.h"
#include "io/model/model.h"

enum {
    MODE_TRIANGLES = 4,
    MODE_STRIP = 5,
    MODE_FAN = 6,
};

static size_t count_triangles(size_t mode, size_t corner_count) {
    if (mode == MODE_TRIANGLES) {
        return corner_count / 3;
    }
    return mode > MODE_TRIANGLES && corner_count >= 3 ? corner_count - 2 : 0;
}

// Where a triangle's corner is in the primitive's list. Every other triangle of a strip swaps two, to keep its winding.
static size_t corner_place(size_t mode, size_t triangle, size_t corner) {
    if (mode == MODE_TRIANGLES) {
        return 3 * triangle + corner;
    }
    if (mode == MODE_FAN) {
        return corner == 2 ? 0 : triangle + corner + 1;
    }
    return triangle + (triangle % 2 == 1 && corner > 0 ? 3 - corner : corner);
}

static bool read_triangles(bore_gltf *gltf, const json_t *object, bore_mesh *mesh, bore_error *error) {
    size_t mode = 0;
    bore_array corners = {.count = (size_t)mesh->vertex_count};
    if (!bore_json_size(object, "mode", MODE_TRIANGLES, &mode, error) ||
        (json_object_get(object, "indices") &&
         !bore_gltf_integers(gltf, object, "indices", "SCALAR", &corners, error))) {
        return false;
    }
    if (mode > MODE_FAN) {
        return bore_fail(error, BORE_DAMAGED, "\"mode\" must be from 0 to 6");
    }
    size_t count = count_triangles(mode, corners.count);
    uint32_t *indices = bore_gltf_allocate(gltf, count, 3 * sizeof *indices, error);
    for (size_t i = 0; indices && i < 3 * count; i++) {
        size_t place = corner_place(mode, i / 3, i % 3);
        indices[i] = corners.integers ? corners.integers[place] : (uint32_t)place;
        if (indices[i] >= (uint32_t)mesh->vertex_count) {
            return bore_fail(error, BORE_DAMAGED, "index %u is past its %d vertices", indices[i], mesh->vertex_count);
        }
    }
    mesh->triangle_count = (int32_t)count;
    mesh->indices = indices;
    return indices != NULL;
}

// Takes the place of a vertex's weakest influence, if it is stronger.
static void offer_influence(uint16_t *influences, float *weights, uint16_t influence, float weight) {
    size_t weakest = 0;
    for (size_t i = 1; i < BORE_MESH_INFLUENCES; i++) {
        weakest = weights[i] < weights[weakest] ? i : weakest;
    }
    if (weight > weights[weakest]) {
        influences[weakest] = influence;
        weights[weakest] = weight;
    }
}

// A vertex without any weight follows the skin's first joint.
static void normalise_weights(float *weights) {
    double sum = 0;
    for (size_t i = 0; i < BORE_MESH_INFLUENCES; i++) {
        sum += weights[i];
    }
    for (size_t i = 0; i < BORE_MESH_INFLUENCES; i++) {
        weights[i] = (float)(sum > 0 ? weights[i] / sum : i == 0);
    }
}

static bool read_influence_set(bore_gltf *gltf, const json_t *attributes, size_t set, bore_array *joints,
                               bore_array *weights, bore_error *error) {
    char joints_key[32];
    char weights_key[32];
    bore_format(joints_key, sizeof joints_key, "JOINTS_%zu", set);
    bore_format(weights_key, sizeof weights_key, "WEIGHTS_%zu", set);
    *joints = (bore_array){0};
    return !json_object_get(attributes, joints_key) ||
           (bore_gltf_integers(gltf, attributes, joints_key, "VEC4", joints, error) &&
            bore_gltf_floats(gltf, attributes, weights_key, "VEC4", weights, error));
}

static bool read_influences(bore_gltf *gltf, const json_t *attributes, bore_primitive *primitive, bore_error *error) {
    size_t count = (size_t)primitive->mesh.vertex_count;
    uint16_t *influences = bore_gltf_allocate(gltf, count, BORE_MESH_INFLUENCES * sizeof *influences, error);
    float *weights = bore_gltf_allocate(gltf, count, BORE_MESH_INFLUENCES * sizeof *weights, error);
    for (size_t set = 0;; set++) {
        bore_array joints;
        bore_array shares;
        if (!influences || !weights || !read_influence_set(gltf, attributes, set, &joints, &shares, error)) {
            return false;
        }
        if (!joints.integers) {
            break;
        }
        if (joints.count != count || shares.count != count) {
            return bore_fail(error, BORE_DAMAGED, "JOINTS_%zu and WEIGHTS_%zu must have an element a vertex", set, set);
        }
        for (size_t i = 0; i < 4 * count; i++) {
            size_t first = i / 4 * BORE_MESH_INFLUENCES;
            offer_influence(&influences[first], &weights[first], (uint16_t)joints.integers[i], shares.floats[i]);
            if (shares.floats[i] > 0 && joints.integers[i] > primitive->last_skin_joint) {
                primitive->last_skin_joint = joints.integers[i];
            }
        }
    }
    for (size_t i = 0; i < count; i++) {
        normalise_weights(&weights[i * BORE_MESH_INFLUENCES]);
    }
    primitive->mesh.influences = influences;
    primitive->mesh.weights = weights;
    return true;
}

static bool read_colour(const bore_gltf *gltf, const json_t *object, bore_vec3 *colour, bore_error *error) {
    size_t index = 0;
    if (!bore_gltf_optional(gltf, object, "material", "materials", &index, error)) {
        return false;
    }
    const json_t *surface = json_object_get(bore_gltf_item(gltf, "materials", index), "pbrMetallicRoughness");
    double factor[4] = {1, 1, 1, 1};
    bool sound = bore_json_numbers(surface, "baseColorFactor", 4, factor, NULL); // An odd colour stops nothing.
    *colour = sound ? (bore_vec3){(float)factor[0], (float)factor[1], (float)factor[2]} : (bore_vec3){1, 1, 1};
    return true;
}

bool bore_gltf_read_primitive(bore_gltf *gltf, const json_t *object, bore_primitive *primitive, bore_error *error) {
    const json_t *attributes = json_object_get(object, "attributes");
    size_t accessor = 0;
    if (!read_colour(gltf, object, &primitive->colour, error) ||
        !bore_gltf_optional(gltf, attributes, "POSITION", "accessors", &accessor, error)) {
        return false;
    }
    primitive->is_draco = bore_json_extension(object, "KHR_draco_mesh_compression") &&
                          !json_object_get(bore_gltf_item(gltf, "accessors", accessor), "bufferView");
    if (accessor == BORE_ABSENT || primitive->is_draco) {
        return true;
    }
    bore_array positions;
    if (!bore_gltf_floats(gltf, attributes, "POSITION", "VEC3", &positions, error)) {
        return false;
    }
    primitive->mesh.vertex_count = (int32_t)positions.count;
    primitive->mesh.positions = (const void *)positions.floats;
    return read_triangles(gltf, object, &primitive->mesh, error) &&
           (!json_object_get(attributes, "JOINTS_0") || read_influences(gltf, attributes, primitive, error));
}
