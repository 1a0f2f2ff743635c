// Hips and legs: turns the pelvis by its share, and bends each leg so that its foot stays where it was.
//
// The pelvis turns about the middle of the hip joints. It moves back under a bow and sideways into a lean, for balance,
// rises out of a crouch for a steep aim, and then sinks as far as the legs need in order to reach.
#ifndef BORE_AIM_BODY_HIPS_H
#define BORE_AIM_BODY_HIPS_H

#include "runtime/aim/body/spine.h"

typedef struct bore_hips_plan {
    bool enabled;
    int16_t slot;
    int32_t leg_count;
    float ankle_height; ///< In the rest pose, in model space.
    bore_limb_plan legs[BORE_MAX_LEGS];
} bore_hips_plan;

/// The input's, in radians and the rig's units.
typedef struct foot_moves {
    lane yaws[BORE_MAX_LEGS], lifts[BORE_MAX_LEGS];
    lane mean_yaw;
} foot_moves;

void bore_compile_hips(bore_aim_builder *builder, bore_hips_plan *plan);

LANE_INLINE foot_moves read_feet(aim_context *context, const bore_hips_plan *plan) {
    const float most_deg = 180, highest_m = 10;
    foot_moves feet = {.mean_yaw = lane_of(0)};
    if (plan->leg_count == 0) {
        return feet;
    }
    lane4 given = INPUT_QUAD(context, feet);
    lane turns_deg[] = {given.a, given.c}, lifts_m[] = {given.b, given.d};
    for (int32_t i = 0; i < plan->leg_count && i < BORE_MAX_LEGS; i++) {
        feet.yaws[i] = lane_clamp(turns_deg[i], lane_of(-most_deg), lane_of(most_deg)) * RADIANS_PER_DEGREE;
        feet.lifts[i] = lane_clamp(lifts_m[i], lane_of(0), lane_of(highest_m)) * context->rig->axes.units_per_metre;
        feet.mean_yaw += feet.yaws[i] * (1 / (float)plan->leg_count);
    }
    return feet;
}

typedef struct footing {
    vec3 hip; ///< Once the pelvis has turned.
    vec3 foot;
    quat foot_turn;
    lane longest; ///< From hip to foot.
} footing;

/// The shift of the pelvis that brings every foot within reach. Sinking serves both legs at once wherever the feet are
/// below the hips; for any other pose, some rounds draw it straight toward each foot.
LANE_FUNCTION vec3 shift_into_reach(const footing *legs, int32_t count, vec3 up) {
    const int rounds = 8;
    lane sink = lane_of(0);
    for (int32_t i = 0; i < count; i++) {
        vec3 leg = vec3_sub(legs[i].hip, legs[i].foot);
        lane height = lane_at_least(vec3_dot(leg, up), 0);
        lane excess = vec3_dot(leg, leg) - legs[i].longest * legs[i].longest;
        lane kept_squared = lane_max(height * height - excess, height * height * 0.25F);
        sink = lane_max(sink, height - lane_sqrt(kept_squared));
    }
    vec3 shift = vec3_scale(up, -sink);
    bool moved = true;
    for (int round = 0; round < rounds && moved; round++) {
        moved = false;
        for (int32_t i = 0; i < count; i++) {
            vec3 leg = vec3_sub(vec3_add(legs[i].hip, shift), legs[i].foot);
            lane span = vec3_length(leg);
            mask far = span > legs[i].longest * (1 + REACH_ROUNDING);
            shift = vec3_select(far, vec3_along(shift, leg, legs[i].longest / span - 1.0F), shift);
            moved |= mask_any(far);
        }
    }
    return shift;
}

/// In legs' lengths.
LANE_INLINE vec3 balancing_shift(const bore_axes *axes, const trunk_turn *trunk, lane feet_yaw) {
    const float back_per_bow = 0.35F, aside_per_roll = 0.27F; // For each radian.
    const float sink_per_turn = 0.035F;                       // For a radian, squared. It keeps the knees soft.
    lane yaw = trunk->hips.yaw - feet_yaw, roll = trunk->chest.roll;
    // Sitting back for a stoop too would put the knees in the way.
    lane pitch = trunk->hips.pitch + trunk->stoop * HIPS_STOOP;
    vec3 shift = vec3_along(vec3_scale(trunk->forward, pitch * back_per_bow), trunk->right, roll * aside_per_roll);
    return vec3_along(shift, vec3_of(axes->up), (yaw * yaw + 4.0F * (pitch * pitch + roll * roll)) * -sink_per_turn);
}

