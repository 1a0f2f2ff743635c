// Converts between Euler angles and rotations.
#include "io/fbx/helper/euler.h"

#include <math.h>

#include "math/quat.h"

static const double radians_per_degree = 3.14159265358979323846 / 180;
static const int axes_of[6][3] = {{0, 1, 2}, {0, 2, 1}, {1, 2, 0}, {1, 0, 2}, {2, 0, 1}, {2, 1, 0}};
static const vec3 units[3] = {{1, 0, 0}, {0, 1, 0}, {0, 0, 1}};

static quat turn_about(int axis, double degrees) {
    return isfinite(degrees) ? quat_about(units[axis], (float)(remainder(degrees, 360) * radians_per_degree))
                             : (quat){NAN, NAN, NAN, NAN};
}

bore_quat bore_fbx_from_euler(const double degrees[3], bore_fbx_order order) {
    quat rotation = quat_identity();
    for (int i = 0; i < 3; i++) {
        int axis = axes_of[order][i];
        rotation = degrees[axis] != 0 ? quat_mul(turn_about(axis, degrees[axis]), rotation) : rotation;
    }
    return rotation;
}

// The first turn leaves its own axis alone, so where that axis ends up gives the other two. The first is what remains,
// which keeps the three consistent in gimbal lock.
void bore_fbx_to_euler(bore_quat rotation, bore_fbx_order order, double degrees[3]) {
    const int first = axes_of[order][0], second = axes_of[order][1], third = axes_of[order][2];
    float sign = second == (first + 1) % 3 ? 1 : -1;
    vec3 turned = quat_rotate(rotation, units[first]);
    float x = vec3_dot(turned, units[first]), y = vec3_dot(turned, units[second]), z = vec3_dot(turned, units[third]);
    degrees[first] = 0;
    degrees[second] = lane_atan2(-sign * z, sqrtf(x * x + y * y)) / radians_per_degree;
    degrees[third] = lane_atan2(sign * y, x) / radians_per_degree;
    quat remains = quat_mul(quat_inverse(bore_fbx_from_euler(degrees, order)), rotation);
    degrees[first] = quat_twist_angle(remains, units[first]) / radians_per_degree;
}
