// Arms: takes the weapon to where the stages want it, by whatever carries it, and brings every other hand after it.
#ifndef BORE_AIM_LIMBS_ARMS_H
#define BORE_AIM_LIMBS_ARMS_H

#include "runtime/aim/body/holds.h"

LANE_FUNCTION void move_carriers(const bore_rig_plan *rig, const motion *move, joints *posed) {
    for (int32_t i = 0; i < rig->carrier_count; i++) {
        int slot = rig->carriers[i];
        vec3 position = joints_position(posed, slot);
        joints_move(posed, slot, posed->plan->below[slot],
                    rig->carry == BORE_CARRIED_BY_ARM ? position : motion_point(move, position), move->turn);
    }
}

/// `goal` is for a hand that goes wholly with the weapon. This gives one that is letting go its share of the turns.
LANE_INLINE void share_turns(const hold *hand, limb_goal *goal) {
    mask partial = hand->share < 1.0F;
    if (mask_any(partial)) {
        goal->hand_turn = quat_select(partial, quat_fraction(goal->hand_turn, hand->share), goal->hand_turn);
        goal->arm_turn = quat_select(partial, quat_fraction(goal->arm_turn, hand->share), goal->arm_turn);
    }
}

/// `plain` is as in limb_goal, and leaves the drifts and the wrists' turns alone.
LANE_FUNCTION void move_arms(const aim_context *context, const aim_intent *intent, const body_pose *body,
                             const weapon_pose *weapon, bool plain, joints *posed, limbs_pose *limbs) {
    const bore_rig_plan *rig = context->rig;
    quat turn = quat_renormalize(quat_change(body->turned.muzzle.rotation, weapon->muzzle.rotation));
    limbs->muzzle = weapon->muzzle;
    if (rig->carrier_count > 0) {
        move_carriers(rig, &(motion){body->turned.muzzle.position, weapon->muzzle.position, turn}, posed);
        limbs->muzzle = joints_ray(posed);
    }
    limb_goal goals[BORE_MAX_ARMS];
    limb_move moves[BORE_MAX_ARMS];
    int32_t count = rig->arm_count;
    for (int32_t i = 0; i < count; i++) {
        const bore_limb_plan *limb = &rig->arms[i].limb;
        const hold *hand = &body->holds[i];
        limb_goal *goal = &goals[i];
        *goal =
            (limb_goal){hand_goal(hand, limbs->muzzle), turn, weapon->arm_turn, intent->weight * hand->share, plain};
        share_turns(hand, goal);
        if (!plain && rig->arms[i].support > 0 && !carries_weapon(rig, i)) {
            goal->hand_turn = quat_mul(goal->hand_turn, hand->regrip);
        }
        limb_plan_move(posed, limb, &hand->shape, goal, &moves[i]);
        if (carries_weapon(rig, i)) {
            limbs->muzzle = limb_carry(posed, limb, &hand->shape, goal, &moves[i], joints_ray(posed));
        }
    }
    for (int32_t i = 0; i < count; i++) {
        const bore_limb_plan *limb = &rig->arms[i].limb;
        quat forearm_turn;
        limb_make_move(posed, limb, &body->holds[i].shape, &goals[i], &moves[i], &forearm_turn);
        if (plain) {
            continue;
        }
        bool reported = context->io.with_result != 0;
        limbs->drifts[i] = reported ? vec3_distance(joints_position(posed, limb->end), goals[i].position) : lane_of(0);
        limbs->wrist_turns[i] = quat_change(forearm_turn, goals[i].hand_turn);
    }
}

#endif
