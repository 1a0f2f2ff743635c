// boresight pattern: shows a spray pattern, and converts between presets, pattern files and CSV.
#include "boresight/io.h"
#include "cli/base/json.h"
#include "cli/base/terminal.h"
#include "cli/commands/commands.h"
#include "cli/files/outputs.h"
#include "cli/picture/weapon_pictures.h"
#include "cli/settings/overrides.h"
#include "cli/settings/weapon_figures.h"
#include "cli/settings/weapon_input.h"

#include <string.h>
#include <strings.h>

static const option option_output = {
    OUTPUT_OPTION,
    .value_name = "FILE",
    .help = "Write CSV, for a name that ends in .csv; otherwise a pattern file",
};

static const option option_deltas = {
    .name = "--deltas",
    OPTION_FIELD(OPTION_SWITCH, deltas),
    .help = "Each row of CSV, read or written, is a step from the row before",
};

static const option option_set_pattern = {
    SET_OPTION,
    .help = "Change a setting, such as loop=true; repeat it for more",
};

static bore_csv_values csv_values(const arguments *given) {
    return given->deltas ? BORE_CSV_DELTAS : BORE_CSV_ABSOLUTE;
}

static bool is_csv_name(const char *path) {
    const char *extension = path ? strrchr(path, '.') : NULL;
    return extension && strcasecmp(extension, ".csv") == 0;
}

static bool set_one(void *pattern, const char *key, const char *value, bore_error *error) {
    return bore_pattern_set(pattern, key, value, error);
}

static bool read_source(bore_pattern *pattern, const arguments *given, bore_error *error) {
    const char *source = given->operand;
    if (bore_pattern_preset(pattern, source, NULL) || is_bare_name(source)) {
        return bore_pattern_preset(pattern, source, error);
    }
    bore_warnings warnings = terminal_warnings();
    input_note(given->inputs, source);
    return bore_pattern_load(pattern, source, csv_values(given), &warnings, error);
}

typedef struct pattern_output {
    const bore_pattern *pattern;
    const arguments *given;
} pattern_output;

/// A file that is written over keeps its format, whatever its name.
static size_t write_pattern(const void *content, text_span old, char *text, size_t capacity, bore_error *error) {
    const bore_pattern *pattern = ((const pattern_output *)content)->pattern;
    const arguments *given = ((const pattern_output *)content)->given;
    if (!old.bytes) {
        return is_csv_name(given->output) ? bore_pattern_write_csv(pattern, csv_values(given), text, capacity)
                                          : bore_pattern_write(pattern, text, capacity);
    }
    return bore_pattern_is_csv(given->operand, old.bytes, old.size)
               ? bore_pattern_rewrite_csv(pattern, csv_values(given), old.bytes, old.size, text, capacity, error)
               : bore_pattern_rewrite(pattern, old.bytes, old.size, text, capacity, error);
}

static bool write_outputs(outputs *files, const bore_pattern *pattern, const arguments *given, bore_error *error) {
    if (!outputs_check(files, error) || !outputs_fill(files, write_pattern, &(pattern_output){pattern, given}, error)) {
        return false;
    }
    if (pattern->loop && files->format == BORE_FILE_CSV && !outputs_rewrite_source(files)) {
        print_problem("warning: CSV can't say that the pattern loops. Set spray.loop in the weapon that uses it.");
    }
    if (files->picture_path) {
        draw_pattern(&files->picture, pattern, given->operand);
    }
    return outputs_write(files, error);
}

static json_t *report_pattern(const bore_pattern *pattern) {
    json_t *points = json_array();
    for (int32_t i = 0; i < pattern->point_count; i++) {
        bore_spray_point point = pattern->points_deg[i];
        points = report_append(points, json_pack("[oo]", report_float(point.yaw), report_float(point.pitch)));
    }
    return json_pack("{sb so}", "loop", pattern->loop, "points_deg", points);
}

static void print_pattern(const bore_pattern *pattern, const char *name) {
    pattern_extent extent = pattern_extent_of(pattern);
    print_field("Pattern", "%s: %d point%s", name, pattern->point_count, plural(pattern->point_count));
    if (pattern->point_count == 0) {
        return;
    }
    print_field("Past the end", "%s", pattern->loop ? "it starts again" : "it stays on the last point");
    print_field("Extent", "yaw %g° to %g°, pitch %g° to %g°", extent.low.yaw, extent.high.yaw, extent.low.pitch,
                extent.high.pitch);
    print_field("Shot", "yaw right (°)  pitch up (°)");
    for (int32_t i = 0; i < pattern->point_count; i++) {
        print_line("%4d%23g%14g", i + 1, pattern->points_deg[i].yaw, pattern->points_deg[i].pitch);
    }
}

static bool run(const arguments *given, bore_error *error) {
    bore_pattern pattern = bore_default_pattern();
    outputs files = outputs_of(given, given->output, is_csv_name(given->output) ? BORE_FILE_CSV : BORE_FILE_JSON);
    files.source = given->operand;
    bool done = read_source(&pattern, given, error) &&
                overrides_apply_with(set_one, &pattern, &given->settings, error) &&
                write_outputs(&files, &pattern, given, error);
    if (done && given->json) {
        done = report_print(report_pattern(&pattern), error);
    } else if (done) {
        print_pattern(&pattern, given->operand);
        outputs_print(&files);
    }
    outputs_free(&files);
    return done;
}

static const option *const options[] = {
    &option_output, &option_deltas, &option_set_pattern, &option_picture, &option_json, NULL,
};

const command command_pattern = {
    .name = "pattern",
    .summary = "Show a spray pattern, or convert it between a preset, a pattern file and CSV",
    .usage = "PATTERN [-o FILE]",
    .operand_name = "PATTERN",
    .operand_help = "a pattern file, CSV, or a preset: none, tight_shotgun, wide_shotgun, smg, assault_rifle or lmg",
    .options = options,
    .example = "assault_rifle -o recoil.csv --picture recoil.svg",
    .run = run,
};
