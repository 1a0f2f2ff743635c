// Muzzle distance: its settings.
#include "runtime/aim/weapon/distance.h"

static const char *const tips[] = {"up", "down", NULL};

static const bore_row rows[] = {
    BORE_BOOL(bore_distance_def, enabled, true, "Draw the weapon back from a near target or a wall."),
    BORE_FLOAT(bore_distance_def, gap_m, "m", 0.1, 0, 100, "To leave between the muzzle and the target."),
    BORE_FLOAT(bore_distance_def, floor_m, "m", 0.4, 0, 1000, "The muzzle stays at least this far ahead of the pivot."),
    BORE_FLOAT(bore_distance_def, wall_margin_m, "m", 0.02, 0, 10, "To leave between the muzzle and a wall."),
    BORE_ENUM(bore_distance_def, tip, tips, BORE_TIP_UP, "Which way the weapon tips when a wall leaves no room."),
    BORE_FLOAT(bore_distance_def, max_tip_deg, "deg", 70, 0, 90, "The most that it tips, without ready."),
    BORE_HALF_LIFE(bore_distance_def, 0, "Of the distance's spring. 0 is no lag."),
    BORE_BOOL(bore_distance_def, ready, false, "In place of tipping, drop the sights and go to a high or low ready."),
    BORE_FLOAT(bore_distance_def, ready_s, "s", 0.25, 0, 10, "The shortest time from the aim to the ready."),
};
static const bore_table table = BORE_TABLE(bore_distance_def, rows);
BORE_STAGE_SETTINGS(distance, bore_mount_def,
                    BORE_GROUP(bore_mount_def, distance, table, "How the weapon retreats from a near target or wall."));

void bore_compile_distance(bore_aim_builder *builder, bore_distance_plan *plan) {
    const bore_distance_def *def = &builder->def->mount.distance;
    float unit = builder->rig->axes.units_per_metre;
    bool can_retreat = builder->rig->carry != BORE_CARRIED_BY_ARM &&
                       !(builder->def->mount.shoulder.enabled && bore_can_shift_weapon(builder->rig));
    *plan = (bore_distance_plan){
        .enabled = def->enabled,
        .gap = def->gap_m * unit,
        .floor = can_retreat ? def->floor_m * unit : FLT_MAX,
        .half_life_s = def->half_life_s,
    };
}