/// A crouch has the knees and the ground where a weapon that points down must go. So the pelvis comes up and over the
/// feet, while the bow keeps the head nearly as low as it was. A body that isn't over its feet is on a seat, and stays.
LANE_FUNCTION vec3 rise_from_crouch(const bore_hips_plan *plan, const footing *legs, vec3 origin, vec3 up, vec3 forward,
                                    lane length) {
    const float risen = 0.9F, over_feet = 0.33F, seated = 0.45F; // In legs' lengths.
    const float deepest_rise = 0.45F, ahead_per_rise = 0.25F;    // Of a full crouch, which ends a little past the feet.
    vec3 from_feet = vec3_zero();
    lane height = lane_of(0);
    for (int32_t i = 0; i < plan->leg_count; i++) {
        vec3 leg = vec3_sub(legs[i].hip, legs[i].foot);
        from_feet = vec3_along(from_feet, leg, lane_of(1 / (float)plan->leg_count));
        lane over_ground =
            vec3_dot(vec3_add(legs[i].hip, origin), up) - plan->ankle_height; // A runner's feet are off it.
        height = lane_max(height, lane_max(vec3_dot(leg, up), over_ground));
    }
    lane per_length = 1.0F / lane_at_least(length, SHORTEST_BONE);
    from_feet = vec3_reject(from_feet, up);
    lane rise = lane_at_least(length * risen - height, 0) *
                (1.0F - lane_smoothstep(vec3_length(from_feet) * per_length, over_feet, seated));
    vec3 level = vec3_sub(vec3_scale(forward, rise * ahead_per_rise), from_feet);
    return vec3_along(vec3_scale(up, rise), level, lane_at_most(rise * per_length / deepest_rise, 1));
}

LANE_FUNCTION void move_hips(const aim_context *context, const bore_hips_plan *plan, const aim_intent *intent,
                             const trunk_turn *trunk, const foot_moves *feet, joints *posed) {
    const float softest = 0.985F;    // Of a leg's length: a knee bent by 20 degrees.
    const float softened_by = 0.17F; // The sine of half the hips' turn.
    const float knee_follows = 0.5F; // Of the hips' turn against the foot.
    if (!plan->enabled) {
        return;
    }
    const bore_axes *axes = &context->rig->axes;
    vec3 up = vec3_of(axes->up);
    lane to_right = intent->weight * -axes->handedness;
    motion pelvis = {.from = plan->leg_count > 0 ? vec3_zero() : joints_position(posed, plan->slot),
                     .turn = rotation_of_angles(axes, trunk, trunk->hips, intent->weight)};
    // A straight knee bends as the square root of the span that it loses. With the turn squared, it bends evenly.
    vec3 turned = quat_vector(pelvis.turn);
    lane softening = lane_at_most(vec3_dot(turned, turned) / (softened_by * softened_by), 1);
    footing legs[BORE_MAX_LEGS];
    lane length = lane_of(0);
    for (int32_t i = 0; i < plan->leg_count; i++) {
        limb_shape shape = limb_measure(posed, &plan->legs[i]);
        quat turn = quat_about(up, feet->yaws[i] * to_right);
        vec3 foot = joints_position(posed, plan->legs[i].end), from_axis = vec3_add(foot, posed->origin);
        foot = vec3_add(foot, vec3_sub(quat_rotate(turn, from_axis), from_axis));
        lane soft = limb_length(&shape) * softest;
        legs[i] = (footing){shape.shoulder, vec3_along(foot, up, feet->lifts[i] * intent->weight), turn,
                            lane_lerp(lane_max(shape.span, soft), soft, softening)};
        pelvis.from = vec3_along(pelvis.from, shape.shoulder, lane_of(1 / (float)plan->leg_count));
        length = limb_length(&shape);
    }
    pelvis.to = vec3_along(pelvis.from, balancing_shift(axes, trunk, feet->mean_yaw), length * intent->weight);
    if (plan->leg_count > 0 && mask_any(trunk->stoop > 0.0F)) {
        vec3 rise = rise_from_crouch(plan, legs, posed->origin, up, trunk->forward, length);
        pelvis.to =
            vec3_select(trunk->stoop > 0.0F, vec3_along(pelvis.to, rise, trunk->stoop * intent->weight), pelvis.to);
    }
    for (int32_t i = 0; i < plan->leg_count; i++) {
        legs[i].hip = motion_point(&pelvis, legs[i].hip);
    }
    pelvis.to = vec3_add(pelvis.to, shift_into_reach(legs, plan->leg_count, up));

    // The legs go along without turning, so that each is solved from its animated directions.
    slot_set trunk_slots = posed->plan->below[plan->slot];
    for (int32_t i = 0; i < plan->leg_count; i++) {
        trunk_slots &= ~posed->plan->below[plan->legs[i].upper];
    }
    joints_carry(posed, trunk_slots, &pelvis);
    for (int32_t i = 0; i < plan->leg_count; i++) {
        const bore_limb_plan *leg = &plan->legs[i];
        limb_shape shape = limb_measure(posed, leg);
        shape.shoulder = motion_point(&pelvis, shape.shoulder);
        quat knee_turn = quat_about(up, lane_lerp(feet->yaws[i], trunk->hips.yaw, lane_of(knee_follows)) * to_right);
        limb_solve(posed, leg, &shape, &(limb_goal){legs[i].foot, legs[i].foot_turn, knee_turn, lane_of(0), true});
    }
}

#endif
