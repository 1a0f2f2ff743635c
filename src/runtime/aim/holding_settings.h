// The tables of a separate gun and of a stance, which set-up checks its input against.
#ifndef BORE_AIM_HOLDING_SETTINGS_H
#define BORE_AIM_HOLDING_SETTINGS_H

#include "settings/table.h"

extern const bore_table bore_bounds_table, bore_gun_model_table, bore_stance_table;

/// All of them, as rows of a mount.
extern const bore_table bore_holding_table;

/// In the order of bore_gun_style, ending in NULL.
extern const char *const bore_gun_style_words[];

#endif
