// Tells a spreadsheet's row of totals or means from a point, by its numbers and in any language.
#ifndef BORE_GUN_PATTERN_TOTALS_H
#define BORE_GUN_PATTERN_TOTALS_H

#include "gun/pattern_layout.h"

/// One row's angles as they are written, before any steps are added up.
typedef struct bore_tally_row {
    bore_place place;
    double values[BORE_CSV_AXES];
    double units[BORE_CSV_AXES];    ///< Of each value's last digit, such as 0.01.
    char label[BORE_CSV_CELL_SIZE]; ///< The first other cell that holds words, without its digits; or empty.
} bore_tally_row;

/// How strongly a row's numbers say that it is no point.
typedef enum bore_evidence {
    BORE_NO_EVIDENCE,
    BORE_ENOUGH_AT_THE_END, ///< Where a total would stand.
    BORE_ENOUGH_ANYWHERE,
    BORE_BEYOND_CHANCE,
} bore_evidence;

typedef struct bore_summary_row {
    bore_evidence evidence;
    const char *meaning; ///< "total" or "mean".
    bore_place place;
    bool is_labelled;
} bore_summary_row;

/// What is known of the rows so far. Zeroed, there are none.
typedef struct bore_tally {
    int32_t count, nonzero_count;
    double sums[BORE_CSV_AXES];
    double units[BORE_CSV_AXES]; ///< The finest of any row's.
    double largest_step;         ///< From one row to the next, on either axis.
    bore_tally_row first, last;
    bool first_label_stands_out;
} bore_tally;

/// False where an angle isn't a number.
bool bore_tally_read_row(const bore_csv_row *row, const bore_csv_layout *layout, bore_tally_row *read);

/// Adds a row, and says whether it sums up those before it.
bore_summary_row bore_tally_add(bore_tally *tally, const bore_tally_row *row);

/// Whether the first row is the total of all those after it.
bore_summary_row bore_tally_judge_first(const bore_tally *tally);

#endif
