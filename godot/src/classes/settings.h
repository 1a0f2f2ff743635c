// BoresightSettingsData: a weapon, pattern or rig as the library holds it, read, changed and written as text.
#ifndef BORE_GODOT_SETTINGS_H
#define BORE_GODOT_SETTINGS_H

#include "classes/reporter.h"

#include <boresight/rig.h>
#include <boresight/weapon.h>

typedef enum settings_kind {
    SETTINGS_WEAPON,
    SETTINGS_PATTERN,
    SETTINGS_RIG,
    SETTINGS_KIND_COUNT,
} settings_kind;

typedef struct settings {
    reporter report;
    settings_kind kind;
    union {
        bore_weapon_def weapon;
        bore_pattern pattern;
        bore_rig_file rig;
    } as;
} settings;

extern const gd_class settings_class;

/// Returns a new instance that holds a copy of `rig`.
void settings_return_rig(const gd_call *call, const bore_rig_file *rig);

/// Whether the argument is null or of that kind. Complains otherwise.
bool settings_expect(const gd_call *call, int index, settings_kind kind);

#endif
