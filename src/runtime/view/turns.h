// Arithmetic on yaw, pitch and roll in degrees.
#ifndef BORE_VIEW_TURNS_H
#define BORE_VIEW_TURNS_H

#include "boresight/frame.h"
#include "math/angles.h"

/// A hundredth of a pixel, on a 4K screen through a 30 degree scope.
#define SNAP_DEG 1e-4F

static inline bool is_unturned(bore_angles turn) {
    return turn.yaw == 0 && turn.pitch == 0 && turn.roll == 0;
}

static inline bore_angles turn_plus(bore_angles a, bore_angles b) {
    return (bore_angles){a.yaw + b.yaw, a.pitch + b.pitch, a.roll + b.roll};
}

static inline bore_angles turn_minus(bore_angles a, bore_angles b) {
    return (bore_angles){a.yaw - b.yaw, a.pitch - b.pitch, a.roll - b.roll};
}

/// With no turn, the frame keeps its bits.
static inline bore_frame turned_frame(const bore_space *space, bore_frame frame, bore_angles turn_deg) {
    return is_unturned(turn_deg) ? frame : bore_frame_turn(space, frame, turn_deg);
}

#endif
