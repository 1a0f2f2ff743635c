// Look-at for a head and its eyes.
//
// The head is worked out in the chest's frame, where X is ahead and Z is up. The direction to the point is brought
// within the neck's range, the head turns to it as yaw and pitch would, and then rolls until it is as level as it was.
// Each step is continuous but for a point straight behind the chest, by which time the gaze has faded to nothing.
#ifndef BORE_IK_LOOK_H
#define BORE_IK_LOOK_H

#include "math/spring.h"
#include "runtime/batch/pose_read.h"
#include "runtime/batch/state.h"
#include "runtime/ik/look_plan.h"
#include "runtime/ik/turning.h"

/// What is added to the animated head, as a rotation vector in the chest's frame, and its velocity.
typedef struct head_spring {
    lane4 value, velocity;
} head_spring;

LANE_INLINE quat facing_of(const joints *posed, const bore_facing_joint *joint) {
    return placed_pointing(&posed->slots[joint->slot], quat_of(joint->facing));
}

LANE_INLINE quat chest_facing(const bore_look_plan *plan, const joints *posed) {
    return plan->chest.slot == BORE_NO_SLOT ? quat_of(plan->chest.facing) : facing_of(posed, &plan->chest);
}

/// 1 up to the angle at which the gaze gives up, and 0 straight behind. That is the whole angle from the chest's
/// forward, and not yaw, which is half a turn just past overhead, where a prone body looks.
LANE_INLINE lane attention_to(const bore_look_plan *plan, vec3 chest_forward, vec3 direction) {
    return 1.0F - lane_smoothstep(vec3_angle(chest_forward, direction), plan->give_up, PI);
}

LANE_INLINE vec3 view_of(const bore_look_plan *plan, const joints *posed) {
    return placed_point(&posed->slots[plan->head.slot], vec3_of(plan->view));
}

LANE_INLINE lane attention_to_point(const bore_look_plan *plan, const joints *posed, vec3 point) {
    return attention_to(plan, quat_forward(chest_facing(plan, posed)), vec3_sub(point, view_of(plan, posed)));
}

/// The way for the head to face, so that the line from its eyes passes through the point. They lie a height h above the
/// centre that it turns about, so for a point at distance d it faces lower by asin(h / d).
LANE_FUNCTION vec3 direction_to_face(const bore_look_plan *plan, const joints *posed, quat head, vec3 point) {
    const float least_level = 0.25F; // Within 14 degrees of the vertical, "lower" means less and less.
    vec3 joint = joints_position(posed, plan->head.slot);
    vec3 centre = joint;
    for (int32_t i = 0; i < plan->link_count - 1; i++) {
        vec3 offset = vec3_sub(joints_position(posed, plan->links[i].slot), joint);
        centre = vec3_along(centre, offset, lane_of(plan->links[i].share));
    }
    lane height = vec3_dot(vec3_sub(view_of(plan, posed), centre), quat_up(head));
    vec3 to_point = vec3_sub(point, centre);
    vec3 direction = vec3_normalize_or(to_point, quat_forward(head));

    lane sine = height / lane_at_least(lane_max(vec3_length(to_point), 2.0F * lane_abs(height)), TINY_SQUARED);
    vec3 upward = vec3_reject(vec3_of(plan->up), direction);
    return vec3_normalize(vec3_along(vec3_scale(direction, lane_sqrt(1.0F - sine * sine)), upward,
                                     -sine / lane_at_least(vec3_length(upward), least_level)));
}

LANE_INLINE lane softly_limited(lane angle, bore_soft_limit range) {
    return lane_flip(lane_soft_cap(lane_abs(angle), lane_of(range.start), lane_of(range.limit)), angle);
}

/// Limits a direction's yaw and pitch. A steep one counts as lying ahead, so that yaw passes through 0 as it crosses
/// overhead or underfoot, and doesn't swing from one limit to the other.
LANE_FUNCTION vec3 within_neck_range(const bore_look_plan *plan, vec3 direction) {
    lane ahead = lane_max(direction.x, lane_abs(direction.z) * plan->steep_cotangent - lane_abs(direction.y));
    lane level = lane_sqrt(direction.x * direction.x + direction.y * direction.y);
    sine_cosine yaw = lane_sincos(softly_limited(lane_atan2(direction.y, ahead), plan->yaw));
    sine_cosine pitch = lane_sincos(softly_limited(lane_atan2(direction.z, level), plan->pitch));
    return (vec3){yaw.cosine * pitch.cosine, yaw.sine * pitch.cosine, pitch.sine};
}

