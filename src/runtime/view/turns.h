// Turning the view's frames.
#ifndef BORE_VIEW_TURNS_H
#define BORE_VIEW_TURNS_H

#include "boresight/frame.h"
#include "math/angles.h"
#include "math/turns.h"

/// A hundredth of a pixel, on a 4K screen through a 30 degree scope.
#define SNAP_DEG 1e-4F

/// With no turn, the frame keeps its bits.
static inline bore_frame turned_frame(const bore_space *space, bore_frame frame, bore_angles turn_deg) {
    return is_unturned(turn_deg) ? frame : bore_frame_turn(space, frame, turn_deg);
}

#endif
