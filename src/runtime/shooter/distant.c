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

/// A motion layer's scale changes at a limited pace, so a large one needs longer to reach 0.
static float change_s(const bore_comfort *comfort) {
    const float least_s = 1, most_s = 5, s_per_scale = 0.5F;
    float largest =
        lane_max(lane_max(comfort->kick, comfort->bob), lane_max(comfort->sway, lane_max(comfort->dip, comfort->lag)));
    return lane_clamp(largest * s_per_scale, least_s, most_s);
}

void bore_follow_distance(const bore_shooter_job *job, float dt_s, bore_aim_input *aim) {
    bore_shooter_state *state = job->state;
    bore_comfort *comfort = &aim->motion.comfort;
    if (!job->input->distant && state->distant_progress == 0) {
        return;
    }
    float step = state->started ? dt_s / change_s(comfort) : 1;
    state->distant_progress = lane_saturate(state->distant_progress + (job->input->distant ? step : -step));
    float kept = 1 - bore_distant_share(state);
    *comfort = (bore_comfort){comfort->kick * kept, comfort->bob * kept, comfort->sway * kept, comfort->dip * kept,
                              comfort->lag * kept};
    aim->clearance = lane_saturate(aim->clearance) * kept;
}
