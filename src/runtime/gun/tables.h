// The settings of the gun's parts, which the weapon's table puts together.
#ifndef BORE_GUN_TABLES_H
#define BORE_GUN_TABLES_H

#include "boresight/weapon.h"
#include "settings/table.h"

extern const bore_table bore_spray_table, bore_pattern_file_table, bore_spread_table, bore_reticle_table;
extern const bore_table bore_ads_table, bore_scope_table;

/// The keys of a weapon that fire control reads, for a bore_weapon_def.
extern const bore_table bore_firing_table;

/// Checks those, and the rules between them. `prefix` starts the keys in the message.
bool bore_firing_check(const bore_weapon_def *weapon, const char *prefix, bore_error *error);

#endif
