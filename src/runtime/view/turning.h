// The look: how input turns it, the up direction that it turns about, and the hits that throw it.
#ifndef BORE_VIEW_TURNING_H
#define BORE_VIEW_TURNING_H

#include "boresight/camera.h"
#include "math/lane.h"

typedef struct look_step {
    double yaw_deg, pitch_deg;
} look_step;

static inline look_step look_step_of(const bore_camera_input *input) {
    double gain_deg = (double)input->sensitivity_deg * (double)input->zoom_sensitivity;
    return (look_step){(double)(input->invert_yaw ? -input->look_right : input->look_right) * gain_deg,
                       (double)(input->invert_pitch ? -input->look_up : input->look_up) * gain_deg};
}

static inline bore_angles look_of(const bore_camera_state *state) {
    return (bore_angles){(float)state->yaw_deg, (float)state->pitch_deg, 0};
}

/// Whole turns come off exactly, so the yaw is as fine after a week of spinning as at the start.
static inline double wrapped_deg(double yaw_deg) {
    const double full_turn_deg = 360;
    if (fabs(yaw_deg) <= full_turn_deg / 2) {
        return yaw_deg;
    }
    return yaw_deg - (double)(int64_t)(yaw_deg / full_turn_deg + copysign(0.5, yaw_deg)) * full_turn_deg;
}

static inline double limited_pitch_deg(const bore_camera_def *def, double pitch_deg) {
    double highest = (double)def->max_pitch_up_deg;
    double lowest = 0 - (double)def->max_pitch_down_deg;
    if (pitch_deg > highest) {
        return highest;
    }
    return pitch_deg < lowest ? lowest : pitch_deg;
}

/// Turns the look within its limits, and returns how far it went.
LANE_INLINE bore_angles turn_look(const bore_camera_def *def, bore_camera_state *state, look_step step) {
    double from_deg = limited_pitch_deg(def, state->pitch_deg);
    state->yaw_deg = wrapped_deg(state->yaw_deg + step.yaw_deg);
    state->pitch_deg = limited_pitch_deg(def, from_deg + step.pitch_deg);
    return (bore_angles){(float)step.yaw_deg, (float)(state->pitch_deg - from_deg), 0};
}

/// Lets the view fall behind a turn of the look, as far as the zone allows.
void bore_follow_free_aim(const bore_camera_def *def, bore_camera_state *state, const bore_camera_input *input,
                          const bore_angles *turn_deg);

void bore_follow_flinch(const bore_camera_def *def, bore_camera_state *state, const bore_angles *hit_deg, double dt_s);

/// Carries the look along to a new up direction, which is the space's if it is zero.
void bore_follow_up(const bore_camera_def *def, bore_camera_state *state, const bore_vec3 *up);

/// A vector about the space's up as it is about the state's; and back.
bore_vec3 bore_tilted(const bore_camera_state *state, bore_vec3 vector);
bore_vec3 bore_untilted(const bore_camera_state *state, bore_vec3 vector);

/// Sets the look from a yaw and pitch about the space's up, while the state's becomes `up`. Returns how far that turned
/// it.
bore_angles bore_steer_look(const bore_camera_def *def, bore_camera_state *state, bore_vec3 up, bore_angles toward_deg);

#endif
