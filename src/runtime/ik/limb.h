// Two-bone inverse kinematics that needs no pole and no axis.
//
// The elbow first bends or straightens in the plane that the animation gave it, keeping the hand on its line from the
// shoulder. Then the whole arm swings along the shortest arc to the goal. The only seam is a goal opposite that line.
#ifndef BORE_IK_LIMB_H
#define BORE_IK_LIMB_H

#include "math/spring.h"
#include "runtime/ik/limb_plan.h"
#include "runtime/pose/joints.h"

/// A change of reach under this fraction of the arm is rounding. Near full reach it would bend the elbow visibly.
#define REACH_ROUNDING 2e-6F

/// The elbow's height over the arm's length, at a bend of 3.4 degrees.
#define NEARLY_STRAIGHT 0.015F

/// Stands in for a length of zero, as a divisor.
#define SHORTEST_BONE 1e-15F

typedef struct limb_shape {
    vec3 shoulder, upper_bone, lower_bone;
    lane upper_length, lower_length;
    lane span; ///< From shoulder to hand.
} limb_shape;

typedef struct limb_goal {
    vec3 position;
    quat hand_turn; ///< From the hand's present rotation.
    quat arm_turn;  ///< A turn for the whole arm before it swings, which keeps the elbow's place beside a weapon.
    lane strength;  ///< From 0 to 1. Scales the arm's twist setting, and the softening of its animated span.
    bool plain;     ///< Leaves out twist, softening and stretch, for a correction to an arm that is already posed.
} limb_goal;

LANE_INLINE limb_shape limb_measure(const joints *body, const bore_limb_plan *limb) {
    vec3 shoulder = joints_position(body, limb->upper);
    vec3 elbow = joints_position(body, limb->elbow);
    vec3 upper = vec3_sub(elbow, shoulder);
    vec3 lower = vec3_sub(joints_position(body, limb->end), elbow);
    return (limb_shape){
        shoulder, upper, lower, vec3_length(upper), vec3_length(lower), vec3_length(vec3_add(upper, lower))};
}

LANE_INLINE lane limb_length(const limb_shape *shape) {
    return shape->upper_length + shape->lower_length;
}

/// From shoulder to hand when the elbow is shut.
LANE_INLINE lane limb_folded_span(const limb_shape *shape) {
    return lane_abs(shape->upper_length - shape->lower_length);
}

/// The longest span at which the hand is exactly on its goal, at any strength.
LANE_INLINE lane limb_exact_span(const limb_shape *shape, const bore_limb_plan *limb) {
    if (limb->full_reach == BORE_REACH_SOFTEN) {
        return lane_max(limb_length(shape) * limb->soften_from, limb_folded_span(shape));
    }
    return limb->full_reach == BORE_REACH_STRETCH ? limb_length(shape) * limb->max_stretch : limb_length(shape);
}

/// Where softening starts. An arm that is animated past its exact span must keep that pose at no strength, so the start
/// moves out to meet it. A straight elbow bends as the square root of the span that it loses; with the strength
/// squared, the bend grows evenly.
LANE_INLINE lane limb_soft_start(const limb_shape *shape, const bore_limb_plan *limb, lane strength) {
    lane exact = limb_exact_span(shape, limb);
    return exact + lane_at_least(shape->span - exact, 0) * (1.0F - strength * strength);
}

typedef struct limb_bend {
    quat upper_turn, lower_turn;
} limb_bend;

/// The elbow in the arm's plane: how far along the line from shoulder to hand, and how far off it.
typedef struct elbow_place {
    lane along, height;
} elbow_place;

/// With bones a and b, the elbow is (span² + a² - b²) / 2 span along the line. Its height comes from Heron's formula,
/// whose factors stay exact when the triangle is thin.
LANE_INLINE elbow_place place_elbow(const limb_shape *shape, lane span) {
    lane length = limb_length(shape);
    lane gap = (shape->upper_length - shape->lower_length) / lane_max(span, length * REACH_ROUNDING + SHORTEST_BONE);
    lane height_squared = (length - span) * (length + span) * (1.0F - gap) * (1.0F + gap);
    return (elbow_place){0.5F * (span + length * gap), 0.5F * lane_sqrt(lane_at_least(height_squared, 0))};
}

/// The turn about the unit `hinge` that takes a bone from one place in the plane to another.
LANE_INLINE quat turn_in_plane(vec3 hinge, elbow_place from, elbow_place to, lane length) {
    lane sine = from.along * to.height - from.height * to.along;
    lane one_plus_cosine = length * length + (from.along * to.along + from.height * to.height);
    lane per_size = 1.0F / lane_sqrt(sine * sine + one_plus_cosine * one_plus_cosine);
    return quat_from_parts(vec3_scale(hinge, sine * per_size), one_plus_cosine * per_size);
}

