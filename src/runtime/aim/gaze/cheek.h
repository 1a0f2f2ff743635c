// Cheek weld: when sighted, sets the head behind the sights, whatever the clip or the gaze did with it.
//
// The head takes a fixed turn against the weapon, so a cheek that clears the stock once clears it at every angle. The
// neck tips toward the target, and for a shouldered gun swings the eye toward the sight line. The sights stage then
// closes what gap is left, by moving the weapon.
//
// The settings are for the main sight. For a higher one the head bows less, so that the butt can stay in the shoulder.
#ifndef BORE_AIM_GAZE_CHEEK_H
#define BORE_AIM_GAZE_CHEEK_H

#include "runtime/aim/frames.h"
#include "runtime/aim/soft.h"
#include "runtime/aim/weapon/aim_line.h"

/// How far the neck swings toward the sight line, at most, in its own lengths.
#define NECK_SWING_SHARE 0.5F

typedef struct bore_cheek_plan {
    float weight;
    bool has_neck, follows_gun, has_other_sights;
    bore_joint_frame chest, neck, head;
    bore_quat head_turn; ///< In the muzzle's coordinates.
    float main_height;   ///< Of the main rear sight over the bore, once that stands upright.
    float neck_tip, nod, max_twist, margin;
} bore_cheek_plan;

/// What the head goes by, on the aimed weapon.
typedef struct cheek_rest {
    quat rotation; ///< The muzzle's. The head doesn't roll with it for a canted sight.
    vec3 rear_sight;
    lane lift; ///< How much higher over the bore that is than the main sight's.
} cheek_rest;

void bore_compile_cheek(bore_aim_builder *builder, bore_cheek_plan *plan);

/// `weapon` is upright.
LANE_INLINE cheek_rest find_cheek_rest(const bore_rig_plan *rig, const bore_cheek_plan *plan,
                                       const weapon_pose *weapon) {
    vec3 rear = weapon->sight.rear;
    cheek_rest rest = {without_cant(rig, weapon), rigid_point(weapon->muzzle, rear), lane_of(0)};
    if (plan->has_other_sights) {
        rest.lift = rear.y * lane_sin(weapon->roll) + rear.z * lane_cos(weapon->roll) - plan->main_height;
    }
    return rest;
}

/// The share of the neck's tip and the head's nod to give up, for the eye to rise by `lift`. It goes by the rate
/// at which the eye starts to rise, and so falls a little short of a high sight, which the weapon makes up.
LANE_FUNCTION lane share_unbowed(aim_context *context, const bore_cheek_plan *plan, const joints *posed, lane lift) {
    const float most_added = 0.25F; // For a lower sight. The settings have the head nearly as low as it goes.
    vec3 head = joints_position(posed, plan->head.slot);
    lane neck_length = plan->has_neck ? vec3_distance(head, joints_position(posed, plan->neck.slot)) : lane_of(0);
    lane rate = neck_length * lane_sin(lane_of(plan->neck_tip)) * plan->neck_tip +
                vec3_distance(find_eye(context, posed), head) * plan->nod;
    return lane_clamp(lift / lane_at_least(rate, TINY_SQUARED), lane_of(-most_added), lane_of(1));
}

LANE_INLINE quat welded_head(aim_context *context, const bore_cheek_plan *plan, mask sighted, quat chest, quat weapon) {
    quat head = quat_mul(weapon, quat_of(plan->head_turn));
    lane twist = quat_twist_angle(quat_change(chest, head), quat_up(chest));
    lane allowed = soft_range(twist, -plan->max_twist, plan->max_twist, plan->margin);
    raise_flag(context, sighted & (lane_abs(twist) > plan->max_twist), BORE_AIM_STRAINED);
    return quat_mul(head, quat_about(vec3_of((bore_vec3){0, 0, 1}), taper_behind(allowed - twist, PI / 4)));
}

/// `eye` is from the head's joint, once that has turned.
LANE_FUNCTION quat welded_neck(const bore_cheek_plan *plan, const joints *posed, quat chest, quat head,
                               const cheek_rest *rest, lane neck_tip, vec3 eye) {
    const float twist_share = 0.4F; // Of the head's turn against the chest.
    vec3 base = joints_position(posed, plan->neck.slot);
    quat neck = frame_rotation(posed, &plan->neck);
    vec3 bone = quat_unrotate(neck, vec3_sub(joints_position(posed, plan->head.slot), base));
    vec3 ahead = quat_forward(rest->rotation);

    vec3 tip_axis = vec3_cross(quat_up(chest), ahead); // It shortens as the aim nears the spine's own line.
    vec3 wanted = quat_rotate(quat_from_rotation_vector(vec3_scale(tip_axis, neck_tip)), quat_rotate(chest, bone));
    if (plan->follows_gun) {
        vec3 gap = vec3_reject(vec3_sub(rest->rear_sight, vec3_add(vec3_add(base, wanted), eye)), ahead);
        lane most = vec3_length(bone) * NECK_SWING_SHARE;
        wanted =
            vec3_along(wanted, gap, most / lane_sqrt(lane_at_least(most * most + vec3_dot(gap, gap), TINY_SQUARED)));
    }
    quat turned = quat_slerp(chest, head, lane_of(twist_share));
    quat tip = quat_between(vec3_normalize_or(quat_rotate(turned, bone), ahead), vec3_normalize_or(wanted, ahead));
    return quat_change(neck, quat_mul(tip, turned));
}

LANE_INLINE bool any_welds(const bore_cheek_plan *plan, const aim_intent *intent) {
    return plan->weight > 0 && mask_any(intent->sights > 0.0F);
}

/// Returns where the eye then is.
LANE_FUNCTION vec3 weld_cheek(aim_context *context, const bore_cheek_plan *plan, const aim_intent *intent,
                              const cheek_rest *rest, joints *posed) {
    mask sighted = intent->sights > 0.0F;
    lane weight = intent->sights * intent->weight * plan->weight;
    quat chest = frame_rotation(posed, &plan->chest);
    quat facing = rest->rotation;
    lane neck_tip = lane_of(plan->neck_tip);
    if (plan->has_other_sights) {
        lane unbowed = share_unbowed(context, plan, posed, rest->lift);
        quat lifted = quat_mul(facing, quat_about(vec3_of((bore_vec3){0, -1, 0}), unbowed * plan->nod));
        facing = quat_select(unbowed != 0.0F, lifted, facing);
        neck_tip *= 1.0F - unbowed;
    }
    quat head = welded_head(context, plan, weight > 0.0F, chest, facing);
    quat head_turn = quat_beside(quat_change(frame_rotation(posed, &plan->head), head), quat_identity());
    quat neck_turn = quat_identity();
    if (plan->has_neck) {
        vec3 eye = quat_rotate(head_turn, vec3_sub(find_eye(context, posed), joints_position(posed, plan->head.slot)));
        neck_turn = welded_neck(plan, posed, chest, head, rest, neck_tip, eye);
        neck_turn = quat_fraction(quat_beside(neck_turn, quat_identity()), weight);
        joints_turn_where(posed, plan->neck.slot, neck_turn, sighted);
    }
    joints_turn_where(posed, plan->head.slot, quat_normalize(quat_change(neck_turn, quat_fraction(head_turn, weight))),
                      sighted);
    return find_eye(context, posed);
}

#endif
