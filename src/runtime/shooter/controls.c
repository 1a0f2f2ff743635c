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

void bore_run_camera(const bore_shooter_job *job, double dt_s) {
    bore_shooter_result *result = job->result;
    bore_camera_input look = job->input->camera;
    result->zoom = bore_zoom(&job->state->gun.ads, &job->input->zoom);
    look.zoom_sensitivity = result->zoom.sensitivity;
    look.lean = job->input->lean;
    look.spray_deg = result->gun.spray_deg;
    look.spray_age_s = result->gun.since_spray_s;
    result->camera = bore_camera_update(&job->shooter->camera, &job->state->camera, &look, dt_s);
}

static void run_states(const bore_shooter_job *job, double dt_s) {
    const bore_gun_result *gun = &job->result->gun;
    const bore_gun_input *buttons = &job->input->gun;
    const bore_weapon_def *weapon = bore_gun_weapon(job->shooter->gun, gun->weapon);
    bore_states_input flags = bore_default_states_input();
    flags.weapon = gun->weapon;
    flags.holstering = gun->action == BORE_GUN_HOLSTERING;
    flags.reloading = is_reloading(gun->action);
    flags.magazine_empty = gun->action == BORE_GUN_RELOADING_EMPTY;
    flags.reload_s = (float)(job->state->gun.action_end_s - job->state->gun.action_start_s);
    flags.shots = gun->since_shot_s >= 0 ? (int32_t)gun->shot_count : 0;
    flags.since_shot_s = (float)gun->since_shot_s;
    flags.ads = buttons->ads && weapon && weapon->ads.fov_deg > 0;
    flags.inspect = job->input->inspect;
    flags.blend_in_s = job->input->blend_in_s;
    flags.speed = job->input->animation_speed;
    flags.sprinting = buttons->sprint;
    flags.moving = is_walking(buttons);
    job->result->animation =
        bore_states_update(animation_of(job->shooter, gun->weapon), &job->state->animation, &flags, dt_s);
}

bool bore_run_controls(const bore_shooter_job *job, double dt_s) {
    bore_shooter_result *result = job->result;
    bore_shooter_state *state = job->state;
    bore_gun_state gun_before = state->gun;
    bore_camera_state camera_before = state->camera;
    *result = (bore_shooter_result){.posed_weapon = BORE_NO_WEAPON};
    bore_gun_events own_events;
    bore_gun_events *events = job->events ? job->events : &own_events;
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
    run_states(job, dt_s);
    return true;
}
