// Reads a whole settings file: what it says it is, then its settings.
#include "base/error.h"
#include "base/storage.h"
#include "formats/text/reader.h"
#include "formats/text/syntax.h"
#include "formats/text/table_text.h"

#include <math.h>

static bool check_version(bore_lexer *lexer, const bore_token *token, const bore_table *table) {
    (void)table;
    bore_quotation found = bore_token_quote(token);
    double version = 0;
    if (!bore_number_read(token->text, BORE_AS_DOUBLE, &version) || version < 1 || version != floor(version)) {
        return bore_lexer_fail(lexer, token->place, BORE_INVALID, "boresight is %s; use the format version, %d",
                               found.text, BORE_SETTINGS_VERSION);
    }
    return version <= BORE_SETTINGS_VERSION ||
           bore_lexer_fail(lexer, token->place, BORE_UNSUPPORTED,
                           "boresight is %s, a newer format version than this release reads (%d); update Boresight",
                           found.text, BORE_SETTINGS_VERSION);
}

static bool check_kind(bore_lexer *lexer, const bore_token *token, const bore_table *table) {
    if (!table->kind || (token->kind == BORE_TOKEN_STRING && bore_same_folded(token->text, table->kind))) {
        return true;
    }
    bore_quotation found = bore_token_quote(token);
    return bore_lexer_fail(lexer, token->place, BORE_INVALID, "kind is %s; use a file whose kind is \"%s\"", found.text,
                           table->kind);
}

static const struct {
    const char *key;
    bool (*check)(bore_lexer *lexer, const bore_token *token, const bore_table *table);
} header_keys[] = {{"boresight", check_version}, {"kind", check_kind}, {"$schema", NULL}};

static int find_header_key(const char *key) {
    for (int i = 0; i < (int)BORE_COUNT_OF(header_keys); i++) {
        if (bore_same_folded(key, header_keys[i].key)) {
            return i;
        }
    }
    return -1;
}

bool bore_is_header_key(const char *key) {
    return find_header_key(key) >= 0;
}

// Goes first, wherever its keys stand, since every other complaint about a file of another kind or version would
// mislead. On the way it checks all of the punctuation.
static bool check_header(bore_lexer lexer, const bore_table *table) {
    if (lexer.token.kind != '{') {
        bore_quotation found = bore_token_quote(&lexer.token);
        return bore_lexer_fail(&lexer, lexer.token.place, BORE_DAMAGED,
                               "expected JSON that starts {\"boresight\": %d, \"kind\": \"%s\", but found %s",
                               BORE_SETTINGS_VERSION, table->kind ? table->kind : "...", found.text);
    }
    bool seen[BORE_COUNT_OF(header_keys)] = {false};
    bore_entries entries = bore_entries_open(&lexer);
    while (bore_entries_next(&entries)) {
        int index = find_header_key(lexer.token.text);
        if (index >= 0 && seen[index]) {
            return bore_read_refuse_repeat(&lexer, &(bore_path){NULL, header_keys[index].key, 0});
        }
        if (!bore_syntax_pass_key(&lexer)) {
            return false;
        }
        bore_token value = lexer.token;
        entries.sound = bore_syntax_skip_value(&lexer);
        if (entries.sound && index >= 0) {
            seen[index] = true;
            entries.sound = !header_keys[index].check || header_keys[index].check(&lexer, &value, table);
        }
    }
    return entries.sound && bore_syntax_end(&lexer);
}

bool bore_table_read(const bore_table *table, void *settings, const char *text, size_t size,
                     const bore_read_options *options, bore_error *error) {
    static const bore_read_options no_options = {0};
    options = options ? options : &no_options;
    bore_reader reader = {.allocator = &options->allocator};
    if (!bore_lexer_open(&reader.lexer, text, size, options, error) || !bore_lexer_advance(&reader.lexer) ||
        !check_header(reader.lexer, table)) {
        return false;
    }
    const bore_row whole = {.type = BORE_ROW_GROUP, .size = table->size, .table = table};
    bore_reader rehearsal = reader;
    rehearsal.warnings = &options->warnings;
    if (!bore_read_value(&rehearsal, &whole, NULL, NULL)) {
        return false;
    }
    bore_table_defaults(table, settings);
    bore_storage *storage = bore_table_storage(table, settings);
    if (!storage) {
        return bore_read_value(&reader, &whole, settings, NULL);
    }
    storage->allocator = options->allocator;
    bore_allocator in_storage = bore_storage_allocator(storage);
    reader.allocator = &in_storage;
    if (!bore_read_value(&reader, &whole, settings, NULL)) { // After the rehearsal, only memory can have run out.
        bore_storage_release(storage);
        bore_table_defaults(table, settings);
        return false;
    }
    return true;
}
