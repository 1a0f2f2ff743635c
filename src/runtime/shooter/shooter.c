// The shooter's update: controls and clips one character at a time, then the aim for many at once.
#include "runtime/shooter/aim_queue.h"

enum {
    SCRATCH_POSES = 3,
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

void bore_shooter_update_batch(const bore_shooter_job *jobs, size_t count, double dt_s, bore_transform *scratch) {
    bore_aim_queue queue;
    bore_aim_queue_start(&queue, dt_s);
    for (const bore_shooter_job *job = jobs; job < jobs + count; job++) {
        if (bore_run_controls(job, dt_s)) {
            bore_aim_queue_add(&queue, job, scratch);
        }
    }
    bore_aim_queue_finish(&queue);
}

bore_shooter_result bore_shooter_update(const bore_shooter *shooter, bore_shooter_state *state,
                                        const bore_shooter_input *input, double dt_s, bore_transform *pose,
                                        bore_transform *scratch, bore_gun_events *events) {
    bore_shooter_result result;
    bore_shooter_update_batch(&(bore_shooter_job){shooter, state, input, pose, &result, events}, 1, dt_s, scratch);
    return result;
}
