// A hand that has let go of the weapon goes with the chest. But a pouch is on the belt, which bends away from that.
#ifndef BORE_AIM_BODY_POUCH_H
#define BORE_AIM_BODY_POUCH_H

#include "runtime/aim/body/hips.h"

/// As animated, before anything turns.
typedef struct hands_by_hips {
    placed hips;
    vec3 shoulders[BORE_MAX_ARMS], hands[BORE_MAX_ARMS];
} hands_by_hips;

LANE_INLINE void note_hands(const bore_rig_plan *rig, const bore_hips_plan *plan, const joints *posed,
                            hands_by_hips *noted) {
    for (int32_t i = 0; plan->enabled && i < rig->arm_count; i++) {
        if (rig->arms[i].lets_go) {
            noted->hips = posed->slots[plan->slot];
            noted->shoulders[i] = joints_position(posed, rig->arms[i].limb.upper);
            noted->hands[i] = joints_position(posed, rig->arms[i].limb.end);
        }
    }
}

/// The lower the clip has the hand on the trunk, the more it goes with the hips, as far as its arm reaches.
LANE_FUNCTION vec3 place_on_body(const hands_by_hips *noted, int32_t arm, const placed *hips, const hold *hand) {
    const float belt = 0.35F, chest = 0.85F;  // Of the way from the hips to the shoulder.
    const float easy = 0.9F, longest = 0.98F; // Of the arm's length.
    vec3 trunk = vec3_sub(noted->shoulders[arm], noted->hips.position);
    vec3 from_hips = vec3_sub(noted->hands[arm], noted->hips.position);
    lane height = vec3_dot(from_hips, trunk) / lane_at_least(vec3_dot(trunk, trunk), TINY_SQUARED);
    vec3 with_hips =
        vec3_add(hips->position, quat_rotate(quat_change(noted->hips.rotation, hips->rotation), from_hips));
    vec3 place = vec3_lerp(hand->on_body, with_hips, hand->let_go * (1.0F - lane_smoothstep(height, belt, chest)));

    vec3 reach = vec3_sub(place, hand->shape.shoulder);
    lane span = vec3_length(reach), start = lane_max(hand->shape.span, limb_length(&hand->shape) * easy);
    lane allowed = lane_soft_cap(span, start, lane_max(start, limb_length(&hand->shape) * longest));
    return vec3_along(hand->shape.shoulder, reach, allowed / lane_at_least(span, TINY_SQUARED));
}

LANE_INLINE void bring_hands_to_belt(const bore_rig_plan *rig, const bore_hips_plan *plan, const hands_by_hips *noted,
                                     body_pose *body) {
    for (int32_t i = 0; plan->enabled && i < rig->arm_count; i++) {
        hold *hand = &body->holds[i];
        if (rig->arms[i].lets_go && mask_any(hand->let_go > 0.0F)) {
            hand->on_body = vec3_select(hand->let_go > 0.0F,
                                        place_on_body(noted, i, &body->joints->slots[plan->slot], hand), hand->on_body);
        }
    }
}

#endif
