// Ranges of the trunk: shares the body's turn between the arms, the waist and the hips, as far as each can go.
//
// Each passes on what it can't take. The arms leave the chest whatever is past their range, the waist leaves the hips
// whatever is past its own, and what the hips can't take comes back to the arms, which is a strain.
#ifndef BORE_AIM_BODY_RANGES_H
#define BORE_AIM_BODY_RANGES_H

#include "runtime/aim/body/spine.h"
#include "runtime/aim/frames.h"
#include "runtime/aim/soft.h"

typedef struct bore_ranges_plan {
    bool enabled; ///< Whether there are ranges, hips or a blade to see to.
    bool from_facing, has_hips, is_bladed;
    bool chest_in_stance; ///< A stance sets the chest against the hips, whichever way a clip has those.
    bore_joint_frame hips, chest;
    float waist, back, bow, arms_yaw, arms_pitch, margin;
    float hips_yaw_share, hips_pitch_share, hips_yaw;
    float added_blade, stance_blade; ///< The mount's blade is one or the other.
} bore_ranges_plan;

void bore_compile_ranges(bore_aim_builder *builder, bore_ranges_plan *plan);

/// The animated trunk.
typedef struct trunk_shape {
    quat hips, chest;
    lane twist;         ///< Of the chest against the hips.
    lane yaw, hips_yaw; ///< Of the chest and the hips, in model space.
    lane upright;       ///< 1 for hips that stand, and 0 for those that lie.
} trunk_shape;

LANE_FUNCTION lane twist_at_waist(const bore_axes *axes, quat hips, quat chest) {
    return quat_twist_angle(quat_change(hips, chest), quat_up(hips)) * -axes->handedness;
}

LANE_FUNCTION trunk_shape measure_trunk(const bore_axes *axes, const bore_ranges_plan *plan, const joints *posed) {
    const float lying_below = 0.3F, standing_above = 0.6F; // Cosines of the hips' tilt: 73 and 53 degrees.
    quat hips = frame_rotation(posed, &plan->hips), chest = frame_rotation(posed, &plan->chest);
    return (trunk_shape){
        .hips = hips,
        .chest = chest,
        .twist = twist_at_waist(axes, hips, chest),
        .yaw = yaw_of(axes, quat_forward(chest)),
        .hips_yaw = taper_behind(yaw_of(axes, quat_forward(hips)), PI / 2),
        .upright = lane_smoothstep(vec3_dot(quat_up(hips), vec3_of(axes->up)), lying_below, standing_above),
    };
}

/// How far a part whose up is `part_up` tips back from the heading of the lean, once it has turned by `yaw`.
LANE_FUNCTION lane tilt_after_yaw(const bore_axes *axes, const trunk_turn *trunk, vec3 part_up, lane yaw) {
    const float steadying = 0.2F; // A part that lies on its side tips neither way.
    sine_cosine turn = lane_sincos(yaw);
    lane ahead = vec3_dot(part_up, trunk->forward) * turn.cosine - vec3_dot(part_up, trunk->right) * turn.sine;
    return lane_atan2(-ahead, lane_at_least(vec3_dot(part_up, vec3_of(axes->up)), steadying));
}

LANE_INLINE lane past_range(lane angle, float range, float margin) {
    return angle - soft_range(angle, -range, range, margin);
}

/// A stance was made over square hips. A clip that turns them adds that to its blade, and only a stride's sway is kept.
LANE_INLINE lane stray_blade(const bore_ranges_plan *plan, const trunk_shape *shape) {
    const float sway = 10 * RADIANS_PER_DEGREE;
    lane added = taper_behind(lane_wrap_angle(shape->yaw - plan->stance_blade), PI / 2);
    added = lane_clamp(added, lane_at_most(shape->hips_yaw, 0), lane_at_least(shape->hips_yaw, 0));
    return past_range(added, sway, sway / 2) * shape->upright;
}

/// `feet_yaw` is how far the feet are turned from the animated pose.
LANE_INLINE void share_yaw(aim_context *context, const bore_ranges_plan *plan, const aim_intent *intent,
                           const body_turn *turn, const trunk_shape *shape, lane feet_yaw, trunk_turn *trunk) {
    lane wanted = trunk->chest.yaw + past_range(turn->yaw - trunk->chest.yaw, plan->arms_yaw, plan->margin);
    if (plan->added_blade != 0) {
        wanted += lane_saturate(INPUT(context, pose_override)) * shape->upright * plan->added_blade;
    }
    if (plan->chest_in_stance) {
        wanted -= stray_blade(plan, shape);
    }
    // Close to a wall the chest squares up to it, which makes room for the weapon across the body.
    lane square = plan->is_bladed ? turn->lean_yaw - taper_behind(shape->yaw, PI / 2) : turn->yaw;
    wanted = lane_lerp(wanted, square + intent->wall_yaw, intent->crowding * shape->upright);

    lane hips = lane_of(0);
    if (plan->has_hips) {
        // A clip's own twist is left alone, but not what is left of a stance's blade once the hips have had theirs.
        lane of_stance =
            lane_clamp(plan->stance_blade - shape->hips_yaw, lane_min(lane_of(plan->stance_blade), lane_of(0)),
                       lane_max(lane_of(plan->stance_blade), lane_of(0)));
        lane own = shape->twist - of_stance;
        hips = (wanted - feet_yaw) * plan->hips_yaw_share;
        lane twist = shape->twist + wanted - (feet_yaw + hips);
        lane kept = lane_select(own * shape->twist > 0.0F,
                                lane_flip(lane_min(lane_abs(own), lane_abs(shape->twist)), own), lane_of(0));
        hips += twist - soft_range_past(twist, kept, -plan->waist, plan->waist, plan->margin);
        hips = (feet_yaw + soft_range(hips, -plan->hips_yaw, plan->hips_yaw, plan->margin)) * shape->upright;
    }
    lane twist =
        soft_range_past(shape->twist + wanted - hips, shape->twist, -plan->waist, plan->waist, plan->margin / 4);
    trunk->hips.yaw = hips;
    trunk->chest.yaw = hips + twist - shape->twist;
    raise_flag(context, (lane_abs(wanted - trunk->chest.yaw) > plan->margin) & (intent->weight > 0.0F),
               BORE_AIM_STRAINED);
}

