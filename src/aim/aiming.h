// What the stages of the weapon solver pass to each other, for one group of characters.
#ifndef BORE_AIM_AIMING_H
#define BORE_AIM_AIMING_H

#include "aim/group.h"
#include "aim/limb.h"
#include "aim/turning.h"

/// Where each stage keeps its state, in fours of floats.
enum {
    STATE_RUNNING, ///< A bit for each quad that the last update wrote. The others are stale, and start settled.
    STATE_TRACKING,
    STATE_DISTANCE,
    STATE_PIVOT,
    STATE_PIVOT_SPRING,
    STATE_PIVOT_VELOCITY,
    STATE_WRIST_ROLLS,
    STATE_QUAD_COUNT,
};
_Static_assert((size_t)STATE_QUAD_COUNT *QUAD_SIZE <= sizeof(bore_aim_state), "the state must hold every quad");
_Static_assert(STATE_QUAD_COUNT <= FLT_MANT_DIG, "a float must hold a bit for every quad");

/// A hand's part in holding the weapon.
typedef struct hold {
    limb_shape shape;
    vec3 on_weapon; ///< In the muzzle's coordinates.
    vec3 on_body;   ///< Where it would be if it let go.
    lane share;     ///< 1 follows the weapon, 0 the body.
    lane drift;
} hold;

/// Positions are measured from `body.origin`.
typedef struct aiming {
    const bore_aim *aim;
    lane weight;
    vec3 target;    ///< As given.
    vec3 aim_point; ///< The target, or what stands in for it.
    vec3 pivot;
    rigid original;   ///< The muzzle, as the animation left it.
    rigid animated;   ///< The same, once the body has turned.
    rigid weapon;     ///< The muzzle, as the stages so far want it.
    quat carry;       ///< The pivot's rotation.
    lane wall_room;   ///< How far ahead of the pivot the muzzle may be.
    lane wall_excess; ///< How far past that it is, when it can retreat no more.
    lane_int flags;
    lane_int running;  ///< From STATE_RUNNING.
    mask roll_lagging; ///< See limit_roll.
    hold holds[BORE_MAX_ARMS];
    group io;
    joints body;
} aiming;

LANE_INLINE void raise_flag(aiming *self, mask condition, bore_aim_flag flag) {
    self->flags |= mask_to_bits(condition, (int32_t)flag);
}

LANE_INLINE mask is_running(const aiming *self, int quad) {
    return (self->running & (int32_t)(1U << quad)) != 0;
}

LANE_INLINE vec3 eye_position(const aiming *self) {
    const bore_aim *aim = self->aim;
    return aim->eye != BORE_NO_SLOT ? joints_position(&self->body, aim->eye)
                                    : vec3_sub(vec3_of(aim->eye_position), self->body.origin);
}

/// Starts the weapon afresh from the joints as they stand.
LANE_INLINE void pick_up_weapon(aiming *self) {
    const bore_pivot_plan *pivot = &self->aim->pivot;
    self->animated = self->weapon = joints_ray(&self->body);
    if (pivot->slot_count == 0) {
        self->pivot = eye_position(self);
        return;
    }
    vec3 sum = joints_position(&self->body, pivot->slots[0]);
    for (int32_t i = 1; i < pivot->slot_count; i++) {
        sum = vec3_add(sum, joints_position(&self->body, pivot->slots[i]));
    }
    self->pivot = vec3_scale(sum, lane_of(1 / (float)pivot->slot_count));
}

/// The unit vector from the pivot to the aim point.
LANE_INLINE vec3 aim_direction(const aiming *self) {
    return vec3_normalize_or(vec3_sub(self->aim_point, self->pivot), quat_forward(self->animated.rotation));
}

/// The point on the bore that is as far away as the aim point: what the weapon points at, on target or not.
LANE_INLINE vec3 pointed_at(const aiming *self) {
    ray bore = ray_of(self->weapon);
    return vec3_along(bore.origin, bore.direction, vec3_distance(bore.origin, self->aim_point));
}

#endif
