// Runs the look and the kick through one update, and gives the two branches: the weapon's target and the view.
#include "boresight/camera.h"

#include "math/vec3.h"
#include "runtime/view/kick.h"
#include "runtime/view/lean.h"

#include <float.h>

/// No hand turns this far in one update, and up to here a double keeps a ten-millionth of a degree.
static const double most_look_deg = 1e9;

static const double full_turn_deg = 360;

typedef struct look_step {
    double yaw_deg, pitch_deg;
} look_step;

static look_step look_step_of(const bore_camera_input *input) {
    double gain_deg = (double)input->sensitivity_deg * (double)input->zoom_sensitivity;
    return (look_step){(double)(input->invert_yaw ? -input->look_right : input->look_right) * gain_deg,
                       (double)(input->invert_pitch ? -input->look_up : input->look_up) * gain_deg};
}

/// False for a NaN.
static bool is_within(double value, double limit) {
    return value >= -limit && value <= limit;
}

static bool are_within(bore_angles turn, double limit) {
    return is_within((double)turn.yaw, limit) && is_within((double)turn.pitch, limit) &&
           is_within((double)turn.roll, limit);
}

static bool is_sound_state(const bore_camera_state *state) {
    const double fastest_deg_per_s = 1e12; // Past what the sharpest spring reaches, and short of overflow within it.
    return is_within(state->yaw_deg, most_look_deg) && is_within(state->pitch_deg, most_look_deg) &&
           are_within(state->spray_deg, full_turn_deg) && are_within(state->kick_deg, most_look_deg) &&
           are_within(state->kick_deg_per_s, fastest_deg_per_s) && lane_is_finite(state->burst_pitch_deg) &&
           is_within((double)state->lean, 1) && is_within((double)state->lean_per_s, FASTEST_LEAN_PER_S);
}

static bool is_sound_input(const bore_camera_input *input, double dt_s) {
    look_step step = look_step_of(input);
    return dt_s >= 0 && dt_s <= DBL_MAX && is_within(input->spray_age_s, DBL_MAX) && vec3_is_finite(input->position) &&
           is_within(step.yaw_deg, most_look_deg) && is_within(step.pitch_deg, most_look_deg) &&
           are_within(input->spray_deg, full_turn_deg) && lane_is_finite(input->kick_weight) &&
           lane_is_finite(input->trace_distance_m) && lane_is_finite(input->lean);
}

/// Whole turns come off exactly, so the yaw is as fine after a week of spinning as at the start.
static double wrapped_deg(double yaw_deg) {
    double turns = yaw_deg / full_turn_deg;
    return is_within(turns, 0.5) ? yaw_deg
                                 : yaw_deg - (double)(int64_t)(turns + (turns < 0 ? -0.5 : 0.5)) * full_turn_deg;
}

static double limited_pitch_deg(const bore_camera_def *def, double pitch_deg) {
    double highest = (double)def->max_pitch_up_deg;
    double lowest = 0 - (double)def->max_pitch_down_deg;
    if (pitch_deg > highest) {
        return highest;
    }
    return pitch_deg < lowest ? lowest : pitch_deg;
}

/// Runs a share of the update under the state's spray. The look moves evenly through an update.
static void advance(const bore_camera_def *def, bore_camera_state *state, const bore_camera_input *input, double dt_s,
                    double share) {
    look_step step = look_step_of(input);
    state->yaw_deg = wrapped_deg(state->yaw_deg + step.yaw_deg * share);
    state->pitch_deg = limited_pitch_deg(def, state->pitch_deg + step.pitch_deg * share);
    bore_kick_advance(state, input->kick_weight, def->kick_half_life_s, dt_s * share);
}

/// Moving down by more than the spray rose was aiming at something else, and stays. The measure is the spray and not
/// the kick, so that a comfort setting never moves the aim.
static void give_back_pull(const bore_camera_def *def, bore_camera_state *state) {
    float pulled_deg = lane_min(state->burst_pitch_deg - (float)state->pitch_deg, state->spray_deg.pitch);
    if (pulled_deg > 0) {
        state->pitch_deg = limited_pitch_deg(def, state->pitch_deg + (double)pulled_deg);
        bore_kick_hand_over(state, pulled_deg);
    }
}

static void change_spray(const bore_camera_def *def, bore_camera_state *state, bore_angles spray_deg) {
    if (is_unturned(state->spray_deg)) {
        state->burst_pitch_deg = (float)state->pitch_deg;
    } else if (is_unturned(spray_deg) && def->absorb_pull_down) {
        give_back_pull(def, state);
    }
    state->spray_deg = spray_deg;
}

static bore_vec3 leaning_eye(const bore_camera_def *def, const bore_camera_state *state, bore_vec3 position) {
    if (state->lean == 0) {
        return position;
    }
    bore_frame level = bore_frame_at(&def->space, position, (bore_angles){(float)state->yaw_deg, 0, 0});
    return vec3_along(position, bore_frame_to_model(&def->space, level, lean_offset_m(def, state)),
                      def->space.units_per_metre);
}

static bore_camera_result describe(const bore_camera_def *def, const bore_camera_state *state, bore_vec3 position,
                                   float distance_m) {
    const float farthest_m = 1e9F; // A trace that hit nothing may report FLT_MAX, which would overflow.
    bore_camera_result result = {.look_deg = {(float)state->yaw_deg, (float)state->pitch_deg, 0},
                                 .kick_deg = state->kick_deg};
    result.distance_m = distance_m > 0 ? lane_min(distance_m, farthest_m) : def->default_distance_m;
    position = leaning_eye(def, state, position);
    result.aim = bore_frame_at(&def->space, position, result.look_deg);
    result.direction = bore_frame_turn(&def->space, result.aim, state->spray_deg).forward;
    result.target = vec3_along(position, result.direction, result.distance_m * def->space.units_per_metre);
    result.view = is_unturned(state->kick_deg) ? result.aim : bore_frame_turn(&def->space, result.aim, state->kick_deg);
    if (state->lean != 0) {
        result.view = bore_frame_turn(&def->space, result.view, (bore_angles){0, 0, state->lean * def->lean_deg});
    }
    return result;
}

static bore_camera_result refuse(const bore_camera_def *def, const bore_camera_state *state, bore_vec3 position) {
    const bore_camera_state ahead = {0};
    bore_camera_result result =
        describe(def, is_sound_state(state) ? state : &ahead, vec3_is_finite(position) ? position : vec3_zero(), 0);
    result.bad_input = true;
    return result;
}

bore_camera_result bore_camera_update(const bore_camera_def *def, bore_camera_state *state,
                                      const bore_camera_input *input, double dt_s) {
    if (!is_sound_input(input, dt_s) || !is_sound_state(state)) {
        return refuse(def, state, input->position);
    }
    bool changed_inside = input->spray_age_s >= 0 && input->spray_age_s < dt_s;
    double share_after = changed_inside ? input->spray_age_s / dt_s : 1;
    advance(def, state, input, dt_s, 1 - share_after);
    change_spray(def, state, input->spray_deg);
    advance(def, state, input, dt_s, share_after);
    follow_lean(state, input->lean, dt_s);
    return describe(def, state, input->position, input->trace_distance_m);
}
