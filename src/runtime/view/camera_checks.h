// What the camera can run on without overflowing.
#ifndef BORE_VIEW_CAMERA_CHECKS_H
#define BORE_VIEW_CAMERA_CHECKS_H

#include "boresight/camera.h"

/// The most that an angle of the input may be.
#define FULL_TURN_DEG 360.0F

/// In the space's units, along each axis: the farthest that `to_character` reaches.
#define FARTHEST_CHARACTER 1e9F

bool bore_camera_state_is_sound(const bore_camera_state *state);
bool bore_camera_input_is_sound(const bore_camera_input *input, double dt_s);

/// The same, but only of what a shooter takes from the game and doesn't fill in.
bool bore_camera_controls_are_sound(const bore_camera_input *input);

#endif
