// bore_states_update, for a caller that has a place for the result.
#ifndef BORE_ANIM_STATES_UPDATE_H
#define BORE_ANIM_STATES_UPDATE_H

#include "boresight/states.h"

/// Fills in a zeroed result. What happened in earlier steps of 0 is added to `input`.
void bore_advance_states(const bore_animation_def *def, bore_states_state *state, bore_states_input *input, double dt_s,
                         bore_states_result *result);

#endif
