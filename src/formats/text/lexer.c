// Cuts settings text into tokens, and reports faults with their place.
#include "formats/text/lexer.h"

#include "base/error.h"
#include "formats/text/table_text.h"

#include <string.h>

enum {
    NO_BREAK_SPACE = 0xA0 // Comes along with text pasted from a web page.
};

// Other bytes that aren't UTF-8 are refused only where they matter, since a comment or a CSV's note may hold any.
static bool check_encoding(bore_lexer *lexer, const char *text, size_t size) {
    const bore_place start = {1, 1};
    if (size >= 2 && (memcmp(text, "\xFF\xFE", 2) == 0 || memcmp(text, "\xFE\xFF", 2) == 0)) {
        return bore_lexer_fail(lexer, start, BORE_UNSUPPORTED,
                               "this is UTF-16; save it as UTF-8, or convert it first, as bore_file_read_text does");
    }
    if (size == 0 || !memchr(text, 0, size)) {
        return true;
    }
    bore_source zero = lexer->source;
    while (zero.character != 0) {
        bore_source_advance(&zero);
    }
    return bore_lexer_fail(lexer, zero.place, BORE_DAMAGED,
                           "this zero byte has no place in text; save it as plain text or CSV, in UTF-8");
}

bool bore_lexer_open(bore_lexer *lexer, const char *text, size_t size, const bore_read_options *options,
                     bore_error *error) {
    const char *file_name = options && options->file_name ? options->file_name : "<text>";
    if (size > BORE_MAX_SETTINGS_BYTES) {
        return bore_fail(error, BORE_TOO_LARGE, "%s has %zu bytes; the limit for a settings file is %d MiB", file_name,
                         size, BORE_MAX_SETTINGS_BYTES >> 20);
    }
    size = text ? size : 0;
    *lexer = (bore_lexer){.source = bore_source_of_file(text, size), .file_name = file_name, .error = error};
    return check_encoding(lexer, text, size);
}

bool bore_lexer_fail(bore_lexer *lexer, bore_place place, bore_status status, const char *format, ...) {
    if (!lexer->error) {
        return false;
    }
    bore_error failure = {.status = status};
    bore_text text = bore_text_in(failure.message, sizeof failure.message);
    if (lexer->file_name) {
        failure.line = place.line;
        failure.column = place.column;
        bore_text_add(&text, "%s:%d:%d: ", lexer->file_name, place.line, place.column);
    }
    va_list arguments;
    va_start(arguments, format);
    bore_text_add_list(&text, format, arguments);
    va_end(arguments);
    *lexer->error = failure;
    return false;
}

static bool is_one_of(int32_t character, const char *letters) {
    return character > 0 && character < 0x80 && strchr(letters, character);
}

static bool is_space(int32_t character) {
    return character == ' ' || (character >= '\t' && character <= '\r') || character == NO_BREAK_SPACE;
}

static bool is_mark(int32_t character) {
    return character == '{' || character == '}' || character == '[' || character == ']' || character == ':' ||
           character == ',';
}

static int32_t take(bore_source *source) {
    int32_t character = source->character;
    bore_source_advance(source);
    return character;
}

static bool at_comment(bore_source source) {
    return source.character == '/' && take(&source) && is_one_of(source.character, "/*");
}

// A comment is never decoded, so its bytes needn't be UTF-8.
static bool skip_comment(bore_lexer *lexer) {
    bore_source *source = &lexer->source;
    bore_place start = source->place;
    take(source);
    bool is_block = take(source) == '*';
    while (source->character != BORE_END_OF_TEXT) {
        int32_t character = take(source);
        if (!is_block && bore_ends_line(character)) {
            return true;
        }
        if (is_block && character == '*' && source->character == '/') {
            take(source);
            return true;
        }
    }
    return !is_block || bore_lexer_fail(lexer, start, BORE_DAMAGED, "this comment never ends; close it with */");
}

static bool keep(bore_lexer *lexer, bore_text *text, int32_t character, bore_place place) {
    if (character <= 0) {
        return bore_lexer_fail(lexer, place, BORE_DAMAGED, "these bytes aren't UTF-8 text; save it as UTF-8");
    }
    bore_text_add_character(text, character);
    lexer->token.cut = text->length >= text->capacity;
    return true;
}

