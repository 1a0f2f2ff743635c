// cglm's arithmetic on the library's vectors.
#ifndef BORE_CLI_BASE_VECTOR_H
#define BORE_CLI_BASE_VECTOR_H

#include "boresight/base.h"

#include <cglm/struct.h>

/// A radian in degrees, as a double.
#define RADIAN_DEG 57.29577951308232

static inline vec3s to_cglm(bore_vec3 v) {
    return (vec3s){{v.x, v.y, v.z}};
}

static inline bore_vec3 from_cglm(vec3s v) {
    return (bore_vec3){v.x, v.y, v.z};
}

static inline bore_vec3 vec3_sub(bore_vec3 a, bore_vec3 b) {
    return from_cglm(glms_vec3_sub(to_cglm(a), to_cglm(b)));
}

static inline bore_vec3 vec3_scale(bore_vec3 v, float factor) {
    return from_cglm(glms_vec3_scale(to_cglm(v), factor));
}

/// `start` + `direction` * `distance`
static inline bore_vec3 vec3_along(bore_vec3 start, bore_vec3 direction, float distance) {
    return from_cglm(glms_vec3_muladds(to_cglm(direction), distance, to_cglm(start)));
}

static inline bore_vec3 vec3_lerp(bore_vec3 from, bore_vec3 to, float fraction) {
    return from_cglm(glms_vec3_lerp(to_cglm(from), to_cglm(to), fraction));
}

static inline float vec3_dot(bore_vec3 a, bore_vec3 b) {
    return glms_vec3_dot(to_cglm(a), to_cglm(b));
}

static inline bore_vec3 vec3_cross(bore_vec3 a, bore_vec3 b) {
    return from_cglm(glms_vec3_cross(to_cglm(a), to_cglm(b)));
}

static inline float vec3_length(bore_vec3 v) {
    return glms_vec3_norm(to_cglm(v));
}

static inline float vec3_distance(bore_vec3 a, bore_vec3 b) {
    return glms_vec3_distance(to_cglm(a), to_cglm(b));
}

/// Zero stays zero.
static inline bore_vec3 vec3_normalize(bore_vec3 v) {
    return from_cglm(glms_vec3_normalize(to_cglm(v)));
}

static inline bool vec3_is_finite(bore_vec3 v) {
    return glms_vec3_isvalid(to_cglm(v));
}

#endif
