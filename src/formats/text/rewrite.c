// Writes changed settings back into the text that they were read from. Only the values that differ are touched, so
// comments, unknown keys, order and layout stay as their author left them.
#include "base/error.h"
#include "base/storage.h"
#include "formats/text/syntax.h"
#include "formats/text/table_text.h"

#include <string.h>

typedef const unsigned char *position;

/// The old text has been read once already, so its syntax is sound.
typedef struct rewriter {
    bore_lexer lexer;
    position copied; ///< The old text is dealt with up to here.
    bore_text out;
    bore_error *error;
    bool is_refused;
} rewriter;

/// The struct that holds a row's field, as the old text gives it and as it is to be.
typedef struct change {
    const char *before, *after; ///< `before` is NULL within an entry that has no old value at all.
} change;

static change change_within(change owner, size_t offset) {
    return (change){owner.before ? owner.before + offset : NULL, owner.after + offset};
}

// An entry past the old list's end has its defaults there, as it would on being read, unless the list is allocated.
static change change_of_entry(const bore_row *row, change owner, int32_t index) {
    bool is_absent = !owner.before || (row->allocated && index >= bore_list_usable_count(row, owner.before));
    return (change){is_absent ? NULL : bore_list_entry(row, owner.before, index),
                    bore_list_entry(row, owner.after, index)};
}

static bool differs(const bore_row *row, change owner) {
    if (!owner.before) {
        return true;
    }
    change field = change_within(owner, row->offset);
    if (row->type == BORE_ROW_GROUP) {
        for (size_t i = 0; i < row->table->row_count; i++) {
            if (differs(&row->table->rows[i], field)) {
                return true;
            }
        }
        return false;
    }
    if (row->type == BORE_ROW_LIST) {
        int32_t count = bore_list_usable_count(row, owner.after);
        bool found = count != bore_list_count(row, owner.before);
        for (int32_t i = 0; !found && i < count; i++) {
            found = differs(row->item, change_of_entry(row, owner, i));
        }
        return found;
    }
    return bore_row_is_text(row) ? strncmp(field.before, field.after, row->size) != 0
                                 : memcmp(field.before, field.after, row->size) != 0;
}

// A value that the old text lacks, on one line, and without the keys that keep their defaults.
static void add_new_value(bore_text *out, const bore_row *row, change owner) {
    if (row->type == BORE_ROW_GROUP) {
        bore_members members;
        bore_table_members(row->table, &members);
        bore_text_put(out, '{');
        for (int i = 0, written = 0; i < members.count; i++) {
            const bore_row *member = members.list[i].row;
            change group = change_within(owner, row->offset + members.list[i].base);
            if (differs(member, group)) {
                bore_text_add(out, "%s\"%s\": ", written++ > 0 ? ", " : "", member->key);
                add_new_value(out, member, group);
            }
        }
        bore_text_put(out, '}');
    } else if (row->type == BORE_ROW_LIST) {
        bore_text_put(out, '[');
        for (int32_t i = 0; i < bore_list_usable_count(row, owner.after); i++) {
            bore_text_add(out, "%s", i > 0 ? ", " : "");
            add_new_value(out, row->item, change_of_entry(row, owner, i));
        }
        bore_text_put(out, ']');
    } else {
        bore_row_add_value(out, row, owner.after);
    }
}

static bore_source source_between(position from, position to) {
    bore_source source = {.next = from, .end = to};
    bore_source_advance(&source);
    return source;
}

// Byte for byte, since a comment may hold any.
static void add_old_text(rewriter *self, position from, position to) {
    for (position at = from; at < to; at++) {
        bore_text_put(&self->out, (char)*at);
    }
}

static void copy_up_to(rewriter *self, position end) {
    add_old_text(self, self->copied, end);
    self->copied = end;
}

/// The white space and comments before a token.
typedef struct gap {
    bool has_comment, has_line_break;
    position line_break; ///< The last one, with the indentation that follows it.
} gap;

