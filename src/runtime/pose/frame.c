// Aim frames. They are kept as three axes, with no quaternion between, so a frame on the space's own axes is exact.
#include "boresight/frame.h"

#include "runtime/pose/space.h"

#include <math.h>

/// Perpendicular unit vectors in the space's coordinates.
typedef struct basis {
    vec3 forward, right, up;
} basis;

static vec3 finite_or_zero(vec3 vector) {
    return vec3_is_finite(vector) ? vector : vec3_zero();
}

// Zero where there is no direction. Dividing by the largest part first keeps the squares in range.
static vec3 direction_of(vec3 vector) {
    float largest = lane_max(lane_abs(vector.x), lane_max(lane_abs(vector.y), lane_abs(vector.z)));
    if (!vec3_is_finite(vector) || largest < FLT_MIN) {
        return vec3_zero();
    }
    return vec3_normalize((vec3){vector.x / largest, vector.y / largest, vector.z / largest});
}

// What the frame lacks comes from the space. Looking straight up or down with no other hint, right stays the space's.
static basis basis_of(const bore_space *space, bore_frame frame) {
    const float parallel_below = 1e-12F; // A squared sine; under it, the cross product is mostly rounding.
    bore_axes axes = bore_space_axes(space);
    float handedness = axes.handedness < 0 ? -1.0F : 1.0F;
    vec3 ahead = vec3_normalize_or(axes.forward, (vec3){0, 0, 1});
    vec3 forward = vec3_normalize_or(direction_of(frame.forward), ahead);
    const vec3 rights[] = {vec3_scale(vec3_cross(forward, direction_of(frame.up)), handedness),
                           vec3_scale(vec3_cross(forward, axes.up), handedness), axes.right};
    vec3 right = vec3_zero();
    for (size_t i = 0; i < BORE_COUNT_OF(rights) && vec3_dot(right, right) < parallel_below; i++) {
        right = vec3_reject(rights[i], forward);
    }
    right = vec3_dot(right, right) < parallel_below ? vec3_perpendicular(forward) : vec3_normalize(right);
    return (basis){forward, right, vec3_scale(vec3_cross(right, forward), handedness)};
}

static vec3 along(const basis *axes, vec3 forward_right_up) {
    vec3 level = vec3_along(vec3_scale(axes->forward, forward_right_up.x), axes->right, forward_right_up.y);
    return vec3_along(level, axes->up, forward_right_up.z);
}

// Whole turns come off in degrees, where that is exact. A float too large to tell one turn from the next is no turn.
static float radians_of(float degrees) {
    const float largest = 360 / FLT_EPSILON;
    if (!(lane_abs(degrees) < largest)) {
        return 0;
    }
    return (float)(degrees - 360 * floor(degrees / 360.0 + 0.5)) * RADIANS_PER_DEGREE;
}

bore_frame bore_frame_turn(const bore_space *space, bore_frame frame, bore_angles turn_deg) {
    const float y_is_right = -1; // The handedness at which a pose's X, Y and Z are forward, right and up.
    basis axes = basis_of(space, frame);
    angles radians = {radians_of(turn_deg.yaw), radians_of(turn_deg.pitch), radians_of(turn_deg.roll)};
    quat turn = pointing_turn(y_is_right, radians);
    return (bore_frame){finite_or_zero(frame.position), along(&axes, quat_forward(turn)), along(&axes, quat_up(turn))};
}

bore_frame bore_frame_at(const bore_space *space, bore_vec3 position, bore_angles turn_deg) {
    bore_frame ahead = {position, bore_axis_vector(space->forward), bore_axis_vector(space->up)};
    return bore_frame_turn(space, ahead, turn_deg);
}

bore_vec3 bore_frame_to_model(const bore_space *space, bore_frame frame, bore_offset offset) {
    basis axes = basis_of(space, frame);
    return finite_or_zero(along(&axes, (vec3){offset.forward, offset.right, offset.up}));
}

bore_offset bore_frame_from_model(const bore_space *space, bore_frame frame, bore_vec3 vector) {
    basis axes = basis_of(space, frame);
    vec3 parts = {vec3_dot(vector, axes.forward), vec3_dot(vector, axes.right), vec3_dot(vector, axes.up)};
    parts = finite_or_zero(parts);
    return (bore_offset){parts.x, parts.y, parts.z};
}
