// Reads values into the fields that rows describe.
#include "formats/text/reader.h"

#include "base/error.h"
#include "formats/text/syntax.h"

#include <string.h>

enum {
    MOST_WARNINGS = 20, // A slip that is repeated down a long list shouldn't bury everything else.
};

static bool refuse_at(bore_reader *reader, bore_place place, const bore_row *row, const bore_path *path,
                      bore_status status, const char *problem) {
    char message[BORE_MESSAGE_SIZE];
    bore_text text = bore_text_in(message, sizeof message);
    bore_row_add_refusal(&text, row, path, problem);
    return bore_lexer_fail(&reader->lexer, place, status, "%s", message);
}

bool bore_read_refuse(bore_reader *reader, const bore_row *row, const bore_path *path, bore_status status,
                      const char *problem) {
    return refuse_at(reader, reader->lexer.token.place, row, path, status, problem);
}

static bool refuse_token(bore_reader *reader, const bore_row *row, const bore_path *path, const char *verb) {
    const bore_token *token = &reader->lexer.token;
    bore_quotation found = bore_token_quote(token);
    const char *what = token->kind == BORE_TOKEN_END ? "empty" : found.text;
    if (token->kind == '{' || token->kind == '[') {
        what = token->kind == '{' ? "a group" : "a list";
    }
    bool lacks_quotes = token->kind == BORE_TOKEN_WORD && reader->lexer.file_name && !bore_token_is(token, "null") &&
                        (row->type == BORE_ROW_ENUM || bore_row_is_text(row));
    char problem[2 * sizeof found.text];
    bore_format(problem, sizeof problem, "%s %s%s", verb, what, lacks_quotes ? ", without quotes" : "");
    return bore_read_refuse(reader, row, path, BORE_INVALID, problem);
}

static bool is_text(const bore_lexer *lexer) {
    const bore_token *token = &lexer->token;
    return !token->cut && (token->kind == BORE_TOKEN_STRING || (token->kind == BORE_TOKEN_WORD && !lexer->file_name));
}

static bool find_word(const char *const *words, const char *word, double *index) {
    for (int i = 0; words[i]; i++) {
        if (bore_same_folded(words[i], word)) {
            *index = i;
            return true;
        }
    }
    return false;
}

// Quotes make no difference to a number or a bool. A mark has no text, so it reads as neither.
static bool token_number(const bore_lexer *lexer, const bore_row *row, double *value) {
    static const char *const bool_words[] = {"false", "true", NULL};
    const bore_token *token = &lexer->token;
    if (row->type == BORE_ROW_BOOL) {
        return find_word(bool_words, token->text, value);
    }
    if (row->type == BORE_ROW_ENUM) {
        return is_text(lexer) && find_word(row->choices, token->text, value);
    }
    return !token->cut && bore_number_read(token->text, bore_row_precision(row), value);
}

static bool read_number(bore_reader *reader, const bore_row *row, char *field, int index, const bore_path *path) {
    double value = 0;
    if (!token_number(&reader->lexer, row, &value) || !bore_row_allows(row, index, value)) {
        return refuse_token(reader, row, path, row->type == BORE_ROW_FLOATS ? "holds" : "is");
    }
    if (field) {
        bore_row_put_number(row, field, index, value);
    }
    return bore_lexer_advance(&reader->lexer);
}

static bool read_vector(bore_reader *reader, const bore_row *row, char *field, const bore_path *path) {
    bore_lexer *lexer = &reader->lexer;
    bool may_lack_brackets = !lexer->file_name && lexer->depth == 0 && lexer->token.kind == BORE_TOKEN_WORD;
    if (lexer->token.kind != '[' && !may_lack_brackets) {
        return refuse_token(reader, row, path, "is");
    }
    bore_entries entries = bore_entries_open(lexer);
    while (bore_entries_next(&entries)) {
        if (entries.index == bore_row_number_count(row)) {
            return bore_read_refuse(reader, row, path, BORE_INVALID, "has too many numbers");
        }
        if (!read_number(reader, row, field, entries.index, path)) {
            return false;
        }
    }
    if (entries.sound && entries.index < bore_row_number_count(row)) {
        return refuse_at(reader, entries.opened, row, path, BORE_INVALID, "has too few numbers");
    }
    return entries.sound;
}

static bool read_text(bore_reader *reader, const bore_row *row, char *field, const bore_path *path) {
    const bore_token *token = &reader->lexer.token;
    bool is_none = row->type == BORE_ROW_JOINT && bore_token_is(token, "null");
    if (token->cut || strlen(token->text) >= row->size) {
        return bore_read_refuse(reader, row, path, BORE_INVALID, "is too long");
    }
    if (!is_none && !is_text(&reader->lexer)) {
        return refuse_token(reader, row, path, "is");
    }
    if (field) {
        memset(field, 0, row->size);
        bore_format(field, row->size, "%s", is_none ? "" : token->text);
    }
    return bore_lexer_advance(&reader->lexer);
}

// Counts ahead on a copy of the lexer, so that the list takes one allocation of the right size.
static bool allocate_list(bore_reader *reader, const bore_row *row, char *owner) {
    bore_lexer scout = reader->lexer;
    bore_entries entries = bore_entries_open(&scout);
    while (bore_entries_next(&entries)) {
        entries.sound = bore_syntax_skip_value(&scout);
    }
    return entries.index == 0 || bore_list_move(row, owner, entries.index, reader->allocator, reader->lexer.error);
}

