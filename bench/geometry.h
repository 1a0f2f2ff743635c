// What cglm lacks for posing a skeleton. The crowd and the baseline use it; the judge doesn't.
#ifndef BENCH_GEOMETRY_H
#define BENCH_GEOMETRY_H

#include <boresight/base.h>
#include <cglm/cglm.h>
#include <string.h>

static inline void load_vector(bore_vec3 from, vec3 to) {
    glm_vec3_copy((vec3){from.x, from.y, from.z}, to);
}

static inline void load_rotation(const bore_quat *from, versor to) {
    memcpy(to, from, sizeof *from); // One vector load: both are x, y, z, w.
}

/// The local rotation that gives a joint `rotation` in the space where its parent has `parent`.
static inline bore_quat local_rotation(versor parent, versor rotation) {
    versor inverse;
    versor local;
    glm_quat_conjugate(parent, inverse);
    glm_quat_mul(inverse, rotation, local);
    return (bore_quat){local[0], local[1], local[2], local[3]};
}

/// The shortest rotation from one direction to another; neither need have unit length, and they may not be opposite.
/// glm_quat_from_vecs won't do, since it rounds small angles to none.
static inline void shortest_arc(vec3 from, vec3 to, versor arc) {
    vec3 axis;
    glm_vec3_cross(from, to, axis);
    float lengths = sqrtf(glm_vec3_norm2(from) * glm_vec3_norm2(to));
    glm_quat_init(arc, axis[0], axis[1], axis[2], lengths + glm_vec3_dot(from, to));
    glm_quat_normalize(arc);
}

/// The unit vector along the part of `vector` that is square to the unit vector `axis`.
static inline void direction_across(vec3 vector, vec3 axis, vec3 across) {
    glm_vec3_copy(vector, across);
    glm_vec3_muladds(axis, -glm_vec3_dot(vector, axis), across);
    glm_vec3_normalize(across);
}

#endif
