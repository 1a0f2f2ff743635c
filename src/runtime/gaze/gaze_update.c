// The public functions of the solver for gaze alone.
#include "boresight/gaze.h"

#include "base/error.h"
#include "runtime/aim/tables.h"
#include "runtime/batch/input.h"
#include "runtime/batch/pose_read.h"
#include "runtime/batch/pose_write.h"
#include "runtime/ik/look.h"
#include "runtime/ik/saccades.h"
#include "runtime/pose/space.h"

struct bore_gaze {
    bore_solver base;
    bore_look_plan look;
};

/// What a bore_gaze_state holds.
typedef struct look_state {
    head_spring head;
    saccade_clock eyes;
    lane running; ///< 1 after the first update.
    lane spare[3];
} look_state;
_Static_assert(sizeof(look_state) == sizeof(bore_gaze_state), "the two must be the same size");

bore_gaze_state bore_default_gaze_state(void) {
    return (bore_gaze_state){0};
}

bore_gaze_input bore_default_gaze_input(void) {
    return (bore_gaze_input){.weight = 1};
}

bore_gaze *bore_gaze_create(const bore_skeleton *skeleton, const bore_rig_def *rig, const bore_allocator *allocator,
                            bore_error *error) {
    if (!bore_solver_has_arguments(skeleton, rig, error) || !bore_table_check(&bore_rig_table, rig, "", error) ||
        !bore_space_check(&rig->space, error)) {
        return NULL;
    }
    if (rig->body.look_count == 0) {
        bore_fail(error, BORE_INVALID, "body.look is empty. List the neck and then the head, and set look_count.");
        return NULL;
    }
    bore_allocator chosen = allocator ? *allocator : (bore_allocator){0};
    bore_gaze *gaze = bore_solver_create(sizeof *gaze, 1, &chosen, error);
    if (!gaze) {
        return NULL;
    }
    bore_axes axes = bore_space_axes(&rig->space);
    bore_planner planner = bore_planner_start(&gaze->base.plan, skeleton, &chosen, error);
    bore_compile_look(&planner, &axes, rig, &gaze->look);
    return bore_solver_finish(&gaze->base, &planner);
}

void bore_gaze_destroy(bore_gaze *gaze) {
    bore_solver_destroy((bore_solver *)gaze);
}

static bore_gaze_result measure_gaze(const bore_look_plan *plan, const joints *posed, vec3 target) {
    vec3 view = view_of(plan, posed);
    vec3 forward = quat_forward(facing_of(posed, &plan->head));
    float error = plan->eye_count == 0 ? vec3_angle(forward, vec3_sub(target, view)) : 0;
    for (int32_t i = 0; i < plan->eye_count; i++) {
        vec3 to_target = vec3_sub(target, joints_position(posed, plan->eyes[i].slot));
        error = lane_max(error, vec3_angle(quat_forward(facing_of(posed, &plan->eyes[i])), to_target));
    }
    return (bore_gaze_result){.eye = vec3_add(view, posed->origin),
                              .forward = forward,
                              .error_deg = error * DEGREES_PER_RADIAN,
                              .attention = attention_to_point(plan, posed, target)};
}

bore_gaze_result bore_gaze_update(const bore_gaze *gaze, bore_gaze_state *state, const bore_gaze_input *input,
                                  double dt_s, bore_transform *pose) {
    const bore_look_plan *plan = &gaze->look;
    bore_job job = {&gaze->base, state, input, pose, NULL};
    look_state now;
    joints posed;
    group io;
    posed.plan = &gaze->base.plan;
    group_start(&io, &posed, &now, &job, 1, dt_s, NULL);
    joints_read(&posed);
    STATE_OPEN(&io, now);

    lane4 target_and_weight = input_quad(&io, offsetof(bore_gaze_input, target));
    vec3 target = vec3_sub(within_float_range(quad_vec3(target_and_weight)), posed.origin);
    float weight = lane_saturate(target_and_weight.d);
    mask running = now.running > 0;
    now.running = 1;
    now.eyes = advance_saccades(plan, now.eyes, running, io.dt_s);
    look_with_head(plan, &now.head, running, io.dt_s, target, head_roll(plan, &posed), weight, &posed);
    look_with_eyes(plan, target, state ? saccade_at(plan, now.eyes, &input->seed) : vec3_zero(), weight, &posed);

    bore_gaze_result result = measure_gaze(plan, &posed, target);
    if (!io.valid || !joints_are_finite(&posed) || !state_is_finite(&io) ||
        !lane_is_finite(vec3_dot(result.eye, result.eye) + result.error_deg)) {
        return (bore_gaze_result){.error_deg = 180, .flags = BORE_AIM_BAD_INPUT};
    }
    state_write(&io, io.present);
    joints_write(&posed, weight > 0);
    return result;
}

bore_joint_list bore_gaze_reads(const bore_gaze *gaze) {
    return bore_plan_reads(&gaze->base.plan);
}

bore_joint_list bore_gaze_writes(const bore_gaze *gaze) {
    return bore_plan_writes(&gaze->base.plan);
}
