// Where a shooter looks: its camera, the pose's target, and how fast that turns.
#include "runtime/shooter/placement.h"

#include "runtime/gun/loadout.h"
#include "runtime/gun/pattern.h"
#include "runtime/pose/four_angles.h"
#include "runtime/view/camera_checks.h"
#include "runtime/view/camera_update.h"
#include "runtime/view/turning.h"
#include "runtime/view/turns.h"
#include "runtime/view/zoom_update.h"

void bore_compile_controls(bore_shooter *shooter) {
    bore_compile_placement(shooter);
    shooter->steered_camera = shooter->camera;
    shooter->steered_camera.absorb_pull_down = false;
}

/// A game with a boom of its own gives a camera that is away from the body's eye. One that is near it, or under it as
/// in a crouch, is in first person. A rig with no eye has it at the feet, so there the camera's own height stands in.
LANE_INLINE vec3 to_character(const bore_shooter_job *job, const placement *body) {
    const float first_person_within_m = 0.5F;
    const bore_shooter *shooter = job->shooter;
    const bore_shooter_input *input = job->input;
    if (shooter->joint_count == 0 || has_boom(&shooter->camera.boom) || !point_is_zero(&input->camera.to_character)) {
        return input->camera.to_character;
    }
    vec3 to_eye = vec3_add(vec3_sub(input->body.position, input->camera.position), vector_to_world(body, shooter->eye));
    vec3 up = vec3_normalize_or(input->body.up, shooter->world_axes.up);
    to_eye = largest_part(shooter->eye) > 0 ? to_eye : vec3_reject(to_eye, up);
    float apart = vec3_length(vec3_along(to_eye, up, -lane_at_least(vec3_dot(to_eye, up), 0)));
    bool is_behind = apart > first_person_within_m * shooter->camera.space.units_per_metre &&
                     vec3_length(to_eye) < FARTHEST_CHARACTER;
    return is_behind ? to_eye : vec3_zero();
}

LANE_INLINE void take_recoil(const bore_shooter_job *job, bore_camera_input *look) {
    const bore_gun_result *gun = &job->result->gun;
    const bore_weapon_def *weapon = weapon_at(job->shooter->gun, gun->weapon);
    look->spray_deg = gun->spray_deg;
    look->spray_age_s = gun->since_spray_s;
    look->recovered_deg = gun->recovered_deg;
    if (gun->shot_count > 1) { // A very long update may hold the falls of any number of bursts.
        look->recovered_deg = (bore_angles){angle_within(gun->recovered_deg.yaw, FULL_TURN_DEG),
                                            angle_within(gun->recovered_deg.pitch, FULL_TURN_DEG),
                                            angle_within(gun->recovered_deg.roll, FULL_TURN_DEG)};
    }
    look->spray_restarted = gun->shot_count > 0 && (uint32_t)gun->burst_count <= gun->shot_count;
    look->view_keeps = gun->view_keeps;
    look->sway_deg = gun->sway_deg;
    look->after_shot_deg = (bore_angles){0};
    if (gun->shot_count > 0 && weapon && weapon->spray.first_shot_on_aim) {
        float shown_deg = job->state->camera.spray_deg.pitch - gun->recovered_deg.pitch;
        look->after_shot_deg.pitch = lane_clamp(gun->spray_deg.pitch - shown_deg, -180, 180);
    }
}

/// The camera's input: the game's, with what comes from the gun and the zoom.
LANE_INLINE void fill_camera_input(const bore_shooter_job *job, bore_camera_input *look) {
    *look = job->input->camera;
    look->zoom_sensitivity = job->result->zoom.sensitivity;
    look->ads_alpha = job->result->gun.ads_alpha;
    look->lean = job->input->lean;
    take_recoil(job, look);
}

/// The pose aims at what the camera looks at.
LANE_INLINE void take_target_from_camera(const bore_shooter_job *job, const placement *place) {
    const bore_camera_result *camera = &job->result->camera;
    vec3 to_target = vec3_along(shots_from_anchor(job, place), camera->pose_direction,
                                camera->pose_distance_m * job->shooter->camera.space.units_per_metre);
    job->result->target = vec3_add(anchor_of(job->shooter), vector_to_model(place, to_target));
}

static void follow_look(const bore_shooter_job *job, bore_camera_input *look, double dt_s) {
    const bore_shooter *shooter = job->shooter;
    bore_camera_result *camera = &job->result->camera;
    placement place;
    if (!shooter->is_viewmodel) { // A body is placed before its camera moves, and a viewmodel by that camera.
        place = placement_of(job);
        look->to_character = to_character(job, &place);
    }
    camera_place from;
    bore_move_camera(&shooter->camera, &job->state->camera, look, dt_s, &from, camera);
    bore_describe_aim(&shooter->camera, &job->state->camera, look, &from.look, camera);
    if (shooter->is_viewmodel) {
        place = placement_of(job);
    }
    take_target_from_camera(job, &place);
}

