// Arithmetic on yaw, pitch and roll in degrees.
#ifndef BORE_MATH_TURNS_H
#define BORE_MATH_TURNS_H

#include "math/zeros.h"

static inline bool is_unturned(bore_angles turn) {
    return are_zero(turn.yaw, turn.pitch, turn.roll);
}

static inline bore_angles turn_plus(bore_angles a, bore_angles b) {
    return (bore_angles){a.yaw + b.yaw, a.pitch + b.pitch, a.roll + b.roll};
}

static inline bore_angles turn_minus(bore_angles a, bore_angles b) {
    return (bore_angles){a.yaw - b.yaw, a.pitch - b.pitch, a.roll - b.roll};
}

static inline bore_angles turn_along(bore_angles from, bore_angles step, float times) {
    return (bore_angles){from.yaw + step.yaw * times, from.pitch + step.pitch * times, from.roll + step.roll * times};
}

#endif
