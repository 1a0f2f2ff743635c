// Loads the weapon that a command names.
#include "cli/settings/weapon_input.h"

#include "boresight/io.h"
#include "boresight/spelling.h"
#include "cli/base/memory.h"
#include "cli/base/terminal.h"
#include "cli/files/inputs.h"
#include "cli/settings/overrides.h"

#include <string.h>
#include <unistd.h>

enum {
    DEFAULT_BASE_FOV_DEG = 95,
};

const option option_base_fov = {
    .name = "--base-fov",
    .value_name = "DEG",
    OPTION_FIELD(OPTION_NUMBER, base_fov_deg),
    .min = 1,
    .max = 179,
    .help = "The angle of view from the hip, horizontal at 16:9; default 95",
};

const option option_set_weapon = {
    SET_OPTION,
    .help = "Change a setting, such as magazine.size=20; repeat it for more",
};

const option option_weapon_outside = {
    .name = "--allow-outside",
    OPTION_FIELD(OPTION_SWITCH, allow_outside),
    .help = "Open a spray file that the weapon names outside its own folder",
};

const option option_seed = {
    .name = "--seed",
    .value_name = "N",
    OPTION_FIELD(OPTION_BITS, seed),
    .help = "Of the spread: any 64-bit whole number; default 0",
};

float base_fov_deg(const arguments *given) {
    return given->base_fov_deg > 0 ? (float)given->base_fov_deg : DEFAULT_BASE_FOV_DEG;
}

bool is_bare_name(const char *source) {
    return !strpbrk(source, "./") && access(source, F_OK) != 0;
}

static bool note_spray_file(const void *user, const char *path, bore_error *error) {
    (void)error;
    input_note(((const arguments *)user)->inputs, path);
    return true;
}

static bool refuse_name(const char *source, bore_error *error) {
    const char *names[32]; // More than there are built in.
    int32_t count = 0;
    for (; count < (int32_t)COUNT_OF(names) && bore_weapon_built_in_name(count); count++) {
        names[count] = bore_weapon_built_in_name(count);
    }
    int32_t meant = bore_nearest_name(source, names, count);
    if (meant >= 0) {
        return fail(error, BORE_NOT_FOUND, "There is no weapon \"%s\". Did you mean %s?", source, names[meant]);
    }
    return fail(error, BORE_NOT_FOUND, "There is no weapon \"%s\". Name %s.", source, WEAPON_CHOICES);
}

static bool read_source(bore_weapon_def *weapon, const char *source, const arguments *given, bore_error *error) {
    if (bore_weapon_built_in(weapon, source, NULL)) {
        return true;
    }
    if (is_bare_name(source)) {
        return refuse_name(source, error);
    }
    bore_weapon_options options = {given->allow_outside, terminal_warnings(), note_spray_file, given};
    input_note(given->inputs, source);
    return bore_weapon_load(weapon, source, &options, error);
}

/// A path that was typed is the user's own, so it starts from the current folder and may lead anywhere.
static bool fill_typed_spray(bore_spray_def *spray, const arguments *given, bore_error *error) {
    bore_warnings warnings = terminal_warnings();
    bool loop = spray->pattern.loop;
    input_note(given->inputs, spray->file);
    bool filled = bore_pattern_load(&spray->pattern, spray->file, BORE_CSV_ABSOLUTE, &warnings, error);
    spray->pattern.loop |= loop;
    memset(spray->file, 0, sizeof spray->file);
    return filled;
}

typedef struct weapon_edit {
    bore_weapon_def *weapon;
    const arguments *given;
} weapon_edit;

static bool set_one(void *settings, const char *key, const char *value, bore_error *error) {
    const weapon_edit *edit = settings;
    bore_spray_def *spray = &edit->weapon->spray;
    return bore_weapon_set(edit->weapon, key, value, error) &&
           (!spray->file[0] || fill_typed_spray(spray, edit->given, error));
}

bool weapon_load(bore_weapon_def *weapon, const char *source, const text_list *settings, const arguments *given,
                 bore_error *error) {
    bore_warnings warnings = terminal_warnings();
    weapon_edit edit = {weapon, given};
    return read_source(weapon, source, given, error) &&
           (!settings || overrides_apply_with(set_one, &edit, settings, error)) &&
           (bore_weapon_check(weapon, &warnings, error) || fail_within(error, "%s: ", source));
}
