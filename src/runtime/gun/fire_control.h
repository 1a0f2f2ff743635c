// Fire control as a sequence of instants: finds the next thing that is due, and does it.
#ifndef BORE_GUN_FIRE_CONTROL_H
#define BORE_GUN_FIRE_CONTROL_H

#include "runtime/gun/loadout.h"

/// A place within one update.
typedef struct bore_firing {
    const bore_gun *gun;
    bore_gun_state *state;
    const bore_gun_input *input;
    double now_s, end_s;
    bore_angles recovered_deg; ///< By the spray, so far.
} bore_firing;

/// Takes in what changed in the input, at the start of an update of any length.
void bore_firing_start(bore_firing *self);

/// Runs on to the next event; or to the update's end, and returns false.
bool bore_firing_next(bore_firing *self, bore_gun_event *event);

#endif
