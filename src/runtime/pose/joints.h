// The joints of a group of characters in model space, where the stages turn and move them.
//
// A slot holds a position, a rotation and one signed scale. That is exact for mirroring too: a scale of (-s, s, s) is
// -s followed by half a turn about X, and the half turn joins the rotation. Non-uniform scale is not, so characters
// that have it get their positions, and the ray's direction, from full matrices.
#ifndef BORE_POSE_JOINTS_H
#define BORE_POSE_JOINTS_H

#include "runtime/pose/plan.h"

typedef struct placed {
    vec3 position;
    quat rotation;
    lane scale;
} placed;

/// Where a joint's three axes lie in model space, with their lengths.
typedef struct basis {
    vec3 x, y, z;
} basis;

LANE_INLINE vec3 basis_vector(const basis *axes, vec3 v) {
    return vec3_along(vec3_along(vec3_scale(axes->x, v.x), axes->y, v.y), axes->z, v.z);
}

/// The inverse of basis_vector. Not finite for axes that flatten space.
LANE_FUNCTION vec3 basis_local(const basis *axes, vec3 v) {
    vec3 across_x = vec3_cross(axes->y, axes->z);
    vec3 parts = {vec3_dot(v, across_x), vec3_dot(v, vec3_cross(axes->z, axes->x)),
                  vec3_dot(v, vec3_cross(axes->x, axes->y))};
    return vec3_scale(parts, 1.0F / vec3_dot(axes->x, across_x));
}

typedef struct joints {
    const bore_plan *plan;
    char *poses[BORE_LANES];
    const void *next_jobs; ///< The jobs whose poses the next read is to prefetch, or NULL.
    rigid ray;             ///< In its joint's coordinates.
    vec3 origin;     ///< Slots are measured from here, so a character far from the model's origin loses no precision.
    mask finite;     ///< Whether all that was read is.
    mask uneven;     ///< Whether non-uniform scale matters.
    basis ray_basis; ///< Of the ray's joint, where it does.
    bool mirrored;   ///< Whether any character has a half turn folded into a rotation.
    vec3 offsets[BORE_MAX_MOVED]; ///< Where each joint that may move lay in its parent's slot, when it was read.
    placed slots[BORE_MAX_SLOTS];
} joints;

LANE_INLINE vec3 placed_point(const placed *joint, vec3 local) {
    return vec3_add(joint->position, quat_rotate(joint->rotation, vec3_scale(local, joint->scale)));
}

/// A unit direction in the joint's coordinates, in model space.
LANE_INLINE vec3 placed_direction(const placed *joint, vec3 local) {
    lane sign = joint->scale;
    return quat_rotate(joint->rotation,
                       (vec3){lane_flip(local.x, sign), lane_flip(local.y, sign), lane_flip(local.z, sign)});
}

/// The orientation, in model space, of something that points and is fixed to the joint.
LANE_INLINE quat placed_pointing(const placed *joint, quat local) {
    quat rotation = quat_mul(joint->rotation, local);
    mask reversed = joint->scale < 0.0F;
    if (mask_any(reversed)) { // A negative scale reverses forward and up, as half a turn about Y does.
        rotation = quat_select(reversed, quat_turned_about_y(rotation), rotation);
    }
    return rotation;
}

LANE_INLINE rigid joints_ray(const joints *self) {
    const placed *slot = &self->slots[self->plan->ray];
    return (rigid){slot->position, slot->rotation};
}

LANE_INLINE vec3 joints_position(const joints *self, int slot) {
    return self->slots[slot].position;
}

LANE_INLINE vec3 offset_in_parent(const joints *self, bore_write write) {
    vec3 position = joints_position(self, write.slot);
    if (write.parent == BORE_NO_SLOT) {
        return position;
    }
    const placed *parent = &self->slots[write.parent];
    return vec3_scale(quat_unrotate(parent->rotation, vec3_sub(position, parent->position)), 1.0F / parent->scale);
}

/// A rigid motion: what lay at `from` goes to `to`, and turns about that point.
typedef struct motion {
    vec3 from, to;
    quat turn;
} motion;

LANE_INLINE vec3 motion_point(const motion *move, vec3 point) {
    return vec3_add(move->to, quat_rotate(move->turn, vec3_sub(point, move->from)));
}

LANE_INLINE int first_slot(slot_set set) {
#if defined(BORE_HAS_GNU_EXTENSIONS)
    return __builtin_ctzll(set);
#else
    int slot = 0;
    while ((set >> slot & 1) == 0) {
        slot++;
    }
    return slot;
#endif
}

LANE_INLINE int last_slot(slot_set set) {
#if defined(BORE_HAS_GNU_EXTENSIONS)
    return BORE_MAX_SLOTS - 1 - __builtin_clzll(set);
#else
    int slot = BORE_MAX_SLOTS - 1;
    while ((set >> slot & 1) == 0) {
        slot--;
    }
    return slot;
#endif
}

LANE_INLINE void joints_carry(joints *self, slot_set set, const motion *move) {
    for (; set != 0; set &= set - 1) {
        placed *joint = &self->slots[first_slot(set)];
        joint->position = motion_point(move, joint->position);
        joint->rotation = quat_mul(move->turn, joint->rotation);
    }
}

/// The same, for the characters in `chosen` alone.
LANE_FUNCTION void joints_carry_where(joints *self, slot_set set, const motion *move, mask chosen) {
    for (; set != 0; set &= set - 1) {
        placed *joint = &self->slots[first_slot(set)];
        joint->position = vec3_select(chosen, motion_point(move, joint->position), joint->position);
        joint->rotation = quat_select(chosen, quat_mul(move->turn, joint->rotation), joint->rotation);
    }
}

/// Turns a joint where it stands, with all that hangs from it, for the characters in `chosen` alone.
LANE_INLINE void joints_turn_where(joints *self, int slot, quat turn, mask chosen) {
    vec3 centre = joints_position(self, slot);
    joints_carry_where(self, self->plan->below[slot], &(motion){centre, centre, turn}, chosen);
}

/// Puts one slot at `position` and turns it; the rest of `set` goes with it.
LANE_INLINE void joints_move(joints *self, int slot, slot_set set, vec3 position, quat turn) {
    placed *joint = &self->slots[slot];
    motion move = {joint->position, position, turn};
    joint->position = position;
    joint->rotation = quat_mul(turn, joint->rotation);
    joints_carry(self, set & ~((slot_set)1 << slot), &move);
}

/// Measures every slot from `origin` instead.
LANE_FUNCTION void joints_measure_from(joints *self, vec3 origin) {
    const bore_plan *plan = self->plan;
    vec3 shift = vec3_sub(self->origin, origin);
    self->origin = origin;
    for (int32_t slot = 0; slot < plan->slot_count; slot++) {
        self->slots[slot].position = vec3_add(self->slots[slot].position, shift);
    }
    for (int32_t i = 0; i < plan->moved_count; i++) {
        self->offsets[i] = offset_in_parent(self, plan->moved[i]);
    }
}

/// Turns a joint where it stands, with all that hangs from it.
LANE_FUNCTION void joints_turn(joints *self, int slot, quat turn) {
    joints_move(self, slot, self->plan->below[slot], joints_position(self, slot), turn);
}

#endif
