// The level of detail. A distant character holds its fingers and face still, and goes without clearance and the motion
// layers. They fade out first, so nothing is left of them when its solver changes to the one that lacks them.
#include "runtime/shooter/shooter.h"

#include "runtime/aim/tables.h"

void bore_compile_distant_aim(bore_aim_def *aim) {
    aim->rig.clearance.shape_count = 0;
    aim->rig.body.recoil = 0;
    bore_table_defaults(&bore_motion_table, &aim->motion);
}

float bore_distant_share(const bore_shooter_state *state) {
    const float settling_share = 0.3F; // Of the change's time, for the stages' own springs to come to rest.
    return lane_smoothstep(state->distant_progress, 0, 1 - settling_share);
}

void bore_follow_distance(const bore_shooter_job *job, float dt_s, bore_aim_input *aim) {
    const float change_s = 1;
    bore_shooter_state *state = job->state;
    if (!job->input->distant && state->distant_progress == 0) {
        return;
    }
    float step = state->started ? dt_s / change_s : 1;
    state->distant_progress = lane_saturate(state->distant_progress + (job->input->distant ? step : -step));
    float kept = 1 - bore_distant_share(state);
    bore_comfort *comfort = &aim->motion.comfort;
    *comfort = (bore_comfort){comfort->kick * kept, comfort->bob * kept, comfort->sway * kept, comfort->dip * kept,
                              comfort->lag * kept};
    aim->clearance = lane_saturate(aim->clearance) * kept;
}
