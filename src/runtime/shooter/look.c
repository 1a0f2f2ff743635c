// Where a shooter looks: its camera, the pose's target, and how fast that turns.
#include "runtime/shooter/shooter.h"

#include "runtime/pose/space.h"
#include "runtime/view/camera_checks.h"
#include "runtime/view/camera_frames.h"
#include "runtime/view/turning.h"
#include "runtime/view/turns.h"

/// A game with a boom of its own gives a camera that is away from the body's eye. One that is near it, or under it as
/// in a crouch, is in first person. A rig with no eye has it at the feet, so there the camera's own height stands in.
static vec3 to_character(const bore_shooter_job *job) {
    const float first_person_within_m = 0.5F;
    const bore_shooter *shooter = job->shooter;
    const bore_shooter_input *input = job->input;
    if (shooter->joint_count == 0 || shooter->is_viewmodel || has_boom(&shooter->camera.boom) ||
        vec3_differs(input->camera.to_character, vec3_zero())) {
        return input->camera.to_character;
    }
    vec3 to_eye = vec3_add(vec3_sub(input->body.position, input->camera.position), bore_eye_from_body(shooter, input));
    vec3 up = vec3_normalize_or(input->body.up, bore_axis_vector(shooter->camera.space.up));
    to_eye = largest_part(shooter->eye) > 0 ? to_eye : vec3_reject(to_eye, up);
    float apart = vec3_length(vec3_along(to_eye, up, -lane_at_least(vec3_dot(to_eye, up), 0)));
    bool is_behind = apart > first_person_within_m * shooter->camera.space.units_per_metre &&
                     vec3_length(to_eye) < FARTHEST_CHARACTER;
    return is_behind ? to_eye : vec3_zero();
}

static void take_recoil(const bore_shooter_job *job, bore_camera_input *look) {
    const bore_gun_result *gun = &job->result->gun;
    const bore_weapon_def *weapon = bore_gun_weapon(job->shooter->gun, gun->weapon);
    look->spray_deg = gun->spray_deg;
    look->spray_age_s = gun->since_spray_s;
    look->recovered_deg = gun->recovered_deg;
    look->spray_restarted = gun->shot_count > 0 && (uint32_t)gun->burst_count <= gun->shot_count;
    look->view_keeps = gun->view_keeps;
    look->sway_deg = gun->sway_deg;
    look->after_shot_deg = (bore_angles){0};
    if (gun->shot_count > 0 && weapon && weapon->spray.first_shot_on_aim) {
        float shown_deg = job->state->camera.spray_deg.pitch - gun->recovered_deg.pitch;
        look->after_shot_deg.pitch = lane_clamp(gun->spray_deg.pitch - shown_deg, -180, 180);
    }
}

/// Runs the zoom, and returns the camera's input.
static bore_camera_input zoomed_input(const bore_shooter_job *job) {
    bore_camera_input look = job->input->camera;
    job->result->zoom = bore_zoom(&job->state->gun.ads, &job->input->zoom);
    look.zoom_sensitivity = job->result->zoom.sensitivity;
    look.ads_alpha = job->result->gun.ads_alpha;
    look.lean = job->input->lean;
    take_recoil(job, &look);
    return look;
}

/// Runs a camera whose look is set for it, so that recoil has nothing to add to that.
static void run_steered(const bore_shooter_job *job, bore_camera_def *def, bore_camera_input *look, double dt_s) {
    def->absorb_pull_down = false;
    look->view_keeps = 0;
    job->result->camera = bore_camera_update(def, &job->state->camera, look, dt_s);
}

static void run_toward_target(const bore_shooter_job *job, bore_camera_input *look, double dt_s) {
    bore_camera_def def = job->shooter->camera;
    run_steered(job, &def, look, dt_s);
    if (!job->result->camera.bad_input) {
        vec3 eye = bore_shots_from_frame(job);
        bore_describe_aim_along(&def, &job->state->camera, look, vec3_add(bore_model_frame(job).position, eye),
                                vec3_sub(bore_point_from_frame(job, job->input->target), eye), &job->result->camera);
    }
}

