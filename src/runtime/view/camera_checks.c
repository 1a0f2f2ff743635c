// Checks the camera's input, and a state that a game may have set or loaded.
#include "runtime/view/camera_checks.h"

#include "math/bounds.h"
#include "math/zeros.h"

/// No hand turns this far in one update, and up to here a double keeps a ten-millionth of a degree.
#define MOST_LOOK_DEG 1e9F

/// Past what the sharpest spring reaches, and short of overflow within it.
#define FASTEST_PER_S 1e12F

#define THREE(limit) \
    { limit, limit, limit }

static const bore_camera_state state_limits = {
    .spray_deg = THREE(FULL_TURN_DEG),
    .kick = {THREE(MOST_LOOK_DEG), THREE(FASTEST_PER_S)},
    .pose_kick = {THREE(MOST_LOOK_DEG), THREE(FASTEST_PER_S)},
    .burst_pitch_deg = FLT_MAX,
    .last_yaw_deg = FULL_TURN_DEG,
    .free_yaw_deg = FULL_TURN_DEG,
    .free_pitch_deg = FULL_TURN_DEG,
    .lean = {1, FASTEST_PER_S},
    .flinch_yaw_deg = {FULL_TURN_DEG, FASTEST_PER_S},
    .flinch_pitch_deg = {FULL_TURN_DEG, FASTEST_PER_S},
    .shoulder = {1, FASTEST_PER_S},
    .pulled_in = {1, FASTEST_PER_S},
    .nearness = {1, FASTEST_PER_S},
};

static const bore_camera_input input_limits = {
    .flinch_deg = THREE(FULL_TURN_DEG),
    .shake_deg = THREE(FULL_TURN_DEG),
    .roll_deg = FULL_TURN_DEG,
    .up = THREE(FLT_MAX),
    .free_aim = FLT_MAX,
    .shoulder = FLT_MAX,
    .boom_scale = FLT_MAX,
    .boom_distance_m = FLT_MAX,
    .to_character = THREE(FARTHEST_CHARACTER),
};

/// False for a NaN.
static bool is_within(double value, double limit) {
    return fabs(value) <= limit;
}

static bool turn_is_sound(const bore_angles *turn_deg) {
    return fabsf(turn_deg->yaw) <= FULL_TURN_DEG && fabsf(turn_deg->pitch) <= FULL_TURN_DEG &&
           fabsf(turn_deg->roll) <= FULL_TURN_DEG;
}

static bool tilt_is_sound(const bore_quat *tilt) {
    const float most_rounding = 1e-3F;
    return (are_zero(tilt->x, tilt->y, tilt->z) && tilt->w == 0) ||
           fabsf(tilt->x * tilt->x + tilt->y * tilt->y + tilt->z * tilt->z + tilt->w * tilt->w - 1) < most_rounding;
}

bool bore_camera_state_is_sound(const bore_camera_state *state) {
    return is_within(state->yaw_deg, MOST_LOOK_DEG) && is_within(state->pitch_deg, MOST_LOOK_DEG) &&
           floats_are_within(state, &state_limits, FLOATS_OF(bore_camera_state, spray_deg, nearness)) &&
           tilt_is_sound(&state->tilt);
}

static bool step_is_sound(const bore_camera_input *input, float zoom_sensitivity) {
    double gain_deg = (double)input->sensitivity_deg * (double)zoom_sensitivity;
    return is_within(input->look_right * gain_deg, MOST_LOOK_DEG) &&
           is_within(input->look_up * gain_deg, MOST_LOOK_DEG);
}

LANE_INLINE bool own_part_is_sound(const bore_camera_input *input) {
    const bore_vec3 *position = &input->position;
    return ARE_FINITE(position->x, position->y, position->z, input->kick_weight, input->trace_distance_m) &&
           floats_are_within(input, &input_limits, FLOATS_OF(bore_camera_input, flinch_deg, to_character));
}

// The most that a zoom multiplies the step by still leaves it far short of overflow.
bool bore_camera_controls_are_sound(const bore_camera_input *input) {
    return own_part_is_sound(input) && step_is_sound(input, 1);
}

bool bore_camera_input_is_sound(const bore_camera_input *input, double dt_s) {
    return dt_s >= 0 && dt_s <= DBL_MAX && own_part_is_sound(input) && step_is_sound(input, input->zoom_sensitivity) &&
           is_within(input->spray_age_s, DBL_MAX) && turn_is_sound(&input->spray_deg) &&
           turn_is_sound(&input->recovered_deg) && turn_is_sound(&input->after_shot_deg) &&
           turn_is_sound(&input->sway_deg) && ARE_FINITE(input->view_keeps, input->lean, input->ads_alpha);
}
