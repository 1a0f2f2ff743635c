// Gives aim lock the pose that a clip's motion is to be measured from.
#ifndef BORE_AIM_INTENT_LOCK_REFERENCE_H
#define BORE_AIM_INTENT_LOCK_REFERENCE_H

#include "boresight/aim.h"

/// Leaves in the lock's state what an update of `pose` would, with no time passing. The input's lock must be 0. `pose`
/// may be changed.
void bore_aim_show_unlocked(const bore_aim *aim, bore_aim_state *state, const bore_aim_input *input,
                            bore_transform *pose);

#endif
