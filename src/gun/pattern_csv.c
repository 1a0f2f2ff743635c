// Reads and writes a pattern as CSV.
#include "base/error.h"
#include "gun/pattern.h"
#include "gun/pattern_columns.h"
#include "gun/pattern_layout.h"
#include "math/target.h"

#include <math.h>

/// Steps are added as whole numbers of these, which a double holds exactly. So 0.1, 0.2 and -0.3 come to just 0.
#define TICKS_PER_DEGREE 1e12

static const struct {
    const char *name;
    int limit_deg;
} axes[BORE_CSV_AXES] = {{"yaw", BORE_MAX_YAW_DEG}, {"pitch", BORE_MAX_PITCH_DEG}};

typedef struct csv_reader {
    bore_lexer lexer;
    bore_csv_layout layout;
    bore_csv_values values;
    double sum_ticks[BORE_CSV_AXES];
    double last_index;
    bore_pattern pattern;
} csv_reader;

static double ticks_of(double degrees) {
    return floor(degrees * TICKS_PER_DEGREE + 0.5);
}

static bool read_angle(csv_reader *reader, const bore_csv_row *row, int axis, float *angle_deg) {
    const bore_csv_cell *cell = &row->cells[reader->layout.angle_columns[axis]];
    bool is_step = reader->values == BORE_CSV_DELTAS;
    double value = 0;
    bool is_number = bore_cell_number(cell, is_step ? BORE_AS_DOUBLE : BORE_AS_FLOAT, &value);
    if (is_number && is_step) {
        reader->sum_ticks[axis] += ticks_of(value);
        value = reader->sum_ticks[axis] / TICKS_PER_DEGREE;
    }
    int limit = axes[axis].limit_deg;
    if (is_number && fabs(value) <= limit) {
        *angle_deg = (float)value;
        return true;
    }
    bore_quotation found = bore_csv_quote(cell);
    if (is_number && is_step) {
        return bore_lexer_fail(&reader->lexer, cell->place, BORE_INVALID,
                               "the step %s takes %s to %g; keep the sum from %d to %d (deg)", found.text,
                               axes[axis].name, value, -limit, limit);
    }
    return bore_lexer_fail(&reader->lexer, cell->place, BORE_INVALID, "%s is %s; use a number from %d to %d (deg)",
                           axes[axis].name, cell->text[0] ? found.text : "empty", -limit, limit);
}

// Other columns may hold notes, but not the signs of a row that is no point or whose cells have slipped.
static bool check_other_cells(csv_reader *reader, const bore_csv_row *row) {
    for (int i = 0; i < row->width; i++) {
        const bore_csv_cell *cell = &row->cells[i];
        const char *fault = NULL;
        if (i >= reader->layout.width && bore_cell_number(cell, BORE_AS_DOUBLE, NULL)) {
            fault = "is past the last column; remove it, or use decimal points if a decimal comma has split a number";
        } else if (bore_cell_meaning(cell) == BORE_SAYS_SUMMARY) {
            fault = "marks a row that isn't a point; remove the row";
        }
        if (fault) {
            bore_quotation found = bore_csv_quote(cell);
            return bore_lexer_fail(&reader->lexer, cell->place, BORE_INVALID, "%s %s", found.text, fault);
        }
    }
    return true;
}

// A sheet that was sorted by another column would read as a different pattern.
static bool check_order(csv_reader *reader, const bore_csv_row *row) {
    if (reader->layout.index_column == BORE_NO_COLUMN) {
        return true;
    }
    const bore_csv_cell *cell = &row->cells[reader->layout.index_column];
    double index = 0;
    bool is_numbered = bore_cell_number(cell, BORE_AS_DOUBLE, &index);
    if (reader->pattern.point_count == 0 && !is_numbered) {
        reader->layout.index_column = BORE_NO_COLUMN;
    } else if (reader->pattern.point_count > 0 && (!is_numbered || index < reader->last_index)) {
        bore_quotation found = bore_csv_quote(cell);
        return bore_lexer_fail(&reader->lexer, cell->place, BORE_INVALID,
                               "the row numbered %s follows number %g; put the rows in order, or remove that column",
                               found.text, reader->last_index);
    }
    reader->last_index = index;
    return true;
}

static bool is_units_row(const csv_reader *reader, const bore_csv_row *row) {
    bool is_units = reader->pattern.point_count == 0;
    for (int axis = 0; is_units && axis < BORE_CSV_AXES; axis++) {
        is_units = bore_cell_meaning(&row->cells[reader->layout.angle_columns[axis]]) == BORE_SAYS_DEGREES;
    }
    return is_units;
}

static bool read_point(csv_reader *reader, const bore_csv_row *row) {
    if (bore_csv_is_comment(row) || is_units_row(reader, row)) {
        return true;
    }
    if (reader->pattern.point_count == BORE_MAX_SPRAY_POINTS) {
        return bore_lexer_fail(&reader->lexer, row->cells[0].place, BORE_TOO_LARGE,
                               "a pattern's limit is %d points; remove the rows from here on", BORE_MAX_SPRAY_POINTS);
    }
    bore_spray_point *point = &reader->pattern.points_deg[reader->pattern.point_count];
    bool is_sound = check_other_cells(reader, row) && read_angle(reader, row, 0, &point->yaw) &&
                    read_angle(reader, row, 1, &point->pitch) && check_order(reader, row);
    reader->pattern.point_count++;
    return is_sound;
}

bool bore_pattern_read_csv(bore_pattern *pattern, const char *text, size_t size, bore_csv_values values,
                           const bore_read_options *options, bore_error *error) {
    csv_reader reader = {.values = values};
    bore_table_defaults(&bore_spray_pattern_table, &reader.pattern);
    if (!bore_lexer_open(&reader.lexer, text, size, options, error) ||
        !bore_csv_find_layout(&reader.lexer, values, &reader.layout)) {
        return false;
    }
    bore_csv_row row;
    do {
        if (!bore_csv_next_row(&reader.lexer, reader.layout.separator, &row) ||
            (row.width > 0 && !read_point(&reader, &row))) {
            return false;
        }
    } while (row.width > 0);
    if (reader.pattern.point_count == 0) {
        bore_warn(options ? &options->warnings : NULL, "%s has a header but no points", reader.lexer.file_name);
    }
    *pattern = reader.pattern;
    return true;
}

// The angle as it is written, such as 0.1, so that the steps between short decimals are short decimals.
static double written_ticks(float angle_deg) {
    char digits[BORE_CSV_CELL_SIZE];
    bore_text text = bore_text_in(digits, sizeof digits);
    bore_number_add(&text, angle_deg, BORE_AS_FLOAT);
    double written = 0;
    bore_number_read(digits, BORE_AS_DOUBLE, &written);
    return ticks_of(written);
}

static void add_angle(bore_text *text, bore_csv_values values, float angle_deg, float previous_deg) {
    if (values == BORE_CSV_DELTAS) {
        double step_deg = (written_ticks(angle_deg) - written_ticks(previous_deg)) / TICKS_PER_DEGREE;
        bore_number_add(text, step_deg, BORE_AS_DOUBLE);
    } else {
        bore_number_add(text, angle_deg, BORE_AS_FLOAT);
    }
}

size_t bore_pattern_write_csv(const bore_pattern *pattern, bore_csv_values values, char *text, size_t capacity) {
    bore_text out = bore_text_in(text, capacity);
    bore_text_add(&out, "%s\n", values == BORE_CSV_DELTAS ? "yaw_step_deg,pitch_step_deg" : "yaw_deg,pitch_deg");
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
