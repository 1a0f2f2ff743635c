// The input's modifiers, as the factors that they stand for.
#ifndef BORE_GUN_MODIFIERS_H
#define BORE_GUN_MODIFIERS_H

#include "boresight/gun.h"
#include "math/lane.h"
#include "math/zeros.h"

#define MOST_FACTOR 100.0F

/// Exactly 1 for no change.
static inline float factor_of(float change) {
    return lane_clamp(1 + change, 0, MOST_FACTOR);
}

/// For a factor that is divided by.
static inline float divisor_of(float change) {
    return lane_at_least(factor_of(change), 1 / MOST_FACTOR);
}

/// The work in an update grows with its shots, so no modifier takes a weapon past the rate that a file may have.
static inline float rate_factor(const bore_fire_mode_def *mode, const bore_modifiers *modifiers) {
    const float most_rounds_per_minute = 6000;
    if (modifiers->rate == 0) {
        return 1;
    }
    return lane_at_most(divisor_of(modifiers->rate), most_rounds_per_minute / mode->rounds_per_minute);
}

static inline bool modifiers_are_finite(const bore_modifiers *modifiers) {
    return ARE_FINITE(modifiers->rate, modifiers->spread, modifiers->recoil, modifiers->sway, modifiers->reload_time,
                      modifiers->aim_time, modifiers->zoom);
}

#endif