/// The same, but where the animated head faces past the range, a direction on that side may pass it by as much.
LANE_FUNCTION vec3 within_clip_range(const bore_look_plan *plan, vec3 direction, vec3 animated) {
    const float least_excess_squared = 1e-10F; // Less is the rounding of a direction that is within the range.
    vec3 limited = within_neck_range(plan, direction);
    vec3 excess = vec3_sub(direction, limited);
    vec3 clip_excess = vec3_sub(animated, within_neck_range(plan, animated));
    lane allowed = vec3_dot(clip_excess, excess) / lane_at_least(vec3_dot(excess, excess), least_excess_squared);
    lane same_side = lane_saturate(2.0F * vec3_dot(animated, limited));
    return vec3_normalize_or(vec3_along(limited, excess, lane_saturate(allowed) * same_side), limited);
}

/// A head whose own up rises less than this faces the sky or the ground, or is on its side, and has no clear roll.
#define CLEARLY_UPRIGHT 0.25F

/// A head's roll about its forward, from the world's up in its own frame.
LANE_INLINE lane roll_from(vec3 up) {
    return lane_atan2(up.y, lane_at_least(up.z, CLEARLY_UPRIGHT));
}

/// The head's roll as the joints stand. Take it before the spine turns and leans, which mustn't change it.
LANE_FUNCTION lane head_roll(const bore_look_plan *plan, const joints *posed) {
    return roll_from(quat_unrotate(facing_of(posed, &plan->head), vec3_of(plan->up)));
}

/// The turn that faces `head` along `direction`, with that roll against `up`.
LANE_FUNCTION quat level_head_turn(quat head, vec3 direction, vec3 up, lane roll) {
    quat turn = level_turn_between(quat_forward(head), direction, vec3_of((bore_vec3){0, 0, 1})).rotation;
    vec3 seen = quat_unrotate(quat_mul(turn, head), up);
    lane levelling = (roll_from(seen) - roll) * lane_saturate(seen.z / CLEARLY_UPRIGHT);
    return quat_beside(quat_mul(quat_about(direction, -levelling), turn), quat_identity());
}

/// A head that the clip lifts, as a prone one, also gives up on what is behind it, though the chest has that beside it.
LANE_INLINE lane head_attention(const bore_look_plan *plan, vec3 animated, vec3 wanted) {
    vec3 lifted = {lane_sqrt(animated.x * animated.x + animated.y * animated.y), lane_of(0), animated.z};
    return lane_min(attention_to(plan, vec3_of((bore_vec3){1, 0, 0}), wanted), attention_to(plan, lifted, wanted));
}

/// Where the head's spring is to go. The head takes its share of the whole way to `wanted`, so that it still reaches
/// the end of its range when the eyes take the rest.
LANE_FUNCTION vec3 head_correction(const bore_look_plan *plan, quat head, vec3 wanted, vec3 up, lane roll) {
    vec3 animated = quat_forward(head);
    lane attention = head_attention(plan, animated, wanted);
    vec3 limited = within_clip_range(plan, wanted, animated);
    lane fraction = attention;
    if (plan->head_share < 1) {
        lane allowed = lane_at_least(vec3_angle(animated, limited), ANGLE_SNAP);
        fraction *= lane_at_most(plan->head_share * (allowed + vec3_angle(limited, wanted)) / allowed, 1);
    }
    vec3 direction = quat_rotate(quat_fraction(quat_between(animated, limited), fraction), animated);
    lane faded_roll = lane_lerp(roll_from(quat_unrotate(head, up)), roll, attention);
    return quat_to_rotation_vector(level_head_turn(head, direction, up, faded_roll));
}

