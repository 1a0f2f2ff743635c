// The camera: look input becomes a yaw and a limited pitch, and three branches run from there. Shots take the whole
// spray at once. The view follows it through a spring, from the eye or from the end of a third-person boom. The gun's
// pose follows it through the same spring, toward a point that never jumps.
//
// It needs no gun: the spray is a plain value, such as a gun's `spray_deg` or that of bore_spray_offset.
#ifndef BORESIGHT_CAMERA_H
#define BORESIGHT_CAMERA_H

#include "frame.h"

#ifdef __cplusplus
extern "C" {
#endif

/// Carries a third-person camera round the eye. With its offsets zero, the default, there is none.
typedef struct bore_boom_def {
    bore_offset offset_m;      ///< From the eye, along the look, for the right shoulder: such as (-2.5, 0.6, 0.1).
    bore_offset aimed_shift_m; ///< Added to that as the sights rise.
    float margin_m;            ///< Kept between the camera and an obstacle on the boom; default 0.2.
    float out_half_life_s;     ///< Of the way back out once an obstacle has gone; default 0.15. It goes in at once.
    float side_half_life_s;    ///< Of a change of shoulder; default 0.08.
    /// The boom starts this far to the shoulder's side of the eye, so a wall behind brings the camera beside the head
    /// and not into it; default 0. That part isn't traced, so keep it within the character's collider.
    float side_m;
} bore_boom_def;

typedef struct bore_camera_def {
    bore_space space;         ///< Of the positions and frames below; default glTF's.
    float max_pitch_up_deg;   ///< Of the look, 0 to 90; default 89. Recoil may go past it, but not past the vertical.
    float max_pitch_down_deg; ///< Likewise.
    float default_distance_m; ///< To the target, where the game has traced none; default 100.
    float kick_half_life_s;   ///< Of the spring; default 0.04. Shorter is sharper, and 0 is instant.
    /// As the spray returns to zero, give back what the player pulled down against it, so that the view comes to rest
    /// where the burst began and not below. Default off.
    bool absorb_pull_down;
    float lean_m;   ///< How far a full lean moves the eye sideways; default 0.25. It also drops by a fifth of that.
    float lean_deg; ///< How far it rolls the view, and not the aim; default 12.
    bore_boom_def boom;
    /// Of `pose_distance_m`, as it follows the trace; default 0.06. Shorter keeps the bore nearer the target, and 0
    /// pops.
    float focus_half_life_s;
    float flinch_s; ///< From a hit to the height of its flinch; default 0.06. Under 5% is left after six times that.
    /// Free aim: how far the look may go to either side of the view's centre before the view follows; default 0.
    float free_yaw_deg;
    float free_pitch_deg; ///< Likewise, up and down.
} bore_camera_def;

/// Private: a value that follows its goal through a spring.
typedef struct bore_eased {
    float value, per_s;
} bore_eased;

/// Private: angles that follow the spray through a spring.
typedef struct bore_eased_turn {
    bore_angles deg, deg_per_s;
} bore_eased_turn;

/// What one player carries from update to update. Zeroed looks along the space's forward axis. Copy it to save it.
typedef struct bore_camera_state {
    /// The look. A game may set them between updates, as for a respawn. That is no turn, so the weapon doesn't trail
    /// it.
    double yaw_deg, pitch_deg;

    BORE_PRIVATE bore_angles spray_deg;
    bore_eased_turn kick, pose_kick;
    float burst_pitch_deg, last_yaw_deg;
    float free_yaw_deg, free_pitch_deg;
    bore_eased lean, flinch_yaw_deg, flinch_pitch_deg, shoulder, pulled_in, nearness;
    bore_quat tilt;
    uint32_t has_run;
} bore_camera_state;

/// Angles in it are each within 360.
typedef struct bore_camera_input {
    bore_vec3 position;        ///< Of the eye, before it leans. A boom swings about it.
    float look_right, look_up; ///< The movement during this update: mouse counts, or a stick's tilt times the step.
    float sensitivity_deg;     ///< For each unit of that; default 1.
    bool invert_yaw, invert_pitch;
    float zoom_sensitivity; ///< A zoom's `sensitivity` (zoom.h); default 1.
    bore_angles spray_deg;  ///< At the end of this update.
    /// How long before the end of this update the spray last jumped, so that the kick starts when the shot did.
    /// Negative, the default, or longer than the update, it jumped at the start.
    double spray_age_s;
    float kick_weight; ///< The view's share of the spray, held within 0 to 1; default 1. It never moves the aim.
    /// From the camera to what `aim_ray` hit. 0, the default, is the definition's default distance, and so is a hit
    /// short of the ray's start.
    float trace_distance_m;
    float lean; ///< Held within -1, to the left, and 1; default 0. The eye follows it through a short spring.

    // From a gun's result, like the spray.
    bore_angles recovered_deg; ///< How far the spray fell back smoothly during this update. It bypasses the spring.
    bool spray_restarted;      ///< It returned to zero during this update, and then a new burst began.
    /// The part of the spray that came after this update's shot had left, as with `first_shot_on_aim`. `aim` doesn't
    /// dip for it.
    bore_angles after_shot_deg;
    float view_keeps;     ///< The share of each fall of the spray that moves into the look, held within 0 to 1.
    bore_angles sway_deg; ///< A scope's. It turns the shots and the view alike, with no spring.
    float ads_alpha;      ///< Shifts the boom, and closes the zone of free aim.

    /// A hit at the start of this update. It throws the aim, the shots and the view this far, and then they come back.
    /// Its roll is unused.
    bore_angles flinch_deg;
    bore_angles shake_deg; ///< Turns the view alone, for as long as it is given.
    float roll_deg; ///< Rolls the view alone, as for a wall run. Positive is the way that a lean to the right does.
    /// What the look yaws about, of any length. Zero, the default, is the space's. The look is carried along with it.
    bore_vec3 up;
    float free_aim; ///< Scales the zone of free aim, held within 0 to 1; default 1.

    float shoulder;   ///< From -1, the left, to 1, the right and the default. The boom eases across.
    float boom_scale; ///< Held within 0, which is first person, and 100; default 1.
    /// From the origin of `boom_ray` to what it hit, so 0 is inside a wall. Negative, the default, is nothing.
    float boom_distance_m;
    /// For a game that has a boom of its own: from `position` to the character's eye. Default zero.
    bore_vec3 to_character;
    /// The character is somewhere new, so the boom and the pose's distance start settled, and free aim centred. Setting
    /// the yaw by over 10 degrees implies it.
    bool teleported;
} bore_camera_input;

/// For the game to trace. Both distances are from `origin`.
typedef struct bore_camera_ray {
    bore_vec3 origin;
    bore_vec3 direction; ///< A unit vector.
    float start_m, end_m;
} bore_camera_ray;

typedef struct bore_camera_result {
    /// A number wasn't finite, the step was negative, or an angle was out of range. The state is untouched, and the
    /// rest describes it.
    bool bad_input;
    bore_angles look_deg; ///< Yaw within 180, the limited pitch, and no roll.
    /// The look and any flinch, unsprayed, at the camera. A gun's pellets are given in this frame. It dips where the
    /// spray would take them past the vertical.
    bore_frame aim;
    bore_vec3 direction;  ///< The aim's, sprayed and swayed: where a shot with no spread goes. A unit vector.
    bore_vec3 target;     ///< Along that.
    bore_angles kick_deg; ///< The view's part of the spray. It comes to rest at exactly zero.
    bore_frame view;      ///< To draw from.
    /// From the camera to the target. With `direction`, it gives the target without the rounding of a far position.
    float distance_m;

    /// For the weapon to point at (aim.h). It follows `target` without a jump, and comes to rest on it, unless that is
    /// so near a third-person character that it would turn over 30 degrees from the look.
    bore_vec3 pose_target;
    bore_vec3 pose_direction; ///< From the camera to that, as a unit vector.
    float pose_distance_m;
    bore_vec3 offset;         ///< From the input's `position` to the camera, by the lean and the boom.
    bore_frame heading;       ///< The look's yaw alone, level, at `position`: for walking, and for facing a body.
    bore_angles turn_deg;     ///< How far look input turned the look in this update.
    bore_angles free_aim_deg; ///< The look's yaw and pitch, less those of the view's centre.
    bool teleported;          ///< As the input said, or implied.
    bore_camera_ray boom_ray; ///< From the boom's start to its full length and margin. With no boom, it ends at 0.
    /// Along `direction`, to the default distance. It starts level with the character; so should a pellet's trace.
    bore_camera_ray aim_ray;

    BORE_PRIVATE bore_vec3 look_direction, unsprayed_direction;
} bore_camera_result;

BORE_API bore_camera_def bore_default_camera_def(void);
BORE_API bore_camera_state bore_default_camera_state(void);
BORE_API bore_camera_input bore_default_camera_input(void);

BORE_API bool bore_camera_check(const bore_camera_def *def, bore_error *error);

/// `def` must have passed bore_camera_check. Frame rates agree as long as the spray jumps at most once an update; for
/// more, end an update at each jump. Never allocates.
BORE_API bore_camera_result bore_camera_update(const bore_camera_def *def, bore_camera_state *state,
                                               const bore_camera_input *input, double dt_s);

/// What bore_camera_update would return, so that a game can trace this frame's rays first. The boom's hit moves the
/// camera: give `boom_distance_m` and ask again before tracing `aim_ray`.
BORE_API bore_camera_result bore_camera_preview(const bore_camera_def *def, const bore_camera_state *state,
                                                const bore_camera_input *input, double dt_s);

#ifdef __cplusplus
}
#endif

#endif
