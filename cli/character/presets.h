// Has the library outfit a loaded character, applies --set, and compiles the presets that reports list.
#ifndef BORE_CLI_CHARACTER_PRESETS_H
#define BORE_CLI_CHARACTER_PRESETS_H

#include "cli/character/character.h"
#include "cli/settings/overrides.h"

/// `gun` is the model of --attach, or NULL. It is merged into the character's.
bool presets_set_up(character *loaded, const arguments *given, const bore_model *gun, const sorted_overrides *settings,
                    bore_error *error);

#endif
