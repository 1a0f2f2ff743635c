// One joint of each character's pose, as lanes.
#ifndef BORE_BATCH_POSE_FIELDS_H
#define BORE_BATCH_POSE_FIELDS_H

#include "runtime/pose/joints.h"

LANE_INLINE size_t field_offset(int32_t place, size_t field) {
    return (size_t)place * sizeof(bore_transform) + field;
}

LANE_INLINE lane4 pose_gather(const joints *self, int32_t place, size_t field) {
    return lane_gather((const char *const *)self->poses, field_offset(place, field));
}

LANE_INLINE vec3 pose_translation(const joints *self, int32_t place) {
    return quad_vec3(pose_gather(self, place, offsetof(bore_transform, translation)));
}

LANE_INLINE quat pose_rotation(const joints *self, int32_t place) {
    return quad_quat(pose_gather(self, place, offsetof(bore_transform, rotation)));
}

/// Starts one float early, so as not to read past the pose's end.
LANE_INLINE vec3 pose_scale(const joints *self, int32_t place) {
    return quad_last_vec3(pose_gather(self, place, offsetof(bore_transform, scale) - sizeof(float)));
}

/// Whether a scale's signs differ, so that it holds a half turn.
LANE_INLINE mask holds_half_turn(vec3 scale) {
    return ((scale.x < 0.0F) != (scale.y < 0.0F)) | ((scale.y < 0.0F) != (scale.z < 0.0F));
}

/// That half turn is about the axis whose sign is the odd one.
LANE_FUNCTION quat half_turn_of(vec3 scale) {
    mask x = scale.x < 0.0F;
    mask y = scale.y < 0.0F;
    mask z = scale.z < 0.0F;
    lane one = lane_of(1);
    lane zero = lane_of(0);
    return (quat){lane_select(y == z, one, zero), lane_select(x == z, one, zero), lane_select(x == y, one, zero), zero};
}

#endif
