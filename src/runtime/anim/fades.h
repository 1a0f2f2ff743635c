// The clips that a weapon is showing: their times, and the weight that passes from the old ones to the newest.
#ifndef BORE_ANIM_FADES_H
#define BORE_ANIM_FADES_H

#include "boresight/states.h"
#include "math/target.h"

#include <float.h>
#include <math.h>

/// Adds the newest clip. It has no weight yet, unless it is the first.
void bore_fades_add(bore_states_state *state, int32_t weapon, bore_slot slot);

/// Moves `gain` of the whole weight towards the newest clip, and drops those that are left with none.
void bore_fades_shift(bore_states_state *state, float gain);

/// Steps that add up to a clip's length miss it by their own rounding, and by that of the length and rate as floats.
static inline double arrival_s(double length_s) {
    const double steps_rounding_s = 1e-6;
    return steps_rounding_s + length_s * 2 * FLT_EPSILON;
}

/// Whether a clip that doesn't loop is at its end `dt_s` from now.
static inline bool playback_ends_within(const bore_playback *clip, double dt_s) {
    return !clip->loops && clip->time_s + dt_s * clip->rate >= clip->length_s - arrival_s(clip->length_s);
}

static inline void playback_advance(bore_playback *clip, double dt_s) {
    if (clip->length_s == 0 || playback_ends_within(clip, dt_s)) {
        clip->time_s = clip->length_s;
        return;
    }
    clip->time_s += dt_s * clip->rate;
    if (clip->time_s >= clip->length_s) {
        clip->time_s = fmod(clip->time_s, clip->length_s);
    }
}

#endif
