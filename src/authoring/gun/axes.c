// A gun is a machined thing: most of its long edges run along the barrel or square to it.
#include "authoring/gun/axes.h"

#include <stddef.h>

void bore_gun_faces_offer(bore_gun_faces *faces, const vec3 corners[3]) {
    bore_gun_face face = {0};
    for (int i = 0; i < 3; i++) {
        face.edges[i] = vec3_sub(corners[(i + 1) % 3], corners[i]);
        face.perimeter += vec3_length(face.edges[i]);
    }
    bool is_full = faces->count == BORE_GUN_FACES;
    if (!lane_is_finite(face.perimeter) || (is_full && face.perimeter <= faces->at[faces->smallest].perimeter)) {
        return;
    }
    faces->at[is_full ? faces->smallest : faces->count++] = face;
    for (int32_t i = 0; i < faces->count; i++) {
        if (faces->at[i].perimeter < faces->at[faces->smallest].perimeter) {
            faces->smallest = i;
        }
    }
}

// The test is strict, since a long, thin face's diagonal is nearly parallel to its sides.
static bool runs_along(vec3 edge, const bore_matrix *axes) {
    const float parallel_sine = 0.004F;
    vec3 parts = {vec3_dot(edge, axes->x), vec3_dot(edge, axes->y), vec3_dot(edge, axes->z)};
    vec3 squares = vec3_mul(parts, parts);
    float aside = lane_min(squares.x + squares.y, lane_min(squares.y + squares.z, squares.z + squares.x));
    return aside < parallel_sine * parallel_sine * vec3_dot(edge, edge);
}

// The total length of the edges that run along one of the axes, and along none of `others`, which may be NULL.
static float length_only_along(const bore_gun_faces *faces, const bore_matrix *axes, const bore_matrix *others) {
    float sum = 0;
    for (int32_t i = 0; i < 3 * faces->count; i++) {
        vec3 edge = faces->at[i / 3].edges[i % 3];
        if (runs_along(edge, axes) && !(others && runs_along(edge, others))) {
            sum += vec3_length(edge);
        }
    }
    return sum;
}

static float length_along(const bore_gun_faces *faces, const bore_matrix *axes) {
    return length_only_along(faces, axes, NULL);
}

static float total_length(const bore_gun_faces *faces) {
    float total = 0;
    for (int32_t i = 0; i < faces->count; i++) {
        total += faces->at[i].perimeter;
    }
    return total;
}

// Each edge of each face is tried, with the face's normal as a second axis. `best` stays unless one beats `most`.
static bore_matrix search(const bore_gun_faces *faces, bore_matrix best, float most) {
    for (int32_t i = 0; i < 3 * faces->count; i++) {
        const vec3 *edges = faces->at[i / 3].edges;
        vec3 along = vec3_normalize(edges[i % 3]);
        vec3 normal = vec3_cross(along, vec3_normalize(edges[(i + 1) % 3]));
        if (vec3_length(normal) < 1e-3F) { // A sliver has no normal to speak of.
            continue;
        }
        normal = vec3_normalize(vec3_reject(normal, along));
        bore_matrix axes = {along, normal, vec3_cross(along, normal), best.origin};
        float length = length_along(faces, &axes);
        if (length > most) {
            most = length, best = axes;
        }
    }
    return best;
}

bore_matrix bore_gun_axes(const bore_gun_faces *faces, const bore_matrix *modelled) {
    const float plainly_better = 4, least_share = 0.06F; // Even a rounded gun has that share of its edges in line.
    float least = least_share * total_length(faces), in_line = length_along(faces, modelled);
    return in_line > least ? *modelled : search(faces, *modelled, lane_max(plainly_better * in_line, least));
}

bore_matrix bore_lone_gun_axes(const bore_gun_faces *faces, const bore_matrix *scene, const bore_matrix *node) {
    // A gun that is turned about one axis keeps the edges along that axis in line, so only the other edges are
    // compared.
    const float plainly_better = 2, least_gain_share = 0.008F;
    const bore_matrix *modelled = length_along(faces, node) > length_along(faces, scene) ? node : scene;
    bore_matrix best = search(faces, *modelled, length_along(faces, modelled) + least_gain_share * total_length(faces));
    return length_only_along(faces, &best, modelled) > plainly_better * length_only_along(faces, modelled, &best)
               ? best
               : *modelled;
}
