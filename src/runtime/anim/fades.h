// The clips that a weapon is showing: their times, and the weight that passes from the old ones to the newest.
#ifndef BORE_ANIM_FADES_H
#define BORE_ANIM_FADES_H

#include "boresight/states.h"

/// Adds the newest clip. It has no weight yet, unless it is the first.
void bore_fades_add(bore_states_state *state, int32_t weapon, bore_slot slot);

/// Moves `gain` of the whole weight towards the newest clip, and drops those that are left with none.
void bore_fades_shift(bore_states_state *state, float gain);

/// Whether a clip that doesn't loop is at its end `dt_s` from now.
bool bore_playback_ends_within(const bore_playback *clip, double dt_s);

void bore_playback_advance(bore_playback *clip, double dt_s);

#endif
