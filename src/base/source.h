// Turns UTF-8 into characters with a line and column, and characters back into UTF-8.
#ifndef BORE_BASE_SOURCE_H
#define BORE_BASE_SOURCE_H

#include "base/text.h"

#include <stdint.h>

enum {
    BORE_END_OF_TEXT = -1,
    BORE_BAD_CHARACTER = -2,             ///< Bytes that aren't UTF-8.
    BORE_REPLACEMENT_CHARACTER = 0xFFFD, ///< What stands for them in text that is kept.
};

/// From 1. Columns count characters.
typedef struct bore_place {
    int32_t line, column;
} bore_place;

typedef struct bore_source {
    const unsigned char *at, *next, *end; ///< The bytes of `character`, those after it, and the end of the text.
    int32_t character;                    ///< The one at `place`.
    bore_place place;
} bore_source;

/// Skips a byte-order mark.
bore_source bore_source_of_file(const char *bytes, size_t size);

/// For UTF-8 that ends in a 0, or after `most` bytes.
bore_source bore_source_of_string(const char *string, size_t most);

void bore_source_advance(bore_source *source);

/// Whether the character is a line feed or a carriage return.
bool bore_ends_line(int32_t character);

/// Whether the value of a \u escape is the first half of a surrogate pair.
bool bore_starts_pair(int32_t unit);

/// The character that two \u escapes stand for, or that the first does where it starts no pair.
int32_t bore_from_escapes(int32_t first, int32_t second);

void bore_text_add_character(bore_text *text, int32_t character);

/// Appends at most `most` bytes of a string as JSON escapes it. Bytes that aren't UTF-8 become U+FFFD.
void bore_text_add_escaped(bore_text *text, const char *string, size_t most);

#endif
