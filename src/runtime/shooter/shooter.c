// The shooter's update: controls and clips one character at a time, then the aim for many at once.
#include "runtime/shooter/aim_queue.h"

#include "runtime/batch/prefetch.h"

#include <string.h>

enum {
    /// The controls run for this many characters, and then the clips, so that each stays in the instruction cache.
    RUN_LENGTH = 32,
    SCRATCH_POSES =
        4, ///< Two for clips, one for the last weapon in a swap, and one for the copy that debug shapes are drawn from.
};

bore_shooter_input bore_default_shooter_input(void) {
    bore_aim_input aim = bore_default_aim_input();
    bore_states_input states = bore_default_states_input();
    bore_shooter_input input = {
        .gun = bore_default_gun_input(),
        .camera = bore_default_camera_input(),
        .zoom = bore_default_zoom_input(),
        .comfort = aim.motion.comfort,
        .aim_weight = aim.weight,
        .blend_in_s = states.blend_in_s,
        .animation_speed = states.speed,
        .pose_override = aim.pose_override,
        .straighten = aim.straighten,
        .clearance = aim.clearance,
        .support = aim.support,
        .muzzle = aim.muzzle,
        .layer_weight = 1,
        .plant_feet = true,
    };
    memcpy(input.arm_weights, aim.arm_weights, sizeof input.arm_weights);
    return input;
}

bore_shooter_state bore_shooter_new_state(const bore_shooter *shooter) {
    return (bore_shooter_state){
        .gun = bore_gun_new_state(shooter->gun),
        .camera = bore_default_camera_state(),
        .animation = bore_default_states_state(),
        .aim = bore_default_aim_state(),
    };
}

const bore_gun *bore_shooter_gun(const bore_shooter *shooter) {
    return shooter->gun;
}

const bore_clip *bore_shooter_clip(const bore_shooter *shooter, int32_t weapon, bore_slot slot) {
    const bore_kit *kit = kit_of(shooter, weapon);
    return kit && (unsigned)slot < BORE_SLOT_COUNT ? kit->clips[slot] : NULL;
}

size_t bore_shooter_scratch_count(const bore_shooter *shooter) {
    return SCRATCH_POSES * (size_t)shooter->joint_count;
}

LANE_INLINE void prefetch_controls(const bore_shooter_job *job) {
    prefetch_bytes(job->input, sizeof *job->input);
    prefetch_bytes(job->state, sizeof *job->state);
    prefetch_bytes(job->result, sizeof *job->result);
}

LANE_INLINE void prefetch_pose(const bore_shooter_job *job) {
    prefetch_bytes(job->pose, job->pose ? (size_t)job->shooter->joint_count * sizeof *job->pose : 0);
}

void bore_shooter_update_batch(const bore_shooter_job *jobs, size_t count, double dt_s, bore_transform *scratch) {
    bore_aim_queue queue;
    bore_aim_queue_start(&queue, count, dt_s, scratch);
    for (size_t first = 0; first < count; first += RUN_LENGTH) {
        size_t end = count - first < RUN_LENGTH ? count : first + RUN_LENGTH;
        for (size_t i = first; i < end; i++) {
            if (i + 1 < count) {
                prefetch_controls(&jobs[i + 1]);
            }
            bore_run_controls(&jobs[i], dt_s);
        }
        for (size_t i = first; i < end; i++) {
            if (i + 1 < count) {
                prefetch_pose(&jobs[i + 1]);
            }
            if (!jobs[i].result->bad_input) {
                bore_aim_queue_add(&queue, &jobs[i]);
            }
        }
    }
    bore_aim_queue_finish(&queue);
}

bore_shooter_result bore_shooter_update(const bore_shooter *shooter, bore_shooter_state *state,
                                        const bore_shooter_input *input, double dt_s, bore_transform *pose,
                                        bore_transform *scratch, bore_gun_events *events) {
    bore_shooter_result result;
    bore_shooter_job job = {shooter, state, input, pose, &result, events};
    if (bore_run_controls(&job, dt_s)) {
        bore_pose_alone(&job, dt_s, scratch);
    }
    return result;
}

bool bore_shooter_fit_scaled_weapon(const bore_shooter *shooter, const bore_scaled_weapon *weapon, bore_transform *pose,
                                    bore_shooter_result *result) {
    const bore_kit *kit = kit_of(shooter, result->posed_weapon);
    return kit && kit->aim && bore_aim_fit_scaled_weapon(kit->aim, weapon, result->sights, pose, &result->aim);
}

size_t bore_shooter_debug(const bore_shooter *shooter, const bore_shooter_state *state, const bore_shooter_input *input,
                          double dt_s, const bore_transform *pose, bore_transform *scratch, float scale,
                          bore_debug_shape *shapes, size_t capacity) {
    if (!pose || shooter->joint_count == 0) {
        return 0;
    }
    bore_shooter_state trial = *state;
    bore_shooter_result result;
    bore_shooter_job job = {shooter, &trial, input, scratch, &result, NULL};
    memcpy(job.pose, pose, (size_t)shooter->joint_count * sizeof *pose);
    if (!bore_run_controls(&job, dt_s)) {
        return 0;
    }
    bore_posing posing;
    bore_plan_posing(&job, dt_s, &posing);
    bore_animate_posed_weapon(&posing, scratch + shooter->joint_count);
    return posing.solver
               ? bore_aim_debug(posing.solver, &trial.aim, &posing.aim, dt_s, job.pose, scale, shapes, capacity)
               : 0;
}
