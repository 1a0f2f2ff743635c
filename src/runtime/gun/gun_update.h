// The two halves of bore_gun_update, for a caller that checks all of its input before it changes anything.
#ifndef BORE_GUN_GUN_UPDATE_H
#define BORE_GUN_GUN_UPDATE_H

#include "runtime/gun/loadout.h"
#include "runtime/gun/modifiers.h"

/// `modifiers` are those that the state is to have.
static inline bool gun_input_is_good(const bore_gun *gun, const bore_gun_state *state, const bore_modifiers *modifiers,
                                     const bore_gun_input *input, double dt_s) {
    const double latest_s = 4e9; // Over a century. Beyond it, a double can't tell microseconds apart.
    // Work grows with the shots in a step, so a clock's reading mustn't pass for one.
    const double longest_step_s = 1e6;
    return dt_s >= 0 && dt_s <= longest_step_s && state->time_s > -latest_s && state->time_s + dt_s < latest_s &&
           lane_is_finite(input->speed_mps) && modifiers_are_finite(modifiers) && input->weapon >= BORE_NO_WEAPON &&
           input->weapon < gun->weapon_count;
}

/// Hears each event as it happens, which spares it the replay that bore_gun_next_event does.
typedef void bore_gun_listener(void *user, const bore_gun *gun, const bore_gun_event *event);

typedef struct bore_gun_outputs {
    bore_gun_result *result; ///< Zeroed beforehand.
    bore_gun_events *events; ///< May be NULL, as may the listener.
    bore_gun_listener *listener;
    void *user;
} bore_gun_outputs;

void bore_run_gun(const bore_gun *gun, bore_gun_state *state, const bore_gun_input *input, double dt_s,
                  const bore_gun_outputs *outputs);

#endif