static int32_t take_hex_unit(bore_source *source) {
    int32_t unit = 0;
    for (int i = 0; i < 4; i++) {
        if (!is_one_of(source->character, "0123456789abcdefABCDEF")) {
            return BORE_BAD_CHARACTER;
        }
        char digit = bore_fold((char)take(source));
        unit = unit * 16 + (bore_is_digit(digit) ? digit - '0' : digit - 'a' + 10);
    }
    return unit;
}

// The character that the text after a backslash stands for.
static int32_t take_escape(bore_source *source) {
    static const char letters[] = "\"\\/bfnrt";
    static const char meanings[] = "\"\\/\b\f\n\r\t";
    int32_t letter = take(source);
    if (letter != 'u') {
        return is_one_of(letter, letters) ? meanings[strchr(letters, letter) - letters] : BORE_BAD_CHARACTER;
    }
    int32_t first = take_hex_unit(source);
    bool paired = bore_starts_pair(first) && take(source) == '\\' && take(source) == 'u';
    return bore_from_escapes(first, paired ? take_hex_unit(source) : 0);
}

static bool read_string(bore_lexer *lexer, bore_text *text) {
    bore_source *source = &lexer->source;
    for (take(source); source->character != '"';) {
        bore_place place = source->place;
        int32_t character = take(source);
        if (character == BORE_END_OF_TEXT || bore_ends_line(character)) {
            return bore_lexer_fail(lexer, lexer->token.place, BORE_DAMAGED,
                                   "this string doesn't end on its line; close it with \"");
        }
        if (character == '\\') {
            character = take_escape(source);
            if (character <= 0) {
                return bore_lexer_fail(lexer, place, BORE_DAMAGED,
                                       "this escape stands for no character; write \\\\ for a backslash");
            }
        }
        if (!keep(lexer, text, character, place)) {
            return false;
        }
    }
    take(source);
    return true;
}

static bool at_end_of_word(const bore_source *source) {
    int32_t character = source->character;
    return is_space(character) || is_mark(character) || character == '"' || at_comment(*source);
}

static bool read_unquoted(bore_lexer *lexer, bore_text *text, bool to_the_end) {
    bore_source *source = &lexer->source;
    for (; source->character != BORE_END_OF_TEXT && (to_the_end || !at_end_of_word(source)); take(source)) {
        if (!keep(lexer, text, source->character, source->place)) {
            return false;
        }
    }
    return true;
}

static bore_text start_token(bore_lexer *lexer, int kind) {
    lexer->token.kind = kind;
    lexer->token.place = lexer->source.place;
    lexer->token.start = lexer->source.at;
    lexer->token.cut = false;
    return bore_text_in(lexer->token.text, sizeof lexer->token.text);
}

bool bore_lexer_advance(bore_lexer *lexer) {
    bore_source *source = &lexer->source;
    lexer->token.gap = source->at;
    while (is_space(source->character) || at_comment(*source)) {
        if (is_space(source->character)) {
            take(source);
        } else if (!skip_comment(lexer)) {
            return false;
        }
    }
    if (is_mark(source->character) || source->character == BORE_END_OF_TEXT) {
        start_token(lexer, is_mark(source->character) ? source->character : BORE_TOKEN_END);
        take(source);
        return true;
    }
    bool quoted = source->character == '"';
    bore_text text = start_token(lexer, quoted ? BORE_TOKEN_STRING : BORE_TOKEN_WORD);
    return quoted ? read_string(lexer, &text) : read_unquoted(lexer, &text, false);
}

bool bore_lexer_take_rest(bore_lexer *lexer) {
    bore_text text = start_token(lexer, BORE_TOKEN_STRING);
    return read_unquoted(lexer, &text, true);
}

bore_quotation bore_token_quote(const bore_token *token) {
    bore_quotation quotation;
    bore_text text = bore_text_in(quotation.text, sizeof quotation.text);
    if (token->kind == BORE_TOKEN_END) {
        bore_text_add(&text, "the end of the text");
    } else if (is_mark(token->kind)) {
        bore_text_add(&text, "'%c'", (char)token->kind);
    } else {
        char start[sizeof quotation.text - sizeof "\"...\""];
        bore_text escaped = bore_text_in(start, sizeof start);
        bore_text_add_escaped(&escaped, token->text, sizeof token->text);
        const char *quote = token->kind == BORE_TOKEN_STRING ? "\"" : "";
        bore_text_add(&text, "%s%s%s%s", quote, start, escaped.length < sizeof start ? "" : "...", quote);
    }
    return quotation;
}

bool bore_token_is(const bore_token *token, const char *word) {
    return token->kind == BORE_TOKEN_WORD && bore_same_folded(token->text, word);
}
