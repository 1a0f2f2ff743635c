#include "engine/transforms.h"

#include <math.h>

static bore_vec3 scaled(bore_vec3 v, float factor) {
    return (bore_vec3){v.x * factor, v.y * factor, v.z * factor};
}

static bore_vec3 cross(bore_vec3 a, bore_vec3 b) {
    return (bore_vec3){a.y * b.z - a.z * b.y, a.z * b.x - a.x * b.z, a.x * b.y - a.y * b.x};
}

static float dot(bore_vec3 a, bore_vec3 b) {
    return a.x * b.x + a.y * b.y + a.z * b.z;
}

gd_transform gd_from_matrix(bore_matrix matrix) {
    bore_vec3 x = matrix.x, y = matrix.y, z = matrix.z, origin = matrix.origin;
    return (gd_transform){{{x.x, y.x, z.x}, {x.y, y.y, z.y}, {x.z, y.z, z.z}}, {origin.x, origin.y, origin.z}};
}

static bore_vec3 column(const gd_transform *transform, int index) {
    return (bore_vec3){transform->rows[0][index], transform->rows[1][index], transform->rows[2][index]};
}

bore_matrix gd_to_matrix(const gd_transform *transform) {
    const float *origin = transform->origin;
    return (bore_matrix){
        column(transform, 0), column(transform, 1), column(transform, 2), {origin[0], origin[1], origin[2]}};
}

gd_transform gd_from_frame(bore_frame frame) {
    return gd_from_matrix(
        (bore_matrix){cross(frame.forward, frame.up), frame.up, scaled(frame.forward, -1), frame.position});
}

bore_frame gd_to_frame(const gd_transform *transform) {
    bore_matrix matrix = gd_to_matrix(transform);
    return (bore_frame){matrix.origin, scaled(matrix.z, -1), matrix.y};
}

gd_transform gd_from_parts(bore_transform parts) {
    float x = parts.rotation.x, y = parts.rotation.y, z = parts.rotation.z, w = parts.rotation.w;
    return gd_from_matrix((bore_matrix){
        scaled((bore_vec3){1 - 2 * (y * y + z * z), 2 * (x * y + w * z), 2 * (x * z - w * y)}, parts.scale.x),
        scaled((bore_vec3){2 * (x * y - w * z), 1 - 2 * (x * x + z * z), 2 * (y * z + w * x)}, parts.scale.y),
        scaled((bore_vec3){2 * (x * z + w * y), 2 * (y * z - w * x), 1 - 2 * (x * x + y * y)}, parts.scale.z),
        parts.translation,
    });
}

/// Each row is the quaternion times four times one of its own parts. The row of its largest part is the most exact.
static bore_quat rotation_of(bore_vec3 x, bore_vec3 y, bore_vec3 z) {
    const float rows[4][4] = {
        {1 + x.x - y.y - z.z, x.y + y.x, z.x + x.z, y.z - z.y},
        {x.y + y.x, 1 - x.x + y.y - z.z, y.z + z.y, z.x - x.z},
        {z.x + x.z, y.z + z.y, 1 - x.x - y.y + z.z, x.y - y.x},
        {y.z - z.y, z.x - x.z, x.y - y.x, 1 + x.x + y.y + z.z},
    };
    int best = 3;
    for (int i = 0; i < 3; i++) {
        best = rows[i][i] > rows[best][best] ? i : best;
    }
    const float *q = rows[best];
    float length = sqrtf(q[0] * q[0] + q[1] * q[1] + q[2] * q[2] + q[3] * q[3]);
    return (bore_quat){q[0] / length, q[1] / length, q[2] / length, q[3] / length};
}

/// In doubles, since a scale that hides a part may be too small for a float to square.
static float length_of(bore_vec3 v) {
    return (float)sqrt((double)v.x * v.x + (double)v.y * v.y + (double)v.z * v.z);
}

static bore_vec3 divided(bore_vec3 v, float divisor) {
    return (bore_vec3){v.x / divisor, v.y / divisor, v.z / divisor};
}

bore_transform gd_to_parts(const gd_transform *transform, bore_quat rotation) {
    bore_matrix m = gd_to_matrix(transform);
    bore_vec3 scale = {length_of(m.x), length_of(m.y), length_of(m.z)};
    if (scale.x == 0 || scale.y == 0 || scale.z == 0) {
        return (bore_transform){m.origin, rotation, scale};
    }
    bore_vec3 x = divided(m.x, scale.x), y = divided(m.y, scale.y), z = divided(m.z, scale.z);
    float sign = dot(cross(x, y), z) < 0 ? -1.0F : 1.0F;
    return (bore_transform){m.origin, rotation_of(scaled(x, sign), scaled(y, sign), scaled(z, sign)),
                            scaled(scale, sign)};
}
