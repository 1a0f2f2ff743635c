// Measures the finished pose and reports it.
#ifndef BORE_AIM_RESULT_H
#define BORE_AIM_RESULT_H

#include "runtime/aim/shot.h"

/// bore_aim_result, with a lane for each field.
typedef struct aim_results {
    vec3_field muzzle, forward, up;
    vec3_field aimed_muzzle, aimed_forward, aimed_up;
    vec3_field front_sight, rear_sight, shot_origin, pivot;
    lane error_deg, sights_error_m, retreat_m, push_m, turn_deg;
    lane_int flags;
    lane hand_drift_m[BORE_MAX_ARMS];
    lane slide_m;
    vec3_field eye;
    lane sight_weights[BORE_MAX_SIGHTS];
    vec3_field shot, shot_forward, shot_up, zero_point;
} aim_results;
_Static_assert(sizeof(aim_results) == BORE_LANES * sizeof(bore_aim_result), "the two must have the same fields");
_Static_assert(sizeof(bore_aim_result) % QUAD_SIZE == 0, "results are written four floats at a time");

LANE_INLINE void flag_drifting_hands(aim_context *context, const aim_phases *phases) {
    const float allowed =
        0.5F * HAND_TOLERANCE_M * context->rig->axes.units_per_metre; // The other half is for rounding.
    for (int32_t i = 0; i < context->rig->arm_count; i++) {
        raise_flag(context, phases->limbs.drifts[i] > allowed, BORE_AIM_OUT_OF_REACH);
    }
    for (int32_t i = 0; i < context->rig->rider_count; i++) {
        raise_flag(context, phases->body.rider_drifts[i] > allowed, BORE_AIM_OUT_OF_REACH);
    }
}

LANE_INLINE lane judge_aim(aim_context *context, const aim_phases *phases, bool pivots, ray line) {
    miss error = measure_miss(line, phases->intent.target, phases->body.joints->origin);
    raise_flag(context, error.certain_hit & mask_not(phases->weapon.in_motion), BORE_AIM_ON_TARGET);
    // With nothing else to blame, the target is so near that rounding alone could be the whole tolerance.
    mask explained = ((context->flags & (BORE_AIM_LIMITS | BORE_AIM_LOCKED)) != 0) | (phases->intent.weight < 1.0F);
    raise_flag(context, pivots ? mask_not(error.certain_hit | explained) : mask_none(), BORE_AIM_TOO_CLOSE);
    return error.angle;
}

/// How far the sights are from the line from eye to target; of converged ones, the front sight alone.
LANE_FUNCTION lane judge_sights(aim_context *context, const aim_phases *phases, rigid muzzle) {
    const sight_line *sight = &phases->weapon.sight;
    mask sighted = phases->weapon.sighted > 0.0F;
    if (!mask_any(sighted)) {
        return lane_of(0);
    }
    vec3 eye = phases->gaze.eye;
    vec3 direction = vec3_normalize(vec3_sub(phases->intent.target, eye));
    vec3 front = vec3_sub(rigid_point(muzzle, sight->front), eye);
    vec3 rear = vec3_sub(rigid_point(muzzle, context->rig->sights.converge ? sight->front : sight->rear), eye);
    lane error = lane_max(vec3_length(vec3_cross(front, direction)), vec3_length(vec3_cross(rear, direction)));

    float allowed = (1 - GOOD_ENOUGH) * HAND_TOLERANCE_M * context->rig->axes.units_per_metre;
    mask explained = (context->flags & (BORE_AIM_LIMITS | BORE_AIM_LOCKED)) != 0;
    raise_flag(context, (phases->weapon.sighted == 1.0F) & (error > allowed) & mask_not(explained),
               BORE_AIM_OFF_SIGHTS);
    return lane_select(sighted, error, lane_of(0));
}

/// The muzzle as it was returned, but for the motion layers.
LANE_INLINE rigid aimed_muzzle(const aim_phases *phases) {
    const weapon_pose *weapon = &phases->weapon;
    return mask_any(weapon->in_motion) ? rigid_select(weapon->in_motion, weapon->aimed, phases->limbs.muzzle)
                                       : phases->limbs.muzzle;
}

/// `pivots` says whether the solver turns the weapon onto its target at all.
LANE_INLINE void report(aim_context *context, const aim_phases *phases, const bore_wall_plan *wall, bool pivots,
                        uint32_t good) {
    static const bore_aim_result bad_input = {.error_deg = 180, .flags = BORE_AIM_BAD_INPUT};
    const bore_rig_plan *rig = context->rig;
    if (context->io.with_result == 0) {
        return;
    }
    vec3 origin = phases->body.joints->origin;
    ray bore = ray_of(phases->limbs.muzzle);
    vec3 muzzle = vec3_add(bore.origin, origin);
    vec3 up = quat_up(phases->limbs.muzzle.rotation);
    basis axes = {bore.direction, vec3_cross(up, bore.direction), up};
    rigid aimed = aimed_muzzle(phases);
    judge_wall(context, wall, &phases->intent, &phases->weapon.wall, aimed);
    shot_line shot = find_shot(phases, aimed);
    lane error = judge_aim(context, phases, pivots, aim_line(&phases->weapon.sight, phases->weapon.by_sights, aimed));
    lane sights_error = judge_sights(context, phases, aimed);
    float metres = 1 / rig->axes.units_per_metre;
    lane none = lane_of(0);
    lane4 weights = phases->weapon.sight_weights;
    aim_results results = {
        .muzzle = field_of(muzzle),
        .forward = field_of(bore.direction),
        .up = field_of(up),
        .aimed_muzzle = field_of(vec3_add(aimed.position, origin)),
        .aimed_forward = field_of(quat_forward(aimed.rotation)),
        .aimed_up = field_of(quat_up(aimed.rotation)),
        .front_sight = field_of(vec3_add(muzzle, basis_vector(&axes, phases->weapon.sight.front))),
        .rear_sight = field_of(vec3_add(muzzle, basis_vector(&axes, phases->weapon.sight.rear))),
        .shot_origin = field_of(vec3_add(shot.parallel_origin, origin)),
        .pivot = field_of(vec3_add(phases->body.turned.pivot, origin)),
        .error_deg = error * DEGREES_PER_RADIAN,
        .sights_error_m = sights_error * metres,
        .retreat_m = phases->weapon.retreat * metres,
        .push_m = phases->weapon.push * metres,
        .turn_deg = yaw_of(&rig->axes, vec3_add(phases->intent.target, origin)) * DEGREES_PER_RADIAN,
        .flags = context->flags,
        .hand_drift_m = {none, none, none, none},
        .slide_m = phases->weapon.slide * metres,
        .eye = field_of(vec3_add(phases->gaze.eye, origin)),
        .sight_weights = {weights.a, weights.b, weights.c, weights.d},
        .shot = field_of(vec3_add(shot.origin, origin)),
        .shot_forward = field_of(shot.forward),
        .shot_up = field_of(shot.up),
        .zero_point = field_of(vec3_add(shot.zero_point, origin)),
    };
    for (int32_t i = 0; i < rig->arm_count; i++) {
        results.hand_drift_m[rig->arms[i].index] = phases->limbs.drifts[i] * metres;
    }
    for (int32_t i = 0; i < rig->rider_count; i++) {
        results.hand_drift_m[rig->riders[i].index] = phases->body.rider_drifts[i] * metres;
    }
    group_write_results(&context->io, &results, &bad_input, sizeof bad_input, good);
}

#endif
