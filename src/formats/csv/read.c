// Reads a pattern from CSV.
#include "base/error.h"
#include "formats/csv/columns.h"
#include "formats/csv/layout.h"
#include "formats/csv/totals.h"
#include "math/target.h"
#include "runtime/gun/pattern.h"

#include <math.h>
#include <string.h>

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
    bool is_as_written; ///< The text starts as the writer's does, so a match of a total is likely chance.
    const bore_warnings *warnings;
    bore_pattern pattern;
} csv_reader;

static bool read_angle(csv_reader *reader, const bore_csv_row *row, int axis, float *angle_deg) {
    const bore_csv_cell *cell = &row->cells[reader->layout.angle_columns[axis]];
    bool is_step = reader->values == BORE_CSV_DELTAS;
    double value = 0;
    bool is_number = bore_cell_number(cell, is_step ? BORE_AS_DOUBLE : BORE_AS_FLOAT, &value);
    if (is_number && is_step) {
        reader->sum_ticks[axis] += bore_csv_ticks(value);
        value = reader->sum_ticks[axis] / BORE_CSV_TICKS_PER_DEGREE;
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

static bool check_summary(csv_reader *reader) {
    bore_summary_row row = bore_csv_find_summary(reader->lexer, &reader->layout);
    if (!row.meaning) {
        return true;
    }
    if (reader->is_as_written && row.may_be_chance) {
        bore_warn(reader->warnings, "%s:%d: this point equals the %s of the others; remove it if it is no point",
                  reader->lexer.file_name, row.place.line, row.meaning);
        return true;
    }
    return bore_lexer_fail(&reader->lexer, row.place, BORE_AMBIGUOUS,
                           "this row holds the %s of the others, so it may not be a point; remove the row, or if it is "
                           "one, number the points in a column headed shot",
                           row.meaning);
}

static bool is_units_row(const csv_reader *reader, const bore_csv_row *row) {
    bool is_units = reader->pattern.point_count == 0;
    for (int axis = 0; is_units && axis < BORE_CSV_AXES; axis++) {
        is_units = bore_cell_is_unit(&row->cells[reader->layout.angle_columns[axis]]);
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
    const char *heading = bore_csv_heading(values);
    csv_reader reader = {
        .values = values,
        .is_as_written = text && size >= strlen(heading) && memcmp(text, heading, strlen(heading)) == 0,
        .warnings = options ? &options->warnings : NULL,
    };
    bore_table_defaults(&bore_spray_pattern_table, &reader.pattern);
    if (!bore_lexer_open(&reader.lexer, text, size, options, error) ||
        !bore_csv_find_layout(&reader.lexer, values, &reader.layout) || !check_summary(&reader)) {
        return false;
    }
    bore_lexer points = reader.lexer;
    bore_csv_row row;
    do {
        if (!bore_csv_next_row(&reader.lexer, reader.layout.separator, &row) ||
            (row.width > 0 && !read_point(&reader, &row))) {
            return false;
        }
    } while (row.width > 0);
    if (!bore_csv_check_bare_columns(points, &reader.layout)) {
        return false;
    }
    if (reader.pattern.point_count == 0) {
        bore_warn(reader.warnings, "%s has a header but no points", reader.lexer.file_name);
    }
    *pattern = reader.pattern;
    return true;
}
