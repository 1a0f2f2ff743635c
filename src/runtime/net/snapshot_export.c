// Takes a snapshot of a shooter.
#include "runtime/net/snapshot.h"

#include "math/angles.h"
#include "math/exp.h"
#include "runtime/gun/loadout.h"
#include "runtime/pose/space.h"
#include "runtime/shooter/placement.h"
#include "runtime/view/lean.h"
#include "runtime/view/turning.h"

#include <math.h>

/// From the character's upright eye to what its pose aims at before the spray, in the camera's space, in metres. That
/// has the sway and the flinch in it. Measuring from the eye spares a proxy from knowing where a third-person camera
/// was. Without a body, the eye is where the game says.
static vec3 line_of_sight(const bore_shooter_job *job) {
    const bore_shooter *shooter = job->shooter;
    const bore_camera_result *camera = &job->result->camera;
    float units_per_metre = shooter->camera.space.units_per_metre;
    bool has_body = shooter->joint_count > 0 && !shooter->is_viewmodel;
    vec3 line = vec3_scale(camera->unsprayed_direction, camera->pose_distance_m * units_per_metre);
    placement place = placement_of(job);
    vec3 shots = shots_from_anchor(job, &place);
    if (job->input->replace_target) {
        vec3 thrown = vec3_along(line, camera->look_direction, -camera->distance_m * units_per_metre);
        line = vec3_add(vec3_sub(point_from_anchor(&place, job->input->target), shots), thrown);
    } else if (!has_body) {
        line = vec3_add(line, camera->offset);
    }
    if (has_body) {
        line = vec3_add(line, vec3_sub(shots, bore_eye_from_body(shooter, job->input)));
    }
    return vec3_scale(line, 1 / units_per_metre);
}

/// A proxy's camera leans too, to the right of the look that it is sent. So the line that starts at the upright eye
/// must become the one that reaches the same point from there. Seen from above, the two and the lean make a right
/// triangle.
static vec3 from_leaning_eye(const bore_shooter_job *job, const bore_axes *axes, vec3 line) {
    const bore_camera_state *camera = &job->state->camera;
    if (camera->lean.value == 0 || (job->shooter->is_viewmodel && job->input->replace_target)) {
        return line; // A viewmodel's target is given from the leaning eye.
    }
    bore_offset lean_m = lean_offset_m(&job->shooter->camera, camera);
    line = bore_untilted(camera, line);
    vec3 level = vec3_reject(line, axes->up);
    float ahead_m = lane_sqrt(lane_at_least(vec3_dot(level, level) - lean_m.right * lean_m.right, 0));
    vec3 ahead = direction_at(axes, yaw_of(axes, line) - lane_atan2(lean_m.right, ahead_m), 0);
    return bore_tilted(camera, vec3_along(vec3_scale(ahead, ahead_m), axes->up, vec3_dot(line, axes->up) - lean_m.up));
}

static void describe_look(const bore_shooter_job *job, bore_moment *moment) {
    const float nearest_m = 1e-3F;
    bore_axes axes = bore_space_axes(&job->shooter->camera.space);
    vec3 line = from_leaning_eye(job, &axes, line_of_sight(job));
    heading toward = heading_of(&axes, vec3_normalize(line));
    moment->of[SNAP_YAW_DEG] = toward.yaw * DEGREES_PER_RADIAN;
    moment->of[SNAP_PITCH_DEG] = toward.pitch * DEGREES_PER_RADIAN;
    moment->of[SNAP_LOG_DISTANCE] = lane_log(lane_clamp(vec3_length(line), nearest_m, FLT_MAX));
    moment->of[SNAP_AIM_WEIGHT] = job->input->aim_weight;
    moment->of[SNAP_LEAN] = lane_clamp(job->input->lean, -1, 1);
    moment->of[SNAP_SIGHT] = job->input->sight < BORE_MAX_SIGHTS ? job->input->sight : 0;
}

/// 0 where either is.
static float log_of_ratio(float value, float usual) {
    return value > 0 && usual > 0 ? lane_log(lane_clamp(value / usual, FLT_MIN, FLT_MAX)) : 0;
}

