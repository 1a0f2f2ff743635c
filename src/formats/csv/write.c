// Writes a pattern as CSV.
#include "base/error.h"
#include "formats/csv/columns.h"
#include "formats/csv/layout.h"
#include "math/target.h"
#include "runtime/gun/pattern.h"

// The angle as it is written, such as 0.1, so that the steps between short decimals are short decimals.
static double written_ticks(float angle_deg) {
    char digits[BORE_CSV_CELL_SIZE];
    bore_text text = bore_text_in(digits, sizeof digits);
    bore_number_add(&text, angle_deg, BORE_AS_FLOAT);
    double written = 0;
    bore_number_read(digits, BORE_AS_DOUBLE, &written);
    return bore_csv_ticks(written);
}

static void add_angle(bore_text *text, bore_csv_values values, float angle_deg, float previous_deg) {
    if (values == BORE_CSV_DELTAS) {
        double step_deg = (written_ticks(angle_deg) - written_ticks(previous_deg)) / BORE_CSV_TICKS_PER_DEGREE;
        bore_number_add(text, step_deg, BORE_AS_DOUBLE);
    } else {
        bore_number_add(text, angle_deg, BORE_AS_FLOAT);
    }
}

size_t bore_pattern_write_csv(const bore_pattern *pattern, bore_csv_values values, char *text, size_t capacity) {
    bore_text out = bore_text_in(text, capacity);
    bore_text_add(&out, "%s", bore_csv_heading(values));
    bore_spray_point previous = {0, 0};
    for (int32_t i = 0; i < bore_pattern_count(pattern); i++) {
        bore_spray_point point = bore_pattern_point(pattern, i);
        add_angle(&out, values, point.yaw, previous.yaw);
        bore_text_put(&out, ',');
        add_angle(&out, values, point.pitch, previous.pitch);
        bore_text_put(&out, '\n');
        previous = point;
    }
    return out.length;
}

// Whether every cell is an angle or its heading.
static bool holds_only_points(const char *text, size_t size, bore_csv_values values, int32_t point_count) {
    bore_lexer start;
    bore_csv_layout layout;
    bore_lexer_open(&start, text, size, NULL, NULL);
    bore_lexer lexer = start;
    bore_csv_find_layout(&lexer, values, &layout);
    bore_csv_declared_separator(&start);
    int32_t cells = 0;
    for (bore_csv_row row; bore_csv_next_row(&start, layout.separator, &row) && row.width > 0;) {
        cells += row.filled;
    }
    return cells == BORE_CSV_AXES * (point_count + layout.has_header);
}

size_t bore_pattern_rewrite_csv(const bore_pattern *pattern, bore_csv_values values, const char *old_text,
                                size_t old_size, char *text, size_t capacity, bore_error *error) {
    bore_pattern old;
    if (!bore_pattern_read_csv(&old, old_text, old_size, values, NULL, error)) {
        return 0;
    }
    if (pattern->loop) {
        return bore_fail(error, BORE_UNSUPPORTED,
                         "CSV can't say that a pattern loops. Write a pattern file, or set spray.loop in the weapon.");
    }
    if (bore_pattern_same_points(&old, pattern)) {
        bore_text out = bore_text_in(text, capacity);
        for (size_t i = 0; i < old_size; i++) {
            bore_text_put(&out, old_text[i]);
        }
        return out.length;
    }
    if (!holds_only_points(old_text, old_size, values, old.point_count)) {
        return bore_fail(error, BORE_UNSUPPORTED,
                         "it holds more than points, such as a title or notes, which new points would replace. Change "
                         "it in a spreadsheet, or write to another name.");
    }
    return bore_pattern_write_csv(pattern, values, text, capacity);
}
