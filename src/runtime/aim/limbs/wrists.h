// Ranges of the wrists and forearms. The weapon fixes each hand, so the elbow swings about the line from shoulder to
// wrist until the forearm meets the hand at an angle that a person could hold.
#ifndef BORE_AIM_LIMBS_WRISTS_H
#define BORE_AIM_LIMBS_WRISTS_H

#include "runtime/aim/frames.h"
#include "runtime/aim/phases.h"
#include "runtime/aim/soft.h"

/// Each frame's forward is along the forearm at rest, and its up is the way that the elbow swings it.
typedef struct bore_wrist {
    bool has_range, has_pole;
    bore_joint_frame upper, hand;
} bore_wrist;

typedef struct bore_wrists_plan {
    bool enabled;
    float bend, roll, margin;
    float pole_weight;
    int16_t chest;                    ///< Or BORE_NO_SLOT.
    bore_wrist wrists[BORE_MAX_ARMS]; ///< Of the rig plan's arms.
} bore_wrists_plan;

typedef struct wrist_angles {
    lane bend, roll;
} wrist_angles;

/// An arm as its elbow swings.
typedef struct swinging_arm {
    vec3 axis, forearm;
    vec3 unrolled; ///< Where the hand's `across` would be if the forearm had no roll.
    vec3 hand_along, hand_across;
} swinging_arm;

void bore_compile_wrists(bore_aim_builder *builder, bore_wrists_plan *plan);

LANE_FUNCTION swinging_arm measure_swinging_arm(const joints *posed, const bore_limb_plan *limb,
                                                const bore_wrist *wrist) {
    vec3 hand = joints_position(posed, limb->end);
    vec3 forearm = vec3_normalize(vec3_sub(hand, joints_position(posed, limb->elbow)));
    vec3 unflexed = frame_direction(posed, &wrist->upper, wrist->upper.forward);
    return (swinging_arm){vec3_normalize(vec3_sub(hand, joints_position(posed, limb->upper))), forearm,
                          vec3_carried(frame_direction(posed, &wrist->upper, wrist->upper.up), unflexed, forearm),
                          frame_direction(posed, &wrist->hand, wrist->hand.forward),
                          frame_direction(posed, &wrist->hand, wrist->hand.up)};
}

LANE_INLINE wrist_angles angles_at_wrist(const swinging_arm *arm) {
    vec3 across = vec3_carried(arm->hand_across, arm->hand_along, arm->forearm);
    return (wrist_angles){
        vec3_angle(arm->forearm, arm->hand_along),
        lane_atan2(vec3_dot(vec3_cross(arm->unrolled, across), arm->forearm), vec3_dot(arm->unrolled, across))};
}

LANE_INLINE void swing_elbow(swinging_arm *arm, lane angle) {
    quat turn = quat_about(arm->axis, angle);
    arm->forearm = quat_rotate(turn, arm->forearm);
    arm->unrolled = quat_rotate(turn, arm->unrolled);
}

/// The swing that takes the elbow in a direction.
LANE_INLINE lane swing_to_pole(const swinging_arm *arm, vec3 pole) {
    const float least_bend = 0.01F; // A straight arm's elbow points the way that its hinge would take it.
    vec3 bent = vec3_along(arm->forearm, arm->unrolled, lane_of(least_bend));
    vec3 from = vec3_negate(vec3_reject(bent, arm->axis)), to = vec3_reject(pole, arm->axis);
    return taper_behind(lane_atan2(vec3_dot(vec3_cross(from, to), arm->axis), vec3_dot(from, to)), 0.75F * PI);
}

/// A clip may bend a nearly straight elbow any way, which shows once it is bent far. This rolls both bones where they
/// lie, until the elbow bends about its hinge. Returns the forearm's turn.
LANE_FUNCTION quat square_elbow(joints *posed, const bore_limb_plan *limb, const bore_wrist *wrist, lane weight) {
    const float straight = 0.05F, bent = 0.4F; // Sines of the elbow's bend.
    const slot_set *below = posed->plan->below;
    vec3 shoulder = joints_position(posed, limb->upper), elbow = joints_position(posed, limb->elbow);
    vec3 upper = vec3_normalize(vec3_sub(elbow, shoulder)),
         forearm = vec3_normalize(vec3_sub(joints_position(posed, limb->end), elbow));
    vec3 from = frame_direction(posed, &wrist->upper, wrist->upper.up), to = vec3_reject(forearm, upper);
    lane roll = taper_behind(lane_atan2(vec3_dot(vec3_cross(from, to), upper), vec3_dot(from, to)), 0.75F * PI);
    roll *= weight * lane_smoothstep(vec3_length(to), straight, bent);
    joints_move(posed, limb->upper, below[limb->upper] & ~below[limb->lower], shoulder, quat_about(upper, roll));
    joints_move(posed, limb->lower, below[limb->lower] & ~below[limb->hand], elbow, quat_about(forearm, roll));
    return quat_about(forearm, roll);
}

