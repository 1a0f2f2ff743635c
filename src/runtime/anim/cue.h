// Playing a state that was chosen elsewhere, as a remote player's is.
#ifndef BORE_ANIM_CUE_H
#define BORE_ANIM_CUE_H

#include "boresight/states.h"

typedef struct bore_cue {
    int32_t weapon;
    bore_slot slot;
    bool starts; ///< Fade to a new clip. Without it, the weapon and slot must be those that are playing.
    /// From the clip's beginning to the update's. A clip that starts late skips this much, and one that is early waits.
    double played_s;
    float action_s;          ///< From the clip's beginning to the end of the reload or cycle that it is stretched over.
    float blend_in_s, speed; ///< As in bore_states_input.
} bore_cue;

/// As bore_states_update, with the choice already made.
bore_states_result bore_states_follow(const bore_animation_def *def, bore_states_state *state, const bore_cue *cue,
                                      double dt_s);

#endif
