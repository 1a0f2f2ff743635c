// The table of the settings that say how to read and attach a separate gun.
#ifndef BORE_AUTHORING_GUN_ATTACH_SETTINGS_H
#define BORE_AUTHORING_GUN_ATTACH_SETTINGS_H

#include "settings/table.h"

extern const bore_table bore_attach_table;

/// In the order of bore_axis_hint, ending in NULL.
extern const char *const bore_axis_hint_words[];

#endif
