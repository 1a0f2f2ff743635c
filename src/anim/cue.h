// Playing a state that was chosen elsewhere, as a remote player's is.
#ifndef BORE_ANIM_CUE_H
#define BORE_ANIM_CUE_H

#include "boresight/states.h"

typedef struct bore_cue {
    int32_t weapon;
    bore_slot slot;
    double time_s; ///< Within the clip, at the update's end. It is read only when the clip starts.
    float rate;
    bool restarts; ///< Start the clip even if it is already playing.
} bore_cue;

/// As bore_states_update, with the choice already made.
bore_states_result bore_states_follow(const bore_animation_def *def, bore_states_state *state, const bore_cue *cue,
                                      double dt_s);

#endif
