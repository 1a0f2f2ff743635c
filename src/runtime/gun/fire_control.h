// Fire control as a sequence of instants: finds the next thing that is due, and does it.
#ifndef BORE_GUN_FIRE_CONTROL_H
#define BORE_GUN_FIRE_CONTROL_H

#include "runtime/gun/loadout.h"

/// What is due this near to an update's end belongs to the next one. Without that, rounding in the sum of the time
/// steps would decide whether 600 rounds a minute for 10 s is 100 shots or 101.
#define SAME_INSTANT_S 1e-6

/// The bits of bore_gun_state.flags.
enum {
    GUN_STARTED = 1 << 0,
    GUN_TRIGGER_HELD = 1 << 1,
    GUN_PRESS_WAITING = 1 << 2, ///< Still held, and not yet answered.
    GUN_RAN_DRY = 1 << 3,       ///< This press has had its dry fire.
    GUN_RELOAD_ASKED = 1 << 4,
    GUN_AMMO_ARRIVED = 1 << 5, ///< In this reload.
    GUN_HAS_FIRED = 1 << 6,    ///< The weapon in hand has.
    /// Pressed in an update too short to hold an event. It counts as held at the next instant that can hold one.
    GUN_TAPPED = 1 << 7,
};

/// A place within one update.
typedef struct bore_firing {
    const bore_gun *gun;
    bore_gun_state *state;
    const bore_gun_input *input;
    double now_s, end_s;
} bore_firing;

/// Takes in what changed in the input, at the start of an update of any length.
void bore_firing_start(bore_firing *self);

/// Runs on to the next event; or to the update's end, and returns false.
bool bore_firing_next(bore_firing *self, bore_gun_event *event);

#endif
