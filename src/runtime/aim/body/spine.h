// Spine: it takes a share of the turn toward the target, and the neck and head take more.
//
// The links share out yaw and pitch separately. Each twists about the vertical and leans toward or away from the
// target, so a torso that aims up and to one side doesn't also tilt sideways.
#ifndef BORE_AIM_BODY_SPINE_H
#define BORE_AIM_BODY_SPINE_H

#include "runtime/aim/landmarks.h"

typedef struct bore_body_link {
    int16_t slot;
    int16_t above; ///< The nearest link above this one, or -1.
    bool looks;    ///< It is of the neck and head.
    float weight, max_angle;
} bore_body_link;

typedef struct bore_spine_plan {
    bool from_facing;
    bool brings_carrier; ///< The arms hold a weapon that hangs from no part of the chest, and so wouldn't turn with it.
    float spine_share, look_share;
    float lean; ///< The roll at a full lean.
    int32_t link_count;
    bore_body_link links[2 * BORE_MAX_BODY_LINKS];
} bore_spine_plan;

typedef struct body_turn {
    lane yaw, pitch;
    lane lean_yaw; ///< The heading along which the pitch leans.
} body_turn;

/// How far a part of the body turns in all, from the animated pose.
typedef struct link_angles {
    lane yaw, pitch, roll;
} link_angles;

/// How much more the hips fold in a full stoop.
#define HIPS_STOOP (18 * RADIANS_PER_DEGREE)

/// A body_turn, shared out.
typedef struct trunk_turn {
    link_angles hips, chest, head;
    vec3 forward, right; ///< Level, along the heading of the lean.
    lane stoop;          ///< From 0 to 1: how far the hips make way for a weapon that points at the feet.
    bool moves_hips, rolls;
} trunk_turn;

typedef struct spine_state {
    spring lean;
    lane spare[2];
} spine_state;

void bore_compile_spine(bore_aim_builder *builder, bore_spine_plan *plan);

/// The yaw that the body answers. It goes back to 0 straight behind, overhead and underfoot, where yaw would jump.
LANE_INLINE lane steady_yaw(heading direction) {
    const float full_to = 120 * RADIANS_PER_DEGREE;
    const float full_level = 0.5F; // The cosine of 60 degrees.
    return taper_behind(direction.yaw, full_to) * lane_at_most(direction.level / full_level, 1);
}

LANE_INLINE body_turn choose_body_turn(const aim_context *context, const bore_spine_plan *plan,
                                       const landmarks *animated, const aim_intent *intent) {
    const bore_axes *axes = &context->rig->axes;
    heading goal = heading_of(axes, aim_direction(animated, intent->aim_point));
    body_turn turn = {steady_yaw(goal), goal.pitch, steady_yaw(goal)};
    if (!plan->from_facing) {
        ray bore = ray_of(muzzle_to_aim(intent, animated));
        heading start = heading_of(axes, swing_to_hit(bore, animated->pivot, intent->aim_point).from);
        turn.yaw -= steady_yaw(start);
        turn.pitch -= start.pitch;
    }
    return turn;
}

/// The slots that go with one link: those under it, but not under a later link.
LANE_INLINE slot_set link_segment(const bore_spine_plan *plan, const slot_set *below, int32_t index) {
    slot_set segment = below[plan->links[index].slot];
    for (int32_t later = index + 1; later < plan->link_count; later++) {
        segment &= ~below[plan->links[later].slot];
    }
    return segment;
}

/// The camera's lean has the same spring, so the two keep together.
LANE_INLINE void follow_lean(aim_context *context, const bore_spine_plan *plan, spine_state *state,
                             aim_intent *intent) {
    const float half_life_s = 0.08F, snap = 1e-4F;
    if (plan->link_count == 0) {
        return;
    }
    lane goal = lane_clamp(INPUT(context, lean), lane_of(-1), lane_of(1));
    mask fresh = RECALL(context, *state);
    if (mask_any((goal != 0.0F) | (state->lean.value != 0.0F) | (state->lean.velocity != 0.0F))) {
        state->lean = spring_follow(state->lean, fresh, goal, spring_step_of(half_life_s, context->io.dt_s), snap);
        intent->lean = state->lean.value;
    }
}

