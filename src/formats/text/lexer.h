// Cuts settings text into tokens, and reports faults with their place.
#ifndef BORE_FORMATS_TEXT_LEXER_H
#define BORE_FORMATS_TEXT_LEXER_H

#include "base/source.h"
#include "boresight/base.h"

/// A punctuation mark, one of { } [ ] : and the comma, is its own kind.
enum {
    BORE_TOKEN_END,
    BORE_TOKEN_STRING,
    BORE_TOKEN_WORD, ///< Anything without quotes: a number, true, false, null or a mistake.
};

typedef struct bore_token {
    int kind;
    bore_place place;
    const unsigned char *gap, *start; ///< Its bytes, after those of the white space and comments before it.
    bool cut;                         ///< `text` is only the start of it.
    char text[1024];                  ///< UTF-8, with escapes resolved. No string setting is larger.
} bore_token;

typedef struct bore_lexer {
    bore_source source;
    bore_token token;      ///< The next one to deal with.
    int depth;             ///< How many brackets are open.
    const char *file_name; ///< NULL for a value on its own, whose faults have no place and whose words need no quotes.
    bore_error *error;
} bore_lexer;

/// Stands before a file's first token, or refuses a file that is too large. `options` may be NULL.
bool bore_lexer_open(bore_lexer *lexer, const char *text, size_t size, const bore_read_options *options,
                     bore_error *error);

/// Moves to the next token.
bool bore_lexer_advance(bore_lexer *lexer);

/// Takes all the remaining text, as it stands, for one string.
bool bore_lexer_take_rest(bore_lexer *lexer);

/// Fails with "file:line:column: " before the message. Returns false.
BORE_FORMAT(4, 5)
bool bore_lexer_fail(bore_lexer *lexer, bore_place place, bore_status status, const char *format, ...);

/// The token as a message quotes it: shortened, and safe to print.
typedef struct bore_quotation {
    char text[80];
} bore_quotation;

bore_quotation bore_token_quote(const bore_token *token);

/// Whether the token is this word, without quotes and in any letter case.
bool bore_token_is(const bore_token *token, const char *word);

#endif
