// The table of a weapon, put together from those of its parts.
#include "runtime/weapon/table.h"

#include "runtime/aim/tables.h"
#include "runtime/anim/tables.h"
#include "runtime/gun/tables.h"

static const bore_row rows[] = {
    BORE_STRING(bore_weapon_def, name, "", "What the weapon is called."),
    BORE_SHARED_ROWS(bore_weapon_def, bore_firing_table),
    BORE_FLOAT(bore_weapon_def, viewmodel_scale, "", 1, 0.01, 100,
               "The weapon's size in first person, about its grip."),
    BORE_INLINE_GROUP(bore_weapon_def, motion, bore_motion_table),
    BORE_GROUP(bore_weapon_def, animation, bore_animation_table, "Which clips play, and how they blend."),
};
const bore_table bore_weapon_table = BORE_FILE_TABLE("weapon", bore_weapon_def, rows);

bore_weapon_def bore_default_weapon_def(void) {
    bore_weapon_def weapon;
    bore_table_defaults(&bore_weapon_table, &weapon);
    return weapon;
}
