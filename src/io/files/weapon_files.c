// Loads weapon and pattern files from disk, and keeps a weapon from naming files that aren't its own.
#include <string.h>
#include <sys/stat.h>

#include "base/error.h"
#include "formats/text/lexer.h"
#include "io/files/path.h"

enum {
    MAX_SETTINGS_BYTES = 16 << 20,
};

// A CSV's title may start with a brace or a comment too, but no key in quotes follows.
static bool starts_as_json(const char *text, size_t size) {
    bore_lexer lexer;
    return bore_lexer_open(&lexer, text, size, NULL, NULL) && bore_lexer_advance(&lexer) && lexer.token.kind == '{' &&
           bore_lexer_advance(&lexer) && (lexer.token.kind == BORE_TOKEN_STRING || lexer.token.kind == '}');
}

bool bore_pattern_is_csv(const char *name, const char *text, size_t size) {
    return !bore_path_has_extension(name, ".json") && !starts_as_json(text, size);
}

// `name` is the file's in messages.
static bool load_pattern(bore_pattern *pattern, const char *path, const char *name, bore_csv_values csv_values,
                         const bore_warnings *warnings, bore_error *error) {
    size_t size = 0;
    char *text = bore_file_read_text(path, MAX_SETTINGS_BYTES, &size, error);
    if (!text) {
        return false;
    }
    bore_read_options options = {.file_name = name, .warnings = warnings ? *warnings : (bore_warnings){0}};
    bool read = bore_pattern_is_csv(name, text, size)
                    ? bore_pattern_read_csv(pattern, text, size, csv_values, &options, error)
                    : bore_pattern_read(pattern, text, size, &options, error);
    bore_file_free(text);
    return read;
}

bool bore_pattern_load(bore_pattern *pattern, const char *path, bore_csv_values csv_values,
                       const bore_warnings *warnings, bore_error *error) {
    return load_pattern(pattern, path, path, csv_values, warnings, error);
}

static bool may_open(const char *weapon_path, const char *name, const char *real, const bore_weapon_options *options,
                     bore_error *error) {
    struct stat status;
    if (!real && strpbrk(name, "\b\f\n\r\t")) {
        return bore_fail(error, BORE_NOT_FOUND,
                         "the file \"%s\" is missing. A single backslash starts an escape, so write / between folders.",
                         name);
    }
    if (!real || stat(real, &status) != 0 || !S_ISREG(status.st_mode)) {
        return bore_fail(error, BORE_NOT_FOUND, "the file \"%s\" is missing. Put it beside the weapon file.", name);
    }
    if (!options->allow_outside && !bore_path_is_in_folder(weapon_path, real)) {
        return bore_fail(error, BORE_INVALID,
                         "\"%s\" is outside the weapon's folder. Move it in, or set allow_outside if you trust the "
                         "weapon.",
                         name);
    }
    return !options->on_file || options->on_file(options->user, real, error);
}

static bool fill_spray(bore_spray_def *spray, const char *weapon_path, const bore_weapon_options *options,
                       bore_error *error) {
    if (!bore_path_is_relative(spray->file)) {
        return bore_fail(error, BORE_UNSUPPORTED,
                         "\"%s\" isn't a relative path, so it is never opened. Put the file beside the weapon file and "
                         "refer to it by name.",
                         spray->file);
    }
    bore_path_use_slashes(spray->file);
    bool loop = spray->pattern.loop;
    char real[PATH_MAX];
    bool found = bore_path_real_beside(weapon_path, spray->file, real);
    bool filled = may_open(weapon_path, spray->file, found ? real : NULL, options, error) &&
                  load_pattern(&spray->pattern, real, spray->file, BORE_CSV_ABSOLUTE, &options->warnings, error);
    spray->pattern.loop |= loop;
    memset(spray->file, 0, sizeof spray->file);
    return filled;
}

bool bore_weapon_load(bore_weapon_def *weapon, const char *path, const bore_weapon_options *options,
                      bore_error *error) {
    bore_weapon_options chosen = options ? *options : (bore_weapon_options){0};
    bore_read_options reading = {.file_name = path, .warnings = chosen.warnings};
    bore_weapon_def loaded = bore_default_weapon_def();
    size_t size = 0;
    char *text = bore_file_read_text(path, MAX_SETTINGS_BYTES, &size, error);
    bool read = text && bore_weapon_read(&loaded, text, size, &reading, error);
    bore_file_free(text);
    if (!read) {
        return false;
    }
    if (loaded.spray.file[0] && !fill_spray(&loaded.spray, path, &chosen, error)) {
        return bore_fail_within(error, "%s: spray.file: ", path);
    }
    *weapon = loaded;
    return true;
}
