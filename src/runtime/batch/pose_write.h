// Writes model-space slots back into local poses.
#ifndef BORE_BATCH_POSE_WRITE_H
#define BORE_BATCH_POSE_WRITE_H

#include "runtime/batch/pose_fields.h"

/// Whether joints_write would write finite values.
LANE_FUNCTION mask joints_are_finite(const joints *self) {
    const bore_plan *plan = self->plan;
    vec3 vectors = vec3_zero();
    lane everything = lane_of(0);
    for (int32_t i = 0; i < plan->turned_count; i++) {
        quat rotation = self->slots[plan->turned[i].slot].rotation;
        vectors = vec3_add(vectors, quat_vector(rotation));
        everything += quat_w(rotation);
    }
    for (int32_t i = 0; i < plan->moved_count; i++) {
        vec3 change = vec3_sub(offset_in_parent(self, plan->moved[i]), self->offsets[i]);
        everything += vec3_dot(change, change);
    }
    return self->finite & lane_is_finite(everything + vec3_dot(vectors, vectors));
}

LANE_INLINE quat local_rotation(const joints *self, bore_write write) {
    quat rotation = self->slots[write.slot].rotation;
    if (write.parent != BORE_NO_SLOT) {
        rotation = quat_mul(quat_inverse(self->slots[write.parent].rotation), rotation);
    }
    if (self->mirrored) {
        vec3 scale = pose_scale(self, write.place);
        rotation = quat_select(holds_half_turn(scale), quat_mul(rotation, quat_inverse(half_turn_of(scale))), rotation);
    }
    return quat_renormalize(rotation);
}

/// Writes the driven joints into the poses of the characters in the set `chosen`.
LANE_FUNCTION void joints_write(joints *self, uint32_t chosen) {
    const bore_plan *plan = self->plan;
    for (int32_t i = 0; i < plan->moved_count; i++) {
        bore_write write = plan->moved[i];
        vec3 change = vec3_sub(offset_in_parent(self, write), self->offsets[i]);
        lane4 old = pose_gather(self, write.place, offsetof(bore_transform, translation));
        lane4 moved = {old.a + change.x, old.b + change.y, old.c + change.z, old.d};
        lane_scatter(self->poses, field_offset(write.place, offsetof(bore_transform, translation)), moved, chosen);
    }
    for (int32_t i = 0; i < plan->turned_count; i++) {
        quat rotation = local_rotation(self, plan->turned[i]);
        lane_scatter(self->poses, field_offset(plan->turned[i].place, offsetof(bore_transform, rotation)),
                     quat_quad(rotation), chosen);
    }
}

#endif
