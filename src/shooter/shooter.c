// The shooter's update: controls and clips one character at a time, then the aim for many at once.
#include "shooter/shooter.h"

enum {
    SCRATCH_POSES = 3,
    AIMED_AT_ONCE = 128, ///< Enough to fill the solver's groups from a mix of weapons, in a modest stack frame.
};

bore_shooter_input bore_default_shooter_input(void) {
    return (bore_shooter_input){
        .gun = bore_default_gun_input(),
        .camera = bore_default_camera_input(),
        .zoom = bore_default_zoom_input(),
        .comfort = bore_default_aim_input().motion.comfort,

        .aim_weight = 1,
    };
}

bore_shooter_state bore_shooter_new_state(const bore_shooter *shooter) {
    return (bore_shooter_state){
        .gun = bore_gun_new_state(shooter->gun),
        .camera = bore_default_camera_state(),
        .animation = bore_default_states_state(),
        .aim = bore_default_aim_state(),
        .outgoing_aim = bore_default_aim_state(),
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

void bore_shooter_update(const bore_shooter_job *jobs, size_t count, double dt_s, bore_transform *scratch) {
    bore_aim_input inputs[AIMED_AT_ONCE];
    bore_aim_job waiting[AIMED_AT_ONCE];
    size_t waiting_count = 0;
    for (const bore_shooter_job *job = jobs; job < jobs + count; job++) {
        bore_aim_input *input = &inputs[waiting_count];
        const bore_aim *solver =
            bore_run_controls(job, dt_s, input) ? bore_start_pose(job, input, dt_s, scratch) : NULL;
        if (solver) {
            waiting[waiting_count++] = (bore_aim_job){solver, &job->state->aim, input, job->pose, &job->result->aim};
        }
        if (waiting_count == AIMED_AT_ONCE) {
            bore_aim_update_batch(waiting, waiting_count, dt_s);
            waiting_count = 0;
        }
    }
    if (waiting_count > 0) {
        bore_aim_update_batch(waiting, waiting_count, dt_s);
    }
}
