// The steps of bore_camera_update, for a caller that has checked the input. Each fills in its part of a zeroed result.
#ifndef BORE_VIEW_CAMERA_UPDATE_H
#define BORE_VIEW_CAMERA_UPDATE_H

#include "runtime/view/boom.h"

/// Advances the state, and then describes the view.
void bore_move_camera(const bore_camera_def *def, bore_camera_state *state, const bore_camera_input *input, double dt_s,
                      camera_place *place, bore_camera_result *result);

/// All but the directions of the shots and the pose. It says where those start, and how far they go.
void bore_describe_view(const bore_camera_def *def, const bore_camera_state *state, const bore_camera_input *input,
                        const camera_place *place, bore_camera_result *result);

/// Changes that, and `look`, for a character whose upright `eye` has a target at the end of `line`. A line with no
/// direction changes nothing.
void bore_aim_along(const bore_camera_def *def, const bore_camera_state *state, const bore_vec3 *eye,
                    const bore_vec3 *line, outlook *look, bore_camera_result *result);

/// The rest of the result.
void bore_describe_aim(const bore_camera_def *def, const bore_camera_state *state, const bore_camera_input *input,
                       const outlook *look, bore_camera_result *result);

#endif
