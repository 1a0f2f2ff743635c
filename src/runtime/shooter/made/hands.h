// Takes the hands to their places in a made motion, with the elbows and wrists as a person would have them.
#ifndef BORE_SHOOTER_MADE_HANDS_H
#define BORE_SHOOTER_MADE_HANDS_H

#include "runtime/shooter/made/update.h"

/// The hand's key poses, added up by their weights.
typedef struct hand_goal_mix {
    vec3 point;
    lane by_palm; ///< How far that point is for the palm, and not the wrist.
    lane loose, palm_up;
} hand_goal_mix;

/// An arm before it moves.
typedef struct arm_start {
    const bore_limb_plan *limb;
    const bore_wrist *wrist;
    limb_shape shape;
    quat forearm, hand;
    wrist_angles angles;
    quat wrist_turn; ///< Of the hand from straight, in the straight hand's axes.
} arm_start;

LANE_FUNCTION const bore_hand_place *place_of(const made_update *self, int key) {
    return &bore_hand_places(self->layer->style)[key - GUN_KEY_COUNT];
}

/// How far the support hand is still on its grip, from 0 to 1.
LANE_FUNCTION lane support_grip_share(const made_update *self) {
    lane share = lane_of(1);
    for (int key = GUN_KEY_COUNT; key < KEY_POSE_COUNT; key++) {
        share -= self->weights[key] * place_of(self, key)->loose;
    }
    return lane_saturate(share);
}

LANE_FUNCTION vec3 find_belt(const made_update *self, vec3 shoulder) {
    const bore_made_layer *layer = self->layer;
    int slot = layer->has_chest ? layer->body->ranges.hips.slot : BORE_NO_SLOT;
    return slot != BORE_NO_SLOT ? placed_point(&self->posed.slots[slot], vec3_of(layer->belt))
                                : rigid_point((rigid){shoulder, self->frame}, vec3_of(layer->belt));
}

LANE_FUNCTION hand_goal_mix mix_places(const made_update *self, vec3 grip, vec3 shoulder) {
    const bore_made_layer *layer = self->layer;
    hand_goal_mix mix = {.point = grip};
    for (int key = GUN_KEY_COUNT; key < KEY_POSE_COUNT; key++) {
        const bore_hand_place *place = place_of(self, key);
        lane weight = self->weights[key];
        if (!mask_any(weight != 0.0F)) {
            continue;
        }
        vec3 anchor = place->anchor == AT_GRIP   ? grip
                      : place->anchor == AT_BELT ? find_belt(self, shoulder)
                                                 : rigid_point(self->gun, vec3_of(layer->anchors[place->anchor]));
        vec3 point = vec3_add(anchor, quat_rotate(self->gun.rotation, sided(layer, place->offset_m)));
        mix.point = vec3_select(weight != 0.0F, vec3_along(mix.point, vec3_sub(point, grip), weight), mix.point);
        mix.by_palm += place->anchor == AT_GRIP ? lane_of(0) : weight;
        mix.loose += place->loose * weight;
        mix.palm_up += place->palm_up_deg * RADIANS_PER_DEGREE * place->loose * weight;
    }
    mix.palm_up /= lane_at_least(mix.loose, TINY_SQUARED);
    return mix;
}

LANE_FUNCTION vec3 outside_body(const made_update *self, vec3 point, lane share) {
    const bore_clearance_plan *clearance = &self->layer->body->clearance;
    if (clearance->weight == 0 || !mask_any(share > 0.0F)) {
        return point;
    }
    freeing pass = {.muzzle = {point, quat_identity()}, .ahead = quat_forward(self->frame)};
    leave_shapes(&self->layer->hand, &clearance->body, self->posed.slots, &pass);
    return vec3_select(share > 0.0F, vec3_lerp(point, pass.muzzle.position, share), point);
}

LANE_FUNCTION quat straight_hand(const swinging_arm *arm) {
    return quat_looking(arm->forearm, arm->unrolled);
}

LANE_FUNCTION quat present_hand(const swinging_arm *arm) {
    return quat_looking(arm->hand_along, arm->hand_across);
}

