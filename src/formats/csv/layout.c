// Works out how a pattern's CSV is laid out: its separator, where the points start, and which column is which.
#include "formats/csv/layout.h"

#include "formats/csv/columns.h"

#include <string.h>

#define ADD_A_HEADER "put a row that names the columns, such as yaw,pitch, above the points"

enum {
    SURVEYED_ROWS = 10000, ///< With the wrong separator no row is a point, and a survey would read the whole file.
    FEWEST_NUMBERED = 5,   ///< A yaw that grows by just 1 for so many rows is far likelier to be the shot's number.
};

static const int axis_meanings[BORE_CSV_AXES] = {BORE_SAYS_YAW, BORE_SAYS_PITCH};

/// The top of the text as it looks with one separator.
typedef struct opening {
    char separator;
    bool has_header;
    bore_source header; ///< Just before that row.
    int32_t first_line; ///< Of the points; INT32_MAX where there are none.
} opening;

static int axis_of(const bore_csv_cell *cell) {
    int meaning = bore_cell_meaning(cell);
    // In "yaw and pitch", no one axis is named.
    int axes = meaning & (BORE_SAYS_YAW | BORE_SAYS_PITCH);
    for (int axis = 0; axis < BORE_CSV_AXES; axis++) {
        if (axes == axis_meanings[axis]) {
            return axis;
        }
    }
    return BORE_NO_COLUMN;
}

static bool is_header(const bore_csv_row *row) {
    int named = 0;
    for (int i = 0; i < row->width; i++) {
        int axis = axis_of(&row->cells[i]);
        named |= axis == BORE_NO_COLUMN ? 0 : axis_meanings[axis];
    }
    return named == (BORE_SAYS_YAW | BORE_SAYS_PITCH);
}

static int count_numbers(const bore_csv_row *row) {
    int numbers = 0;
    for (int i = 0; i < row->width; i++) {
        numbers += bore_cell_number(&row->cells[i], BORE_AS_DOUBLE, NULL);
    }
    return numbers;
}

// Without a header it takes a row of nothing but numbers, since a title may hold some.
static bool starts_points(const bore_csv_row *row, bool one_is_enough) {
    int numbers = count_numbers(row);
    return !bore_csv_is_comment(row) &&
           (one_is_enough ? numbers > 0 : numbers >= BORE_CSV_AXES && numbers == row->filled);
}

// A title may mention yaw and pitch too, so the header is the last row that does; but a comment, which is how some
// tools write their header, never displaces a plain row.
static opening survey(bore_lexer scout, char separator) {
    opening found = {.separator = separator, .first_line = INT32_MAX};
    bool header_is_plain = false;
    bore_csv_row row;
    scout.error = NULL;
    int rows_left = SURVEYED_ROWS;
    for (bore_source before = scout.source;
         rows_left-- > 0 && bore_csv_next_row(&scout, separator, &row) && row.width > 0; before = scout.source) {
        if (starts_points(&row, found.has_header)) {
            found.first_line = row.cells[0].place.line;
            break;
        }
        if (is_header(&row) && !(header_is_plain && bore_csv_is_comment(&row))) {
            header_is_plain = !bore_csv_is_comment(&row);
            found.has_header = true;
            found.header = before;
        }
    }
    return found;
}

// The separator that finds points soonest, with a header if any does. The comma comes after the others, since it may
// be their decimal mark.
static opening best_opening(const bore_lexer *lexer) {
    opening best = {.separator = ',', .first_line = INT32_MAX};
    for (const char *separator = "\t;|,"; *separator; separator++) {
        opening next = survey(*lexer, *separator);
        if (next.has_header != best.has_header ? next.has_header : next.first_line < best.first_line) {
            best = next;
        }
    }
    return best;
}

