// Cuts CSV, as spreadsheets save it, into rows of cells.
#ifndef BORE_FORMATS_CSV_CELLS_H
#define BORE_FORMATS_CSV_CELLS_H

#include "formats/text/lexer.h"

enum {
    BORE_CSV_COLUMNS = 64,
    BORE_CSV_CELL_SIZE = 64,
};

typedef struct bore_csv_cell {
    bore_place place;
    bool cut;                      ///< `text` is only the start of it.
    char text[BORE_CSV_CELL_SIZE]; ///< UTF-8, without its quotes or the space round it. Every minus sign is a hyphen.
} bore_csv_cell;

typedef struct bore_csv_row {
    int width;  ///< Up to the last cell that isn't empty. Those past it are empty too.
    int filled; ///< How many cells aren't empty.
    bore_csv_cell cells[BORE_CSV_COLUMNS];
} bore_csv_row;

/// Passes a first line such as "sep=;" and returns its separator; or returns 0 where there is no such line.
char bore_csv_declared_separator(bore_lexer *lexer);

/// Reads the next row that isn't blank. At the end of the text its width is 0.
bool bore_csv_next_row(bore_lexer *lexer, char separator, bore_csv_row *row);

/// Whether the row starts with "# ", "//" or a Markdown fence. A spreadsheet's own "#N/A" is no comment.
bool bore_csv_is_comment(const bore_csv_row *row);

/// The cell as a message quotes it.
bore_quotation bore_csv_quote(const bore_csv_cell *cell);

#endif
