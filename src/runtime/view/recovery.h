// How the spray changes, and what the look gains as it falls back.
#ifndef BORE_VIEW_RECOVERY_H
#define BORE_VIEW_RECOVERY_H

#include "boresight/camera.h"

/// Takes the input's smooth fall off the state's spray and the kicks.
void bore_recover_smoothly(const bore_camera_def *def, bore_camera_state *state, const bore_camera_input *input);

/// Gives the kicks a new spray to follow. A jump to zero is a fall.
void bore_jump_spray(const bore_camera_def *def, bore_camera_state *state, const bore_camera_input *input,
                     bore_angles spray_deg);

#endif