static bool check_heading(bore_lexer *lexer, const bore_csv_cell *cell, bore_csv_values values) {
    int meaning = bore_cell_meaning(cell);
    const char *fault = NULL;
    if (meaning & (BORE_SAYS_UNKNOWN | BORE_SAYS_SUMMARY)) {
        fault = "may not be in degrees to the right and up; convert it if need be, and call it yaw or pitch";
    } else if ((meaning & BORE_SAYS_STEPS) && values != BORE_CSV_DELTAS) {
        fault = "holds steps; read the file as deltas";
    } else if ((meaning & BORE_SAYS_ABSOLUTE) && values == BORE_CSV_DELTAS) {
        fault = "holds absolute offsets; don't read the file as deltas";
    }
    bore_quotation heading = bore_csv_quote(cell);
    return !fault || bore_lexer_fail(lexer, cell->place, BORE_INVALID, "the column %s %s", heading.text, fault);
}

static bool read_header(bore_lexer *lexer, bore_csv_values values, bore_csv_layout *layout) {
    bore_csv_row row;
    if (!bore_csv_next_row(lexer, layout->separator, &row)) {
        return false;
    }
    layout->width = row.width;
    for (int i = 0; i < row.width; i++) {
        const bore_csv_cell *cell = &row.cells[i];
        int axis = axis_of(cell);
        if (axis == BORE_NO_COLUMN) {
            int meaning = bore_cell_meaning(cell); // A first column that is headed "#", or not at all, counts too.
            bool is_index = meaning == BORE_SAYS_INDEX || (meaning == 0 && i == 0);
            layout->index_column = is_index && layout->index_column == BORE_NO_COLUMN ? i : layout->index_column;
            continue;
        }
        if (layout->angle_columns[axis] != BORE_NO_COLUMN) {
            bore_quotation first = bore_csv_quote(&row.cells[layout->angle_columns[axis]]);
            bore_quotation second = bore_csv_quote(cell);
            return bore_lexer_fail(lexer, cell->place, BORE_AMBIGUOUS,
                                   "the columns %s and %s are for the same angle; keep one", first.text, second.text);
        }
        if (!check_heading(lexer, cell, values)) {
            return false;
        }
        layout->angle_columns[axis] = i;
    }
    return true;
}

// With no header, a row above the points has to be plainly a title. It might otherwise be a mistyped first point, or
// name the columns in another order.
static bool check_title(bore_lexer *lexer, const bore_csv_row *row) {
    const bore_csv_cell *cell = row->cells;
    while (!cell->text[0]) {
        cell++;
    }
    bool starts_as_number = bore_is_digit(cell->text[strspn(cell->text, "+-.,([")]);
    int meaning = bore_cell_meaning(cell);
    bool only_names_axes = (meaning & BORE_SAYS_YAW) && (meaning & BORE_SAYS_PITCH) && !(meaning & BORE_SAYS_UNKNOWN);
    if (!only_names_axes && (bore_csv_is_comment(row) || (row->filled == 1 && !starts_as_number))) {
        return true;
    }
    bore_quotation found = bore_csv_quote(cell);
    return bore_lexer_fail(lexer, cell->place, BORE_DAMAGED,
                           "the row that starts %s is neither a header nor a point; give two numbers a row, with a "
                           "comma, semicolon or tab between, or " ADD_A_HEADER,
                           found.text);
}

static bool take_bare_columns(bore_lexer *lexer, const bore_csv_row *row, bore_csv_layout *layout) {
    if (row->filled != BORE_CSV_AXES) {
        return bore_lexer_fail(lexer, row->cells[0].place, BORE_AMBIGUOUS,
                               "this row has %d numbers, and nothing says which are yaw and pitch; " ADD_A_HEADER,
                               row->filled);
    }
    layout->width = row->width;
    for (int i = 0, axis = 0; i < row->width && axis < BORE_CSV_AXES; i++) {
        if (row->cells[i].text[0]) {
            layout->angle_columns[axis++] = i;
        }
    }
    return true;
}

