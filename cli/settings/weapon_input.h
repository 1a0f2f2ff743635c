// Loads the weapon that a command names, and the options that go with one.
#ifndef BORE_CLI_SETTINGS_WEAPON_INPUT_H
#define BORE_CLI_SETTINGS_WEAPON_INPUT_H

#include "boresight/weapon.h"
#include "cli/base/options.h"

#define WEAPON_CHOICES "a weapon file, or \"rifle\", \"shotgun\", \"pistol\" or \"sniper\""
#define WEAPON_OPERAND .operand_name = "WEAPON", .operand_help = WEAPON_CHOICES
#define WEAPON_OPTIONS &option_base_fov, &option_set_weapon, &option_weapon_outside

extern const option option_base_fov, option_set_weapon, option_weapon_outside, option_seed;

/// Loads a built-in weapon or a file, applies each KEY=VALUE of `settings`, which may be NULL, and prints warnings.
bool weapon_load(bore_weapon_def *weapon, const char *source, const text_list *settings, const arguments *given,
                 bore_error *error);

/// Whether `source` is a bare word that no file has as its name, and so most likely a mistyped built-in name.
bool is_bare_name(const char *source);

/// The camera's angle of view from the hip: --base-fov, or the default.
float base_fov_deg(const arguments *given);

#endif