static void describe_gun(const bore_shooter_job *job, bore_moment *moment) {
    const bore_gun_state *state = &job->state->gun;
    const bore_gun_result *gun = &job->result->gun;
    const bore_weapon_def *weapon = weapon_at(job->shooter->gun, gun->weapon);
    const bore_weapon_def *zoomed = zoomed_weapon(job->shooter->gun, &state->ads);
    int32_t burst_count = weapon ? state->recoils[gun->weapon].burst_count : 0;
    float usual_phase_s = weapon ? bore_phase_length_s(weapon, gun->fire_mode, gun->action, gun->phase) : 0;
    moment->of[SNAP_TIME_S] = state->time_s;
    moment->of[SNAP_WEAPON] = gun->weapon;
    moment->of[SNAP_FIRE_MODE] = gun->fire_mode;
    moment->of[SNAP_ACTION] = gun->action;
    moment->of[SNAP_ADS_ALPHA] = gun->ads_alpha;
    moment->of[SNAP_AIMING] = gun->aiming;
    moment->of[SNAP_BURST_COUNT] = burst_count;
    moment->of[SNAP_SINCE_RESET_S] = burst_count == 0 ? gun->since_spray_s : OLDEST_RESET_S;
    moment->of[SNAP_SINCE_SHOT_S] = state->time_s - state->last_shot_s;
    moment->of[SNAP_HAS_FIRED] = gun->since_shot_s >= 0;
    moment->of[SNAP_CONE_DEG] = gun->cone_deg;
    moment->of[SNAP_SHOT_COUNT] = state->shot_count;
    moment->of[SNAP_EVENT_COUNT] = state->event_count;
    moment->of[SNAP_PHASE] = gun->phase;
    moment->of[SNAP_PHASE_PROGRESS] = gun->phase_progress;
    moment->of[SNAP_PHASE_STRETCH] = log_of_ratio(gun->phase_s, usual_phase_s);
    moment->of[SNAP_ZOOM] = zoomed ? log_of_ratio(state->ads.fov_deg, zoomed->ads.fov_deg) : 0;
}

/// A loop of more than half the limit keeps its laps, or it could seem to have only just started.
static double age_to_send_s(const bore_playback *clip, double age_s) {
    double lap_s = clip->loops && clip->rate > 0 ? (double)clip->length_s / clip->rate : 0;
    bool drops_laps = age_s > OLDEST_STATE_S && lap_s > 0 && lap_s <= OLDEST_STATE_S / 2;
    return drops_laps ? age_s - lap_s * ceil((age_s - OLDEST_STATE_S) / lap_s) : age_s;
}

static void describe_animation(const bore_shooter_job *job, bore_moment *moment) {
    const bore_states_state *state = &job->state->animation;
    moment->of[SNAP_SPEED_MPS] = lane_abs(job->input->gun.speed_mps);
    moment->of[SNAP_AIRBORNE] = job->input->gun.airborne;
    moment->of[SNAP_SLOT] = BORE_SLOT_IDLE;
    if (state->clip_count > 0) {
        const bore_playback *clip = &state->clips[state->clip_count - 1];
        moment->of[SNAP_SLOT] = clip->slot;
        moment->of[SNAP_STATE_AGE_S] = age_to_send_s(clip, state->age_s);
    }
    if (state->previous_s <= LONGEST_PREVIOUS_S) {
        int32_t slots_on = (state->previous_slot - (int32_t)moment->of[SNAP_SLOT] + BORE_SLOT_COUNT) % BORE_SLOT_COUNT;
        moment->of[SNAP_PREVIOUS_SLOT] = state->previous_s > 0 ? slots_on : 0;
        moment->of[SNAP_PREVIOUS_S] = state->previous_s;
    }
    double reload_s = job->state->gun.action_end_s - job->state->gun.action_start_s;
    bool is_reloading = state->reloading && reload_s > 0;
    moment->of[SNAP_RELOAD_SHARE] = is_reloading ? 1 - (state->reloaded_s - state->age_s) / reload_s : 1;
}

bore_snapshot bore_shooter_snapshot(const bore_shooter *shooter, const bore_shooter_state *state,
                                    const bore_shooter_input *input, const bore_shooter_result *result) {
    // A job's pointers aren't const, but nothing here writes through them.
    const bore_shooter_job *job =
        &(bore_shooter_job){shooter, (bore_shooter_state *)state, input, NULL, (bore_shooter_result *)result, NULL};
    bore_moment moment = {0};
    describe_look(job, &moment);
    describe_gun(job, &moment);
    describe_animation(job, &moment);
    return bore_snapshot_pack(job->shooter->gun, &moment, &state->recent);
}
