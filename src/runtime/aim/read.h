// Starts the weapon solver's update for a group of characters: takes in their records, and reads their poses.
#ifndef BORE_AIM_READ_H
#define BORE_AIM_READ_H

#include "runtime/aim/stages.h"
#include "runtime/batch/pose_read.h"

/// All that an update works on.
typedef struct aim_update {
    const bore_aim *aim;
    aim_context context;
    aim_state state;
    aim_phases phases;
    joints posed;
} aim_update;

LANE_RARE void replace_muzzles(aim_context *context, mask replaced, rigid *muzzle) {
    vec3 position = INPUT_VEC3_OR(context, muzzle.position, replaced, muzzle->position);
    vec3 forward = INPUT_VEC3_OR(context, muzzle.forward, replaced, vec3_zero());
    vec3 up = INPUT_VEC3_OR(context, muzzle.up, replaced, vec3_zero());
    quat rotation = quat_looking(within_float_range(forward), within_float_range(up));
    *muzzle = (rigid){position, quat_select(replaced, rotation, muzzle->rotation)};
}

LANE_FUNCTION void read_characters(aim_update *self, const bore_job *jobs, int count, double dt_s,
                                   const void *next_jobs) {
    const bore_aim *aim = self->aim = (const bore_aim *)bore_job_at(jobs, 0).solver;
    aim_context *context = &self->context;
    group_start(&context->io, &self->posed, &self->state, jobs, count, dt_s, next_jobs);
    context->rig = &aim->rig;
    context->flags = (lane_int){0};

    self->posed.plan = &aim->base.plan;
    self->posed.ray = (rigid){vec3_of(aim->rig.muzzle_position), quat_of(aim->rig.muzzle_rotation)};
    mask replaced = INPUT(context, replace_muzzle);
    if (mask_any(replaced)) {
        replace_muzzles(context, replaced, &self->posed.ray);
    }
    joints_read(&self->posed);
    context->fresh = lane_gather(context->io.old_states, offsetof(bore_aim_state, fresh));
}

#endif
