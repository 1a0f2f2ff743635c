// The settings of a rig, a mount and a weapon's motion layers.
#ifndef BORE_AIM_TABLES_H
#define BORE_AIM_TABLES_H

#include "settings/table.h"

extern const bore_table bore_rig_table, bore_mount_table, bore_motion_table;

#endif
