// An orientation as three axes. Each turn is about one of them and mixes the other two, so no turn by zero changes a
// bit.
#ifndef BORE_POSE_BASIS_H
#define BORE_POSE_BASIS_H

#include "math/zeros.h"
#include "runtime/pose/space.h"

/// Perpendicular unit vectors in a space's coordinates.
typedef struct basis {
    vec3 forward, right, up;
} basis;

LANE_INLINE basis basis_of_space(const bore_space *space) {
    return (basis){bore_axis_vector(space->forward), bore_axis_vector(space->right), bore_axis_vector(space->up)};
}

LANE_INLINE basis basis_of_axes(const bore_axes *space) {
    return (basis){space->forward, space->right, space->up};
}

/// For any frame at all. What it lacks comes from the space.
basis bore_mended_basis(const bore_axes *space, const bore_frame *frame);

/// The same, and quick for a frame whose forward is of an ordinary length and well apart from its up.
LANE_INLINE basis basis_of_frame(const bore_axes *space, const bore_frame *frame) {
    const float least = 1e-12F, most = 1e12F; // Squared lengths, whose products stay in range.
    const float least_sine_squared = 0.1F;    // Nearer to parallel, rounding would tip the cross product.
    vec3 up = point_is_zero(&frame->up) ? space->up : frame->up;
    vec3 across = vec3_cross(frame->forward, up);
    float forward_squared = vec3_dot(frame->forward, frame->forward), up_squared = vec3_dot(up, up);
    float across_squared = vec3_dot(across, across);
    if (!(across_squared > least_sine_squared * forward_squared * up_squared &&
          lane_min(forward_squared, up_squared) > least && forward_squared + up_squared < most)) {
        return bore_mended_basis(space, frame);
    }
    vec3 forward = vec3_scale(frame->forward, 1 / lane_sqrt(forward_squared));
    across = vec3_scale(across, 1 / lane_sqrt(across_squared));
    return (basis){forward, vec3_scale(across, space->handedness < 0 ? -1.0F : 1.0F), vec3_cross(across, forward)};
}

LANE_INLINE bore_frame basis_frame(basis axes, vec3 position) {
    return (bore_frame){position, axes.forward, axes.up};
}

/// From its parts along the axes to a vector; and back.
LANE_INLINE vec3 basis_vector(basis axes, bore_offset parts) {
    return vec3_along(vec3_along(vec3_scale(axes.forward, parts.forward), axes.right, parts.right), axes.up, parts.up);
}

LANE_INLINE bore_offset basis_parts(basis axes, vec3 vector) {
    return (bore_offset){vec3_dot(vector, axes.forward), vec3_dot(vector, axes.right), vec3_dot(vector, axes.up)};
}

LANE_INLINE sine_cosine sincos_deg(float angle_deg) {
    return lane_sincos_small(angle_deg * RADIANS_PER_DEGREE);
}

/// An axis, turned toward another; and that other, turned with it.
LANE_INLINE vec3 axis_toward(vec3 axis, vec3 toward, sine_cosine turn) {
    return vec3_along(vec3_scale(axis, turn.cosine), toward, turn.sine);
}

LANE_INLINE vec3 axis_beyond(vec3 axis, vec3 toward, sine_cosine turn) {
    return vec3_sub(vec3_scale(toward, turn.cosine), vec3_scale(axis, turn.sine));
}

LANE_INLINE basis basis_yawed(basis axes, sine_cosine yaw) {
    return (basis){axis_toward(axes.forward, axes.right, yaw), axis_beyond(axes.forward, axes.right, yaw), axes.up};
}

LANE_INLINE basis basis_pitched(basis axes, sine_cosine pitch) {
    return (basis){axis_toward(axes.forward, axes.up, pitch), axes.right, axis_beyond(axes.forward, axes.up, pitch)};
}

LANE_INLINE basis basis_rolled(basis axes, sine_cosine roll) {
    return (basis){axes.forward, axis_beyond(axes.up, axes.right, roll), axis_toward(axes.up, axes.right, roll)};
}

/// Yaw, then pitch about the new right, then roll. Each is within a few turns.
LANE_INLINE basis basis_turned(basis axes, bore_angles turn_deg) {
    if (turn_deg.yaw != 0 || turn_deg.pitch != 0) {
        axes = basis_pitched(basis_yawed(axes, sincos_deg(turn_deg.yaw)), sincos_deg(turn_deg.pitch));
    }
    return turn_deg.roll != 0 ? basis_rolled(axes, sincos_deg(turn_deg.roll)) : axes;
}

#endif
