// The table of a whole weapon.
#ifndef BORE_WEAPON_TABLE_H
#define BORE_WEAPON_TABLE_H

#include "settings/table.h"

extern const bore_table bore_weapon_table;

#endif
