// Checks the camera's input, and a state that a game may have set or loaded.
#include "runtime/view/camera_checks.h"

#include "math/vec3.h"
#include "runtime/view/turning.h"

#include <float.h>

/// No hand turns this far in one update, and up to here a double keeps a ten-millionth of a degree.
static const double most_look_deg = 1e9;

static const float full_turn_deg = 360;

/// Past what the sharpest spring reaches, and short of overflow within it.
static const float fastest_per_s = 1e12F;

/// False for a NaN.
static bool is_within(double value, double limit) {
    return value >= -limit && value <= limit;
}

static bool are_within(float a, float b, float c, float limit) {
    return lane_abs(a) <= limit && lane_abs(b) <= limit && lane_abs(c) <= limit;
}

static bool turn_is_within(bore_angles turn, float limit) {
    return are_within(turn.yaw, turn.pitch, turn.roll, limit);
}

static bool kick_is_sound(const bore_eased_turn *kick) {
    return turn_is_within(kick->deg, (float)most_look_deg) && turn_is_within(kick->deg_per_s, fastest_per_s);
}

static bool eased_is_within(bore_eased eased, float limit) {
    return lane_abs(eased.value) <= limit && lane_abs(eased.per_s) <= fastest_per_s;
}

static bool tilt_is_sound(bore_quat tilt) {
    const float most_rounding = 1e-3F;
    float squared = tilt.x * tilt.x + tilt.y * tilt.y + tilt.z * tilt.z + tilt.w * tilt.w;
    return (are_within(tilt.x, tilt.y, tilt.z, 0) && tilt.w == 0) || lane_abs(squared - 1) < most_rounding;
}

bool bore_camera_state_is_sound(const bore_camera_state *state) {
    return is_within(state->yaw_deg, most_look_deg) && is_within(state->pitch_deg, most_look_deg) &&
           turn_is_within(state->spray_deg, full_turn_deg) && kick_is_sound(&state->kick) &&
           kick_is_sound(&state->pose_kick) && lane_is_finite(state->burst_pitch_deg) &&
           are_within(state->last_yaw_deg, state->free_yaw_deg, state->free_pitch_deg, full_turn_deg) &&
           eased_is_within(state->flinch_yaw_deg, full_turn_deg) &&
           eased_is_within(state->flinch_pitch_deg, full_turn_deg) && eased_is_within(state->lean, 1) &&
           eased_is_within(state->shoulder, 1) && eased_is_within(state->pulled_in, 1) &&
           eased_is_within(state->nearness, 1) && tilt_is_sound(state->tilt);
}

static bool turns_are_sound(const bore_camera_input *input) {
    look_step step = look_step_of(input);
    return is_within(step.yaw_deg, most_look_deg) && is_within(step.pitch_deg, most_look_deg) &&
           turn_is_within(input->spray_deg, full_turn_deg) && turn_is_within(input->recovered_deg, full_turn_deg) &&
           turn_is_within(input->sway_deg, full_turn_deg) && turn_is_within(input->flinch_deg, full_turn_deg) &&
           turn_is_within(input->after_shot_deg, full_turn_deg) && turn_is_within(input->shake_deg, full_turn_deg) &&
           lane_abs(input->roll_deg) <= full_turn_deg;
}

bool bore_camera_input_is_sound(const bore_camera_input *input, double dt_s) {
    const bore_vec3 *character = &input->to_character;
    return dt_s >= 0 && dt_s <= DBL_MAX && is_within(input->spray_age_s, DBL_MAX) && turns_are_sound(input) &&
           vec3_is_finite(input->position) && vec3_is_finite(input->up) &&
           are_within(character->x, character->y, character->z, FARTHEST_CHARACTER) &&
           are_within(input->kick_weight, input->view_keeps, input->lean, FLT_MAX) &&
           are_within(input->ads_alpha, input->free_aim, input->shoulder, FLT_MAX) &&
           are_within(input->trace_distance_m, input->boom_scale, input->boom_distance_m, FLT_MAX);
}
