// Turns a figure and one of its weapons into a complete definition.
#ifndef BORE_SETUP_PRESET_H
#define BORE_SETUP_PRESET_H

#include "setup/weapon.h"

/// Whether any hand but the owner's is on the weapon.
bool bore_weapon_is_shared(const bore_weapon *weapon);

/// With `all_arms` every arm follows the weapon; otherwise only its owner does.
void bore_fill_preset(const bore_survey *survey, const bore_figure *figure, const bore_weapon *weapon, bool all_arms,
                      bore_preset *preset);

#endif
