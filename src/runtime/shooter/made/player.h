// Plays the made motions in step with the gun and the animation states.
#ifndef BORE_SHOOTER_MADE_PLAYER_H
#define BORE_SHOOTER_MADE_PLAYER_H

#include "runtime/shooter/shooter.h"

/// For how much of this update the pose may have the weapon in hand in place of the posed one: since that went down, or
/// since the new one was fired. Negative where it must wait.
float bore_time_with_next_weapon_s(const bore_shooter_job *job, float dt_s);

/// Puts the posed weapon away `since_s` before the update's end. Call it just before that changes.
void bore_leave_made_motion(const bore_shooter_job *job, float dt_s, float since_s);

/// Advances the state's `made`. Where the weapon to pose `is_new`, `dt_s` is the time since it changed.
void bore_play_made_motion(const bore_shooter_job *job, bool is_new, float dt_s);

#endif
