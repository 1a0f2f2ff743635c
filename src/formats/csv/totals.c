// Tells a spreadsheet's summary rows, such as totals and means, from points: by their numbers, so in any language.
//
// A few rows at each end are set aside in turn, and compared with the statistics of the rest. A point can equal one by
// chance, as in a climb of 1, 2, 3. So a match counts only with other evidence: a label, a leap out of the pattern,
// telling decimals, or another match beside it.
#include "formats/csv/totals.h"

#include "formats/csv/columns.h"
#include "math/target.h"

#include <math.h>
#include <string.h>

enum {
    LABEL_COLUMNS = 6,
    MOST_AT_AN_END = 8,
    FEWEST_SUMMED = 2,
    FEWEST_UNLABELLED = 3, ///< With fewer rows away from the centre, small round numbers match too easily.
    FEWEST_BEYOND_CHANCE = 8,
    LEAP = 2, ///< In the pattern's largest steps.
};

/// Absorbs the rounding of a sum of doubles.
static const double SLACK = 1e-9;

/// The two angles' last digits, multiplied. Under it, even an inexact match is seldom chance.
static const double FINE_DIGITS = 0.0005;

typedef enum statistic {
    TOTAL,
    MEAN,
    COUNT,
    MAXIMUM,
    MINIMUM,
    SAMPLE_SD,
    POPULATION_SD,
    MEDIAN,
    STATISTICS
} statistic;

static const char *const statistic_names[STATISTICS] = {
    "total", "mean", "count", "maximum", "minimum", "standard deviation", "standard deviation", "median",
};

/// How a row's other cells set it apart, from least to most.
typedef enum labelling {
    UNLABELLED,
    NAMED,         ///< It has a name, but so have others.
    NOTED,         ///< It has words where the points have none.
    BREAKS_SERIES, ///< As "Summe" does under S1, S2, S3.
} labelling;

/// A row as it is written, before any steps are added up.
typedef struct sheet_row {
    bore_place place;
    bool is_numbered; ///< Its number follows on from the one before, so it is a point whatever its angles.
    double values[BORE_CSV_AXES];
    double units[BORE_CSV_AXES]; ///< Of each value's last digit, such as 0.01.
    uint32_t labels[LABEL_COLUMNS];
} sheet_row;

/// A run of rows that are taken to be points.
typedef struct sample {
    const sheet_row *rows;
    int count, nonzero_count;
    double largest_step;         ///< From one row to the next, on either axis.
    double units[BORE_CSV_AXES]; ///< The finest of any row's.
    double statistics[STATISTICS][BORE_CSV_AXES];
} sample;

static double unit_of(const bore_csv_cell *cell) {
    double unit = 1;
    const char *mark = strpbrk(cell->text, ".,");
    for (const char *digit = mark ? mark + 1 : ""; bore_is_digit(*digit); digit++) {
        unit /= 10;
    }
    return unit;
}

// A hash that a series shares, such as "Shot 9" and "Shot 10", "b" and "c", or any numbers. An empty cell's is 0.
static uint32_t label_of(const bore_csv_cell *cell) {
    const char *text = bore_cell_number(cell, BORE_AS_DOUBLE, NULL) ? "0" : strlen(cell->text) == 1 ? "a" : cell->text;
    uint32_t hash = 0;
    for (; *text; text++) {
        if (!bore_is_digit(text[0]) || !bore_is_digit(text[1])) {
            hash = hash * 31 + (unsigned char)(bore_is_digit(*text) ? '0' : *text);
        }
    }
    return hash;
}

static bool read_row(const bore_csv_row *row, const bore_csv_layout *layout, sheet_row *read) {
    *read = (sheet_row){.place = row->cells[0].place};
    for (int i = 0, label = 0; i < row->width && label < LABEL_COLUMNS; i++) {
        if (i != layout->angle_columns[0] && i != layout->angle_columns[1]) {
            read->labels[label++] = label_of(&row->cells[i]);
        }
    }
    for (int axis = 0; axis < BORE_CSV_AXES; axis++) {
        const bore_csv_cell *cell = &row->cells[layout->angle_columns[axis]];
        read->units[axis] = unit_of(cell);
        if (!bore_cell_number(cell, BORE_AS_DOUBLE, &read->values[axis])) {
            return false;
        }
    }
    return true;
}

