// Body: the spine takes a share of the turn toward the target, and the neck and head take more.
//
// The links share out yaw and pitch separately. Each twists about the vertical and leans toward or away from the
// target, so a torso that aims up and to one side doesn't also tilt sideways.
#ifndef BORE_AIM_BODY_SPINE_H
#define BORE_AIM_BODY_SPINE_H

#include "runtime/aim/weapon/lock.h"

/// The yaw that the body answers. It goes back to 0 straight behind, overhead and underfoot, where yaw would jump.
LANE_INLINE lane steady_yaw(heading direction) {
    const float full_to = 120 * RADIANS_PER_DEGREE;
    const float full_level = 0.5F; // The cosine of 60 degrees.
    return taper_behind(direction.yaw, full_to) * lane_at_most(direction.level / full_level, 1);
}

LANE_INLINE body_turn turn_to_aim_point(const aiming *self) {
    const bore_axes *axes = &self->aim->axes;
    heading goal = heading_of(axes, aim_direction(self));
    body_turn turn = {steady_yaw(goal), goal.pitch, steady_yaw(goal)};
    if (!self->aim->body.from_facing) {
        heading start = heading_of(axes, swing_to_hit(ray_of(self->weapon), self->pivot, self->aim_point).from);
        turn.yaw -= steady_yaw(start);
        turn.pitch -= start.pitch;
    }
    return turn;
}

/// The slots that go with one link: those under it, but not under a later link.
LANE_INLINE slot_set link_segment(const bore_aim *aim, int32_t index) {
    const slot_set *below = aim->base.plan.below;
    slot_set segment = below[aim->body.links[index].slot];
    for (int32_t later = index + 1; later < aim->body.link_count; later++) {
        segment &= ~below[aim->body.links[later].slot];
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
LANE_FUNCTION void bend_links(aiming *self, const body_turn *turn) {
    const bore_aim *aim = self->aim;
    const bore_axes *axes = &aim->axes;
    const bore_body_link *links = aim->body.links;
    int32_t count = aim->body.link_count;
    link_angles shares[2 * BORE_MAX_BODY_LINKS];
    for (int32_t i = 0; i < count; i++) {
        link_angles none = {lane_of(0), lane_of(0)};
        shares[i] = share_of_turn(&links[i], turn, links[i].above < 0 ? none : shares[links[i].above]);
    }

    sine_cosine lean = lane_sincos(turn->lean_yaw);
    vec3 lean_right = vec3_along(vec3_scale(vec3_of(axes->right), lean.cosine), vec3_of(axes->forward), -lean.sine);
    lane signed_weight = self->weight * axes->handedness;
    motion moves[2 * BORE_MAX_BODY_LINKS];
    for (int32_t i = 0; i < count; i++) {
        moves[i].turn = quat_mul(quat_about(lean_right, shares[i].pitch * signed_weight),
                                 quat_about(vec3_of(axes->up), -shares[i].yaw * signed_weight));
    }

    for (int32_t i = 0; i < count; i++) {
        vec3 from = joints_position(&self->body, links[i].slot);
        moves[i].from = from;
        moves[i].to = links[i].above < 0 ? from : motion_point(&moves[links[i].above], from);
        joints_move(&self->body, links[i].slot, link_segment(aim, i), moves[i].to, moves[i].turn);
    }
}

LANE_FUNCTION void turn_body(aiming *self) {
    if (self->aim->body.link_count == 0) {
        return;
    }
    body_turn turn = turn_to_aim_point(self);
    hold_body_turn(self, &turn);
    bend_links(self, &turn);
    pick_up_weapon(self);
}

#endif
