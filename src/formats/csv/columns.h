// What the cells of a pattern's CSV say: a heading's meaning, or an angle.
#ifndef BORE_FORMATS_CSV_COLUMNS_H
#define BORE_FORMATS_CSV_COLUMNS_H

#include "boresight/spray.h"
#include "formats/csv/cells.h"
#include "settings/number.h"

/// What the words in a cell mean, as bits.
enum {
    BORE_SAYS_YAW = 1 << 0,
    BORE_SAYS_PITCH = 1 << 1,
    BORE_SAYS_DEGREES = 1 << 2,
    BORE_SAYS_STEPS = 1 << 3,
    BORE_SAYS_ABSOLUTE = 1 << 4,
    BORE_SAYS_INDEX = 1 << 5,
    BORE_SAYS_SUMMARY = 1 << 6, ///< Such as "total".
    BORE_SAYS_UNKNOWN = 1 << 7, ///< Any other word. It may be a unit or a direction, so it can't be passed over.
};

int bore_cell_meaning(const bore_csv_cell *cell);

/// Whether it holds only a unit, as in a row of "deg" under the headings.
bool bore_cell_is_unit(const bore_csv_cell *cell);

/// Reads a number with a decimal point or comma, and perhaps a degree sign. `value` may be NULL.
bool bore_cell_number(const bore_csv_cell *cell, bore_precision precision, double *value);

/// The first line that the writer gives, with its line feed.
const char *bore_csv_heading(bore_csv_values values);

/// Steps are added as whole numbers of these, which a double holds exactly. So 0.1, 0.2 and -0.3 come to just 0.
#define BORE_CSV_TICKS_PER_DEGREE 1e12

double bore_csv_ticks(double degrees);

#endif
