// Tells a spreadsheet's row of totals or means from a point, by its numbers and in any language.
//
// A point can equal the sum of those before it by chance, as in a climb of 1, 2, 3. So a match counts only with other
// evidence: a label unlike its neighbour's, a leap out of the pattern, or a match of decimals on both axes.
#include "gun/pattern_totals.h"

#include "gun/pattern_columns.h"
#include "math/target.h"

#include <math.h>
#include <string.h>

enum {
    FEWEST_SUMMED = 2,
    FEWEST_UNLABELLED = 3, ///< With fewer rows away from the centre, small round numbers match too easily.
    FEWEST_BEYOND_CHANCE = 8,
    LEAP = 2, ///< A total lies over this many of the pattern's largest steps from the row before.
};

/// Absorbs the rounding of a sum of doubles.
static const double SLACK = 1e-9;

static double unit_of(const bore_csv_cell *cell) {
    double unit = 1;
    const char *mark = strpbrk(cell->text, ".,");
    for (const char *digit = mark ? mark + 1 : ""; bore_is_digit(*digit); digit++) {
        unit /= 10;
    }
    return unit;
}

static void read_label(const bore_csv_row *row, char label[BORE_CSV_CELL_SIZE]) {
    for (int i = 0; i < row->width && !label[0]; i++) {
        const bore_csv_cell *cell = &row->cells[i];
        size_t length = 0;
        for (const char *letter = bore_cell_number(cell, BORE_AS_DOUBLE, NULL) ? "" : cell->text; *letter; letter++) {
            if (!bore_is_digit(*letter)) {
                label[length++] = *letter;
            }
        }
    }
}

bool bore_tally_read_row(const bore_csv_row *row, const bore_csv_layout *layout, bore_tally_row *read) {
    *read = (bore_tally_row){.place = row->cells[0].place};
    read_label(row, read->label);
    for (int axis = 0; axis < BORE_CSV_AXES; axis++) {
        const bore_csv_cell *cell = &row->cells[layout->angle_columns[axis]];
        read->units[axis] = unit_of(cell);
        if (!bore_cell_number(cell, BORE_AS_DOUBLE, &read->values[axis])) {
            return false;
        }
    }
    return true;
}

// "Shot 2" and "Shot 3" are one series, and so are "b" and "c".
static bool label_stands_out(const bore_tally_row *row, const bore_tally_row *neighbour) {
    bool are_letters = strlen(row->label) == 1 && strlen(neighbour->label) == 1;
    return row->label[0] && !are_letters && strcmp(row->label, neighbour->label) != 0;
}

static double smaller(double a, double b) {
    return a < b ? a : b;
}

static double step_between(const bore_tally_row *from, const bore_tally_row *to) {
    double yaw = fabs(to->values[0] - from->values[0]);
    double pitch = fabs(to->values[1] - from->values[1]);
    return yaw > pitch ? yaw : pitch;
}

static int nonzero_axes(const bore_tally_row *row) {
    return (row->values[0] != 0) + (row->values[1] != 0);
}

// Whether the row holds `sums` over `divisor`, to within `roundings` of the finest digit shown. Whole numbers are
// exact.
static bool holds(const bore_tally_row *row, const bore_tally *tally, const double *sums, double divisor,
                  double roundings) {
    for (int axis = 0; axis < BORE_CSV_AXES; axis++) {
        double unit = smaller(row->units[axis], tally->units[axis]);
        double tolerance = unit < 1 ? unit * roundings : 0;
        if (!(fabs(row->values[axis] - sums[axis] / divisor) <= tolerance + SLACK)) {
            return false;
        }
    }
    return nonzero_axes(row) > 0;
}

// A sheet adds up digits that it doesn't show. Over n rows their error has a deviation of sqrt(n / 12) digits, so
// sqrt(n) digits is 3.5 deviations.
static bool holds_rounded_sum(const bore_tally_row *row, const bore_tally *tally, const double *sums) {
    return holds(row, tally, sums, 1, sqrt(tally->count));
}

static bore_evidence evidence_of_total(const bore_tally *tally, const bore_tally_row *row, bool is_labelled) {
    if (tally->count < FEWEST_SUMMED || !holds_rounded_sum(row, tally, tally->sums)) {
        return BORE_NO_EVIDENCE;
    }
    bool on_both_axes = nonzero_axes(row) == BORE_CSV_AXES;
    bool leaps = step_between(&tally->last, row) > LEAP * tally->largest_step + SLACK;
    bool matches_decimals = on_both_axes && row->units[0] * row->units[1] < 1 && holds(row, tally, tally->sums, 1, 0);
    if (tally->nonzero_count < FEWEST_UNLABELLED || !(leaps || matches_decimals)) {
        return is_labelled ? BORE_ENOUGH_AT_THE_END : BORE_NO_EVIDENCE;
    }
    if (leaps && on_both_axes) {
        return tally->nonzero_count < FEWEST_BEYOND_CHANCE ? BORE_ENOUGH_ANYWHERE : BORE_BEYOND_CHANCE;
    }
    return is_labelled ? BORE_ENOUGH_ANYWHERE : BORE_ENOUGH_AT_THE_END;
}

// A mean seldom divides evenly, so it tends to have more digits than any point.
static bool is_mean(const bore_tally *tally, const bore_tally_row *row, bool is_labelled) {
    bool has_more_digits = row->units[0] < tally->units[0] || row->units[1] < tally->units[1];
    return tally->nonzero_count >= FEWEST_UNLABELLED && tally->largest_step > 0 && (has_more_digits || is_labelled) &&
           holds(row, tally, tally->sums, tally->count, 0.5);
}

bore_summary_row bore_tally_add(bore_tally *tally, const bore_tally_row *row) {
    bool is_labelled = label_stands_out(row, &tally->last);
    bore_summary_row found = {evidence_of_total(tally, row, is_labelled), "total", row->place, is_labelled};
    if (found.evidence == BORE_NO_EVIDENCE && is_mean(tally, row, is_labelled)) {
        found = (bore_summary_row){BORE_ENOUGH_AT_THE_END, "mean", row->place, is_labelled};
    }
    if (tally->count == 0) {
        tally->first = *row;
    } else {
        double step = step_between(&tally->last, row);
        tally->largest_step = step > tally->largest_step ? step : tally->largest_step;
    }
    if (tally->count == 1) {
        tally->first_label_stands_out = label_stands_out(&tally->first, row);
    }
    for (int axis = 0; axis < BORE_CSV_AXES; axis++) {
        tally->sums[axis] += row->values[axis];
        tally->units[axis] = tally->count > 0 ? smaller(tally->units[axis], row->units[axis]) : row->units[axis];
    }
    tally->count++;
    tally->nonzero_count += nonzero_axes(row) > 0;
    tally->last = *row;
    return found;
}

bore_summary_row bore_tally_judge_first(const bore_tally *tally) {
    const bore_tally_row *first = &tally->first;
    double below[BORE_CSV_AXES] = {tally->sums[0] - first->values[0], tally->sums[1] - first->values[1]};
    bool is_total = tally->first_label_stands_out && tally->nonzero_count > FEWEST_UNLABELLED &&
                    holds_rounded_sum(first, tally, below);
    return (bore_summary_row){is_total ? BORE_ENOUGH_AT_THE_END : BORE_NO_EVIDENCE, "total", first->place, true};
}
