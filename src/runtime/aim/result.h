// Measures the finished pose and reports it.
#ifndef BORE_AIM_RESULT_H
#define BORE_AIM_RESULT_H

#include "runtime/aim/limbs/uneven.h"
#include "runtime/aim/weapon/distance.h"
#include "runtime/aim/weapon/sights.h"

/// bore_aim_result, with a lane for each field.
typedef struct aim_results {
    vec3_field muzzle, forward, up;
    vec3_field aimed_muzzle, aimed_forward, aimed_up;
    vec3_field front_sight, rear_sight, shot_origin, pivot;
    lane error_deg, sights_error_m, retreat_m, push_m, turn_deg;
    lane_int flags;
    lane hand_drift_m[BORE_MAX_ARMS];
} aim_results;
_Static_assert(sizeof(aim_results) == BORE_LANES * sizeof(bore_aim_result), "the two must have the same fields");
_Static_assert(sizeof(bore_aim_result) % QUAD_SIZE == 0, "results are written four floats at a time");

LANE_INLINE void flag_drifting_hands(aiming *self) {
    const float allowed = 0.5F * HAND_TOLERANCE_M * self->aim->axes.units_per_metre; // The other half is for rounding.
    for (int32_t i = 0; i < self->aim->arm_count; i++) {
        raise_flag(self, self->holds[i].drift > allowed, BORE_AIM_OUT_OF_REACH);
    }
    for (int32_t i = 0; i < self->aim->rider_count; i++) {
        raise_flag(self, self->rider_drifts[i] > allowed, BORE_AIM_OUT_OF_REACH);
    }
}

LANE_INLINE lane judge_aim(aiming *self, ray line) {
    const bore_aim *aim = self->aim;
    miss error = measure_miss(line, self->target, self->body.origin);
    raise_flag(self, error.certain_hit & mask_not(self->in_motion), BORE_AIM_ON_TARGET);
    // With nothing else to blame, the target is so near that rounding alone could be the whole tolerance.
    mask explained = ((self->flags & (BORE_AIM_LIMITS | BORE_AIM_LOCKED)) != 0) | (self->weight < 1.0F);
    raise_flag(self, aim->pivot.enabled ? mask_not(error.certain_hit | explained) : mask_none(), BORE_AIM_TOO_CLOSE);
    return error.angle;
}

LANE_INLINE void report(aiming *self, uint32_t good) {
    static const bore_aim_result bad_input = {.error_deg = 180, .flags = BORE_AIM_BAD_INPUT};
    const bore_aim *aim = self->aim;
    if (self->io.with_result == 0) {
        return;
    }
    vec3 origin = self->body.origin;
    ray bore = ray_of(self->weapon);
    vec3 muzzle = vec3_add(bore.origin, origin);
    vec3 up = quat_up(self->weapon.rotation);
    basis axes = {bore.direction, vec3_cross(up, bore.direction), up};
    rigid aimed = mask_any(self->in_motion) ? rigid_select(self->in_motion, self->aimed, self->weapon) : self->weapon;
    lane error = judge_aim(self, aim_line(self, aimed));
    lane sights_error = judge_sights(self, aimed);
    float metres = 1 / aim->axes.units_per_metre;
    lane none = lane_of(0);
    aim_results results = {
        .muzzle = field_of(muzzle),
        .forward = field_of(bore.direction),
        .up = field_of(up),
        .aimed_muzzle = field_of(vec3_add(aimed.position, origin)),
        .aimed_forward = field_of(quat_forward(aimed.rotation)),
        .aimed_up = field_of(quat_up(aimed.rotation)),
        .front_sight = field_of(vec3_add(muzzle, basis_vector(&axes, vec3_of(aim->sights.front)))),
        .rear_sight = field_of(vec3_add(muzzle, basis_vector(&axes, vec3_of(aim->sights.rear)))),
        .shot_origin = field_of(vec3_add(shot_origin(self, aimed.position), origin)),
        .pivot = field_of(vec3_add(self->pivot, origin)),
        .error_deg = error * DEGREES_PER_RADIAN,
        .sights_error_m = sights_error * metres,
        .retreat_m = self->retreat * metres,
        .push_m = self->push * metres,
        .turn_deg = yaw_of(&aim->axes, vec3_add(self->target, origin)) * DEGREES_PER_RADIAN,
        .flags = self->flags,
        .hand_drift_m = {none, none, none, none},
    };
    for (int32_t i = 0; i < aim->arm_count; i++) {
        results.hand_drift_m[aim->arms[i].index] = self->holds[i].drift * metres;
    }
    for (int32_t i = 0; i < aim->rider_count; i++) {
        results.hand_drift_m[aim->riders[i].index] = self->rider_drifts[i] * metres;
    }
    group_write_results(&self->io, &results, &bad_input, sizeof bad_input, good);
}

#endif
