// Where the camera is, and how far off what it looks at is.
#ifndef BORE_VIEW_BOOM_H
#define BORE_VIEW_BOOM_H

#include "runtime/view/outlook.h"

/// A trace that hit nothing may report FLT_MAX, which would overflow.
#define FARTHEST_M 1e9F

/// Vectors are in the camera's space, from the input's `position`.
typedef struct camera_place {
    outlook look;
    outlook trailing; ///< Only in free aim: the view's centre, which trails the look.
    bore_vec3 start;  ///< Of the boom: at the leaning eye, or beside it.
    bore_vec3 camera; ///< At the end of the boom.
    bore_vec3 boom_direction;
    float boom_reach_m;                ///< The boom's full length and its margin; 0 for none.
    float character_m;                 ///< How far along the look the character is from the camera.
    float aside_m;                     ///< And how far from that line.
    float distance_m, pose_distance_m; ///< From the camera to the target, and to what the pose aims at.
} camera_place;

static inline bool aims_freely(const bore_camera_state *state) {
    return !are_zero(state->free_yaw_deg, state->free_pitch_deg, 0);
}

static inline const outlook *centre_of(const camera_place *place, const bore_camera_state *state) {
    return aims_freely(state) ? &place->trailing : &place->look;
}

static inline bool has_boom(const bore_boom_def *boom) {
    return !are_zero(boom->offset_m.forward, boom->offset_m.right, boom->offset_m.up) ||
           !are_zero(boom->aimed_shift_m.forward, boom->aimed_shift_m.right, boom->aimed_shift_m.up) ||
           boom->side_m > 0;
}

/// `settles` starts it where it would come to rest.
void bore_follow_boom(const bore_camera_def *def, bore_camera_state *state, const bore_camera_input *input, double dt_s,
                      bool settles);

void bore_place_camera(const bore_camera_def *def, const bore_camera_state *state, const bore_camera_input *input,
                       camera_place *place);

/// Fills in the place's last two distances, and moves the pose's toward the target's; or leaves it, with no trace.
void bore_follow_focus(const bore_camera_def *def, bore_camera_state *state, const bore_camera_input *input,
                       double dt_s, bool settles, camera_place *place);
void bore_hold_focus(const bore_camera_def *def, const bore_camera_state *state, camera_place *place);

#endif
