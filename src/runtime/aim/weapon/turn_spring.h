// Puts a rotation through a spring.
#ifndef BORE_AIM_WEAPON_TURN_SPRING_H
#define BORE_AIM_WEAPON_TURN_SPRING_H

#include "runtime/aim/phases.h"

/// A rotation vector and its velocity.
typedef struct turn_spring {
    lane4 value, velocity;
} turn_spring;

LANE_FUNCTION quat smooth_turn(aim_context *context, turn_spring *state, quat turn, float half_life_s) {
    mask fresh = RECALL(context, *state);
    vec3 goal = quat_to_rotation_vector(turn);
    spring3 last = {quad_vec3(state->value), quad_vec3(state->velocity)};
    spring3 now = spring3_follow(last, fresh, goal, spring_step_of(half_life_s, context->io.dt_s), ANGLE_SNAP);
    *state = (turn_spring){vec3_quad(now.value, lane_of(0)), vec3_quad(now.velocity, lane_of(0))};

    mask settling = vec3_differs(now.value, goal);
    raise_flag(context, settling, BORE_AIM_SETTLING);
    return mask_any(settling) ? quat_select(settling, quat_from_rotation_vector(now.value), turn) : turn;
}

#endif