void bore_run_camera(const bore_shooter_job *job, double dt_s) {
    bore_camera_input look = zoomed_input(job);
    if (job->input->replace_target) {
        run_toward_target(job, &look, dt_s);
        return;
    }
    look.to_character = to_character(job);
    job->result->camera = bore_camera_update(&job->shooter->camera, &job->state->camera, &look, dt_s);
}

// A snapshot has the line from the eye to what the source's pose aimed at, so its boom and easing are in that already.
void bore_run_proxy_camera(const bore_shooter_job *job, bore_angles toward_deg, double dt_s) {
    bore_camera_def def = job->shooter->camera;
    def.boom = (bore_boom_def){0};
    def.focus_half_life_s = 0;
    bore_camera_input look = zoomed_input(job);
    bore_angles turn_deg = bore_steer_look(&def, &job->state->camera, look.up, toward_deg);
    run_steered(job, &def, &look, dt_s);
    job->result->camera.turn_deg = turn_deg;
}

bore_camera_result bore_shooter_preview(const bore_shooter *shooter, const bore_shooter_state *state,
                                        const bore_shooter_input *input, double dt_s) {
    bore_shooter_state trial = *state;
    bore_shooter_result result = {0};
    trial.gun.modifiers = input->modifiers;
    result.gun = bore_gun_update(shooter->gun, &trial.gun, &input->gun, dt_s, NULL);
    bore_run_camera(&(bore_shooter_job){shooter, &trial, input, NULL, &result, NULL}, dt_s);
    result.camera.bad_input |= result.gun.bad_input || result.zoom.bad_input || !bore_shooter_input_is_finite(input);
    return result.camera;
}

void bore_find_target(const bore_shooter_job *job) {
    const bore_camera_result *camera = &job->result->camera;
    if (!job->input->replace_target) {
        job->result->target = bore_target_from_camera(job);
        return;
    }
    // As a shift, so that the game's target keeps its bits while nothing throws the aim off it.
    vec3 shift = vec3_scale(vec3_sub(camera->pose_direction, camera->look_direction),
                            camera->distance_m * job->shooter->camera.space.units_per_metre);
    job->result->target = vec3_add(job->input->target, bore_vector_to_model(job, shift));
}

/// From the rig's eye at rest, since one that moves with the clip would set the lag off.
static bore_angles turn_toward_target_deg(const bore_shooter_job *job) {
    bore_shooter_state *state = job->state;
    bore_axes axes = bore_space_axes(&job->shooter->space);
    heading toward = heading_of(&axes, vec3_normalize(vec3_sub(job->input->target, job->shooter->eye)));
    bore_angles last_deg = {state->yaw_deg, state->pitch_deg, 0};
    state->yaw_deg = toward.yaw * DEGREES_PER_RADIAN;
    state->pitch_deg = toward.pitch * DEGREES_PER_RADIAN;
    bool goes_on = state->has_target && !job->result->camera.teleported;
    return goes_on ? turn_minus((bore_angles){state->yaw_deg, state->pitch_deg, 0}, last_deg) : (bore_angles){0};
}

void bore_measure_turn(const bore_shooter_job *job, float dt_s, bore_motion_input *motion) {
    const float shortest_s = 1e-6F;
    bore_shooter_state *state = job->state;
    bore_angles turn_deg = job->result->camera.turn_deg;
    turn_deg.yaw = job->input->mirrored ? -turn_deg.yaw : turn_deg.yaw;
    if (job->input->replace_target) {
        turn_deg = turn_toward_target_deg(job);
    }
    state->has_target = job->input->replace_target;
    if (!state->started) {
        return;
    }
    state->unspent_yaw_deg = (float)bore_wrapped_deg((double)(state->unspent_yaw_deg + turn_deg.yaw));
    state->unspent_pitch_deg += turn_deg.pitch;
    if (dt_s > shortest_s) { // A turn in no time counts in the next update.
        motion->yaw_deg_per_s = state->unspent_yaw_deg / dt_s;
        motion->pitch_deg_per_s = state->unspent_pitch_deg / dt_s;
        state->unspent_yaw_deg = state->unspent_pitch_deg = 0;
    }
}