LANE_INLINE void share_pitch(const bore_axes *axes, const bore_ranges_plan *plan, const aim_intent *intent,
                             const body_turn *turn, const trunk_shape *shape, trunk_turn *trunk) {
    const float stoop_from = 30 * RADIANS_PER_DEGREE, stoop_by = 70 * RADIANS_PER_DEGREE;
    const float chest_stoop = 12 * RADIANS_PER_DEGREE;
    lane tilt = tilt_after_yaw(axes, trunk, quat_up(shape->chest), trunk->chest.yaw);
    lane own_bend = tilt - tilt_after_yaw(axes, trunk, quat_up(shape->hips), trunk->hips.yaw);
    lane for_arms = turn->pitch - trunk->chest.pitch - (plan->from_facing ? tilt * shape->upright : lane_of(0));
    lane wanted = trunk->chest.pitch + past_range(for_arms, plan->arms_pitch, plan->margin);
    // A weapon that hangs straight down meets the thighs, unless the body folds at the hips and brings it farther out.
    bool may_stoop = plan->has_hips && plan->hips_pitch_share > 0;
    lane stands = may_stoop ? shape->upright * (1.0F - intent->crowding) : lane_of(0);
    lane underfoot = lane_smoothstep(-turn->pitch, PI / 4, PI / 2) * stands;
    trunk->stoop = lane_smoothstep(-turn->pitch, stoop_from, stoop_by) * stands;
    wanted -= underfoot * chest_stoop;
    // A body that the clip already has bent over, as a runner's is, needn't bend as far again.
    lane most = lane_at_least(lane_abs(turn->pitch), plan->bow);
    lane start = lane_max(most - plan->margin, lane_flip(tilt, tilt + wanted));
    wanted = lane_flip(lane_soft_cap(lane_abs(tilt + wanted), start, lane_max(most, start)), tilt + wanted) - tilt;
    wanted = lane_lerp(wanted, intent->wall_pitch - (tilt - own_bend * 0.5F), intent->crowding * shape->upright);

    lane hips = plan->has_hips ? wanted * shape->upright * plan->hips_pitch_share : lane_of(0);
    hips -= trunk->stoop * HIPS_STOOP;
    lane bend = soft_range_past(own_bend + wanted - hips, own_bend, -plan->bow, plan->back, plan->margin);
    trunk->hips.pitch = hips;
    trunk->chest.pitch = hips + bend - own_bend;
}

/// Yaw, pitch and lean don't quite add up on a body that is already bent. This takes off what that adds to the twist.
LANE_INLINE void trim_twist(const bore_axes *axes, const bore_ranges_plan *plan, const trunk_shape *shape,
                            trunk_turn *trunk) {
    lane twist = twist_at_waist(axes, quat_mul(rotation_of_angles(axes, trunk, trunk->hips, lane_of(1)), shape->hips),
                                quat_mul(rotation_of_angles(axes, trunk, trunk->chest, lane_of(1)), shape->chest));
    lane planned = shape->twist + trunk->chest.yaw - trunk->hips.yaw;
    lane allowed = soft_range_past(twist, planned, -plan->waist, plan->waist, plan->margin / 4);
    trunk->chest.yaw -= taper_behind(twist - allowed, PI / 4) * shape->upright;
}

LANE_FUNCTION void keep_trunk_in_range(aim_context *context, const bore_ranges_plan *plan, const aim_intent *intent,
                                       const body_turn *turn, lane feet_yaw, const joints *posed, trunk_turn *trunk) {
    if (!plan->enabled) {
        return;
    }
    trunk_shape shape = measure_trunk(&context->rig->axes, plan, posed);
    share_yaw(context, plan, intent, turn, &shape, feet_yaw, trunk);
    share_pitch(&context->rig->axes, plan, intent, turn, &shape, trunk);
    trim_twist(&context->rig->axes, plan, &shape, trunk);
    trunk->moves_hips = plan->has_hips;
}

#endif
