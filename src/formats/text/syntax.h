// JSON's brackets, commas and colons, whatever the values between them mean.
#ifndef BORE_FORMATS_TEXT_SYNTAX_H
#define BORE_FORMATS_TEXT_SYNTAX_H

#include "formats/text/lexer.h"

/// A walk over the entries of a group or a list:
///
///     bore_entries entries = bore_entries_open(lexer);
///     while (bore_entries_next(&entries)) { /* read one entry */ }
///     return entries.sound;
typedef struct bore_entries {
    bore_lexer *lexer;
    bore_place opened;
    int closer;    ///< The kind of token that ends it.
    int32_t index; ///< Of the current entry; the count, once they have ended.
    bool sound;    ///< False after a fault, which is in the lexer's error.
} bore_entries;

/// Starts at a { or a [. At any other token, the entries have no brackets and run to the end of the text.
bore_entries bore_entries_open(bore_lexer *lexer);

/// Moves to the next entry, or past the closing bracket. In a group it stops on the entry's key.
bool bore_entries_next(bore_entries *entries);

/// Moves from a key to its value.
bool bore_syntax_pass_key(bore_lexer *lexer);

/// Moves past one value of any shape, checking only that it is well formed.
bool bore_syntax_skip_value(bore_lexer *lexer);

/// Checks that nothing is left.
bool bore_syntax_end(bore_lexer *lexer);

#endif
