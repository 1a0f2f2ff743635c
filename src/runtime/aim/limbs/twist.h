// Forearm twist: spreads the roll that each wrist gained over its forearm's twist joints.
#ifndef BORE_AIM_LIMBS_TWIST_H
#define BORE_AIM_LIMBS_TWIST_H

#include "runtime/aim/phases.h"

typedef struct bore_twist_plan {
    bool enabled; ///< Whether any arm has twist joints.
} bore_twist_plan;

typedef struct twist_state {
    lane wrist_rolls[BORE_MAX_ARMS]; ///< Of the rig's arms, so that a roll can go on past half a turn.
} twist_state;

void bore_compile_twist(bore_aim_builder *builder, bore_twist_plan *plan);

LANE_FUNCTION void twist_forearms(aim_context *context, const bore_twist_plan *plan, twist_state *state,
                                  const limbs_pose *limbs, joints *posed) {
    if (!plan->enabled) {
        return;
    }
    mask fresh = RECALL(context, *state);
    twist_state last = *state;
    *state = (twist_state){0};
    for (int32_t i = 0; i < context->rig->arm_count; i++) {
        const bore_arm_plan *arm = &context->rig->arms[i];
        if (arm->limb.twist_count > 0) {
            lane roll = lane_select(fresh, last.wrist_rolls[arm->index], lane_of(0));
            state->wrist_rolls[arm->index] = limb_share_roll(posed, &arm->limb, limbs->wrist_turns[i], roll);
        }
    }
}

#endif