LANE_INLINE trunk_turn offer_turn(const aim_context *context, const bore_spine_plan *plan, const aim_intent *intent,
                                  const body_turn *turn) {
    const bore_axes *axes = &context->rig->axes;
    sine_cosine lean = lane_sincos(turn->lean_yaw);
    lane roll = intent->lean * plan->lean;
    return (trunk_turn){
        .hips = {lane_of(0), lane_of(0), lane_of(0)},
        .chest = {turn->yaw * plan->spine_share, turn->pitch * plan->spine_share, roll},
        .head = {turn->yaw * plan->look_share, turn->pitch * plan->look_share, roll},
        .forward = vec3_along(vec3_scale(vec3_of(axes->forward), lean.cosine), vec3_of(axes->right), lean.sine),
        .right = vec3_along(vec3_scale(vec3_of(axes->right), lean.cosine), vec3_of(axes->forward), -lean.sine),
        .rolls = mask_any(roll != 0.0F),
    };
}

LANE_INLINE quat rotation_of_angles(const bore_axes *axes, const trunk_turn *trunk, link_angles by, lane weight) {
    lane signed_weight = weight * axes->handedness;
    quat turn = quat_mul(quat_about(trunk->right, by.pitch * signed_weight),
                         quat_about(vec3_of(axes->up), -by.yaw * signed_weight));
    if (trunk->rolls) {
        turn = quat_select(by.roll != 0.0F, quat_mul(quat_about(trunk->forward, by.roll * signed_weight), turn), turn);
    }
    return turn;
}

LANE_INLINE link_angles share_of_turn(const bore_body_link *link, link_angles goal, link_angles above) {
    const float nearly_all = 0.999F; // Leaves room for rounding.
    lane yaw_step = (goal.yaw - above.yaw) * link->weight;
    lane pitch_step = (goal.pitch - above.pitch) * link->weight;
    lane squared = yaw_step * yaw_step + pitch_step * pitch_step;
    if (link->max_angle < PI && mask_any(squared >= link->max_angle * link->max_angle * nearly_all)) {
        lane allowed = lane_at_most(link->max_angle / lane_sqrt(squared), 1);
        yaw_step *= allowed;
        pitch_step *= allowed;
    }
    return (link_angles){above.yaw + yaw_step, above.pitch + pitch_step,
                         above.roll + (goal.roll - above.roll) * link->weight};
}

/// The hips have already made their turn. In three passes, so that the processor can work on several links at once.
LANE_FUNCTION void bend_spine(const aim_context *context, const bore_spine_plan *plan, const aim_intent *intent,
                              const trunk_turn *trunk, joints *posed) {
    const bore_axes *axes = &context->rig->axes;
    const bore_body_link *links = plan->links;
    int32_t count = plan->link_count;
    link_angles shares[2 * BORE_MAX_BODY_LINKS];
    for (int32_t i = 0; i < count; i++) {
        shares[i] = share_of_turn(&links[i], links[i].looks ? trunk->head : trunk->chest,
                                  links[i].above < 0 ? trunk->hips : shares[links[i].above]);
    }

    quat by_hips = trunk->moves_hips ? rotation_of_angles(axes, trunk, trunk->hips, intent->weight) : quat_identity();
    motion moves[2 * BORE_MAX_BODY_LINKS];
    for (int32_t i = 0; i < count; i++) {
        quat turn = rotation_of_angles(axes, trunk, shares[i], intent->weight);
        moves[i].turn = trunk->moves_hips ? quat_change(by_hips, turn) : turn;
    }

    for (int32_t i = 0; i < count; i++) {
        vec3 from = joints_position(posed, links[i].slot);
        moves[i].from = from;
        moves[i].to = links[i].above < 0 ? from : motion_point(&moves[links[i].above], from);
        joints_move(posed, links[i].slot, link_segment(plan, posed->plan->below, i), moves[i].to, moves[i].turn);
    }
}

/// The carrier's place in the coordinates of the first arm's shoulder, which goes with the chest until the Limbs phase.
LANE_FUNCTION rigid carrier_on_chest(const bore_rig_plan *rig, const joints *posed) {
    const placed *shoulder = &posed->slots[rig->arms[0].limb.upper], *carrier = &posed->slots[rig->carriers[0]];
    return rigid_after(rigid_inverse((rigid){shoulder->position, shoulder->rotation}),
                       (rigid){carrier->position, carrier->rotation});
}

/// Puts the weapon back in the hands, once the chest has taken them away.
LANE_FUNCTION void bring_carrier(const bore_rig_plan *rig, rigid on_chest, joints *posed) {
    const placed *shoulder = &posed->slots[rig->arms[0].limb.upper];
    int slot = rig->carriers[0];
    rigid goal = rigid_after((rigid){shoulder->position, shoulder->rotation}, on_chest);
    joints_move(posed, slot, posed->plan->below[slot], goal.position,
                quat_renormalize(quat_change(posed->slots[slot].rotation, goal.rotation)));
}

#endif