/// An arm that is nearly straight or shut has no plane to speak of. The rest pose's takes over, as far as the elbow has
/// to move, and each bone takes the shortest way to its new place.
LANE_RARE limb_bend bend_without_plane(const joints *body, const bore_limb_plan *limb, const limb_shape *shape,
                                       vec3 line, lane span) {
    const float clear_change =
        0.002F; // A change of span, over the arm's length, that bends a straight arm by 7 degrees.
    lane length = limb_length(shape);
    vec3 hinge = vec3_cross(line, shape->upper_bone);
    vec3 rest_hinge = vec3_cross(placed_direction(&body->slots[limb->upper], vec3_of(limb->rest_bend)), line);
    lane change = lane_saturate(lane_abs(span - shape->span) / (length * clear_change));
    hinge = vec3_along(hinge, rest_hinge, (length * NEARLY_STRAIGHT - vec3_length(hinge)) * change);

    elbow_place elbow = place_elbow(shape, span);
    vec3 upper = vec3_along(vec3_scale(line, elbow.along), vec3_normalize(vec3_cross(hinge, line)), elbow.height);
    vec3 lower = vec3_sub(vec3_scale(line, span), upper);
    lane per_upper = 1.0F / lane_at_least(shape->upper_length, SHORTEST_BONE);
    lane per_lower = 1.0F / lane_at_least(shape->lower_length, SHORTEST_BONE);
    return (limb_bend){quat_between(vec3_scale(shape->upper_bone, per_upper), vec3_scale(upper, per_upper)),
                       quat_between(vec3_scale(shape->lower_bone, per_lower), vec3_scale(lower, per_lower))};
}

LANE_INLINE limb_bend bend_select(mask condition, limb_bend when_true, limb_bend when_false) {
    return (limb_bend){quat_select(condition, when_true.upper_turn, when_false.upper_turn),
                       quat_select(condition, when_true.lower_turn, when_false.lower_turn)};
}

/// Turns both bones so that the hand lies `span` along `line`.
LANE_INLINE limb_bend bend_to_span(const joints *body, const bore_limb_plan *limb, const limb_shape *shape, vec3 line,
                                   lane span) {
    vec3 across = vec3_cross(line, shape->upper_bone);
    elbow_place from = {vec3_dot(line, shape->upper_bone), vec3_length(across)};
    elbow_place to = place_elbow(shape, span);
    vec3 hinge = vec3_scale(across, 1.0F / from.height);
    limb_bend bend = {turn_in_plane(hinge, from, to, shape->upper_length),
                      turn_in_plane(hinge, (elbow_place){shape->span - from.along, -from.height},
                                    (elbow_place){span - to.along, -to.height}, shape->lower_length)};

    mask unclear = from.height <= limb_length(shape) * NEARLY_STRAIGHT;
    mask same = lane_abs(span - shape->span) <= limb_length(shape) * REACH_ROUNDING;
    if (mask_any(unclear | same)) {
        if (mask_any(unclear & mask_not(same))) {
            bend = bend_select(unclear, bend_without_plane(body, limb, shape, line, span), bend);
        }
        bend = bend_select(same, (limb_bend){quat_identity(), quat_identity()}, bend);
    }
    return bend;
}

/// Lengthens a posed arm from its shoulder. What the hand holds keeps its size.
LANE_RARE void stretch_limb(joints *body, const bore_limb_plan *limb, lane ratio) {
    const slot_set *below = body->plan->below;
    vec3 shoulder = joints_position(body, limb->upper);
    vec3 hand = joints_position(body, limb->hand);
    for (slot_set set = below[limb->upper]; set != 0; set &= set - 1) {
        int slot = first_slot(set);
        vec3 *position = &body->slots[slot].position;
        vec3 lever = vec3_sub((below[limb->hand] >> slot & 1) != 0 ? hand : *position, shoulder);
        *position = vec3_along(*position, lever, ratio - 1.0F);
    }
}

/// What takes a limb to its goal.
typedef struct limb_move {
    limb_bend bend;
    vec3 line, direction; ///< From shoulder to hand, before and after.
    vec3 end;             ///< Before any stretch.
    lane stretch;         ///< A ratio of lengths.
} limb_move;

LANE_INLINE bool limb_stretches(const bore_limb_plan *limb, const limb_goal *goal) {
    return !goal->plain && limb->full_reach == BORE_REACH_STRETCH;
}

/// Changes no joint. It is one long chain of square roots and divisions, so two limbs are faster planned together.
LANE_FUNCTION void limb_plan_move(const joints *body, const bore_limb_plan *limb, const limb_shape *shape,
                                  const limb_goal *goal, limb_move *move) {
    vec3 to_goal = vec3_sub(goal->position, shape->shoulder);
    lane wanted = vec3_length(to_goal);
    lane length = limb_length(shape);
    lane span = lane_clamp(wanted, limb_folded_span(shape), length);
    if (!goal->plain && limb->full_reach == BORE_REACH_SOFTEN) {
        span = lane_soft_cap(lane_max(wanted, span), limb_soft_start(shape, limb, goal->strength), length);
    }

    vec3 line = vec3_scale(vec3_add(shape->upper_bone, shape->lower_bone), 1.0F / shape->span);
    mask shut = shape->span <= length * REACH_ROUNDING;
    if (mask_any(shut)) {
        line = vec3_select(shut, vec3_perpendicular(shape->upper_bone), line);
    }
    move->line = line;
    move->direction = vec3_scale(to_goal, 1.0F / wanted);
    mask on_shoulder = mask_not(wanted * wanted > TINY_SQUARED);
    if (mask_any(on_shoulder)) {
        move->direction = vec3_select(on_shoulder, quat_rotate(goal->arm_turn, line), move->direction);
    }
    move->end = vec3_along(shape->shoulder, move->direction, span);
    move->stretch =
        limb_stretches(limb, goal) ? lane_clamp(wanted / length, lane_of(1), lane_of(limb->max_stretch)) : lane_of(1);
    move->bend = bend_to_span(body, limb, shape, line, span);
}

