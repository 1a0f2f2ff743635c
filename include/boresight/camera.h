// The camera: look input becomes a yaw and a limited pitch, and two branches run from there. One takes the whole spray
// at once and gives the weapon its target. The other follows the spray through a spring and gives the view.
//
// It needs no gun: the spray is a plain value, such as a gun's `spray_deg` or that of bore_spray_offset.
#ifndef BORESIGHT_CAMERA_H
#define BORESIGHT_CAMERA_H

#include "frame.h"

#ifdef __cplusplus
extern "C" {
#endif

typedef struct bore_camera_def {
    bore_space space;         ///< Of the positions and frames below; default glTF's.
    float max_pitch_up_deg;   ///< Of the look, 0 to 90; default 89. Spray and kick may go past it.
    float max_pitch_down_deg; ///< Likewise.
    float default_distance_m; ///< To the target, where the game has traced none; default 100.
    float kick_half_life_s;   ///< Of the spring; default 0.04. Shorter is sharper, and 0 is instant.
    /// When the spray returns to zero, give back what the player pulled down against it, so that the view comes to rest
    /// where the burst began and not below. Default off.
    bool absorb_pull_down;
    float lean_m;   ///< How far a full lean moves the eye sideways; default 0.25. It also drops by a fifth of that.
    float lean_deg; ///< How far it rolls the view, and not the aim; default 12.
} bore_camera_def;

/// What one player carries from update to update. Zeroed looks along the space's forward axis. Copy it to save it.
typedef struct bore_camera_state {
    double yaw_deg, pitch_deg; ///< The look. A game may set them between updates, as for a respawn.

    BORE_PRIVATE bore_angles spray_deg, kick_deg, kick_deg_per_s;
    float burst_pitch_deg;
    float lean, lean_per_s;
    uint64_t has_run;
} bore_camera_state;

typedef struct bore_camera_input {
    bore_vec3 position;        ///< Of the eye, before it leans.
    float look_right, look_up; ///< The movement during this update: mouse counts, or a stick's tilt times the step.
    float sensitivity_deg;     ///< For each unit of that; default 1.
    bool invert_yaw, invert_pitch;
    float zoom_sensitivity; ///< A zoom's `sensitivity` (zoom.h); default 1.
    bore_angles spray_deg;  ///< At the end of this update; each within 360.
    /// How long before the end of this update the spray took that value, so that the kick starts when the shot did.
    /// Negative, the default, or longer than the update, it held throughout.
    double spray_age_s;
    float kick_weight;      ///< The view's share of the spray, held within 0 to 1; default 1. It never moves the aim.
    float trace_distance_m; ///< To what the player aims at. 0, the default, is the definition's default distance.
    float lean; ///< Held within -1, to the left, and 1; default 0. The eye follows it through a short spring.
} bore_camera_input;

typedef struct bore_camera_result {
    /// A number wasn't finite, the step was negative, or an angle was out of range. The state is untouched, and the
    /// rest describes it.
    bool bad_input;
    bore_angles look_deg; ///< Yaw within 180, the limited pitch, and no roll.
    bore_frame aim;       ///< The look, unsprayed, at the leaning eye. A gun's pellets are given in this frame.
    bore_vec3 direction;  ///< The aim's, sprayed; a unit vector to trace along.
    bore_vec3 target;     ///< Along that, for the weapon to point at (aim.h).
    bore_angles kick_deg; ///< From the aim to the view, before a lean rolls that. It comes to rest at exactly zero.
    bore_frame view;      ///< To draw from.
    /// From the eye to the target. With `direction`, it gives the target without the rounding of a far position.
    float distance_m;
} bore_camera_result;

BORE_API bore_camera_def bore_default_camera_def(void);
BORE_API bore_camera_state bore_default_camera_state(void);
BORE_API bore_camera_input bore_default_camera_input(void);

BORE_API bool bore_camera_check(const bore_camera_def *def, bore_error *error);

/// `def` must have passed bore_camera_check. Frame rates agree as long as the spray changes at most once an update; for
/// more, end an update at each change. Never allocates.
BORE_API bore_camera_result bore_camera_update(const bore_camera_def *def, bore_camera_state *state,
                                               const bore_camera_input *input, double dt_s);

#ifdef __cplusplus
}
#endif

#endif
