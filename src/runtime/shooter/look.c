// Where a shooter looks: its camera, the pose's target, and how fast that turns.
#include "runtime/shooter/shooter.h"

#include "math/angles.h"
#include "runtime/pose/space.h"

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

static bore_angles look_from(const bore_shooter_job *job, vec3 eye) {
    bore_axes axes = bore_space_axes(&job->shooter->space);
    heading toward = heading_of(&axes, vec3_normalize(vec3_sub(job->input->target, eye)));
    return (bore_angles){toward.yaw * DEGREES_PER_RADIAN, toward.pitch * DEGREES_PER_RADIAN, 0};
}

bore_angles bore_find_target(const bore_shooter_job *job) {
    const bore_shooter *shooter = job->shooter;
    bore_shooter_result *result = job->result;
    if (!job->input->replace_target) {
        result->target = bore_target_from_camera(job);
        bore_angles look_deg = result->camera.look_deg;
        look_deg.yaw = job->input->mirrored ? -look_deg.yaw : look_deg.yaw;
        return look_deg;
    }
    const bore_weapon_def *weapon = bore_gun_weapon(shooter->gun, result->gun.weapon);
    result->target = job->input->target;
    if (weapon && result->gun.burst_count > 0) {
        vec3 eye = job->input->replace_eye ? job->input->eye : shooter->eye;
        bore_frame look = bore_frame_at(&shooter->space, eye, look_from(job, eye));
        bore_space drawn = bore_drawn_space(shooter, job->input);
        result->target = bore_spray_target(&weapon->spray, result->gun.burst_count, &drawn, look, result->target);
    }
    return look_from(job, shooter->eye); // An eye that moves with the clip would set the lag off.
}

void bore_measure_turn(const bore_shooter_job *job, bore_angles look_deg, float dt_s, bore_motion_input *motion) {
    const float shortest_s = 1e-6F;
    bore_shooter_state *state = job->state;
    if (state->started && dt_s <= shortest_s) { // A turn in no time counts in the next update.
        return;
    }
    if (state->started) {
        motion->yaw_deg_per_s =
            lane_wrap_angle((look_deg.yaw - state->yaw_deg) * RADIANS_PER_DEGREE) * DEGREES_PER_RADIAN / dt_s;
        motion->pitch_deg_per_s = (look_deg.pitch - state->pitch_deg) / dt_s;
    }
    state->yaw_deg = look_deg.yaw;
    state->pitch_deg = look_deg.pitch;
}
