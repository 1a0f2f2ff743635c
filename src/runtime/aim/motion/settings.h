// The table of a weapon's motion layers.
#ifndef BORE_AIM_MOTION_SETTINGS_H
#define BORE_AIM_MOTION_SETTINGS_H

#include "settings/table.h"

extern const bore_table bore_motion_table;

#endif