LANE_FUNCTION arm_start measure_arm(const made_update *self, int32_t arm) {
    arm_start start = {.limb = limb_of(self->layer, arm), .wrist = &self->layer->body->wrists.wrists[arm]};
    start.shape = limb_measure(&self->posed, start.limb);
    if (start.wrist->has_range) {
        swinging_arm now = measure_swinging_arm(&self->posed, start.limb, start.wrist);
        start.forearm = self->posed.slots[start.limb->lower].rotation;
        start.hand = self->posed.slots[start.limb->hand].rotation;
        start.angles = angles_at_wrist(&now);
        start.wrist_turn = quat_mul(quat_inverse(straight_hand(&now)), present_hand(&now));
    }
    return start;
}

LANE_FUNCTION void reach_to(made_update *self, const bore_limb_plan *limb, vec3 goal, quat hand_turn) {
    limb_shape shape = limb_measure(&self->posed, limb);
    limb_solve(&self->posed, limb, &shape, &(limb_goal){goal, hand_turn, quat_identity(), lane_of(1), true});
}

/// The elbow goes down, back and out by `eased`, and then as far round as spares a wrist that is `held` by the gun.
LANE_FUNCTION void place_elbow_easily(made_update *self, const arm_start *arm, float outward, lane eased, lane held) {
    const float clear_of_arm = 0.7F; // A sine. A direction that lies along the arm says nothing of its elbow.
    const bore_offset easy_elbow = {-0.45F, 0.5F * outward, -0.75F};
    const bore_made_layer *layer = self->layer;
    joints *posed = &self->posed;
    if (!layer->viewmodel) { // Whose rest pose may say nothing of the hinge.
        square_elbow(posed, arm->limb, arm->wrist, eased);
    }
    swinging_arm now = measure_swinging_arm(posed, arm->limb, arm->wrist);
    vec3 pole = vec3_normalize(quat_rotate(self->frame, sided(layer, easy_elbow)));
    lane swung =
        swing_to_pole(&now, pole) * eased * lane_smoothstep(vec3_length(vec3_reject(pole, now.axis)), 0, clear_of_arm);
    swing_elbow(&now, swung);
    aim_context unreported;
    unreported.flags = (lane_int){0};
    vec3 inward = vec3_normalize(quat_rotate(self->frame, sided(layer, (bore_offset){0, -outward, 0})));
    swung += swing_into_range(&unreported, &layer->body->wrists, arm->angles, inward, held, &now);
    const slot_set *below = posed->plan->below;
    joints_move(posed, arm->limb->upper, below[arm->limb->upper] & ~below[arm->limb->hand], arm->shape.shoulder,
                quat_about(now.axis, swung));
}

/// A hand that has let go turns with its forearm, and its wrist straightens.
LANE_FUNCTION void loosen_wrist(made_update *self, const arm_start *arm, const hand_goal_mix *mix) {
    const float follows_from = 0.6F; // Sooner than it straightens, since the gun may be turning far away.
    const bore_made_layer *layer = self->layer;
    swinging_arm now = measure_swinging_arm(&self->posed, arm->limb, arm->wrist);
    quat palm_up = pointing_turn(layer->axes.handedness, (angles){lane_of(0), lane_of(0), -mix->palm_up * layer->side});
    quat loose = quat_mul(straight_hand(&now), quat_slerp(arm->wrist_turn, palm_up, mix->loose));
    quat turn = quat_beside(quat_change(present_hand(&now), loose), quat_identity());
    joints_turn(&self->posed, arm->limb->hand, quat_fraction(turn, lane_smoothstep(mix->loose, 0, follows_from)));
}

LANE_FUNCTION void twist_forearm(made_update *self, const arm_start *arm) {
    joints *posed = &self->posed;
    const bore_limb_plan *limb = arm->limb;
    quat gained = quat_change(quat_change(arm->forearm, posed->slots[limb->lower].rotation),
                              quat_change(arm->hand, posed->slots[limb->hand].rotation));
    if (limb->twist_count > 0) {
        limb_share_roll(posed, limb, gained, lane_of(0));
    } else {
        roll_bare_forearm(
            posed, limb,
            vec3_normalize(vec3_sub(joints_position(posed, limb->hand), joints_position(posed, limb->lower))), gained);
    }
}