/// Where the move will leave something that the hand holds.
LANE_INLINE rigid limb_carry(const joints *body, const bore_limb_plan *limb, const limb_shape *shape,
                             const limb_goal *goal, const limb_move *move, rigid held) {
    motion hand = {joints_position(body, limb->hand), move->end, goal->hand_turn};
    if (limb_stretches(limb, goal)) {
        hand.to = vec3_along(hand.to, vec3_sub(hand.to, shape->shoulder), move->stretch - 1.0F);
    }
    return (rigid){motion_point(&hand, held.position), quat_mul(hand.turn, held.rotation)};
}

/// `forearm_turn` gets the turn that the forearm made.
LANE_FUNCTION void limb_make_move(joints *body, const bore_limb_plan *limb, const limb_shape *shape,
                                  const limb_goal *goal, const limb_move *move, quat *forearm_turn) {
    const slot_set *below = body->plan->below;
    quat swung = quat_mul(quat_between(quat_rotate(goal->arm_turn, move->line), move->direction), goal->arm_turn);
    if (!goal->plain && limb->twist != 0) {
        swung = quat_mul(quat_about(move->direction, goal->strength * limb->twist), swung);
    }

    quat upper_turn = quat_mul(swung, move->bend.upper_turn);
    vec3 elbow = vec3_add(shape->shoulder, quat_rotate(upper_turn, shape->upper_bone));
    quat lower_turn = *forearm_turn = quat_mul(swung, move->bend.lower_turn);
    slot_set hand_set = limb->hand != BORE_NO_SLOT ? below[limb->hand] : 0;
    slot_set lower_set = limb->lower != BORE_NO_SLOT ? below[limb->lower] : hand_set;
    joints_move(body, limb->upper, below[limb->upper] & ~lower_set, shape->shoulder, upper_turn);
    if (limb->lower != BORE_NO_SLOT) {
        joints_move(body, limb->lower, lower_set & ~hand_set, elbow, lower_turn);
    }
    if (limb->hand != BORE_NO_SLOT) {
        joints_move(body, limb->hand, hand_set, move->end, goal->hand_turn);
    }
    if (limb_stretches(limb, goal)) {
        stretch_limb(body, limb, move->stretch);
    }
}

/// Poses the limb, whose present `shape` has been measured, and returns the turn that its forearm made.
LANE_INLINE quat limb_solve(joints *body, const bore_limb_plan *limb, const limb_shape *shape, const limb_goal *goal) {
    limb_move move;
    quat forearm_turn;
    limb_plan_move(body, limb, shape, goal, &move);
    limb_make_move(body, limb, shape, goal, &move, &forearm_turn);
    return forearm_turn;
}

/// Spreads the roll that the wrist gained over the forearm's twist joints, and returns that roll. It is unwrapped to
/// lie within half a turn of `previous_roll`, up to three quarters of a turn either way.
LANE_FUNCTION lane limb_share_roll(joints *body, const bore_limb_plan *limb, quat wrist_turn, lane previous_roll) {
    const float farthest = 1.5F * PI;
    const float at_the_wrist = 1e-5F; // Of the forearm's length.
    vec3 wrist = joints_position(body, limb->hand);
    vec3 forearm = vec3_sub(wrist, joints_position(body, limb->lower));
    vec3 axis = vec3_normalize(forearm);
    lane wrapped = quat_twist_angle(wrist_turn, axis);
    lane roll = previous_roll + lane_wrap_angle(wrapped - previous_roll);
    roll = lane_select(lane_abs(roll) > farthest, wrapped, roll);

    for (int32_t i = 0; i < limb->twist_count; i++) {
        bore_twist_joint twist = limb->twists[i];
        vec3 position = joints_position(body, twist.slot);
        vec3 own_axis = axis;
        if (twist.carries_hand) { // Only a turn about its own line to the wrist leaves the hand in place.
            vec3 to_wrist = vec3_sub(wrist, position);
            mask apart = vec3_dot(to_wrist, to_wrist) > vec3_dot(forearm, forearm) * (at_the_wrist * at_the_wrist);
            lane sign = lane_flip(lane_of(1), vec3_dot(to_wrist, axis));
            own_axis = vec3_select(apart, vec3_scale(vec3_normalize(to_wrist), sign), axis);
        }
        slot_set set = body->plan->below[twist.slot] & ~body->plan->below[limb->hand];
        joints_move(body, twist.slot, set, position, quat_about(own_axis, roll * twist.share));
    }
    return roll;
}

#endif