static bool read_list(bore_reader *reader, const bore_row *row, char *owner, const bore_path *path) {
    if (row->allocated && !reader->allocator) {
        return bore_read_refuse(reader, row, path, BORE_UNSUPPORTED, "can only be replaced in its file");
    }
    if (owner) {
        bore_row_reset(row, owner);
        bore_list_put_count(row, owner, 0);
        if (row->allocated && !allocate_list(reader, row, owner)) {
            return false;
        }
    }
    bore_entries entries = bore_entries_open(&reader->lexer);
    while (bore_entries_next(&entries)) {
        if (entries.index == bore_list_capacity(row)) {
            return bore_read_refuse(reader, row, path, BORE_TOO_LARGE, "has too many entries");
        }
        char *entry = owner ? bore_list_append(row, owner) : NULL;
        if (!bore_read_value(reader, row->item, entry, &(bore_path){path, NULL, entries.index})) {
            return false;
        }
    }
    return entries.sound;
}

// A file may come from a later release, or hold a game's own keys, so an unknown one only warns. Where nothing hears
// warnings, a slip fails instead, since its setting would keep its default unnoticed. In a value on its own, any does.
static bool report_unknown_key(bore_reader *reader, uint64_t given) {
    bore_lexer *lexer = &reader->lexer;
    bore_place place = lexer->token.place;
    bool is_heard = reader->warnings && reader->warnings->report;
    bool fails =
        !lexer->file_name || (reader->warnings && !is_heard && bore_is_slip(reader->scope, given, lexer->token.text));
    if (!fails && (!is_heard || reader->warning_count++ > MOST_WARNINGS)) {
        return true;
    }
    char message[BORE_MESSAGE_SIZE];
    bore_text text = bore_text_in(message, sizeof message);
    bore_add_unknown_key(&text, reader->scope, lexer->token.text);
    if (fails) {
        return bore_lexer_fail(lexer, place, BORE_NOT_FOUND, "%s", message);
    }
    bore_warn(reader->warnings, "%s:%d:%d: %s", lexer->file_name, place.line, place.column,
              reader->warning_count > MOST_WARNINGS ? "more unknown keys follow, and aren't listed" : message);
    return true;
}

bool bore_read_refuse_repeat(bore_lexer *lexer, const bore_path *path) {
    char key[BORE_MESSAGE_SIZE];
    bore_text text = bore_text_in(key, sizeof key);
    bore_path_add(&text, path);
    return bore_lexer_fail(lexer, lexer->token.place, BORE_INVALID,
                           "%s is given twice (letter case makes no difference); keep one", key);
}

// Looks ahead, on a copy of the lexer, for the members that the group's text has.
static uint64_t find_given(bore_lexer scout, const bore_members *members) {
    uint64_t given = 0;
    for (bore_entries entries = bore_entries_open(&scout); bore_entries_next(&entries);) {
        int index = bore_members_find(members, scout.token.text);
        given |= index < 0 ? 0 : (uint64_t)1 << index;
        entries.sound = bore_syntax_pass_key(&scout) && bore_syntax_skip_value(&scout);
    }
    return given;
}

static bool read_group(bore_reader *reader, const bore_table *table, char *group, const bore_path *path) {
    bore_lexer *lexer = &reader->lexer;
    bore_members members;
    bore_table_members(table, &members);
    bore_key_scope scope = {&members, path, reader->scope};
    reader->scope = &scope;
    bool judges_slips = lexer->file_name && reader->warnings && !reader->warnings->report;
    uint64_t given = judges_slips ? find_given(*lexer, &members) : 0;
    uint64_t seen = 0;
    bore_entries entries = bore_entries_open(lexer);
    while (bore_entries_next(&entries)) {
        int index = bore_members_find(&members, lexer->token.text);
        if (index < 0) {
            bool is_header = !path && bore_is_header_key(lexer->token.text);
            entries.sound = (is_header || report_unknown_key(reader, given)) && bore_syntax_pass_key(lexer) &&
                            bore_syntax_skip_value(lexer);
            continue;
        }
        bore_member member = members.list[index];
        bore_path step = {path, member.row->key, 0};
        if (seen >> index & 1) {
            entries.sound = bore_read_refuse_repeat(lexer, &step);
            break;
        }
        seen |= (uint64_t)1 << index;
        entries.sound =
            bore_syntax_pass_key(lexer) && bore_read_value(reader, member.row, bore_inside(group, member.base), &step);
        if (group) {
            bore_member_mark_given(table, group, index);
        }
    }
    reader->scope = scope.outer;
    return entries.sound;
}

bool bore_read_value(bore_reader *reader, const bore_row *row, char *owner, const bore_path *path) {
    char *field = bore_inside(owner, row->offset);
    int kind = reader->lexer.token.kind;
    switch (row->type) {
    case BORE_ROW_GROUP:
        return kind == '{' ? read_group(reader, row->table, field, path) : refuse_token(reader, row, path, "is");
    case BORE_ROW_LIST:
        return kind == '[' ? read_list(reader, row, owner, path) : refuse_token(reader, row, path, "is");
    case BORE_ROW_FLOATS:
        return read_vector(reader, row, field, path);
    case BORE_ROW_STRING:
    case BORE_ROW_JOINT:
        return read_text(reader, row, field, path);
    default:
        return read_number(reader, row, field, 0, path);
    }
}
