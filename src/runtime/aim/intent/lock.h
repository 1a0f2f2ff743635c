// Aim lock: lets a clip's own motion of the weapon through, where aiming would otherwise cancel it.
//
// What it keeps is written to the state in every update until the weight leaves 0. So it comes from the last update
// before the lock, and not even the first frame of a recoil is lost. Positions are kept from the pivot, which lets the
// character walk meanwhile.
#ifndef BORE_AIM_INTENT_LOCK_H
#define BORE_AIM_INTENT_LOCK_H

#include "runtime/aim/body/spine.h"

typedef struct bore_lock_plan {
    bore_lock_mode mode;
} bore_lock_plan;

typedef struct locked_pose {
    lane4 rotation, position;
} locked_pose;

typedef struct lock_state {
    lane4 body_turn;        ///< When holding: a body_turn.
    locked_pose adjustment; ///< When holding: what the stages did to the muzzle.
    locked_pose muzzle;     ///< The animated one.
} lock_state;

void bore_compile_lock(bore_aim_builder *builder, bore_lock_plan *plan);

/// Stores `live` while the lock is off, and returns what is stored.
LANE_INLINE lane4 keep_while_locked(aim_context *context, lane4 *stored, lane lock, lane4 live) {
    mask locked = RECALL(context, *stored) & (lock > 0.0F);
    *stored = (lane4){lane_select(locked, stored->a, live.a), lane_select(locked, stored->b, live.b),
                      lane_select(locked, stored->c, live.c), lane_select(locked, stored->d, live.d)};
    return *stored;
}

LANE_INLINE rigid keep_pose_while_locked(aim_context *context, locked_pose *stored, lane lock, rigid live) {
    lane4 rotation = keep_while_locked(context, &stored->rotation, lock, quat_quad(live.rotation));
    lane4 position = keep_while_locked(context, &stored->position, lock, vec3_quad(live.position, lane_of(0)));
    return (rigid){quad_vec3(position), quad_quat(rotation)};
}

/// Shrinks the clip's shift along with its turn, so that the motion keeps its shape.
LANE_FUNCTION void rein_in_clip(lane limit, lane damping, aim_intent *intent) {
    rigid clip = intent->shown_motion = intent->clip_motion;
    intent->reined = mask_none();
    if (!mask_any((intent->lock > 0.0F) & ((limit > 0.0F) | (damping > 0.0F)))) {
        return;
    }
    lane angle = 2.0F * lane_atan2(vec3_length(quat_vector(clip.rotation)), lane_abs(quat_w(clip.rotation)));
    mask too_large = (limit > 0.0F) & (angle > limit);
    lane share = lane_select(too_large, limit / lane_select(too_large, angle, lane_of(1)), lane_of(1));
    share *= 1.0F - damping;
    rigid shrunk = {vec3_scale(clip.position, share),
                    quat_fraction(quat_beside(clip.rotation, quat_identity()), share)};
    intent->reined = (intent->lock > 0.0F) & (share < 1.0F);
    intent->shown_motion = rigid_select(intent->reined, shrunk, clip);
}

LANE_INLINE rigid muzzle_from_pivot(const landmarks *animated) {
    return (rigid){vec3_sub(animated->muzzle.position, animated->pivot), animated->muzzle.rotation};
}

/// When following, the later phases aim the stored muzzle in place of the animated one.
LANE_FUNCTION void start_lock(aim_context *context, const bore_lock_plan *plan, lock_state *state,
                              const landmarks *animated, aim_intent *intent) {
    if (plan->mode == BORE_LOCK_OFF) {
        return;
    }
    intent->lock = lane_saturate(INPUT(context, lock));
    lane limit = INPUT(context, lock_limit_deg) * RADIANS_PER_DEGREE;
    lane damping = lane_saturate(INPUT(context, lock_damping));
    mask locked = intent->lock > 0.0F;
    raise_flag(context, locked, BORE_AIM_LOCKED);
    rigid live = muzzle_from_pivot(animated);
    rigid stored = keep_pose_while_locked(context, &state->muzzle, intent->lock, live);
    if (mask_any(locked)) {
        rigid kept = {stored.position, quat_beside(stored.rotation, live.rotation)};
        mask partly = locked & (intent->lock < 1.0F);
        if (mask_any(partly)) {
            kept = rigid_select(partly, rigid_blend(live, stored, intent->lock), kept);
        }
        intent->clip_motion = rigid_after(rigid_inverse(kept), live);
        intent->clip_motion.rotation = quat_renormalize(intent->clip_motion.rotation);
        intent->following = plan->mode == BORE_LOCK_FOLLOW ? locked : mask_none();
        rein_in_clip(limit, damping, intent);
    }
}

LANE_INLINE void hold_body_turn(aim_context *context, const bore_lock_plan *plan, lock_state *state,
                                const aim_intent *intent, body_turn *turn) {
    if (plan->mode == BORE_LOCK_HOLD) {
        lane lock = intent->lock;
        lane4 stored = keep_while_locked(context, &state->body_turn, lock,
                                         (lane4){turn->yaw, turn->pitch, turn->lean_yaw, lane_of(0)});
        *turn = (body_turn){lane_lerp(turn->yaw, stored.a, lock), lane_lerp(turn->pitch, stored.b, lock),
                            lane_lerp(turn->lean_yaw, stored.c, lock)};
    }
}

/// The adjustment is a turn about the pivot, which includes the body's, and the shift that is left over.
LANE_FUNCTION void hold_adjustment(aim_context *context, lock_state *state, const aim_intent *intent,
                                   const body_pose *body, weapon_pose *weapon) {
    quat turn = quat_renormalize(quat_change(body->animated_muzzle.rotation, weapon->muzzle.rotation));
    rigid live = {
        vec3_sub(weapon->muzzle.position, rigid_turned(body->animated_muzzle, body->turned.pivot, turn).position),
        turn};
    rigid stored = keep_pose_while_locked(context, &state->adjustment, intent->lock, live);
    mask locked = intent->lock > 0.0F;
    if (!mask_any(locked)) {
        return;
    }
    rigid blended = rigid_blend(live, stored, intent->lock);
    rigid held = rigid_turned(body->animated_muzzle, body->turned.pivot, blended.rotation);
    held.position = vec3_add(held.position, blended.position);
    rigid steady = rigid_after(held, rigid_inverse(intent->clip_motion));
    held = rigid_select(intent->reined, rigid_after(steady, intent->shown_motion), held);
    weapon->muzzle = rigid_select(locked, held, weapon->muzzle);
    quat arm_turn = quat_renormalize(quat_change(body->turned.muzzle.rotation, held.rotation));
    weapon->arm_turn = quat_select(locked, quat_slerp(weapon->arm_turn, arm_turn, intent->lock), weapon->arm_turn);
}

LANE_FUNCTION void finish_lock(aim_context *context, const bore_lock_plan *plan, lock_state *state,
                               const aim_intent *intent, const body_pose *body, weapon_pose *weapon) {
    if (plan->mode == BORE_LOCK_HOLD) {
        hold_adjustment(context, state, intent, body, weapon);
    } else if (mask_any(intent->following)) {
        weapon->muzzle =
            rigid_select(intent->following, rigid_after(weapon->muzzle, intent->shown_motion), weapon->muzzle);
    }
}

#endif
