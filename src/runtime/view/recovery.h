// How the spray changes, and what the look gains as it falls back.
#ifndef BORE_VIEW_RECOVERY_H
#define BORE_VIEW_RECOVERY_H

#include "boresight/camera.h"

/// Takes the state's spray to the input's: by its smooth fall, which moves the kicks too, and by a jump for the rest.
void bore_change_spray(const bore_camera_def *def, bore_camera_state *state, const bore_camera_input *input);

#endif
