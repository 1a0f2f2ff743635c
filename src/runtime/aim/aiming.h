// What the stages of the weapon solver pass to each other, for one group of characters.
#ifndef BORE_AIM_AIMING_H
#define BORE_AIM_AIMING_H

#include "runtime/aim/solver.h"
#include "runtime/batch/group.h"
#include "runtime/ik/limb.h"
#include "runtime/ik/turning.h"

/// Where each stage keeps its state, in fours of floats.
enum {
    STATE_RUNNING, ///< A bit for each quad that the last update wrote. The others are stale, and start settled.
    STATE_TRACKING,
    STATE_DISTANCE,
    STATE_PIVOT,
    STATE_PIVOT_SPRING,
    STATE_PIVOT_VELOCITY,
    STATE_WRIST_ROLLS,
    STATE_SIGHTS_SPRING,
    STATE_SIGHTS_VELOCITY,
    STATE_CLEARANCE,
    STATE_LOCKED_BODY,
    STATE_LOCKED_TURN,
    STATE_LOCKED_SHIFT,
    STATE_LOCKED_ROTATION,
    STATE_LOCKED_POSITION,
    STATE_KICK,
    STATE_BOB,
    STATE_SWAY_PHASES,
    STATE_SWAY_STRENGTH,
    STATE_DIP,
    STATE_LAG,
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
    quat regrip;    ///< For an arm with a support grip: what that adds to the hand's turn, before the weapon's.
    lane drift;
} hold;

LANE_INLINE vec3 hand_goal(const hold *hand, rigid weapon) {
    vec3 held = rigid_point(weapon, hand->on_weapon);
    // NOLINTNEXTLINE(clang-analyzer-core.UndefinedBinaryOperatorResult): it fears that the solver's arm count changed.
    mask partial = hand->share < 1.0F;
    return mask_any(partial) ? vec3_select(partial, vec3_lerp(hand->on_body, held, hand->share), held) : held;
}

/// Positions are measured from `body.origin`.
typedef struct aiming {
    const bore_aim *aim;
    lane weight;
    vec3 target;    ///< As given.
    vec3 aim_point; ///< The target, or what stands in for it.
    vec3 pivot;
    rigid original; ///< The muzzle, as the animation left it.
    rigid animated; ///< The same, once the body has turned.
    rigid weapon;   ///< The muzzle, as the stages so far want it.
    quat unturned;  ///< With a clamp: the weapon's orientation before the pivot's rotation.
    quat carry;     ///< The pivot's rotation.
    rigid aimed;    ///< The muzzle, before the motion layers.
    vec3 eye;
    lane sighted;   ///< The weight of the sights.
    lane by_sights; ///< How far the sight line has taken the bore's place as what must pass through the target.
    lane relief;    ///< From the eye to the rear sight, as animated.
    lane lock;
    rigid clip_motion; ///< Under the second mode of lock: the animated muzzle, in the coordinates of the stored one.
    mask following;    ///< Where that applies.
    mask in_motion;
    lane retreat, push;
    lane room;        ///< How far ahead of the pivot the target and the wall let the muzzle be.
    lane wall_room;   ///< The same, for the wall alone.
    lane wall_excess; ///< How far past that it is, when it can retreat no more.
    lane_int flags;
    lane_int running;  ///< From STATE_RUNNING.
    mask roll_lagging; ///< See limit_roll.
    hold holds[BORE_MAX_ARMS];
    lane rider_drifts[BORE_MAX_ARMS];
    group io;
    joints body;
} aiming;

LANE_INLINE void raise_flag(aiming *self, mask condition, bore_aim_flag flag) {
    self->flags |= mask_to_bits(condition, (int32_t)flag);
}

LANE_INLINE mask is_running(const aiming *self, int quad) {
    return (self->running & (int32_t)(1U << quad)) != 0;
}

