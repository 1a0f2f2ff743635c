// Plays the made motions in step with the gun and the animation states.
#ifndef BORE_SHOOTER_MADE_PLAYER_H
#define BORE_SHOOTER_MADE_PLAYER_H

#include "runtime/shooter/shooter.h"

/// Whether the pose may take up the weapon in hand: the last one is down, or the next is already in use.
bool bore_may_change_weapon(const bore_shooter_job *job);

/// Advances the state's `made`. `is_new` where the weapon to pose has just changed.
void bore_play_made_motion(const bore_shooter_job *job, bool is_new, float dt_s);

#endif