// Returns how many there are, or 0 where they can't all be points.
static int read_rows(bore_lexer lexer, const bore_csv_layout *layout, sheet_row rows[BORE_MAX_SPRAY_POINTS]) {
    int count = 0;
    double last_index = 0;
    lexer.error = NULL;
    for (bore_csv_row row; bore_csv_next_row(&lexer, layout->separator, &row);) {
        if (row.width == 0) {
            return count;
        }
        if (bore_csv_is_comment(&row)) {
            continue;
        }
        if (count < BORE_MAX_SPRAY_POINTS && read_row(&row, layout, &rows[count])) {
            double index = 0;
            rows[count].is_numbered = layout->index_column != BORE_NO_COLUMN &&
                                      bore_cell_number(&row.cells[layout->index_column], BORE_AS_DOUBLE, &index) &&
                                      (count == 0 || index == last_index + 1);
            last_index = index;
            count++;
        } else if (count > 0) { // Above the points, it may give their units.
            break;
        }
    }
    return 0;
}

static double smaller(double a, double b) {
    return a < b ? a : b;
}

static double larger(double a, double b) {
    return a > b ? a : b;
}

static double step_between(const sheet_row *from, const sheet_row *to) {
    return larger(fabs(to->values[0] - from->values[0]), fabs(to->values[1] - from->values[1]));
}

static int nonzero_axes(const sheet_row *row) {
    return (row->values[0] != 0) + (row->values[1] != 0);
}

// All but the median, which takes a sort and is seldom needed.
static void measure_axis(sample *points, int axis) {
    double sum = 0, squares = 0, low = points->rows[0].values[axis], high = low;
    int count = points->count;
    points->units[axis] = 1;
    for (int i = 0; i < count; i++) {
        double value = points->rows[i].values[axis];
        sum += value;
        squares += value * value;
        low = smaller(low, value);
        high = larger(high, value);
        points->units[axis] = smaller(points->units[axis], points->rows[i].units[axis]);
    }
    double scatter = larger(squares - sum * sum / count, 0);
    points->statistics[TOTAL][axis] = sum;
    points->statistics[MEAN][axis] = sum / count;
    points->statistics[COUNT][axis] = count;
    points->statistics[MAXIMUM][axis] = high;
    points->statistics[MINIMUM][axis] = low;
    points->statistics[SAMPLE_SD][axis] = sqrt(scatter / (count - 1));
    points->statistics[POPULATION_SD][axis] = sqrt(scatter / count);
}

static double median_of(const sample *points, int axis) {
    double sorted[BORE_MAX_SPRAY_POINTS] = {0};
    for (int i = 0; i < points->count; i++) {
        int at = i;
        for (; at > 0 && sorted[at - 1] > points->rows[i].values[axis]; at--) {
            sorted[at] = sorted[at - 1];
        }
        sorted[at] = points->rows[i].values[axis];
    }
    return (sorted[(points->count - 1) / 2] + sorted[points->count / 2]) / 2;
}

static sample sample_of(const sheet_row *rows, int count) {
    sample points = {.rows = rows, .count = count};
    for (int i = 0; i < count; i++) {
        points.nonzero_count += nonzero_axes(&rows[i]) > 0;
        points.largest_step = larger(points.largest_step, i > 0 ? step_between(&rows[i - 1], &rows[i]) : 0);
    }
    for (int axis = 0; axis < BORE_CSV_AXES; axis++) {
        measure_axis(&points, axis);
    }
    return points;
}

static labelling labelling_of(const sheet_row *row, const sample *points) {
    labelling found = UNLABELLED;
    for (int column = 0; column < LABEL_COLUMNS; column++) {
        bool is_new = true;
        int filled = 0, repeats = 0;
        for (int i = 0; is_new && i < points->count; i++) {
            uint32_t label = points->rows[i].labels[column];
            is_new = label != row->labels[column];
            filled += label != 0;
            repeats += i > 0 && label && label == points->rows[i - 1].labels[column];
        }
        if (is_new && 2 * repeats >= points->count) {
            return BREAKS_SERIES;
        }
        if (is_new && row->labels[column] && found != NOTED) {
            found = filled > 0 ? NAMED : NOTED;
        }
    }
    return found;
}

// A sheet works with digits that it doesn't show. Over n rows their sum has a deviation of sqrt(n / 12) digits, so
// sqrt(n) digits is 3.5 deviations.
static double hidden_digits(statistic kind, int count) {
    return kind == TOTAL ? sqrt(count) : kind == COUNT || kind == MAXIMUM || kind == MINIMUM ? 0 : 1 / sqrt(count);
}

