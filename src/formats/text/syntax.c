// JSON's brackets, commas and colons, whatever the values between them mean.
#include "formats/text/syntax.h"

#include "formats/text/table_text.h"

#include <string.h>

#define LEFT_CURLY_QUOTE "\xE2\x80\x9C"
#define RIGHT_CURLY_QUOTE "\xE2\x80\x9D"

// Two slips that the punctuation alone wouldn't explain: a word processor's quotes, and the end of "1,5".
static const char *likely_remedy(const bore_token *token, bool wants_key) {
    if (token->kind != BORE_TOKEN_WORD) {
        return "";
    }
    if (strstr(token->text, LEFT_CURLY_QUOTE) || strstr(token->text, RIGHT_CURLY_QUOTE)) {
        return "; use straight quotes";
    }
    return wants_key && bore_is_digit(token->text[0]) ? "; if this ends a number, use a decimal point" : "";
}

static bool refuse(bore_lexer *lexer, const char *what, bool wants_key) {
    bore_quotation found = bore_token_quote(&lexer->token);
    return bore_lexer_fail(lexer, lexer->token.place, BORE_DAMAGED, "expected %s, but found %s%s", what, found.text,
                           likely_remedy(&lexer->token, wants_key));
}

static bool expected(bore_lexer *lexer, const char *what) {
    return refuse(lexer, what, false);
}

bore_entries bore_entries_open(bore_lexer *lexer) {
    bore_entries entries = {lexer, lexer->token.place, BORE_TOKEN_END, -1, true};
    if (++lexer->depth > BORE_MAX_SETTINGS_DEPTH) {
        entries.sound = bore_lexer_fail(lexer, entries.opened, BORE_TOO_LARGE,
                                        "brackets nest past the limit of %d levels", BORE_MAX_SETTINGS_DEPTH);
    } else if (lexer->token.kind == '{' || lexer->token.kind == '[') {
        entries.closer = lexer->token.kind == '{' ? '}' : ']';
        entries.sound = bore_lexer_advance(lexer);
    }
    return entries;
}

static bool pass_comma(const bore_entries *entries) {
    bore_lexer *lexer = entries->lexer;
    if (entries->index == 0 || lexer->token.kind == entries->closer || lexer->token.kind == BORE_TOKEN_END) {
        return true;
    }
    if (lexer->token.kind == ',') {
        return bore_lexer_advance(lexer);
    }
    if (entries->closer == BORE_TOKEN_END) {
        return expected(lexer, "a comma");
    }
    return expected(lexer, entries->closer == '}' ? "a comma or '}'" : "a comma or ']'");
}

static bool check_entry_start(const bore_entries *entries) {
    bore_lexer *lexer = entries->lexer;
    int kind = lexer->token.kind;
    if (kind == BORE_TOKEN_END) {
        return bore_lexer_fail(lexer, lexer->token.place, BORE_DAMAGED,
                               "the text ends too soon; close the bracket at line %d, column %d with '%c'",
                               entries->opened.line, entries->opened.column, (char)entries->closer);
    }
    bool is_key = kind == BORE_TOKEN_STRING || (kind == BORE_TOKEN_WORD && !lexer->file_name);
    return entries->closer != '}' || is_key || refuse(lexer, "a key in double quotes", true);
}

bool bore_entries_next(bore_entries *entries) {
    entries->index++;
    entries->sound = entries->sound && pass_comma(entries);
    if (entries->sound && entries->lexer->token.kind == entries->closer) {
        entries->lexer->depth--;
        entries->sound = bore_lexer_advance(entries->lexer);
        return false;
    }
    entries->sound = entries->sound && check_entry_start(entries);
    return entries->sound;
}

bool bore_syntax_pass_key(bore_lexer *lexer) {
    if (!bore_lexer_advance(lexer)) {
        return false;
    }
    return lexer->token.kind == ':' ? bore_lexer_advance(lexer) : expected(lexer, "a colon after the key");
}

// A stray word passes here, so that the row that reads it can say what it should have been.
bool bore_syntax_skip_value(bore_lexer *lexer) {
    int kind = lexer->token.kind;
    if (kind == BORE_TOKEN_STRING || kind == BORE_TOKEN_WORD) {
        return bore_lexer_advance(lexer);
    }
    if (kind != '{' && kind != '[') {
        return expected(lexer, "a value");
    }
    bore_entries entries = bore_entries_open(lexer);
    while (bore_entries_next(&entries)) {
        if ((kind == '{' && !bore_syntax_pass_key(lexer)) || !bore_syntax_skip_value(lexer)) {
            return false;
        }
    }
    return entries.sound;
}

bool bore_syntax_end(bore_lexer *lexer) {
    return lexer->token.kind == BORE_TOKEN_END || expected(lexer, "nothing more");
}
