// Takes a character between its stance and its low ready.
#ifndef BORE_CLI_LOWERING_H
#define BORE_CLI_LOWERING_H

#include "boresight/limb.h"
#include "cli/character.h"

typedef struct lowering {
    const character *actor;
    double progress; ///< From 0 in the stance to 1 in the low ready, at an even rate.
    bore_transform *low_pose;
    bore_matrix *matrices;
    bore_limb *support; ///< NULL where no second hand is on the gun.
} lowering;

/// Release `self` with lowering_free whether it succeeds or not.
bool lowering_start(lowering *self, const character *actor, bore_error *error);
void lowering_free(lowering *self);

/// Moves on by `dt_s`, down while sprinting and otherwise up, and changes a freshly animated pose to match. Returns how
/// far down the gun is, from 0 to 1; always 0 for a mount that has no low ready.
float lowering_update(lowering *self, bool sprints, double dt_s, bore_transform *pose);

#endif