/// Roll adds to the twist of a pitched head, and a spring may lag behind the clip, so the twist is limited last.
LANE_FUNCTION quat within_twist_limit(const bore_look_plan *plan, quat head, quat turn) {
    vec3 axis = vec3_of((bore_vec3){0, 0, 1});
    lane animated = quat_twist_angle(head, axis);
    lane twist = animated + lane_wrap_angle(quat_twist_angle(quat_mul(turn, head), axis) - animated);
    lane held = lane_clamp(twist, lane_at_most(animated, -plan->yaw.limit), lane_at_least(animated, plan->yaw.limit));
    return quat_beside(quat_mul(quat_about(axis, held - twist), turn), quat_identity());
}

/// Every link turns about the same axis, so that their angles add up.
LANE_FUNCTION void share_among_links(const bore_look_plan *plan, vec3 rotation, joints *posed) {
    vec3 axis = vec3_normalize(rotation);
    lane left = vec3_length(rotation);
    for (int32_t i = 0; i < plan->link_count; i++) {
        const bore_look_link *link = &plan->links[i];
        lane angle = lane_at_most(left * link->weight, link->max_angle);
        joints_turn(posed, link->slot, quat_about(axis, angle));
        left -= angle;
    }
}

/// Turns the neck and head toward `point`, with that `roll`. The spring starts settled where it isn't `running`.
LANE_FUNCTION void look_with_head(const bore_look_plan *plan, head_spring *state, mask running, float dt_s, vec3 point,
                                  lane roll, lane weight, joints *posed) {
    quat chest = chest_facing(plan, posed);
    quat in_model = facing_of(posed, &plan->head);
    quat head = quat_mul(quat_inverse(chest), in_model);
    vec3 wanted = quat_unrotate(chest, direction_to_face(plan, posed, in_model, point));
    vec3 up = quat_unrotate(chest, vec3_of(plan->up));

    spring3 now = {head_correction(plan, head, wanted, up, roll), vec3_zero()};
    if (plan->half_life_s > 0) {
        spring3 last = {quad_vec3(state->value), quad_vec3(state->velocity)};
        now = spring3_follow(last, running, now.value, spring_step_of(plan->half_life_s, dt_s), ANGLE_SNAP);
    }
    *state = (head_spring){vec3_quad(now.value, lane_of(0)), vec3_quad(now.velocity, lane_of(0))};

    quat turn = within_twist_limit(plan, head, quat_from_rotation_vector(vec3_scale(now.value, weight)));
    share_among_links(plan, quat_rotate(chest, quat_to_rotation_vector(turn)), posed);
}

/// Limits a direction in the head's frame to a cone about X. The cone closes behind the head, where its edge would
/// jump.
LANE_INLINE vec3 within_eye_range(const bore_look_plan *plan, vec3 direction) {
    const float full_to = 120 * RADIANS_PER_DEGREE;
    vec3 ahead = vec3_of((bore_vec3){1, 0, 0});
    sine_cosine angle = lane_sincos(lane_at_most(taper_behind(vec3_angle(ahead, direction), full_to), plan->eye_max));
    return vec3_along(vec3_scale(ahead, angle.cosine), vec3_normalize(vec3_reject(direction, ahead)), angle.sine);
}

/// Turns each eye toward `point` from where it lies, so that they converge. `dart` is added to their unit directions,
/// in the head's frame.
LANE_FUNCTION void look_with_eyes(const bore_look_plan *plan, vec3 point, vec3 dart, lane weight, joints *posed) {
    quat head = facing_of(posed, &plan->head);
    lane fraction = weight * attention_to_point(plan, posed, point);
    for (int32_t i = 0; i < plan->eye_count; i++) {
        const bore_facing_joint *eye = &plan->eyes[i];
        vec3 wanted = vec3_normalize(quat_unrotate(head, vec3_sub(point, joints_position(posed, eye->slot))));
        vec3 direction = quat_rotate(head, within_eye_range(plan, vec3_add(wanted, dart)));
        quat turn = quat_between(quat_forward(facing_of(posed, eye)), direction);
        joints_turn(posed, eye->slot, quat_fraction(turn, fraction));
    }
}

#endif
