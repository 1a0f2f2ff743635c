// The part of a shooter's update that needs no pose: gun, zoom, camera and animation states.
#include "runtime/shooter/shooter.h"

#include "math/vec3.h"
#include "runtime/gun/loadout.h"

static bool frame_is_finite(const bore_frame *frame) {
    return vec3_is_finite(frame->position) && vec3_is_finite(frame->forward) && vec3_is_finite(frame->up);
}

bool bore_shooter_input_is_finite(const bore_shooter_input *input) {
    const bore_comfort *comfort = &input->comfort;
    float sum = input->landing_speed_mps + input->aim_weight + input->lock + input->wall_distance_m + comfort->kick +
                comfort->bob + comfort->sway + comfort->dip + comfort->lag + input->blend_in_s +
                input->animation_speed + input->pose_override + input->straighten + input->clearance + input->support +
                input->lean + input->layer_weight;
    for (int i = 0; i < BORE_MAX_ARMS; i++) {
        sum += input->arm_weights[i];
    }
    return lane_is_finite(sum) && frame_is_finite(&input->body) && vec3_is_finite(input->up) &&
           vec3_is_finite(input->wall_normal) && (!input->replace_look || vec3_is_finite(input->look_at)) &&
           (!input->replace_target || vec3_is_finite(input->target)) &&
           (!input->replace_muzzle || frame_is_finite(&input->muzzle)) &&
           (!(input->replace_eye || input->sight_from_eye) || vec3_is_finite(input->eye));
}

bool bore_run_controls(const bore_shooter_job *job, double dt_s) {
    bore_shooter_result *result = job->result;
    bore_shooter_state *state = job->state;
    bore_gun_state gun_before = state->gun;
    bore_camera_state camera_before = state->camera;
    *result = (bore_shooter_result){.posed_weapon = BORE_NO_WEAPON};
    bore_gun_events own_events;
    bore_gun_events *events = job->events ? job->events : &own_events;
    state->gun.modifiers = job->input->modifiers;
    result->gun = bore_gun_update(job->shooter->gun, &state->gun, &job->input->gun, dt_s, events);
    bore_run_camera(job, dt_s);
    if (result->gun.bad_input || result->zoom.bad_input || result->camera.bad_input ||
        !bore_shooter_input_is_finite(job->input)) {
        state->gun = gun_before;
        state->camera = camera_before;
        // On the copy, since even a step of 0 takes in the buttons.
        result->gun = bore_gun_update(job->shooter->gun, &gun_before, &job->input->gun, 0, job->events);
        result->bad_input = true;
        return false;
    }
    bore_remember_events(&state->recent, events);
    bore_run_states(job, (gun_before.flags & ~state->gun.flags & GUN_PICKED_UP) != 0, dt_s);
    return true;
}
