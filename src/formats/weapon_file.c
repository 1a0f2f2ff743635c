// Weapon files.
#include "formats/files.h"

#include "base/error.h"
#include "runtime/gun/tables.h"
#include "runtime/weapon/table.h"

#include <string.h>

/// Replaces the name of a preset by its points.
static bool fill_in_preset(bore_spray_def *spray, bore_error *error) {
    if (spray->preset[0] == '\0') {
        return true;
    }
    bool loop = spray->pattern.loop;
    if (!bore_pattern_preset(&spray->pattern, spray->preset, error)) {
        return bore_fail_within(error, "spray.preset: ");
    }
    spray->pattern.loop = spray->pattern.loop || loop;
    memset(spray->preset, 0, sizeof spray->preset);
    return true;
}

static bool has_one_source(const bore_spray_def *spray, bore_error *error) {
    int sources = (spray->pattern.point_count > 0) + (spray->preset[0] != '\0') + (spray->file[0] != '\0');
    return sources <= 1 ||
           bore_fail(error, BORE_INVALID, "spray has more than one of points_deg, preset and file. Keep one.");
}

bool bore_weapon_read(bore_weapon_def *weapon, const char *text, size_t size, const bore_read_options *options,
                      bore_error *error) {
    bore_weapon_def read;
    if (!bore_table_read(&bore_weapon_table, &read, text, size, options, error)) {
        return false;
    }
    if (!has_one_source(&read.spray, error) || !fill_in_preset(&read.spray, error) ||
        !bore_firing_check(&read, "", error)) {
        return options && options->file_name && bore_fail_within(error, "%s: ", options->file_name);
    }
    memcpy(weapon, &read, sizeof read);
    return true;
}

size_t bore_weapon_write(const bore_weapon_def *weapon, char *text, size_t capacity) {
    return bore_table_write(&bore_weapon_table, weapon, text, capacity);
}

/// The reverse of fill_in_preset, where the points are a preset's.
static void name_preset(bore_spray_def *spray) {
    bore_pattern preset;
    for (int32_t i = 0; bore_pattern_preset_name(i) && bore_pattern_preset(&preset, bore_pattern_preset_name(i), NULL);
         i++) {
        if (bore_pattern_same_points(&preset, &spray->pattern) && (spray->pattern.loop || !preset.loop)) {
            bore_format(spray->preset, sizeof spray->preset, "%s", bore_pattern_preset_name(i));
            spray->pattern.point_count = 0;
            spray->pattern.loop = spray->pattern.loop && !preset.loop;
            return;
        }
    }
}

/// A file that names a preset goes on naming one for as long as that gives the spray.
static void keep_preset(bore_spray_def *spray, const bore_spray_def *written) {
    bore_spray_def filled = *written;
    if (!written->preset[0] || spray->file[0] || !fill_in_preset(&filled, NULL)) {
        return;
    }
    if (bore_pattern_same_points(&filled.pattern, &spray->pattern) && filled.pattern.loop == spray->pattern.loop) {
        spray->pattern = written->pattern;
        memcpy(spray->preset, written->preset, sizeof spray->preset);
    } else {
        name_preset(spray);
    }
}

size_t bore_weapon_rewrite(const bore_weapon_def *weapon, const char *old_text, size_t old_size, char *text,
                           size_t capacity, bore_error *error) {
    bore_weapon_def written;
    bore_weapon_def wanted = *weapon;
    bore_read_options options = {.warnings = bore_ignored_warnings()};
    if (!bore_table_read(&bore_weapon_table, &written, old_text, old_size, &options, error)) {
        return 0;
    }
    keep_preset(&wanted.spray, &written.spray);
    return bore_table_rewrite(&bore_weapon_table, &wanted, old_text, old_size, text, capacity, error);
}

bool bore_weapon_set(bore_weapon_def *weapon, const char *key, const char *value, bore_error *error) {
    bore_weapon_def changed;
    memcpy(&changed, weapon, sizeof changed);
    if (!bore_table_set(&bore_weapon_table, &changed, key, value, error) || !fill_in_preset(&changed.spray, error) ||
        !bore_firing_check(&changed, "", error)) {
        return false;
    }
    memcpy(weapon, &changed, sizeof changed);
    return true;
}

size_t bore_weapon_get(const bore_weapon_def *weapon, const char *key, char *text, size_t capacity, bore_error *error) {
    return bore_table_get(&bore_weapon_table, weapon, key, text, capacity, error);
}

size_t bore_weapon_schema(char *text, size_t capacity) {
    return bore_table_write_schema(&bore_weapon_table, text, capacity);
}