/// A weight from the input, held to 0 to 1.
LANE_INLINE lane input_weight(aiming *self, size_t offset) {
    return lane_saturate(input_float(&self->io, offset));
}

LANE_FUNCTION void find_eye(aiming *self) {
    const bore_aim *aim = self->aim;
    vec3 origin = self->body.origin;
    self->eye = aim->eye != BORE_NO_SLOT ? joints_position(&self->body, aim->eye)
                                         : vec3_sub(vec3_of(aim->eye_position), origin);
    mask replaced;
    if (input_flag(&self->io, offsetof(bore_aim_input, replace_eye), &replaced)) {
        vec3 given = input_vec3_or(&self->io, offsetof(bore_aim_input, eye), replaced, origin);
        self->eye = vec3_select(replaced, vec3_sub(within_float_range(given), origin), self->eye);
    }
}

/// Starts the weapon afresh from the joints as they stand.
LANE_INLINE void pick_up_weapon(aiming *self) {
    const bore_pivot_plan *pivot = &self->aim->pivot;
    self->animated = self->weapon = joints_ray(&self->body);
    if (mask_any(self->following)) {
        self->weapon = rigid_select(self->following, rigid_after(self->animated, rigid_inverse(self->clip_motion)),
                                    self->animated);
    }
    if (self->aim->uses_eye) {
        find_eye(self);
    }
    if (pivot->slot_count == 0) {
        self->pivot = self->eye;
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

/// The bore, or the sight line, or a line part of the way from one to the other.
LANE_INLINE ray aim_line(const aiming *self, rigid weapon) {
    ray line = ray_of(weapon);
    mask sighted = self->by_sights > 0.0F;
    if (!mask_any(sighted)) {
        return line;
    }
    const bore_sights_plan *sights = &self->aim->sights;
    vec3 origin = rigid_point(weapon, vec3_scale(vec3_of(sights->front), self->by_sights));
    vec3 direction = vec3_lerp(vec3_of((bore_vec3){1, 0, 0}), vec3_of(sights->direction), self->by_sights);
    direction = vec3_normalize(quat_rotate(weapon.rotation, direction));
    return (ray){vec3_select(sighted, origin, line.origin), vec3_select(sighted, direction, line.direction)};
}

/// The point on that line that is as far away as the aim point: what the weapon points at, on target or not.
LANE_INLINE vec3 pointed_at(const aiming *self) {
    ray line = aim_line(self, self->weapon);
    lane distance = vec3_distance(line.origin, self->aim_point);
    if (self->aim->sights.converge) {
        distance = lane_max(distance, self->sighted * self->aim->sights.nearest_convergence);
    }
    return vec3_along(line.origin, line.direction, distance);
}

/// Puts a rotation through a spring whose value and velocity are the state's quads from `quad` on.
LANE_FUNCTION quat smooth_turn(aiming *self, quat turn, int quad, float half_life_s) {
    vec3 goal = quat_to_rotation_vector(turn);
    spring3 last = {quad_vec3(state_quad(&self->io, quad)), quad_vec3(state_quad(&self->io, quad + 1))};
    spring3 now =
        spring3_follow(last, is_running(self, quad), goal, spring_step_of(half_life_s, self->io.dt_s), ANGLE_SNAP);
    set_state_quad(&self->io, quad, vec3_quad(now.value, lane_of(0)));
    set_state_quad(&self->io, quad + 1, vec3_quad(now.velocity, lane_of(0)));

    mask settling = vec3_differs(now.value, goal);
    raise_flag(self, settling, BORE_AIM_SETTLING);
    return mask_any(settling) ? quat_select(settling, quat_from_rotation_vector(now.value), turn) : turn;
}

/// Moves the weapon without turning it, for the characters in `chosen`.
LANE_INLINE void slide_weapon(aiming *self, mask chosen, vec3 direction, lane distance) {
    self->weapon.position =
        vec3_select(chosen, vec3_along(self->weapon.position, direction, distance), self->weapon.position);
}

#endif
