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
    float share, weight, max_angle;
} bore_body_link;

typedef struct bore_spine_plan {
    bool from_facing;
    int32_t link_count;
    bore_body_link links[2 * BORE_MAX_BODY_LINKS];
} bore_spine_plan;

typedef struct body_turn {
    lane yaw, pitch;
    lane lean_yaw; ///< The heading along which the pitch leans.
} body_turn;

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

/// How far a link turns in all, with the links above it.
typedef struct link_angles {
    lane yaw, pitch;
} link_angles;

LANE_INLINE link_angles share_of_turn(const bore_body_link *link, const body_turn *turn, link_angles above) {
    const float nearly_all = 0.999F; // Leaves room for rounding.
    lane yaw_step = (turn->yaw * link->share - above.yaw) * link->weight;
    lane pitch_step = (turn->pitch * link->share - above.pitch) * link->weight;
    lane squared = yaw_step * yaw_step + pitch_step * pitch_step;
    if (link->max_angle < PI && mask_any(squared >= link->max_angle * link->max_angle * nearly_all)) {
        lane allowed = lane_at_most(link->max_angle / lane_sqrt(squared), 1);
        yaw_step *= allowed;
        pitch_step *= allowed;
    }
    return (link_angles){above.yaw + yaw_step, above.pitch + pitch_step};
}

/// In three passes, so that the processor can work on several links at once.
LANE_FUNCTION void bend_spine(const aim_context *context, const bore_spine_plan *plan, const aim_intent *intent,
                              const body_turn *turn, joints *posed) {
    const bore_axes *axes = &context->rig->axes;
    const bore_body_link *links = plan->links;
    int32_t count = plan->link_count;
    link_angles shares[2 * BORE_MAX_BODY_LINKS];
    for (int32_t i = 0; i < count; i++) {
        link_angles none = {lane_of(0), lane_of(0)};
        shares[i] = share_of_turn(&links[i], turn, links[i].above < 0 ? none : shares[links[i].above]);
    }

    sine_cosine lean = lane_sincos(turn->lean_yaw);
    vec3 lean_right = vec3_along(vec3_scale(vec3_of(axes->right), lean.cosine), vec3_of(axes->forward), -lean.sine);
    lane signed_weight = intent->weight * axes->handedness;
    motion moves[2 * BORE_MAX_BODY_LINKS];
    for (int32_t i = 0; i < count; i++) {
        moves[i].turn = quat_mul(quat_about(lean_right, shares[i].pitch * signed_weight),
                                 quat_about(vec3_of(axes->up), -shares[i].yaw * signed_weight));
    }

    for (int32_t i = 0; i < count; i++) {
        vec3 from = joints_position(posed, links[i].slot);
        moves[i].from = from;
        moves[i].to = links[i].above < 0 ? from : motion_point(&moves[links[i].above], from);
        joints_move(posed, links[i].slot, link_segment(plan, posed->plan->below, i), moves[i].to, moves[i].turn);
    }
}

#endif
