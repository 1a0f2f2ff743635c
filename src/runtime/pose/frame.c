// Aim frames. They are kept as three axes, with no quaternion between, so a frame on the space's own axes is exact.
#include "boresight/frame.h"

#include "base/memory.h"
#include "runtime/pose/basis.h"

#include <math.h>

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
basis bore_mended_basis(const bore_axes *space, const bore_frame *frame) {
    const float parallel_below = 1e-12F; // A squared sine; under it, the cross product is mostly rounding.
    float handedness = space->handedness < 0 ? -1.0F : 1.0F;
    vec3 ahead = vec3_normalize_or(space->forward, (vec3){0, 0, 1});
    vec3 forward = vec3_normalize_or(direction_of(frame->forward), ahead);
    const vec3 rights[] = {vec3_scale(vec3_cross(forward, direction_of(frame->up)), handedness),
                           vec3_scale(vec3_cross(forward, space->up), handedness), space->right};
    vec3 right = vec3_zero();
    for (size_t i = 0; i < BORE_COUNT_OF(rights) && vec3_dot(right, right) < parallel_below; i++) {
        right = vec3_reject(rights[i], forward);
    }
    right = vec3_dot(right, right) < parallel_below ? vec3_perpendicular(forward) : vec3_normalize(right);
    return (basis){forward, right, vec3_scale(vec3_cross(right, forward), handedness)};
}

static basis basis_in(const bore_space *space, const bore_frame *frame) {
    bore_axes axes = bore_space_axes(space);
    return basis_of_frame(&axes, frame);
}

// Whole turns come off in degrees, where that is exact. A float too large to tell one turn from the next is no turn.
static float within_half_a_turn(float degrees) {
    const float largest = 360 / FLT_EPSILON;
    if (lane_abs(degrees) < 180) {
        return degrees;
    }
    return lane_abs(degrees) < largest ? (float)(degrees - 360 * floor(degrees / 360.0 + 0.5)) : 0;
}

bore_frame bore_frame_turn(const bore_space *space, bore_frame frame, bore_angles turn_deg) {
    bore_angles within_deg = {within_half_a_turn(turn_deg.yaw), within_half_a_turn(turn_deg.pitch),
                              within_half_a_turn(turn_deg.roll)};
    return basis_frame(basis_turned(basis_in(space, &frame), within_deg), finite_or_zero(frame.position));
}

bore_frame bore_frame_at(const bore_space *space, bore_vec3 position, bore_angles turn_deg) {
    return bore_frame_turn(space, basis_frame(basis_of_space(space), position), turn_deg);
}

bore_vec3 bore_frame_to_model(const bore_space *space, bore_frame frame, bore_offset offset) {
    return finite_or_zero(basis_vector(basis_in(space, &frame), offset));
}

bore_offset bore_frame_from_model(const bore_space *space, bore_frame frame, bore_vec3 vector) {
    bore_offset parts = basis_parts(basis_in(space, &frame), vector);
    return vec3_is_finite((vec3){parts.forward, parts.right, parts.up}) ? parts : (bore_offset){0, 0, 0};
}
