// A weapon's animation settings, and the names of its slots.
#include "boresight/animation.h"

#include "runtime/anim/tables.h"

// A default belongs to a row, so each default clip needs a table of its own.
#define SLOT_TABLE(name, default_clip)                                                                         \
    static const bore_row name##_rows[] = {                                                                    \
        BORE_STRING(bore_slot_def, clip, default_clip, "The clip's name. Empty is no clip."),                  \
        BORE_FLOAT(bore_slot_def, duration_s, "s", 0, 0, 3600, "The clip's length, where no model gives it."), \
    };                                                                                                         \
    static const bore_table name = BORE_TABLE(bore_slot_def, name##_rows)

SLOT_TABLE(no_clip, "");
SLOT_TABLE(reload_clip, "WeaponReload");
SLOT_TABLE(fire_clip, "WeaponFire");
SLOT_TABLE(ads_enter_clip, "WeaponADSEnter");
SLOT_TABLE(ads_exit_clip, "WeaponADSExit");
SLOT_TABLE(idle_clip, "WeaponIdle");
SLOT_TABLE(cycle_clip, "WeaponCycle");

// clang-format off
#define SLOT(slot, key_, table_, help_) \
    [slot] = {.key = (key_), .type = BORE_ROW_GROUP, .offset = (slot) * sizeof(bore_slot_def), \
              .size = sizeof(bore_slot_def), .table = &(table_), .help = (help_)}
// clang-format on

static const bore_row slot_rows[BORE_SLOT_COUNT] = {
    SLOT(BORE_SLOT_HOLSTER, "holster", no_clip, "While the weapon is put away."),
    SLOT(BORE_SLOT_EQUIP, "equip", no_clip, "Once, when the weapon comes to hand."),
    SLOT(BORE_SLOT_RELOAD_EMPTY, "reload_empty", no_clip, "A reload from empty, with use_reload_empty."),
    SLOT(BORE_SLOT_RELOAD, "reload", reload_clip, "Any other reload."),
    SLOT(BORE_SLOT_FIRE, "fire", fire_clip, "Restarts at each shot."),
    SLOT(BORE_SLOT_ADS_ENTER, "ads_enter", ads_enter_clip, "Raises the sights."),
    SLOT(BORE_SLOT_ADS_EXIT, "ads_exit", ads_exit_clip, "Lowers the sights."),
    SLOT(BORE_SLOT_INSPECT, "inspect", no_clip, "Once, on request."),
    SLOT(BORE_SLOT_ADS_IDLE, "ads_idle", no_clip, "An authored aimed pose."),
    SLOT(BORE_SLOT_SPRINT, "sprint", no_clip, "Loops while sprinting."),
    SLOT(BORE_SLOT_WALK, "walk", no_clip, "Loops while moving."),
    SLOT(BORE_SLOT_IDLE, "idle", idle_clip, "When no other state applies."),
    SLOT(BORE_SLOT_CYCLE, "cycle", cycle_clip, "A pump or bolt, fitted to cycle_s. It ranks just below fire."),
};
static const bore_table slots_table = BORE_TABLE(bore_slot_def[BORE_SLOT_COUNT], slot_rows);

static const char *const cycle_motions[] = {"auto", "pump", "bolt", NULL};

static const bore_row rows[] = {
    BORE_FLOAT(bore_animation_def, fire_lock_s, "s", 0.1, 0, 60, "How long a shot holds the fire state."),
    BORE_FLOAT(bore_animation_def, blend_in_s, "s", 1.0 / 12, 0, 60, "Of every cross-fade. 0 is a cut."),
    BORE_FLOAT(bore_animation_def, speed, "", 1, 0, 100, "Multiplies the rate at which clips play."),
    BORE_INT(bore_animation_def, layer, "", 1, 0, 32, "Passed on to the host's animation system."),
    BORE_BOOL(bore_animation_def, loop_idle, true, "Off, idle and ads_idle hold their last frame."),
    BORE_BOOL(bore_animation_def, use_reload_empty, false, "Play reload_empty when the magazine was empty."),
    BORE_BOOL(bore_animation_def, stretch_reload, false, "Fit the reload clip to the gun's reload time."),
    BORE_BOOL(bore_animation_def, make_motions, true,
              "Make a holster, equip, reload, cycle, inspect or sprint that has no clip to suit it."),
    BORE_ENUM(bore_animation_def, cycle_motion, cycle_motions, BORE_CYCLE_AUTO,
              "How a made cycle works the action. Auto is a pump for several pellets, and otherwise a bolt."),
    BORE_GROUP(bore_animation_def, slots, slots_table, "A clip for each state, highest priority first."),
};
const bore_table bore_animation_table = BORE_TABLE(bore_animation_def, rows);

bore_animation_def bore_default_animation_def(void) {
    bore_animation_def def;
    bore_table_defaults(&bore_animation_table, &def);
    return def;
}

const char *bore_slot_name(bore_slot slot) {
    return (unsigned)slot < BORE_SLOT_COUNT ? slot_rows[slot].key : NULL;
}
