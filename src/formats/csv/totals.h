// Tells a spreadsheet's summary rows, such as totals and means, from points: by their numbers, so in any language.
#ifndef BORE_FORMATS_CSV_TOTALS_H
#define BORE_FORMATS_CSV_TOTALS_H

#include "formats/csv/layout.h"

typedef struct bore_summary_row {
    const char *meaning; ///< Such as "total" or "mean"; NULL where there is no such row.
    bore_place place;
    bool may_be_chance; ///< It has no label, and its numbers could be a point's.
} bore_summary_row;

/// Finds a row that sums up the others. `points` stands before the first row. Nothing is found among rows that can't
/// be read as points anyway.
bore_summary_row bore_csv_find_summary(bore_lexer points, const bore_csv_layout *layout);

#endif
