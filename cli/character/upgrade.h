// --upgrade: brings every mount of a rig file up to date that the command has the clip and gun for.
#ifndef BORE_CLI_CHARACTER_UPGRADE_H
#define BORE_CLI_CHARACTER_UPGRADE_H

#include "cli/character/character.h"

/// Changes `loaded->file` and fills `loaded->upgrades`. It fails where the chosen mount can't be upgraded; another
/// that can't is left, with the reason. `def` has the character, the chosen mount and any gun.
bool upgrade_rig_file(character *loaded, const bore_outfit_def *def, bore_error *error);

#endif
