// A proxy's update. It stands in for a shooter's gun, look and states, then poses the character as a shooter does.
#include "runtime/net/playback.h"

#include "math/exp.h"
#include "math/vec3.h"
#include "runtime/shooter/aim_queue.h"
#include "runtime/shooter/input_checks.h"

bore_proxy_state bore_default_proxy_state(void) {
    return (bore_proxy_state){0};
}

bore_proxy_input bore_default_proxy_input(void) {
    return (bore_proxy_input){
        .delay_s = 0.15F, .blend_in_s = -1, .animation_speed = -1, .layer_weight = 1, .plant_feet = true};
}

/// The input of the shooter that the proxy stands in for.
static bore_shooter_input stand_in_input(const bore_proxy_input *input) {
    bore_shooter_input own = bore_default_shooter_input();
    own.body = input->body;
    own.mirrored = input->mirrored;
    own.has_locomotion = input->has_locomotion;
    own.landing_speed_mps = input->landing_speed_mps;
    own.lock = input->lock;
    own.wall_distance_m = input->wall_distance_m;
    own.up = input->up;
    own.camera.up = input->camera_up;
    own.blend_in_s = input->blend_in_s;
    own.animation_speed = input->animation_speed;
    own.wall_normal = input->wall_normal;
    own.wall_contact = input->wall_contact;
    own.replace_look = input->replace_look;
    own.look_at = input->look_at;
    own.layer_weight = input->layer_weight;
    own.plant_feet = input->plant_feet;
    own.distant = input->distant;
    own.gaze_seed = input->gaze_seed;
    own.gun.seed = input->seed;
    return own;
}

static bool is_good(const bore_proxy_input *input, const bore_shooter_input *own, double dt_s) {
    const float longest_delay_s = 2;
    const double longest_step_s = 1e6;
    return dt_s >= 0 && dt_s <= longest_step_s && input->delay_s >= 0 && input->delay_s <= longest_delay_s &&
           bore_shooter_input_is_finite(own) && vec3_is_finite(input->camera_up);
}

static int32_t weapon_shown(const bore_proxy_state *state) {
    const bore_states_state *animation = &state->body.animation;
    return animation->clips[animation->clip_count - 1].weapon;
}

/// The snapshot whose gun to show: the later one from when its state started, or its weapon came to hand.
static const bore_moment *leading_moment(const bore_proxy_state *state, const bore_span *span) {
    bool has_begun = state->cued_until_s >= span->after.of[SNAP_TIME_S];
    return has_begun || weapon_shown(state) != span->before.of[SNAP_WEAPON] ? &span->after : &span->before;
}

static void show_look(const bore_proxy_job *job, const bore_span *span, const bore_moment *lead,
                      bore_shooter_input *own) {
    own->body.position = vec3_zero(); // An eye that was placed in the world would be rounded, far from the origin.
    own->camera.position = bore_eye_from_body(job->shooter, own);
    own->camera.trace_distance_m = lane_exp(span->smooth[SNAP_LOG_DISTANCE]);
    own->aim_weight = lane_saturate(span->smooth[SNAP_AIM_WEIGHT]);
    own->lean = span->lean;
    own->gun.speed_mps = lane_at_least(span->smooth[SNAP_SPEED_MPS], 0);
    own->gun.airborne = lead->of[SNAP_AIRBORNE] != 0;
    own->sight = (int32_t)lead->of[SNAP_SIGHT];
}

static void move_camera(bore_camera_result *camera, vec3 offset) {
    camera->aim.position = camera->view.position = camera->aim_ray.origin = camera->boom_ray.origin =
        vec3_add(camera->aim.position, offset);
    camera->heading.position = vec3_add(camera->heading.position, offset);
    camera->target = vec3_add(camera->target, offset);
    camera->pose_target = vec3_add(camera->pose_target, offset);
}

/// Returns how far the character moved on.
static double run_timeline(const bore_proxy_job *job, double dt_s, bore_shooter_input *own, bore_angles *look_deg) {
    bore_proxy_state *state = job->state;
    bore_clock_step step = bore_playback_run(job->shooter->gun, state, job->input->delay_s, dt_s);
    bore_span span = bore_playback_span(job->shooter->gun, state);
    if (step.joins) {
        bore_moment first = state->playing ? bore_timeline_moment(&state->timeline, 0) : span.before;
        bore_proxy_skip_events(job->shooter->gun, state, &first);
    }
    bore_proxy_raise_events(job, &span, step.dt_s);
    bore_proxy_play_states(job, &span, step.dt_s, step.jumps);
    if (job->result->event_count < BORE_PROXY_EVENTS) { // Otherwise they may hold more.
        bore_playback_forget(state);
    }

    const bore_moment *lead = leading_moment(state, &span);
    bore_proxy_show_gun(job, &span, lead, weapon_shown(state), step.dt_s);
    show_look(job, &span, lead, own);
    *look_deg = (bore_angles){(float)span.smooth[SNAP_YAW_DEG], (float)span.smooth[SNAP_PITCH_DEG], 0};
    if (!state->playing) {
        state->body.sights_lowered = bore_lowers_sights(job->result->shown.animation.state) ? 1 : 0;
    }
    state->playing = 1;
    job->result->starved = span.starved;
    job->result->time_s = state->time_s;
    return step.dt_s;
}

/// Poses the character at once where `queue` is NULL.
static void update(const bore_proxy_job *job, double dt_s, bore_aim_queue *queue, bore_transform *scratch) {
    bore_shooter_input own = stand_in_input(job->input);
    bore_proxy_result *result = job->result;
    *result = (bore_proxy_result){.waiting = job->state->timeline.count == 0};
    result->shown.bad_input = !is_good(job->input, &own, dt_s);
    result->shown.posed_weapon = result->shown.gun.weapon = BORE_NO_WEAPON;
    if (!result->waiting && !result->shown.bad_input) {
        bore_angles look_deg;
        double step_s = run_timeline(job, dt_s, &own, &look_deg);
        bore_shooter_job stand_in = {job->shooter, &job->state->body, &own, job->pose, &result->shown, NULL};
        bore_run_proxy_camera(&stand_in, look_deg, step_s);
        if (queue) {
            bore_aim_queue_add(queue, &stand_in);
        } else {
            bore_pose_alone(&stand_in, dt_s, scratch);
        }
        move_camera(&result->shown.camera, job->input->body.position);
    }
}

void bore_proxy_update_batch(const bore_proxy_job *jobs, size_t count, double dt_s, bore_transform *scratch) {
    bore_aim_queue queue;
    bore_aim_queue_start(&queue, count, dt_s, scratch);
    for (const bore_proxy_job *job = jobs; job < jobs + count; job++) {
        update(job, dt_s, &queue, scratch);
    }
    bore_aim_queue_finish(&queue);
}

bore_proxy_result bore_proxy_update(const bore_shooter *shooter, bore_proxy_state *state, const bore_proxy_input *input,
                                    double dt_s, bore_transform *pose, bore_transform *scratch) {
    bore_proxy_result result;
    update(&(bore_proxy_job){shooter, state, input, pose, &result}, dt_s, NULL, scratch);
    return result;
}
