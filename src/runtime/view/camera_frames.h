// The camera's result: the aim, the view and the pose's target.
#ifndef BORE_VIEW_CAMERA_FRAMES_H
#define BORE_VIEW_CAMERA_FRAMES_H

#include "runtime/view/boom.h"

bore_camera_result bore_describe_camera(const bore_camera_def *def, const bore_camera_state *state,
                                        const bore_camera_input *input, const camera_place *place);

/// Replaces the shots' and the pose's parts of a result, for a character whose upright `eye` has a target at the end of
/// `line`. The look and the view stay the camera's, and so does everything for a line with no direction.
void bore_describe_aim_along(const bore_camera_def *def, const bore_camera_state *state, const bore_camera_input *input,
                             bore_vec3 eye, bore_vec3 line, bore_camera_result *result);

#endif