// To the finest digit shown, and with whole numbers exact.
static bool holds_closely(const sheet_row *row, const sample *points, statistic kind) {
    bool holds = true;
    for (int axis = 0; axis < BORE_CSV_AXES; axis++) {
        double unit = smaller(row->units[axis], points->units[axis]);
        double tolerance = unit < 1 ? unit * (0.5 + hidden_digits(kind, points->count)) : 0;
        holds = holds && fabs(row->values[axis] - points->statistics[kind][axis]) <= tolerance + SLACK;
    }
    return holds;
}

// As it might if every number were rounded for show, even to a whole one.
static bool holds_roughly(const sheet_row *row, const sample *points, statistic kind) {
    bool holds = true;
    for (int axis = 0; axis < BORE_CSV_AXES; axis++) {
        double tolerance = row->units[axis] / 2 + points->units[axis] * hidden_digits(kind, points->count);
        holds = holds && fabs(row->values[axis] - points->statistics[kind][axis]) <= tolerance + SLACK;
    }
    return holds;
}

// Whether the row is over `steps` of the largest from the nearest end of the points, and from its neighbour that way.
static bool leaps(const sheet_row *row, const sample *points, double steps) {
    bool is_above = row < points->rows;
    const sheet_row *end = is_above ? points->rows : &points->rows[points->count - 1];
    double leap = smaller(step_between(row, end), step_between(row, is_above ? row + 1 : row - 1));
    return leap > steps * points->largest_step + SLACK;
}

static bool is_outside(const sheet_row *row, const sample *points) {
    const double *low = points->statistics[MINIMUM], *high = points->statistics[MAXIMUM], *at = row->values;
    return at[0] < low[0] || at[0] > high[0] || at[1] < low[1] || at[1] > high[1];
}

// As 0, 1, 2 go on to 3, which is also their total.
static bool goes_on_evenly(const sheet_row *row, const sample *points) {
    bool is_even = row == points->rows + points->count && points->count >= FEWEST_UNLABELLED;
    for (const sheet_row *at = row; is_even && at > points->rows + 1; at--) {
        is_even = fabs(step_between(at, at - 1) - step_between(at - 1, at - 2)) <= SLACK;
    }
    return is_even;
}

// Whether the points mirror each other across the row on that axis, as a shotgun's pellets do round the middle one.
static bool is_mirrored(const sheet_row *row, const sample *points, int axis) {
    bool is_matched = true;
    for (int i = 0; is_matched && i < points->count; i++) {
        sheet_row image = points->rows[i];
        image.values[axis] = 2 * row->values[axis] - image.values[axis];
        is_matched = false;
        for (int k = 0; !is_matched && k < points->count; k++) {
            is_matched = step_between(&image, &points->rows[k]) <= SLACK;
        }
    }
    return is_matched;
}

static bool is_centre(const sheet_row *row, const sample *points) {
    const double *low = points->statistics[MINIMUM], *high = points->statistics[MAXIMUM];
    return low[0] < high[0] && low[1] < high[1] && (is_mirrored(row, points, 0) || is_mirrored(row, points, 1));
}

/// The rows at one end that are set aside.
typedef struct block {
    const sheet_row *rows;
    int count;
    labelling labels; ///< The least of any row that is set aside, at either end.
    bool agrees;      ///< Most of its rows hold a statistic, each a different one.
    bool is_suspect;  ///< It agrees, or its rows alone have notes, or it is one row where a summary would stand.
} block;

static bool is_total(const sheet_row *row, const sample *points, const block *around) {
    bool is_close = holds_closely(row, points, TOTAL), on_both_axes = nonzero_axes(row) == BORE_CSV_AXES;
    bool is_labelled = around->labels != UNLABELLED, are_enough = points->nonzero_count >= FEWEST_UNLABELLED;
    if (are_enough && leaps(row, points, LEAP) && holds_roughly(row, points, TOTAL)) {
        return is_labelled || (is_close ? on_both_axes || around->is_suspect : points->count >= FEWEST_BEYOND_CHANCE);
    }
    if (!is_close || !around->is_suspect || goes_on_evenly(row, points)) {
        return false;
    }
    if (is_labelled) {
        return on_both_axes || leaps(row, points, 1);
    }
    const double *total = points->statistics[TOTAL];
    bool is_exact = fabs(row->values[0] - total[0]) + fabs(row->values[1] - total[1]) <= SLACK;
    return are_enough && on_both_axes && row->units[0] * row->units[1] < (is_exact ? 1 : FINE_DIGITS);
}

