// A made motion counts as a clip's would: the gun is off its aim on purpose.
#include "runtime/shooter/made/report.h"

#include "runtime/shooter/made/plan.h"
#include "runtime/shooter/shot_frame.h"

static bore_frame moved_frame(const motion *move, bore_frame frame) {
    return (bore_frame){motion_point(move, frame.position), quat_rotate(move->turn, frame.forward),
                        quat_rotate(move->turn, frame.up)};
}

/// A shot starts from the moved muzzle, and still goes to the zero point.
static void move_shot(const motion *move, bore_aim_result *result) {
    zero_shot_from(result, motion_point(move, result->shot.position));
    result->shot_origin = motion_point(move, result->shot_origin);
}

void bore_report_made_move(const bore_made_job *job, bore_vec3 position, bore_quat rotation) {
    const bore_aim_input *input = job->input;
    bore_aim_result *result = job->result;
    motion move = {result->muzzle.position, position,
                   quat_change(quat_looking(result->muzzle.forward, result->muzzle.up), rotation)};
    if (!vec3_differs(result->shot.position, result->aimed_muzzle.position)) { // Otherwise a wall holds shots back.
        move_shot(&move, result);
    }
    result->muzzle = moved_frame(&move, result->muzzle);
    result->aimed_muzzle = moved_frame(&move, result->aimed_muzzle);
    result->front_sight = motion_point(&move, result->front_sight);
    result->rear_sight = motion_point(&move, result->rear_sight);
    vec3 to_target = vec3_sub(input->target, result->aimed_muzzle.position);
    result->error_deg = vec3_angle(result->aimed_muzzle.forward, to_target) * DEGREES_PER_RADIAN;
    const bore_aim *aim = job->layer->viewmodel ? job->layer->viewmodel : job->layer->body;
    if (input->sights > 0 && aim->rig.sights.enabled) {
        float by_sights_deg = vec3_angle(vec3_sub(result->front_sight, result->rear_sight),
                                         vec3_sub(input->target, result->front_sight)) *
                              DEGREES_PER_RADIAN;
        result->error_deg = lane_lerp(result->error_deg, by_sights_deg, lane_saturate(input->sights));
        vec3 line = vec3_normalize(vec3_sub(input->target, result->eye));
        result->sights_error_m = lane_max(vec3_length(vec3_cross(vec3_sub(result->front_sight, result->eye), line)),
                                          vec3_length(vec3_cross(vec3_sub(result->rear_sight, result->eye), line))) /
                                 aim->rig.axes.units_per_metre;
    }
    result->flags = (result->flags & ~(uint32_t)BORE_AIM_ON_TARGET) | BORE_AIM_LOCKED;
}
