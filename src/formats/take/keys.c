// The rows of a take, and the order of its keys. A new input needs a field in bore_take_input and a row here.
#include "formats/take/keys.h"

#include "boresight/gun.h"
#include "boresight/rig.h"
#include "formats/text/table_text.h"
#include "runtime/pose/rows.h"
#include "settings/members.h"

#include <string.h>

#define LONGEST_S 1e6 // The most frames that a take may have, at one a second.
#define FARTHEST 1e12 // Its square still fits in a float.

// clang-format off
#define GLIDING(field, unit, min, max, help) \
    {BORE_KEYED(BORE_ROW_FLOATS, bore_take_input, field, help), BORE_RANGED(unit, min, max), .tag = BORE_TAKE_GLIDES}
#define HAPPENING(field, help) {BORE_KEYED(BORE_ROW_BOOL, bore_take_input, field, help), .tag = BORE_TAKE_HAPPENS}
#define IMPULSE(field, unit, max, help) \
    {BORE_KEYED(BORE_ROW_FLOAT, bore_take_input, field, help), BORE_RANGED(unit, 0, max), .tag = BORE_TAKE_HAPPENS}
// clang-format on

#define MODIFIER(field, help) BORE_FLOAT(bore_modifiers, field, "", 0, -1, 99, help)

static const bore_row modifier_rows[] = {
    MODIFIER(rate, "The rate of fire."),
    MODIFIER(spread, "The cone."),
    MODIFIER(recoil, "The spray and the kick."),
    MODIFIER(sway, "The sway."),
    MODIFIER(reload_time, "How long a reload takes."),
    MODIFIER(aim_time, "How long the sights take to rise and fall."),
    MODIFIER(zoom, "The magnification when aimed."),
};
static const bore_table modifiers_table = BORE_TABLE(bore_modifiers, modifier_rows);

static const bore_row input_rows[] = {
    GLIDING(target, "model units", -FARTHEST, FARTHEST, "The point to aim at. Moves straight to the next one."),
    BORE_FLOAT(bore_take_input, weight, "", 1, 0, 1, "How much of the aim shows in the pose. Holds."),
    BORE_FLOAT(bore_take_input, speed_mps, "m/s", 0, 0, 1000, "How fast the character moves. Holds."),
    BORE_FLOAT(bore_take_input, wall_distance_m, "m", 0, 0, 1e6, "How far ahead a wall is; 0 is none. Holds."),
    BORE_FLOAT(bore_take_input, lock, "", 0, 0, 1, "How much aim lock lets the clip's own motion through. Holds."),
    BORE_FLOAT(bore_take_input, comfort, "", 1, 0, 1, "Scales every motion layer. Holds."),
    BORE_BOOL(bore_take_input, trigger, false, "Whether the trigger is down. Holds."),
    BORE_BOOL(bore_take_input, ads, false, "Whether the character aims down the sights. Holds."),
    BORE_BOOL(bore_take_input, sprint, false, "Whether the character sprints. Holds."),
    BORE_BOOL(bore_take_input, airborne, false, "Whether the character is in the air. Holds."),
    BORE_BOOL(bore_take_input, crouched, false, "Whether the character crouches. Holds."),
    BORE_INT(bore_take_input, weapon, "", 0, BORE_NO_WEAPON, BORE_MAX_WEAPONS - 1,
             "The loadout's weapon to hold, from 0; -1 is none. Holds."),
    BORE_INT(bore_take_input, fire_mode, "", 0, 0, BORE_MAX_FIRE_MODES - 1, "The weapon's fire mode, from 0. Holds."),
    HAPPENING(reload, "Asks for a reload. Happens once."),
    HAPPENING(inspect, "Asks to inspect the weapon. Happens once."),
    IMPULSE(landing_speed_mps, "m/s", 1000, "Lands from a fall at this speed. Happens once."),
    BORE_POINT(bore_take_input, wall_normal, (0, 0, 0), "Out of the wall. Zero is a wall that faces the aim. Holds."),
    BORE_BOOL(bore_take_input, wall_contact, false, "Whether there is a wall although its distance is 0. Holds."),
    BORE_FLOAT(bore_take_input, lean, "", 0, -1, 1, "How far the character leans to the right. Holds."),
    BORE_FLOAT(bore_take_input, layer_weight, "", 1, 0, 1, "Scales the weapon's clips, stance and aim. Holds."),
    GLIDING(look_at, "model units", -FARTHEST, FARTHEST,
            "A point to look at in place of the target. Moves straight to the next one."),
    BORE_INT(bore_take_input, sight, "", 0, 0, BORE_MAX_OTHER_SIGHTS,
             "The sight to look through; 0 is the main one. Holds."),
    BORE_BOOL(bore_take_input, hold_breath, false, "Whether the character holds its breath. Holds."),
    HAPPENING(pick_up, "The weapon to hold has just been picked up, with full ammunition. Happens once."),
    BORE_INT(bore_take_input, zoom_level, "", 0, 0, BORE_MAX_ZOOM_LEVELS, "The weapon's zoom level, from 0. Holds."),
    BORE_GROUP(bore_take_input, modifiers, modifiers_table,
               "Changes to the weapon as fractions: -0.2 is a fifth less. A key replaces them all. Holds."),
};

