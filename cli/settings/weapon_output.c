// Writes a weapon as a file, or back into its own. Loading put the points of a `spray.file` in place of the link, so
// writing back has to undo that.
#include "cli/settings/weapon_output.h"

#include "boresight/io.h"
#include "cli/settings/overrides.h"

#include <limits.h>
#include <string.h>

typedef struct weapon_output {
    const bore_weapon_def *weapon;
    const arguments *given;
} weapon_output;

// An assignment that fails alone, such as one to a point that only the weapon has, sets no file.
static bool set_alone(void *weapon, const char *key, const char *value, bore_error *error) {
    (void)error;
    bore_weapon_set(weapon, key, value, NULL);
    return true;
}

/// The spray's file after --set, whose paths start from the current folder, as the weapon's file would name it.
static bool find_link(char link[BORE_PATH_SIZE], const arguments *given, bore_error *error) {
    static const char untouched[] = "\n"; // No argument names such a file.
    bore_weapon_def typed = bore_default_weapon_def();
    memcpy(typed.spray.file, untouched, sizeof untouched);
    if (!overrides_apply_with(set_alone, &typed, &given->settings, error)) {
        return false;
    }
    if (strcmp(typed.spray.file, untouched) == 0) {
        return true;
    }
    if (!typed.spray.file[0]) {
        link[0] = 0;
        return true;
    }
    return bore_file_relative_name(given->operand, typed.spray.file, link, BORE_PATH_SIZE) ||
           fail(error, BORE_INVALID,
                "its spray.file can't lead to \"%s\", which is outside its folder. Move that in, or write to "
                "another name.",
                typed.spray.file);
}

static bool load_link(bore_pattern *pattern, const char *link, const char *weapon_path, bore_error *error) {
    char path[PATH_MAX];
    bool found = bore_file_resolve(weapon_path, link, path, sizeof path);
    bore_warnings heard_already = ignored_warnings();
    return bore_pattern_load(pattern, found ? path : link, BORE_CSV_ABSOLUTE, &heard_already, error);
}

/// Puts the link of `written`, or the one that --set gave, in place of the spray's points.
static bool restore_link(bore_spray_def *spray, const bore_spray_def *written, const arguments *given,
                         bore_error *error) {
    bore_pattern linked;
    memcpy(spray->file, written->file, sizeof spray->file);
    if (!find_link(spray->file, given, error)) {
        return false;
    }
    if (!spray->file[0]) { // Cut on purpose, so the weapon keeps the points.
        return true;
    }
    if (!load_link(&linked, spray->file, given->operand, error)) {
        return false;
    }
    if (!bore_pattern_same_points(&linked, &spray->pattern) || (linked.loop && !spray->pattern.loop)) {
        return fail(error, BORE_INVALID,
                    "its spray comes from \"%s\", and the changed spray would cut that spray.file link. Change "
                    "that file, cut the link with --set spray.file=, or write to another name.",
                    spray->file);
    }
    spray->pattern.point_count = 0;
    spray->pattern.loop = linked.loop ? written->pattern.loop : spray->pattern.loop;
    return true;
}

static size_t write_weapon(const void *content, text_span old, char *text, size_t capacity, bore_error *error) {
    const weapon_output *output = content;
    if (!old.bytes) {
        return bore_weapon_write(output->weapon, text, capacity);
    }
    bore_weapon_def written;
    bore_weapon_def wanted = *output->weapon;
    bore_read_options options = {.warnings = ignored_warnings()};
    bool ready = bore_weapon_read(&written, old.bytes, old.size, &options, error) &&
                 (!written.spray.file[0] || restore_link(&wanted.spray, &written.spray, output->given, error));
    return ready ? bore_weapon_rewrite(&wanted, old.bytes, old.size, text, capacity, error) : 0;
}

bool weapon_fill_output(outputs *files, const bore_weapon_def *weapon, const arguments *given, bore_error *error) {
    return outputs_fill(files, write_weapon, &(weapon_output){weapon, given}, error);
}
