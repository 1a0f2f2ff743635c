// Affine matrices, for code that handles one character at a time.
#ifndef BORE_MATH_MATRIX_H
#define BORE_MATH_MATRIX_H

#include "math/quat.h"

_Static_assert(BORE_LANES == 1, "matrices are for width 1");

LANE_INLINE bore_matrix matrix_identity(void) {
    return (bore_matrix){{1, 0, 0}, {0, 1, 0}, {0, 0, 1}, {0, 0, 0}};
}

LANE_INLINE bore_transform transform_identity(void) {
    return (bore_transform){{0, 0, 0}, {0, 0, 0, 1}, {1, 1, 1}};
}

LANE_FUNCTION bore_matrix matrix_from_transform(const bore_transform *transform) {
    quat rotation = quat_normalize(transform->rotation);
    return (bore_matrix){
        quat_rotate(rotation, (vec3){transform->scale.x, 0, 0}),
        quat_rotate(rotation, (vec3){0, transform->scale.y, 0}),
        quat_rotate(rotation, (vec3){0, 0, transform->scale.z}),
        transform->translation,
    };
}

LANE_INLINE vec3 matrix_vector(const bore_matrix *m, vec3 v) {
    return vec3_along(vec3_along(vec3_scale(m->x, v.x), m->y, v.y), m->z, v.z);
}

LANE_INLINE vec3 matrix_point(const bore_matrix *m, vec3 p) {
    return vec3_add(matrix_vector(m, p), m->origin);
}

/// `b`, then `a`.
LANE_FUNCTION bore_matrix matrix_mul(const bore_matrix *a, const bore_matrix *b) {
    return (bore_matrix){matrix_vector(a, b->x), matrix_vector(a, b->y), matrix_vector(a, b->z),
                         matrix_point(a, b->origin)};
}

LANE_INLINE float matrix_determinant(const bore_matrix *m) {
    return vec3_dot(m->x, vec3_cross(m->y, m->z));
}

/// A matrix that flattens space has no inverse, and gives zeros.
LANE_FUNCTION bore_matrix matrix_inverse(const bore_matrix *m) {
    float determinant = matrix_determinant(m);
    float factor = lane_abs(determinant) > TINY_SQUARED ? 1 / determinant : 0;
    vec3 a = vec3_scale(vec3_cross(m->y, m->z), factor);
    vec3 b = vec3_scale(vec3_cross(m->z, m->x), factor);
    vec3 c = vec3_scale(vec3_cross(m->x, m->y), factor);
    bore_matrix inverse = {{a.x, b.x, c.x}, {a.y, b.y, c.y}, {a.z, b.z, c.z}, {0, 0, 0}};
    inverse.origin = vec3_negate(matrix_vector(&inverse, m->origin));
    return inverse;
}

#endif