/// Where the wrist must be for the palm depends on the forearm, which depends on the wrist. Twice is near enough.
LANE_FUNCTION void place_loose_hand(made_update *self, const arm_start *arm, const hand_goal_mix *mix, lane share) {
    joints *posed = &self->posed;
    saved_slots on_gun;
    save_slots(posed, posed->plan->below[arm->limb->upper], mix->loose > 0.0F, &on_gun);
    for (int round = 0; round < 2; round++) {
        vec3 forearm =
            vec3_normalize(vec3_sub(joints_position(posed, arm->limb->end), joints_position(posed, arm->limb->elbow)));
        vec3 wrist = vec3_along(mix->point, forearm, -self->layer->palm * mix->by_palm * share);
        reach_to(self, arm->limb, vec3_lerp(wrist, within_easy_reach(&arm->shape, wrist), mix->loose), quat_identity());
    }
    loosen_wrist(self, arm, mix);
    put_back_slots(posed, &on_gun);
}

/// Returns how far a hand that should be on the gun is from it.
LANE_FUNCTION lane move_hand(made_update *self, int32_t index, const arm_start *arm, vec3 on_gun) {
    const float main_elbow_eased = 0.7F;
    const bore_made_layer *layer = self->layer;
    const bore_arm_plan *plan = &layer->body->rig.arms[index];
    bool is_main = index == layer->main_arm;
    lane share = is_main ? lane_of(1) : self->input.arm_weights[plan->index] * plan->weight;
    hand_goal_mix mix = {.point = rigid_point(self->gun, on_gun)};
    if (index == layer->support_arm) {
        mix = mix_places(self, mix.point, arm->shape.shoulder);
    }
    mix.point =
        vec3_lerp(joints_position(&self->posed, arm->limb->end), outside_body(self, mix.point, mix.by_palm), share);
    mix.loose *= share;
    quat turn = quat_renormalize(quat_beside(quat_change(self->aimed.rotation, self->gun.rotation), quat_identity()));
    if (mask_any(share < 1.0F)) {
        turn = quat_select(share < 1.0F, quat_fraction(turn, share), turn);
    }
    vec3 goal = vec3_lerp(mix.point, within_easy_reach(&arm->shape, mix.point), mix.loose);
    reach_to(self, arm->limb, goal, turn);
    if (arm->wrist->has_range) {
        lane eased = lane_max(mix.loose, is_main && !layer->viewmodel ? self->away * main_elbow_eased : lane_of(0));
        place_elbow_easily(self, arm, is_main ? 1 : -1, eased, (1.0F - mix.loose) * share);
        if (mask_any(mix.loose > 0.0F)) {
            place_loose_hand(self, arm, &mix, share);
        }
        twist_forearm(self, arm);
    }
    return lane_select(mix.loose > 0.0F, lane_of(0),
                       vec3_distance(joints_position(&self->posed, arm->limb->end), goal));
}

LANE_FUNCTION void report_drift(const made_update *self, int32_t arm, lane drift_m) {
    for (int i = 0; i < self->count; i++) {
        if (lane_get(drift_m, i) > HAND_TOLERANCE_M) {
            self->jobs[i].result->hand_drift_m[arm] += lane_get(drift_m, i);
            self->jobs[i].result->flags |= BORE_AIM_OUT_OF_REACH;
        }
    }
}

/// Takes the gun to `self->gun`, and each hand to its place. Notes how far they fall short in each job's result.
LANE_FUNCTION void move_hands(made_update *self) {
    const bore_rig_plan *rig = &self->layer->body->rig;
    arm_start arms[BORE_MAX_ARMS];
    vec3 on_gun[BORE_MAX_ARMS];
    for (int32_t i = 0; i < rig->arm_count; i++) {
        arms[i] = measure_arm(self, i);
        on_gun[i] = rigid_local(self->aimed, joints_position(&self->posed, arms[i].limb->end));
    }
    if (rig->carrier_count > 0 && !self->layer->viewmodel) {
        move_carriers(
            rig,
            &(motion){self->aimed.position, self->gun.position, quat_change(self->aimed.rotation, self->gun.rotation)},
            &self->posed);
        self->gun = joints_ray(&self->posed);
    }
    for (int32_t i = 0; i < rig->arm_count; i++) {
        lane drift_m = move_hand(self, i, &arms[i], on_gun[i]) / rig->axes.units_per_metre;
        if (carries_weapon(rig, i)) {
            self->gun = joints_ray(&self->posed);
        } else {
            report_drift(self, rig->arms[i].index, drift_m);
        }
    }
}

#endif