static gap gap_before_token(const rewriter *self) {
    const bore_token *token = &self->lexer.token;
    gap found = {.line_break = token->start};
    int32_t previous = 0;
    for (bore_source source = source_between(token->gap, token->start); source.character != BORE_END_OF_TEXT;
         bore_source_advance(&source)) {
        if (source.character == '/') {
            found = (gap){.has_comment = true, .line_break = token->start};
        } else if (bore_ends_line(source.character) && !(previous == '\r' && source.character == '\n')) {
            found = (gap){found.has_comment, true, source.at};
        }
        previous = source.character;
    }
    return found;
}

// Leaves out the current token, and the gap before it unless that holds a comment.
static void drop_token(rewriter *self) {
    copy_up_to(self, gap_before_token(self).has_comment ? self->lexer.token.start : self->lexer.token.gap);
    self->copied = self->lexer.source.at;
    bore_lexer_advance(&self->lexer);
}

static void replace_token(rewriter *self, const bore_row *row, change owner) {
    if (differs(row, owner)) {
        copy_up_to(self, self->lexer.token.start);
        bore_row_add_value(&self->out, row, owner.after);
        self->copied = self->lexer.source.at;
    }
    bore_lexer_advance(&self->lexer);
}

/// How the entries of a group or list are laid out, so that new ones can follow suit.
typedef struct layout {
    position indent_from, indent_to; ///< The line break before the last entry; empty where it shares a line.
    int32_t count;
    bool ends_in_comma;
} layout;

// Moves to the next entry and notes its layout. False at the closing bracket.
static bool next_entry(rewriter *self, layout *entries) {
    bore_lexer *lexer = &self->lexer;
    entries->ends_in_comma = lexer->token.kind == ',';
    if (entries->ends_in_comma) {
        bore_lexer_advance(lexer);
    }
    if (lexer->token.kind == '}' || lexer->token.kind == ']') {
        return false;
    }
    gap before = gap_before_token(self);
    if (before.has_line_break) {
        entries->indent_from = before.line_break;
        entries->indent_to = lexer->token.start;
    }
    entries->count++;
    return true;
}

// At the closing bracket. The comma goes straight after the last value, and the entry after any comment on its line.
static void start_new_entry(rewriter *self, layout *entries) {
    gap before = gap_before_token(self);
    if (self->copied <= self->lexer.token.gap) {
        copy_up_to(self, self->lexer.token.gap);
    }
    if (entries->count++ > 0 && !entries->ends_in_comma) {
        bore_text_put(&self->out, ',');
    }
    entries->ends_in_comma = false;
    if (before.has_comment) {
        copy_up_to(self, before.line_break);
    }
    if (before.has_line_break && entries->indent_from) {
        add_old_text(self, entries->indent_from, entries->indent_to);
    } else if (before.has_line_break) {
        add_old_text(self, before.line_break, self->lexer.token.start);
    } else if (entries->count > 1) {
        bore_text_put(&self->out, ' ');
    }
}

static void rewrite_value(rewriter *self, const bore_row *row, change owner);

static void rewrite_group(rewriter *self, const bore_table *table, change group) {
    bore_members members;
    bore_table_members(table, &members);
    uint64_t seen = 0;
    layout entries = {0};
    while (next_entry(self, &entries)) {
        int index = bore_members_find(&members, self->lexer.token.text);
        bore_syntax_pass_key(&self->lexer);
        if (index < 0) {
            bore_syntax_skip_value(&self->lexer);
            continue;
        }
        seen |= (uint64_t)1 << index;
        rewrite_value(self, members.list[index].row, change_within(group, members.list[index].base));
    }
    for (int i = 0; i < members.count; i++) {
        const bore_row *row = members.list[i].row;
        change owner = change_within(group, members.list[i].base);
        if (!(seen >> i & 1) && differs(row, owner)) {
            start_new_entry(self, &entries);
            bore_text_add(&self->out, "\"%s\": ", row->key);
            add_new_value(&self->out, row, owner);
        }
    }
}

