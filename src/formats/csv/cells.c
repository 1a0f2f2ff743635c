// Cuts CSV, as spreadsheets save it, into rows of cells.
#include "formats/csv/cells.h"

#include <string.h>

enum {
    DOS_END_OF_FILE = 0x1A,
    NO_BREAK_SPACE = 0xA0,
    FIRST_TYPESET_SPACE = 0x2000,
    LAST_DIRECTION_MARK = 0x200F,
    FIRST_TYPESET_DASH = 0x2010,
    EN_DASH = 0x2013,
    NARROW_SPACE = 0x202F,
    MINUS_SIGN = 0x2212,
    WIDE_SPACE = 0x3000,
    BYTE_ORDER_MARK = 0xFEFF,
    FIRST_FULL_WIDTH = 0xFF01, // East Asian keyboards type these forms of ASCII, from '!' on.
    LAST_FULL_WIDTH = 0xFF5E,
};

static bool is_blank(int32_t character) {
    return character == ' ' || character == '\t' || bore_ends_line(character) || character == DOS_END_OF_FILE ||
           character == NO_BREAK_SPACE || (character >= FIRST_TYPESET_SPACE && character <= LAST_DIRECTION_MARK) ||
           character == NARROW_SPACE || character == WIDE_SPACE || character == BYTE_ORDER_MARK;
}

// Bytes that aren't UTF-8 become U+FFFD: harmless in a title or a note, and refused within a number.
static int32_t plain_form(int32_t character) {
    if (character == MINUS_SIGN || (character >= FIRST_TYPESET_DASH && character <= EN_DASH)) {
        return '-';
    }
    if (character >= FIRST_FULL_WIDTH && character <= LAST_FULL_WIDTH) {
        return character - FIRST_FULL_WIDTH + '!';
    }
    if (is_blank(character)) {
        return ' ';
    }
    return character > 0 ? character : BORE_REPLACEMENT_CHARACTER;
}

static bool ends_cell(int32_t character, char separator) {
    return character == separator || character == BORE_END_OF_TEXT || bore_ends_line(character);
}

static bool pass(bore_source *source, char letter) {
    bool found = source->character == letter;
    if (found) {
        bore_source_advance(source);
    }
    return found;
}

char bore_csv_declared_separator(bore_lexer *lexer) {
    bore_source source = lexer->source;
    bool quoted = pass(&source, '"');
    for (int i = 0; "sep="[i]; i++) {
        if (!pass(&source, "sep="[i]) && !pass(&source, "SEP="[i])) {
            return 0;
        }
    }
    int32_t separator = source.character;
    if (ends_cell(separator, '"') || separator < '\t' || separator > '~') {
        return 0;
    }
    bore_source_advance(&source);
    if (quoted && !pass(&source, '"')) {
        return 0;
    }
    lexer->source = source;
    return (char)separator;
}

/// A cell's text on its way in. Runs of blanks become one space, and none is kept at either end.
typedef struct cell_text {
    bore_text text;
    bool space_is_due;
} cell_text;

static void take_character(bore_source *source, cell_text *cell) {
    int32_t character = plain_form(source->character);
    bore_source_advance(source);
    if (character != ' ') {
        if (cell->space_is_due && cell->text.length > 0) {
            bore_text_put(&cell->text, ' ');
        }
        bore_text_add_character(&cell->text, character);
    }
    cell->space_is_due = character == ' ';
}

// From after the opening quote to after the closing one. Two quotes stand for one.
static bool take_quoted(bore_source *source, cell_text *cell) {
    while (source->character != BORE_END_OF_TEXT) {
        if (pass(source, '"') && source->character != '"') {
            return true;
        }
        take_character(source, cell);
    }
    return false;
}

static bool read_cell(bore_lexer *lexer, char separator, bore_csv_cell *cell) {
    bore_source *source = &lexer->source;
    while (is_blank(source->character) && !ends_cell(source->character, separator)) {
        bore_source_advance(source);
    }
    cell->place = source->place;
    cell_text content = {bore_text_in(cell->text, sizeof cell->text), false};
    if (pass(source, '"') && !take_quoted(source, &content)) {
        return bore_lexer_fail(lexer, cell->place, BORE_DAMAGED, "this quote never ends; close it with \"");
    }
    while (!ends_cell(source->character, separator)) {
        take_character(source, &content);
    }
    cell->cut = content.text.length >= sizeof cell->text;
    return true;
}

static bool read_row(bore_lexer *lexer, char separator, bore_csv_row *row) {
    int column = 0;
    do {
        bore_csv_cell spare;
        bore_csv_cell *cell = column < BORE_CSV_COLUMNS ? &row->cells[column] : &spare;
        if (!read_cell(lexer, separator, cell)) {
            return false;
        }
        column++;
        if (cell->text[0] && cell == &spare) {
            return bore_lexer_fail(lexer, cell->place, BORE_TOO_LARGE,
                                   "this row is past the limit of %d columns; give each point a row of its own",
                                   BORE_CSV_COLUMNS);
        }
        if (cell->text[0]) {
            row->width = column;
            row->filled++;
        }
    } while (pass(&lexer->source, separator));
    for (; row->width > 0 && column < BORE_CSV_COLUMNS; column++) {
        row->cells[column] = (bore_csv_cell){.place = lexer->source.place};
    }
    bore_source_advance(&lexer->source);
    return true;
}

bool bore_csv_next_row(bore_lexer *lexer, char separator, bore_csv_row *row) {
    row->width = 0;
    row->filled = 0;
    while (row->width == 0 && lexer->source.character != BORE_END_OF_TEXT) {
        if (!read_row(lexer, separator, row)) {
            return false;
        }
    }
    return true;
}

bool bore_csv_is_comment(const bore_csv_row *row) {
    const char *text = row->cells[0].text;
    return strncmp(text, "# ", 2) == 0 || strncmp(text, "//", 2) == 0 || strncmp(text, "```", 3) == 0 ||
           (row->width == 1 && strcmp(text, "#") == 0);
}

bore_quotation bore_csv_quote(const bore_csv_cell *cell) {
    bore_token token = {.kind = BORE_TOKEN_STRING, .cut = cell->cut};
    bore_format(token.text, sizeof token.text, "%s", cell->text);
    return bore_token_quote(&token);
}
