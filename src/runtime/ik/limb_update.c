// The limb solver's public functions.
#include "boresight/limb.h"

#include "base/error.h"
#include "runtime/batch/dispatch.h"
#include "runtime/batch/pose_read.h"
#include "runtime/batch/pose_write.h"
#include "runtime/ik/limb.h"
#include "runtime/ik/turning.h"
#include "runtime/pose/space.h"

struct bore_limb {
    bore_solver base;
    bore_limb_plan limb;
    float weight;
    float units_per_metre;
};

bore_limb_def bore_default_limb_def(void) {
    bore_limb_def def = {.space = bore_space_gltf()};
    bore_table_defaults(&bore_arm_table, &def.arm);
    return def;
}

bore_limb_state bore_default_limb_state(void) {
    return (bore_limb_state){0};
}

bore_limb_input bore_default_limb_input(void) {
    return (bore_limb_input){.weight = 1, .hand_turn = {0, 0, 0, 1}};
}

bore_limb *bore_limb_create(const bore_skeleton *skeleton, const bore_limb_def *def, bore_error *error) {
    if (!bore_solver_has_arguments(skeleton, def, error) || !bore_space_check(&def->space, error) ||
        !bore_table_check(&bore_arm_table, &def->arm, "arm", error)) {
        return NULL;
    }
    bore_limb *limb = bore_solver_create(sizeof *limb, 1, &def->allocator, error);
    if (!limb) {
        return NULL;
    }
    bore_axes axes = bore_space_axes(&def->space);
    bore_planner planner = bore_planner_start(&limb->base.plan, skeleton, &def->allocator, error);
    bore_compile_limb(&planner, &axes, &def->arm, bore_find_limb(&planner, &def->arm, "arm."), "arm.", &limb->limb);
    limb->weight = def->arm.weight;
    limb->units_per_metre = axes.units_per_metre;
    return bore_solver_finish(&limb->base, &planner);
}

void bore_limb_destroy(bore_limb *limb) {
    bore_solver_destroy((bore_solver *)limb);
}

/// Under non-uniform scale, reads the written pose back and makes up the difference. Returns where the hand really is.
static vec3 correct_limb(joints *body, const bore_limb_plan *limb, float tolerance) {
    vec3 origin = body->origin;
    limb_goal goal = {joints_position(body, limb->end), quat_identity(), quat_identity(), 0, true};
    for (int round = 0;; round++) {
        joints_read(body);
        joints_measure_from(body, origin);
        vec3 hand = joints_position(body, limb->end);
        if (round == CORRECTION_ROUNDS || vec3_distance(hand, goal.position) < tolerance * GOOD_ENOUGH) {
            return hand;
        }
        limb_shape shape = limb_measure(body, limb);
        limb_solve(body, limb, &shape, &goal);
        joints_write(body, mask_to_set(joints_are_finite(body)));
    }
}

bore_limb_result bore_limb_update(const bore_limb *limb, bore_limb_state *state, const bore_limb_input *input,
                                  bore_transform *pose) {
    const bore_limb_plan *plan = &limb->limb;
    joints body;
    body.plan = &limb->base.plan;
    body.poses[0] = (char *)pose;
    body.next_jobs = NULL;
    joints_read(&body);

    float weight = lane_saturate(input->weight) * limb->weight;
    vec3 given = vec3_sub(within_float_range(input->goal), body.origin);
    quat turn = quat_beside(unit_rotation(input->hand_turn), quat_identity());
    limb_goal goal = {given, turn, quat_identity(), weight, false};
    if (weight < 1) {
        goal.position = vec3_lerp(joints_position(&body, plan->end), given, weight);
        goal.hand_turn = quat_fraction(turn, weight);
    }
    limb_shape shape = limb_measure(&body, plan);
    quat wrist_turn = quat_change(limb_solve(&body, plan, &shape, &goal), goal.hand_turn);
    float roll = plan->twist_count > 0 ? limb_share_roll(&body, plan, wrist_turn, state ? state->values[0] : 0) : 0;

    if (!joints_are_finite(&body) ||
        !lane_is_finite(vec3_dot(given, given) + quat_dot(turn, turn) + roll + input->weight)) {
        return (bore_limb_result){.flags = BORE_AIM_BAD_INPUT};
    }
    if (state) {
        state->values[0] = roll;
    }
    joints_write(&body, weight > 0);

    float tolerance = HAND_TOLERANCE_M * limb->units_per_metre;
    vec3 meant = joints_position(&body, plan->end);
    vec3 hand = weight > 0 && body.uneven ? correct_limb(&body, plan, tolerance) : meant;
    uint32_t flags = vec3_distance(meant, goal.position) > tolerance / 2 ? BORE_AIM_OUT_OF_REACH : 0;
    flags |= vec3_distance(hand, meant) > tolerance / 2 ? BORE_AIM_UNEVEN_SCALE : 0;
    return (bore_limb_result){vec3_add(hand, body.origin), vec3_distance(hand, goal.position) / limb->units_per_metre,
                              flags};
}

bore_joint_list bore_limb_reads(const bore_limb *limb) {
    return bore_plan_reads(&limb->base.plan);
}

bore_joint_list bore_limb_writes(const bore_limb *limb) {
    return bore_plan_writes(&limb->base.plan);
}