// Passes the value at the lexer, unless it stops at a key that no row has.
static bool pass_known_value(bore_lexer *lexer, const bore_row *row) {
    if (!(row->type == BORE_ROW_GROUP && lexer->token.kind == '{') &&
        !(row->type == BORE_ROW_LIST && lexer->token.kind == '[')) {
        return bore_syntax_skip_value(lexer);
    }
    bore_members members = {0};
    if (row->type == BORE_ROW_GROUP) {
        bore_table_members(row->table, &members);
    }
    for (bore_entries entries = bore_entries_open(lexer); bore_entries_next(&entries);) {
        const bore_row *inner = row->item;
        if (row->type == BORE_ROW_GROUP) {
            int index = bore_members_find(&members, lexer->token.text);
            if (index < 0 || !bore_syntax_pass_key(lexer)) {
                return false;
            }
            inner = members.list[index].row;
        }
        if (!pass_known_value(lexer, inner)) {
            return false;
        }
    }
    return true;
}

// An unknown key is the game's own data, which can't stay once its entry has gone.
static void refuse_to_drop_unknown_keys(rewriter *self, const bore_row *list) {
    for (bore_lexer scout = self->lexer; scout.token.kind != ']' && !self->is_refused;) {
        if (scout.token.kind == ',') {
            bore_lexer_advance(&scout);
        } else if (!pass_known_value(&scout, list->item)) {
            self->is_refused = true;
            bore_fail(self->error, BORE_INVALID,
                      "a shorter \"%s\" would lose the unknown key \"%.*s\" on line %d. Remove that entry by hand, or "
                      "write to another name.",
                      list->key, BORE_NAME_SIZE, scout.token.text, (int)scout.token.place.line);
        }
    }
}

// Up to the bracket that closes the current list.
static void drop_remaining_entries(rewriter *self) {
    for (int depth = 0; depth > 0 || self->lexer.token.kind != ']'; drop_token(self)) {
        int kind = self->lexer.token.kind;
        depth += (kind == '[' || kind == '{') - (kind == ']' || kind == '}');
    }
}

static void rewrite_list(rewriter *self, const bore_row *row, change owner) {
    int32_t count = bore_list_usable_count(row, owner.after);
    int32_t old_count = bore_list_count(row, owner.before);
    layout entries = {0};
    while ((entries.count < count || count >= old_count) && next_entry(self, &entries)) {
        rewrite_value(self, row->item, change_of_entry(row, owner, entries.count - 1));
    }
    refuse_to_drop_unknown_keys(self, row);
    drop_remaining_entries(self);
    for (int32_t i = old_count; i < count; i++) {
        start_new_entry(self, &entries);
        add_new_value(&self->out, row->item, change_of_entry(row, owner, i));
    }
}

static void rewrite_vector(rewriter *self, const bore_row *row, change owner) {
    for (layout numbers = {0}; next_entry(self, &numbers);) {
        bore_row component = bore_row_component(row, numbers.count - 1);
        replace_token(self, &component, owner);
    }
}

static void rewrite_value(rewriter *self, const bore_row *row, change owner) {
    int kind = self->lexer.token.kind;
    if (kind != '{' && kind != '[') {
        replace_token(self, row, owner);
        return;
    }
    bore_lexer_advance(&self->lexer);
    if (row->type == BORE_ROW_GROUP) {
        rewrite_group(self, row->table, change_within(owner, row->offset));
    } else if (row->type == BORE_ROW_LIST) {
        rewrite_list(self, row, owner);
    } else {
        rewrite_vector(self, row, owner);
    }
    bore_lexer_advance(&self->lexer);
}

size_t bore_table_rewrite(const bore_table *table, const void *settings, const char *old_text, size_t old_size,
                          char *text, size_t capacity, bore_error *error) {
    rewriter self = {.copied = (position)old_text, .out = bore_text_in(text, capacity), .error = error};
    bore_read_options options = {.warnings = bore_ignored_warnings()};
    char *before = bore_allocate(NULL, 1, table->size, error);
    if (before && bore_table_read(table, before, old_text, old_size, &options, error)) {
        bore_lexer_open(&self.lexer, old_text, old_size, NULL, NULL);
        bore_lexer_advance(&self.lexer);
        rewrite_value(&self, &(bore_row){.type = BORE_ROW_GROUP, .table = table}, (change){before, settings});
        copy_up_to(&self, self.lexer.source.end);
        if (bore_table_storage(table, before)) {
            bore_storage_release(bore_table_storage(table, before));
        }
    }
    bore_release(NULL, before);
    return self.is_refused ? 0 : self.out.length;
}
