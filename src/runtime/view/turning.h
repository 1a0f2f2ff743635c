// The look: how input turns it, the up direction that it turns about, and the hits that throw it.
#ifndef BORE_VIEW_TURNING_H
#define BORE_VIEW_TURNING_H

#include "boresight/camera.h"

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
double bore_wrapped_deg(double yaw_deg);

/// Turns the look within its limits, and returns how far it went.
bore_angles bore_turn_look(const bore_camera_def *def, bore_camera_state *state, look_step step);

/// Lets the view fall behind a turn of the look, as far as the zone allows.
void bore_follow_free_aim(const bore_camera_def *def, bore_camera_state *state, const bore_camera_input *input,
                          bore_angles turn_deg);

void bore_follow_flinch(const bore_camera_def *def, bore_camera_state *state, bore_angles hit_deg, double dt_s);

/// Carries the look along to a new up direction, which is the space's if it is zero.
void bore_follow_up(const bore_camera_def *def, bore_camera_state *state, bore_vec3 up);

/// A vector about the space's up as it is about the state's; and back.
bore_vec3 bore_tilted(const bore_camera_state *state, bore_vec3 vector);
bore_vec3 bore_untilted(const bore_camera_state *state, bore_vec3 vector);

/// The frame of a yaw and pitch about the state's up; and those of a unit vector.
bore_frame bore_look_frame(const bore_camera_def *def, const bore_camera_state *state, bore_vec3 position,
                           bore_angles look_deg);
bore_angles bore_look_along(const bore_camera_def *def, const bore_camera_state *state, bore_vec3 direction);

/// Sets the look from a yaw and pitch about the space's up, while the state's becomes `up`. Returns how far that turned
/// it.
bore_angles bore_steer_look(const bore_camera_def *def, bore_camera_state *state, bore_vec3 up, bore_angles toward_deg);

#endif
