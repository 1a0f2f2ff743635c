// A made-up kind of file that has every type of row.
#include "sample.h"

#include "formats/text/table_text.h"
#include "support/test.h"

#include <stdio.h>

static const char *const triggers[] = {"semi", "auto", "burst", NULL};
static const bore_row joint_item = BORE_JOINT_ITEM;
static const bore_row point_item = BORE_FLOATS_ITEM(2, "deg", -90, 90);

static const bore_row spread_rows[] = {BORE_FLOAT(sample_spread, cone_deg, "deg", 2.1, 0.1, 45, "Wide | narrow.")};
static const bore_table spread_table = BORE_TABLE(sample_spread, spread_rows);

static const bore_row mode_rows[] = {
    BORE_ENUM(sample_mode, trigger, triggers, 1, "Trigger."),
    BORE_INT(sample_mode, pellets, "", 1, 1, 64, "Pellets."),
    BORE_GROUP(sample_mode, spread, spread_table, "Spread."),
    BORE_LIST(sample_mode, joints, joint_count, joint_item, "Joints."),
};
static const bore_table mode_table = BORE_TABLE(sample_mode, mode_rows);
static const bore_row mode_item = BORE_GROUP_ITEM(sample_mode, mode_table);

static const bore_row timing_rows[] = {
    BORE_DOUBLE(sample_timing, delay_s, "s", 0.1, 0, 10, "Delay."),
    BORE_BOOL(sample_timing, loop, false, "Loop."),
};
static const bore_table timing_table = BORE_TABLE(sample_timing, timing_rows);

static const bore_row sample_rows[] = {
    BORE_STRING(sample, name, "gun", "Name."),
    BORE_INLINE_GROUP(sample, timing, timing_table),
    BORE_FLOATS(sample, offset_m, "m", (0, 0, 1), -5, 5, "Offset."),
    BORE_LIST(sample, modes, mode_count, mode_item, "Modes."),
    BORE_LIST(sample, points_deg, point_count, point_item, "Points."),
};
const bore_table sample_table = BORE_FILE_TABLE("sample", sample, sample_rows);

char sample_warnings[4096];

static void keep_warning(void *user, const char *message) {
    size_t length = strlen(user);
    snprintf((char *)user + length, sizeof sample_warnings - length, "%s\n", message);
}

sample sample_defaults(void) {
    sample settings;
    bore_table_defaults(&sample_table, &settings);
    return settings;
}

bool sample_read_bytes(sample *settings, const char *bytes, size_t size, bore_error *error) {
    sample_warnings[0] = 0;
    bore_read_options options = {.file_name = "gun.json", .warnings = {keep_warning, sample_warnings}};
    return bore_table_read(&sample_table, settings, bytes, size, &options, error);
}

sample sample_read(const char *text) {
    sample settings;
    bore_error error;
    if (!sample_read_bytes(&settings, text, strlen(text), &error)) {
        fail_msg("%s", error.message);
    }
    return settings;
}
