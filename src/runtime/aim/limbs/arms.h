// Arms: takes the weapon to where the stages want it, by whatever carries it, and brings every other hand after it.
#ifndef BORE_AIM_LIMBS_ARMS_H
#define BORE_AIM_LIMBS_ARMS_H

#include "runtime/aim/limbs/holds.h"

LANE_FUNCTION void move_carriers(aiming *self, quat turn) {
    const bore_aim *aim = self->aim;
    motion move = {self->animated.position, self->weapon.position, turn};
    for (int32_t i = 0; i < aim->carrier_count; i++) {
        int slot = aim->carriers[i];
        vec3 position = joints_position(&self->body, slot);
        joints_move(&self->body, slot, aim->base.plan.below[slot],
                    aim->carry == BORE_CARRIED_BY_ARM ? position : motion_point(&move, position), turn);
    }
}

LANE_INLINE limb_goal goal_of(const aiming *self, const hold *hand, quat turn, bool plain) {
    limb_goal goal = {hand_goal(hand, self->weapon), turn, self->carry, self->weight * hand->share, plain};
    mask partial = hand->share < 1.0F;
    if (mask_any(partial)) {
        goal.hand_turn = quat_select(partial, quat_fraction(turn, hand->share), turn);
        goal.carry = quat_select(partial, quat_fraction(self->carry, hand->share), self->carry);
    }
    return goal;
}

LANE_FUNCTION void twist_forearms(aiming *self, const quat wrist_turns[BORE_MAX_ARMS]) {
    const bore_aim *aim = self->aim;
    mask running = is_running(self, STATE_WRIST_ROLLS);
    lane4 last = state_quad(&self->io, STATE_WRIST_ROLLS);
    lane previous[BORE_MAX_ARMS] = {last.a, last.b, last.c, last.d};
    lane rolls[BORE_MAX_ARMS] = {lane_of(0), lane_of(0), lane_of(0), lane_of(0)};
    for (int32_t i = 0; i < aim->arm_count; i++) {
        const bore_arm_plan *arm = &aim->arms[i];
        if (arm->limb.twist_count > 0) {
            lane roll = lane_select(running, previous[arm->index], lane_of(0));
            rolls[arm->index] = limb_share_roll(&self->body, &arm->limb, wrist_turns[i], roll);
        }
    }
    set_state_quad(&self->io, STATE_WRIST_ROLLS, (lane4){rolls[0], rolls[1], rolls[2], rolls[3]});
}

/// Leaves `weapon` where it really ended up. `plain` is as in limb_goal.
LANE_FUNCTION void move_arms(aiming *self, bool plain) {
    const bore_aim *aim = self->aim;
    quat turn = quat_renormalize(quat_change(self->animated.rotation, self->weapon.rotation));
    if (aim->carrier_count > 0) {
        move_carriers(self, turn);
        self->weapon = joints_ray(&self->body);
    }
    quat wrist_turns[BORE_MAX_ARMS];
    bool twists = false;
    for (int32_t i = 0; i < aim->arm_count; i++) {
        const bore_limb_plan *limb = &aim->arms[i].limb;
        hold *hand = &self->holds[i];
        limb_goal goal = goal_of(self, hand, turn, plain);
        if (!plain && aim->arms[i].support > 0 && !carries_weapon(aim, i)) {
            goal.hand_turn = quat_mul(goal.hand_turn, hand->regrip);
        }
        quat forearm_turn = limb_solve(&self->body, limb, &hand->shape, &goal);
        if (carries_weapon(aim, i)) {
            self->weapon = joints_ray(&self->body);
        }
        if (plain) {
            continue;
        }
        bool reported = self->io.with_result != 0;
        hand->drift = reported ? vec3_distance(joints_position(&self->body, limb->end), goal.position) : lane_of(0);
        if (limb->twist_count > 0) {
            wrist_turns[i] = quat_change(forearm_turn, goal.hand_turn);
            twists = true;
        }
    }
    if (twists) {
        twist_forearms(self, wrist_turns);
    }
}

#endif
