// Aim lock: lets a clip's own motion of the weapon through, where aiming would otherwise cancel it.
//
// What it keeps is written to the state in every update until the weight leaves 0. So it comes from the last update
// before the lock, and not even the first frame of a recoil is lost. Positions are kept from the pivot, which lets the
// character walk meanwhile.
#ifndef BORE_AIM_WEAPON_LOCK_H
#define BORE_AIM_WEAPON_LOCK_H

#include "runtime/aim/aiming.h"

typedef struct body_turn {
    lane yaw, pitch;
    lane lean_yaw; ///< The heading along which the pitch leans.
} body_turn;

/// Stores `live` while the lock is off, and returns what is stored.
LANE_INLINE lane4 keep_while_locked(aiming *self, int quad, lane4 live) {
    mask locked = (self->lock > 0.0F) & is_running(self, quad);
    lane4 stored = state_quad(&self->io, quad);
    stored = (lane4){lane_select(locked, stored.a, live.a), lane_select(locked, stored.b, live.b),
                     lane_select(locked, stored.c, live.c), lane_select(locked, stored.d, live.d)};
    set_state_quad(&self->io, quad, stored);
    return stored;
}

/// The same for a pose, in two quads from `quad` on.
LANE_INLINE rigid keep_pose_while_locked(aiming *self, int quad, rigid live) {
    lane4 rotation = keep_while_locked(self, quad, quat_quad(live.rotation));
    lane4 position = keep_while_locked(self, quad + 1, vec3_quad(live.position, lane_of(0)));
    return (rigid){quad_vec3(position), quad_quat(rotation)};
}

/// When following, the stages get the stored muzzle in place of the animated one.
LANE_FUNCTION void start_lock(aiming *self) {
    if (self->aim->lock == BORE_LOCK_OFF) {
        return;
    }
    self->lock = input_weight(self, offsetof(bore_aim_input, lock));
    mask locked = self->lock > 0.0F;
    raise_flag(self, locked, BORE_AIM_LOCKED);
    if (self->aim->lock != BORE_LOCK_FOLLOW) {
        return;
    }
    rigid live = {vec3_sub(self->animated.position, self->pivot), self->animated.rotation};
    rigid stored = keep_pose_while_locked(self, STATE_LOCKED_ROTATION, live);
    if (mask_any(locked)) {
        self->clip_motion = rigid_after(rigid_inverse(rigid_blend(live, stored, self->lock)), live);
        self->clip_motion.rotation = quat_renormalize(self->clip_motion.rotation);
        self->following = locked;
        pick_up_weapon(self);
    }
}

LANE_INLINE void hold_body_turn(aiming *self, body_turn *turn) {
    if (self->aim->lock == BORE_LOCK_HOLD) {
        lane4 stored =
            keep_while_locked(self, STATE_LOCKED_BODY, (lane4){turn->yaw, turn->pitch, turn->lean_yaw, lane_of(0)});
        *turn = (body_turn){lane_lerp(turn->yaw, stored.a, self->lock), lane_lerp(turn->pitch, stored.b, self->lock),
                            lane_lerp(turn->lean_yaw, stored.c, self->lock)};
    }
}

/// The adjustment is a turn about the pivot, which includes the body's, and the shift that is left over.
LANE_FUNCTION void hold_adjustment(aiming *self) {
    quat turn = quat_renormalize(quat_change(self->original.rotation, self->weapon.rotation));
    rigid live = {vec3_sub(self->weapon.position, rigid_turned(self->original, self->pivot, turn).position), turn};
    rigid stored = keep_pose_while_locked(self, STATE_LOCKED_TURN, live);
    mask locked = self->lock > 0.0F;
    if (!mask_any(locked)) {
        return;
    }
    rigid blended = rigid_blend(live, stored, self->lock);
    rigid held = rigid_turned(self->original, self->pivot, blended.rotation);
    held.position = vec3_add(held.position, blended.position);
    self->weapon = rigid_select(locked, held, self->weapon);
    quat carry = quat_renormalize(quat_change(self->animated.rotation, held.rotation));
    self->carry = quat_select(locked, quat_slerp(self->carry, carry, self->lock), self->carry);
}

LANE_FUNCTION void finish_lock(aiming *self) {
    if (self->aim->lock == BORE_LOCK_HOLD) {
        hold_adjustment(self);
    } else if (mask_any(self->following)) {
        self->weapon = rigid_select(self->following, rigid_after(self->weapon, self->clip_motion), self->weapon);
    }
}

#endif
