// Chooses the clips and mounts for the weapons that a character plays.
#ifndef BORE_CLI_LOADOUT_H
#define BORE_CLI_LOADOUT_H

#include "cli/character.h"

/// Whether the weapon has an idle clip other than the default.
bool loadout_names_idle(const bore_weapon_def *weapon);

/// Before set-up, settles the part that the character's clip plays, and gives the clip for set-up to look at. Where
/// none was asked for, the weapon's own idle clip replaces the one picked by name.
bool loadout_choose_clips(character *loaded, int32_t *preview_index, bore_error *error);

/// The index of the first preset, or mount, whose name holds the weapon's; otherwise 0, the best.
int32_t loadout_preset_for(const bore_setup *setup, const bore_weapon_def *weapon);
int32_t loadout_mount_for(const bore_rig_file *file, const bore_weapon_def *weapon);

/// After set-up, loads each --weapon after the first, and finds it a mount.
bool loadout_take_spares(character *loaded, const arguments *given, bore_error *error);

#endif
