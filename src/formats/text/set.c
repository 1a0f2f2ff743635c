// Changes one setting, named by a path such as "arms[1].weight" or "arms.1.weight".
#include "base/error.h"
#include "base/storage.h"
#include "formats/text/key_path.h"
#include "formats/text/reader.h"
#include "formats/text/syntax.h"
#include "formats/text/table_text.h"

typedef struct change {
    const char *value;
    bool is_rehearsal;
    const bore_allocator *allocator; ///< In the settings' storage, or NULL where they have none.
    bore_error *error;
} change;

static bool set_value(const change *edit, const bore_row *row, char *owner, const bore_path *path) {
    bore_reader reader = {
        .lexer = {.source = bore_source_of_string(edit->value, BORE_MAX_SETTINGS_BYTES), .error = edit->error},
        .allocator = edit->allocator};
    bool is_bare_text = bore_row_is_text(row) && edit->value[0] != '"';
    bool done = (is_bare_text ? bore_lexer_take_rest(&reader.lexer) : bore_lexer_advance(&reader.lexer)) &&
                bore_read_value(&reader, row, edit->is_rehearsal ? NULL : owner, path) &&
                bore_syntax_end(&reader.lexer);
    if (!done && edit->error && edit->error->status == BORE_DAMAGED) {
        char key[BORE_MESSAGE_SIZE];
        bore_text text = bore_text_in(key, sizeof key);
        bore_path_add(&text, path);
        bore_fail_within(edit->error, "%s: ", key);
    }
    return done;
}

// In these, `owner` is NULL inside an entry that the rehearsal only pretends to append.
static bool set_within(const change *edit, const bore_row *row, char *owner, const bore_path *path, const char *key);

static bool set_member(const change *edit, const bore_table *table, char *group, const bore_path *path,
                       const char *key) {
    bore_members members;
    bore_table_members(table, &members);
    int index = bore_key_take_member(&key, &members, path, edit->error);
    if (index < 0) {
        return false;
    }
    if (!edit->is_rehearsal) {
        bore_member_mark_given(table, group, index);
    }
    bore_member member = members.list[index];
    bore_path inner = {path, member.row->key, 0};
    return set_within(edit, member.row, bore_inside(group, member.base), &inner, key);
}

static bool set_entry(const change *edit, const bore_row *row, char *owner, const bore_path *path, const char *key) {
    int32_t count = owner ? bore_list_usable_count(row, owner) : (int32_t)row->initial[0];
    int32_t limit = count + ((!row->allocated || edit->allocator) && count < bore_list_capacity(row));
    int32_t index = bore_key_take_index(&key, limit, path, edit->error);
    if (index < 0) {
        return false;
    }
    // The entries may be shared with a copy of the settings, or be someone else's, so the change is made to new ones.
    bool copies = row->allocated && edit->allocator && owner && !edit->is_rehearsal;
    if (copies && !bore_list_move(row, owner, limit, edit->allocator, edit->error)) {
        return false;
    }
    char *entry = NULL;
    if (owner && index < count) {
        entry = (char *)bore_list_entry(row, owner, index);
    } else if (owner && !edit->is_rehearsal) {
        entry = bore_list_append(row, owner);
    }
    return set_within(edit, row->item, entry, &(bore_path){path, NULL, index}, key);
}

static bool set_component(const change *edit, const bore_row *row, char *owner, const bore_path *path,
                          const char *key) {
    int32_t limit = row->type == BORE_ROW_FLOATS ? bore_row_number_count(row) : 0;
    int32_t index = bore_key_take_index(&key, limit, path, edit->error);
    if (index < 0) {
        return false;
    }
    bore_row component = bore_row_component(row, index);
    return set_within(edit, &component, owner, &(bore_path){path, NULL, index}, key);
}

static bool set_within(const change *edit, const bore_row *row, char *owner, const bore_path *path, const char *key) {
    if (!key[0]) {
        return set_value(edit, row, owner, path);
    }
    if (row->type == BORE_ROW_GROUP) {
        return set_member(edit, row->table, bore_inside(owner, row->offset), path, key);
    }
    return row->type == BORE_ROW_LIST ? set_entry(edit, row, owner, path, key)
                                      : set_component(edit, row, owner, path, key);
}

bool bore_table_set(const bore_table *table, void *settings, const char *key, const char *value, bore_error *error) {
    if (!key || !key[0] || !value) {
        return bore_fail(error, BORE_INVALID, "a setting needs a key and a value");
    }
    bore_storage *storage = bore_table_storage(table, settings);
    bore_allocator in_storage = bore_storage_allocator(storage);
    const bore_allocator *allocator = storage ? &in_storage : NULL;
    return set_member(&(change){value, true, allocator, error}, table, settings, NULL, key) &&
           set_member(&(change){value, false, allocator, error}, table, settings, NULL, key);
}