/// A few damped steps of Newton's method, on what is past each range. `own` are the animated angles.
/// Where either way would serve, the forearm turns toward `inward`, which takes the elbow out from the ribs.
LANE_FUNCTION lane swing_into_range(aim_context *context, const bore_wrists_plan *plan, wrist_angles own, vec3 inward,
                                    lane weight, swinging_arm *arm) {
    const int rounds = 4;
    const float damping = 0.3F, inward_bias = 0.35F, longest_step = 20 * RADIANS_PER_DEGREE,
                rounding = 2 * RADIANS_PER_DEGREE;
    wrist_angles now = angles_at_wrist(arm);
    wrist_angles goal = {soft_limit_past(now.bend, own.bend, plan->bend, plan->margin),
                         soft_limit_past(lane_abs(now.roll), lane_abs(own.roll), plan->roll, plan->margin)};
    mask past = (now.bend > goal.bend) | (lane_abs(now.roll) > goal.roll);
    lane swung = lane_of(0);
    if (!mask_any(past)) {
        return swung;
    }
    for (int round = 0; round < rounds; round++) {
        vec3 toward_hand =
            vec3_along(vec3_normalize(vec3_reject(arm->hand_along, arm->forearm)), inward, lane_of(inward_bias));
        lane bend_gain = vec3_dot(vec3_cross(arm->axis, arm->forearm), toward_hand); // Less bend, for each radian.
        lane roll_gain = vec3_dot(arm->axis, arm->forearm);
        lane over_bend = lane_at_least(now.bend - goal.bend, 0);
        lane over_roll = lane_min(lane_at_least(lane_abs(now.roll) - goal.roll, 0), 2.0F * (PI - lane_abs(now.roll)));
        lane step = over_bend * bend_gain / (bend_gain * bend_gain + damping) +
                    lane_flip(over_roll, now.roll) * roll_gain / (roll_gain * roll_gain + damping);
        step = soft_range(step, -longest_step, longest_step, longest_step / 2) * weight;
        swing_elbow(arm, step);
        swung += step;
        now = angles_at_wrist(arm);
    }
    mask strained = (now.bend > lane_at_least(own.bend, plan->bend) + rounding) |
                    (lane_abs(now.roll) > lane_at_least(lane_abs(own.roll), plan->roll) + rounding);
    raise_flag(context, past & strained & (weight > 0.0F), BORE_AIM_STRAINED);
    return lane_select(past, swung, lane_of(0));
}

/// Before the arms are solved.
LANE_FUNCTION void measure_wrists(const bore_rig_plan *rig, const bore_wrists_plan *plan, const joints *posed,
                                  wrist_angles *own) {
    for (int32_t i = 0; plan->enabled && i < rig->arm_count; i++) {
        if (plan->wrists[i].has_range) {
            swinging_arm arm = measure_swinging_arm(posed, &rig->arms[i].limb, &plan->wrists[i]);
            own[i] = angles_at_wrist(&arm);
        }
    }
}

/// A forearm with no twist joints takes half of the roll that its wrist gained, which spares the skin there.
LANE_INLINE void roll_bare_forearm(joints *posed, const bore_limb_plan *limb, vec3 forearm, quat wrist_turn) {
    lane roll = taper_behind(quat_twist_angle(wrist_turn, forearm), 0.8F * PI);
    joints_move(posed, limb->lower, posed->plan->below[limb->lower] & ~posed->plan->below[limb->hand],
                joints_position(posed, limb->lower), quat_about(forearm, roll * 0.5F));
}

LANE_FUNCTION void ease_wrists(aim_context *context, const bore_wrists_plan *plan, const aim_intent *intent,
                               const body_pose *body, const wrist_angles *own, joints *posed, limbs_pose *limbs) {
    const slot_set *below = posed->plan->below;
    vec3 middle = plan->chest == BORE_NO_SLOT ? body->turned.pivot : joints_position(posed, plan->chest);
    for (int32_t i = 0; plan->enabled && i < context->rig->arm_count; i++) {
        const bore_arm_plan *held = &context->rig->arms[i];
        const bore_wrist *wrist = &plan->wrists[i];
        if (!wrist->has_range && !wrist->has_pole) {
            continue;
        }
        lane weight = intent->weight * body->holds[i].share, placed_by_pole = lane_of(0), swung = lane_of(0);
        if (wrist->has_pole) {
            placed_by_pole = weight * lane_saturate(INPUT(context, pose_override)) * plan->pole_weight;
            limbs->wrist_turns[i] =
                quat_change(square_elbow(posed, &held->limb, wrist, placed_by_pole), limbs->wrist_turns[i]);
        }
        swinging_arm arm = measure_swinging_arm(posed, &held->limb, wrist);
        if (wrist->has_pole) {
            swung = swing_to_pole(&arm, quat_rotate(limbs->muzzle.rotation, vec3_of(held->elbow))) * placed_by_pole;
            swing_elbow(&arm, swung);
        }
        if (wrist->has_range) {
            swinging_arm tried = arm;
            vec3 inward = vec3_normalize(vec3_sub(middle, body->holds[i].shape.shoulder));
            lane more = swing_into_range(context, plan, own[i], inward, weight, &tried);
            swing_elbow(&arm, more);
            swung += more;
        }
        quat turn = quat_about(arm.axis, swung);
        joints_move(posed, held->limb.upper, below[held->limb.upper] & ~below[held->limb.hand],
                    joints_position(posed, held->limb.upper), turn);
        limbs->wrist_turns[i] = quat_change(turn, limbs->wrist_turns[i]);
        if (wrist->has_range && held->limb.twist_count == 0) {
            roll_bare_forearm(posed, &held->limb, arm.forearm, limbs->wrist_turns[i]);
        }
    }
}

#endif
