// The settings that fire control reads.
#include "runtime/gun/tables.h"

#include "base/error.h"

static const char *const triggers[] = {"semi", "auto", "burst", "charge", NULL};

static const bore_row mode_rows[] = {
    BORE_ENUM(bore_fire_mode_def, trigger, triggers, BORE_TRIGGER_AUTO, "What a press of the trigger does."),
    BORE_FLOAT(bore_fire_mode_def, rounds_per_minute, "1/min", 600, 1, 6000, "The rate, which no tapping can beat."),
    BORE_INT(bore_fire_mode_def, pellets, "", 1, 1, BORE_MAX_PELLETS, "In each shot."),
    BORE_INT(bore_fire_mode_def, burst_shots, "", 3, 1, 1000, "In each burst, for the burst trigger."),
    BORE_FLOAT(bore_fire_mode_def, burst_pause_s, "s", 0, 0, 60, "Added to the wait after a burst."),
    BORE_FLOAT(bore_fire_mode_def, cycle_s, "s", 0, 0, 60, "To work a pump or bolt after each shot. 0 is none."),
    BORE_FLOAT(bore_fire_mode_def, charge_s, "s", 1, 0, 60, "To a full charge, for the charge trigger."),
    BORE_GROUP(bore_fire_mode_def, spread, bore_spread_table, "The random cone."),
};
static const bore_table fire_mode_table = BORE_TABLE(bore_fire_mode_def, mode_rows);

static const bore_row by_round_rows[] = {
    BORE_FLOAT(bore_by_round_def, open_s, "s", 0, 0, 60, "Before the first round is taken."),
    BORE_FLOAT(bore_by_round_def, round_s, "s", 0, 0, 60, "To load each round. 0 reloads the whole magazine at once."),
    BORE_FLOAT(bore_by_round_def, close_s, "s", 0, 0, 60, "After the last round, or a press of the trigger."),
};
static const bore_table by_round_table = BORE_TABLE(bore_by_round_def, by_round_rows);

static const bore_row magazine_rows[] = {
    BORE_INT(bore_magazine_def, size, "", 0, 0, 1e6, "Rounds in a full magazine. 0 is bottomless."),
    BORE_INT(bore_magazine_def, reserve, "", BORE_ENDLESS, BORE_ENDLESS, 1e9,
             "Rounds besides the first magazine. -1 is endless."),
    BORE_FLOAT(bore_magazine_def, reload_s, "s", 2, 0, 600, "How long a reload takes."),
    BORE_FLOAT(bore_magazine_def, reload_empty_s, "s", 0, 0, 600, "The same from an empty magazine. 0 is reload_s."),
    BORE_FLOAT(bore_magazine_def, commit_at, "", 1, 0, 1, "The fraction of a reload at which the ammunition arrives."),
    BORE_BOOL(bore_magazine_def, reload_when_empty, false, "Reload without being asked."),
    BORE_BOOL(bore_magazine_def, cancel_on_sprint, false, "Sprinting cancels a reload, and keeps one from starting."),
    BORE_BOOL(bore_magazine_def, cancel_on_fire, false, "A new press of the trigger cancels it, if there is a round."),
    BORE_BOOL(bore_magazine_def, cancel_on_swap, true, "A swap cancels it. Otherwise the swap waits."),
    BORE_BOOL(bore_magazine_def, chamber, false, "A reload that starts with a round left gives the size plus one."),
    BORE_GROUP(bore_magazine_def, by_round, by_round_table, "Loading one round at a time, which a press stops."),
};
static const bore_table magazine_table = BORE_TABLE(bore_magazine_def, magazine_rows);

static const bore_row mode_item = BORE_GROUP_ITEM(bore_fire_mode_def, fire_mode_table);

static const bore_row firing_rows[] = {
    {BORE_KEYED(BORE_ROW_LIST, bore_weapon_def, fire_modes, "The ways that it fires; at least one."),
     .item = &mode_item, .count_offset = offsetof(bore_weapon_def, fire_mode_count), .initial = {1}, .min = 1},
    BORE_GROUP(bore_weapon_def, magazine, magazine_table, "Ammunition and reloading."),
    BORE_FLOAT(bore_weapon_def, equip_s, "s", 0, 0, 60, "From taking it out until it can fire."),
    BORE_BOOL(bore_weapon_def, starts_ready, false, "A new character has it in hand at once, with no equip_s."),
    BORE_FLOAT(bore_weapon_def, holster_s, "s", 0, 0, 60, "To put it away."),
    BORE_FLOAT(bore_weapon_def, input_buffer_s, "s", 0.15, 0, 2,
               "How early a press of fire or reload may come, and be kept."),
    BORE_FLOAT(bore_weapon_def, sprint_to_fire_s, "s", 0.2, 0, 60, "From the end of a sprint until it can fire."),
    BORE_GROUP(bore_weapon_def, spray, bore_spray_table, "The recoil of a burst."),
    BORE_GROUP(bore_weapon_def, ads, bore_ads_table, "Aiming down the sights."),
    BORE_GROUP(bore_weapon_def, scope, bore_scope_table, "Sway that moves the view and the shots, and held breath."),
    BORE_GROUP(bore_weapon_def, reticle, bore_reticle_table, "The reticle's size, which is only for show."),
};
const bore_table bore_firing_table = BORE_TABLE(bore_weapon_def, firing_rows);

bool bore_firing_check(const bore_weapon_def *weapon, const char *prefix, bore_error *error) {
    if (!bore_table_check(&bore_firing_table, weapon, prefix, error)) {
        return false;
    }
    return weapon->fire_mode_count > 0 ||
           bore_fail(error, BORE_INVALID,
                     "%s%sfire_modes is empty. Give it 1 to %d entries, such as [{\"trigger\": \"auto\"}].", prefix,
                     prefix[0] != '\0' ? "." : "", BORE_MAX_FIRE_MODES);
}
