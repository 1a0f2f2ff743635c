// Whether state from outside is safe to run: every index in range, and every number finite.
#ifndef BORE_NET_SOUND_STATE_H
#define BORE_NET_SOUND_STATE_H

#include "boresight/shooter.h"

bool bore_aim_state_is_sound(const bore_aim_state *state);
bool bore_gun_state_is_sound(const bore_gun *gun, const bore_gun_state *state);
bool bore_shooter_state_is_sound(const bore_gun *gun, const bore_shooter_state *state);

#endif