static bool pass_titles(bore_lexer *lexer, bore_csv_layout *layout) {
    bore_csv_row row;
    for (bore_source before = lexer->source; bore_csv_next_row(lexer, layout->separator, &row);
         before = lexer->source) {
        if (row.width == 0) {
            return bore_lexer_fail(lexer, (bore_place){1, 1}, BORE_DAMAGED,
                                   "there are no points; give each a row of yaw and pitch, such as 0.5,1.2");
        }
        // A pair with one number is a point with a slip in it, which is best reported as such.
        if (starts_points(&row, row.filled == BORE_CSV_AXES)) {
            lexer->source = before;
            return take_bare_columns(lexer, &row, layout);
        }
        if (!check_title(lexer, &row)) {
            return false;
        }
    }
    return false;
}

bool bore_csv_find_layout(bore_lexer *lexer, bore_csv_values values, bore_csv_layout *layout) {
    char declared = bore_csv_declared_separator(lexer);
    opening found = declared ? survey(*lexer, declared) : best_opening(lexer);
    *layout = (bore_csv_layout){
        .separator = found.separator,
        .has_header = found.has_header,
        .separator_is_declared = declared != 0,
        .angle_columns = {BORE_NO_COLUMN, BORE_NO_COLUMN},
        .index_column = BORE_NO_COLUMN,
    };
    if (!found.has_header) {
        return pass_titles(lexer, layout);
    }
    lexer->source = found.header;
    return read_header(lexer, values, layout);
}

static bool is_digits(const char *text) {
    return text[0] && !text[strspn(text, "0123456789")];
}

/// What two bare columns may be instead of yaw and pitch.
typedef struct doubts {
    int32_t row_count;
    bore_place start;
    bool split_decimals;
    bool numbered;
    double last_number;
} doubts;

static void weigh_row(doubts *found, const bore_csv_row *row, const bore_csv_layout *layout) {
    const bore_csv_cell *left = &row->cells[layout->angle_columns[0]];
    const bore_csv_cell *right = &row->cells[layout->angle_columns[1]];
    double number = 0;
    bore_cell_number(left, BORE_AS_DOUBLE, &number);
    if (found->row_count++ == 0) {
        found->start = left->place;
        found->numbered = number == 0 || number == 1;
    } else {
        found->numbered = found->numbered && number == found->last_number + 1;
    }
    found->last_number = number;
    bool is_whole = is_digits(left->text + (left->text[0] == '-' || left->text[0] == '+'));
    bool touches = right->place.column == left->place.column + (int32_t)strlen(left->text) + 1;
    bool is_fraction = bore_is_digit(right->text[0]) && !strpbrk(right->text, ".,");
    found->split_decimals = found->split_decimals && is_whole && touches && is_fraction;
    found->numbered = found->numbered && is_whole;
}

bool bore_csv_check_bare_columns(bore_lexer points, const bore_csv_layout *layout) {
    if (layout->has_header) {
        return true;
    }
    doubts found = {.split_decimals = layout->separator == ',' && !layout->separator_is_declared};
    for (bore_csv_row row; bore_csv_next_row(&points, layout->separator, &row) && row.width > 0;) {
        if (!bore_csv_is_comment(&row)) {
            weigh_row(&found, &row, layout);
        }
    }
    if (found.split_decimals && found.row_count > 1) {
        return bore_lexer_fail(&points, found.start, BORE_AMBIGUOUS,
                               "each row may be two whole numbers, or one number with a decimal comma; a point needs "
                               "both a yaw and a pitch, so if it has them, " ADD_A_HEADER);
    }
    return !found.numbered || found.row_count < FEWEST_NUMBERED ||
           bore_lexer_fail(
               &points, found.start, BORE_AMBIGUOUS,
               "the first column counts up by 1, so it may number the shots; a point needs both a yaw and a "
               "pitch, so if it has them, " ADD_A_HEADER);
}