/// The game steers the aim, so recoil adds nothing to the look.
static void follow_target(const bore_shooter_job *job, bore_camera_input *look, double dt_s) {
    const bore_camera_def *def = &job->shooter->steered_camera;
    bore_camera_result *camera = &job->result->camera;
    camera_place from;
    look->view_keeps = 0;
    bore_move_camera(def, &job->state->camera, look, dt_s, &from, camera);

    placement place = placement_of(job);
    vec3 to_eye = shots_from_anchor(job, &place);
    vec3 eye = vec3_add(job->shooter->is_viewmodel ? camera->view.position : job->input->body.position, to_eye);
    vec3 line = vec3_sub(point_from_anchor(&place, job->input->target), to_eye);
    bore_aim_along(def, &job->state->camera, &eye, &line, &from.look, camera);
    bore_describe_aim(def, &job->state->camera, look, &from.look, camera);

    // As a shift, so that the game's target keeps its bits while nothing throws the aim off it.
    job->result->target = job->input->target;
    vec3 thrown = vec3_sub(camera->pose_direction, camera->look_direction);
    if (!point_is_zero(&thrown)) {
        vec3 shift = vec3_scale(thrown, camera->distance_m * def->space.units_per_metre);
        job->result->target = vec3_add(job->input->target, vector_to_model(&place, shift));
    }
}

void bore_run_camera(const bore_shooter_job *job, double dt_s) {
    bore_describe_zoom(&job->state->gun.ads, &job->input->zoom, &job->result->zoom);
    bore_camera_input look;
    fill_camera_input(job, &look);
    if (job->input->replace_target) {
        follow_target(job, &look, dt_s);
    } else {
        follow_look(job, &look, dt_s);
    }
}

/// Runs the zoom, and returns the camera's input, neither of which need be sound.
static bore_camera_input zoomed_input(const bore_shooter_job *job) {
    job->result->zoom = bore_zoom(&job->state->gun.ads, &job->input->zoom);
    bore_camera_input look;
    fill_camera_input(job, &look);
    return look;
}

void bore_try_camera(const bore_shooter_job *job, double dt_s) {
    bore_camera_input look = zoomed_input(job);
    job->result->camera = bore_camera_preview(&job->shooter->camera, &job->state->camera, &look, dt_s);
}

// A snapshot has the line from the eye to what the source's pose aimed at, so its boom and easing are in that already.
void bore_run_proxy_camera(const bore_shooter_job *job, bore_angles toward_deg, double dt_s) {
    bore_camera_def def = job->shooter->steered_camera;
    def.boom = (bore_boom_def){0};
    def.focus_half_life_s = 0;
    bore_camera_input look = zoomed_input(job);
    look.view_keeps = 0;
    bore_angles turn_deg = bore_steer_look(&def, &job->state->camera, look.up, toward_deg);
    job->result->camera = bore_camera_update(&def, &job->state->camera, &look, dt_s);
    job->result->camera.turn_deg = turn_deg;
    placement place = placement_of(job);
    take_target_from_camera(job, &place);
}

/// From the rig's eye at rest, since one that moves with the clip would set the lag off.
LANE_INLINE bore_angles turn_toward_target_deg(const bore_shooter_job *job) {
    bore_shooter_state *state = job->state;
    bore_offset line =
        basis_parts(basis_of_axes(&job->shooter->model_axes), vec3_sub(job->input->target, job->shooter->eye));
    four_floats toward;
    bore_atan2_of_two(line.right, line.forward, line.up,
                      lane_sqrt(line.forward * line.forward + line.right * line.right), &toward);
    bore_angles last_deg = {state->yaw_deg, state->pitch_deg, 0};
    state->yaw_deg = toward.at[0] * DEGREES_PER_RADIAN;
    state->pitch_deg = toward.at[1] * DEGREES_PER_RADIAN;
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
    state->unspent_yaw_deg = (float)wrapped_deg((double)(state->unspent_yaw_deg + turn_deg.yaw));
    state->unspent_pitch_deg += turn_deg.pitch;
    if (dt_s > shortest_s) { // A turn in no time counts in the next update.
        motion->yaw_deg_per_s = state->unspent_yaw_deg / dt_s;
        motion->pitch_deg_per_s = state->unspent_pitch_deg / dt_s;
        state->unspent_yaw_deg = state->unspent_pitch_deg = 0;
    }
}