// A mean seldom divides evenly, so it tends to have more digits than any point. Under a climb, it falls far back.
static bool is_mean(const sheet_row *row, const sample *points, const block *around) {
    if (!around->is_suspect || points->largest_step == 0 || points->nonzero_count < FEWEST_UNLABELLED ||
        !holds_roughly(row, points, MEAN) || is_centre(row, points)) {
        return false;
    }
    bool is_close = holds_closely(row, points, MEAN), falls_back = leaps(row, points, 1);
    if (around->labels != UNLABELLED) {
        return is_close || falls_back;
    }
    return is_close && (falls_back || row->units[0] < points->units[0] || row->units[1] < points->units[1]);
}

static bool is_summary(const sheet_row *row, const sample *points, const block *around, statistic kind) {
    if (row->is_numbered || nonzero_axes(row) == 0) {
        return false;
    }
    if (around->labels == BREAKS_SERIES) {
        bool stands_off = leaps(row, points, 1) || (kind == TOTAL && is_outside(row, points));
        return holds_closely(row, points, kind) || (stands_off && holds_roughly(row, points, kind));
    }
    if (around->labels != UNLABELLED && around->agrees && kind != MEDIAN && holds_closely(row, points, kind)) {
        return true;
    }
    return kind == TOTAL ? is_total(row, points, around) : kind == MEAN && is_mean(row, points, around);
}

// The median is left out, since on a coarse grid it is too often a point.
static bool agrees(const block *around, const sample *points) {
    unsigned taken = 0;
    int matches = 0;
    for (const sheet_row *row = around->rows; row < around->rows + around->count; row++) {
        for (statistic kind = TOTAL; kind < MEDIAN; kind++) {
            if (!(taken & 1U << kind) && (nonzero_axes(row) > 0 || kind == MINIMUM) &&
                holds_closely(row, points, kind)) {
                taken |= 1U << kind;
                matches++;
                break;
            }
        }
    }
    return points->nonzero_count >= FEWEST_UNLABELLED && matches > 1 && 2 * matches > around->count;
}

// Keeps the first row found, unless a later one is surer.
static void judge(const sheet_row *row, const sample *points, const block *around, statistic kind,
                  bore_summary_row *found) {
    if ((found->meaning && !found->may_be_chance) || !is_summary(row, points, around, kind)) {
        return;
    }
    bool is_sure = around->labels != UNLABELLED ||
                   (points->nonzero_count >= FEWEST_BEYOND_CHANCE && nonzero_axes(row) == BORE_CSV_AXES &&
                    kind == TOTAL && leaps(row, points, LEAP));
    if (is_sure || !found->meaning) {
        *found = (bore_summary_row){statistic_names[kind], row->place, !is_sure};
    }
}

static void judge_ends(const sheet_row *rows, int count, int above, int below, bore_summary_row *found) {
    sample points = sample_of(rows + above, count - above - below);
    labelling least = BREAKS_SERIES;
    for (int i = 0; i < above + below; i++) {
        labelling labels = labelling_of(&rows[i < above ? i : i + points.count], &points);
        least = labels < least ? labels : least;
    }
    for (int axis = 0; least == BREAKS_SERIES && above + below > 0 && axis < BORE_CSV_AXES; axis++) {
        points.statistics[MEDIAN][axis] = median_of(&points, axis);
    }
    block ends[] = {{.rows = rows, .count = above}, {.rows = rows + count - below, .count = below}};
    for (block *end = ends; end < ends + 2; end++) {
        end->labels = least;
        end->agrees = (above == 0 || below == 0 || least >= NOTED) && agrees(end, &points);
        end->is_suspect = end->agrees || least == NOTED || (above + below == 1 && (below == 1 || least == NAMED));
        for (int i = 0; i < end->count; i++) {
            for (statistic kind = TOTAL; kind < STATISTICS; kind++) {
                judge(&end->rows[i], &points, end, kind, found);
            }
        }
    }
}

bore_summary_row bore_csv_find_summary(bore_lexer points, const bore_csv_layout *layout) {
    sheet_row rows[BORE_MAX_SPRAY_POINTS];
    int count = read_rows(points, layout, rows);
    bore_summary_row found = {0};
    for (int above = 0; above <= MOST_AT_AN_END; above++) {
        for (int below = 0; below <= MOST_AT_AN_END && count - above - below >= FEWEST_SUMMED; below++) {
            judge_ends(rows, count, above, below, &found);
        }
    }
    for (int i = FEWEST_SUMMED; i < count; i++) { // A subtotal may stand anywhere.
        sample before = sample_of(rows, i);
        block alone = {.rows = &rows[i], .count = 1, .labels = labelling_of(&rows[i], &before)};
        judge(&rows[i], &before, &alone, TOTAL, &found);
    }
    return found;
}