const bore_table bore_take_input_table = BORE_TABLE(bore_take_input, input_rows);

static const bore_row key_rows[] = {
    BORE_DOUBLE(bore_take_key, at_s, "s", 0, 0, LONGEST_S, "When the key acts."),
    BORE_INLINE_GROUP(bore_take_key, input, bore_take_input_table),
};

static const bore_table key_table = BORE_SPARSE_TABLE(NULL, bore_take_key, key_rows, given);
static const bore_row key_item = BORE_GROUP_ITEM(bore_take_key, key_table);

static const bore_row file_rows[] = {
    BORE_DOUBLE(bore_take_file, duration_s, "s", 0, 0, LONGEST_S, "The length. Left out, it is the last key's time."),
    BORE_ALLOCATED_LIST(bore_take_file, keys, key_count, key_item, INT32_MAX, "The changes of input, in any order."),
};

const bore_table bore_take_table = BORE_SPARSE_TABLE("take", bore_take_file, file_rows, given);

enum {
    DURATION_MEMBER = 0,                              // Of the file.
    FIRST_INPUT_MEMBER = BORE_COUNT_OF(key_rows) - 1, // Of a key, whose last row is the inputs.
};

_Static_assert(FIRST_INPUT_MEMBER + BORE_COUNT_OF(input_rows) <= BORE_MAX_MEMBERS, "a key has too many inputs");

bool bore_take_key_sets(const bore_take_key *key, size_t input_row) {
    return bore_member_is_given(&key_table, key, FIRST_INPUT_MEMBER + (int)input_row);
}

// Merges the sorted runs before and from `middle`. On a tie the earlier run goes first, which keeps the sort stable.
static void merge(bore_take_key *keys, size_t middle, size_t count, bore_take_key *scratch) {
    memcpy(scratch, keys, middle * sizeof *keys);
    for (size_t left = 0, right = middle, out = 0; left < middle; out++) {
        keys[out] = right < count && keys[right].at_s < scratch[left].at_s ? keys[right++] : scratch[left++];
    }
}

static bool sort_keys(bore_take_key *keys, size_t count, const bore_allocator *allocator, bore_error *error) {
    size_t in_order = 1;
    while (in_order < count && keys[in_order - 1].at_s <= keys[in_order].at_s) {
        in_order++;
    }
    if (in_order >= count) {
        return true;
    }
    bore_take_key *scratch = bore_allocate(allocator, count, sizeof *scratch, error);
    if (!scratch) {
        return false;
    }
    for (size_t run = 1; run < count; run *= 2) {
        for (size_t start = 0; start + run < count; start += 2 * run) {
            merge(keys + start, run, count - start < 2 * run ? count - start : 2 * run, scratch);
        }
    }
    bore_release(allocator, scratch);
    return true;
}

bool bore_take_file_read(bore_take_file *file, const char *text, size_t size, const bore_read_options *options,
                         bore_error *error) {
    if (!bore_table_read(&bore_take_table, file, text, size, options, error) ||
        !sort_keys(file->keys, (size_t)file->key_count, &options->allocator, error)) {
        return false;
    }
    if (file->key_count > 0 && !bore_member_is_given(&bore_take_table, file, DURATION_MEMBER)) {
        file->duration_s = file->keys[file->key_count - 1].at_s;
    }
    return true;
}
