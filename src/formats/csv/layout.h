// Works out how a pattern's CSV is laid out: its separator, where the points start, and which column is which.
#ifndef BORE_FORMATS_CSV_LAYOUT_H
#define BORE_FORMATS_CSV_LAYOUT_H

#include "boresight/spray.h"
#include "formats/csv/cells.h"

enum {
    BORE_NO_COLUMN = -1,
    BORE_CSV_AXES = 2, ///< Yaw, then pitch.
};

typedef struct bore_csv_layout {
    char separator;
    bool has_header, separator_is_declared;
    int angle_columns[BORE_CSV_AXES];
    int index_column; ///< Numbers the rows; or BORE_NO_COLUMN.
    int width;        ///< Of the header, or of the first row where there is none.
} bore_csv_layout;

/// Leaves the lexer before the first row of points. Whatever would take a guess is refused.
bool bore_csv_find_layout(bore_lexer *lexer, bore_csv_values values, bore_csv_layout *layout);

/// Refuses two columns with no header that could as well be something else: one column of numbers with decimal commas,
/// or the shots' numbers beside one angle. `points` stands before the first row, and every row has been read.
bool bore_csv_check_bare_columns(bore_lexer points, const bore_csv_layout *layout);

#endif
