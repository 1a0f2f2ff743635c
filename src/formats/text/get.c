// Writes one setting as JSON, named by a key such as "arms[1].weight".
#include "base/error.h"
#include "formats/text/key_path.h"
#include "formats/text/table_text.h"

static int32_t entry_count(const bore_row *row, const char *owner) {
    if (row->type == BORE_ROW_LIST) {
        return bore_list_usable_count(row, owner);
    }
    return row->type == BORE_ROW_FLOATS ? bore_row_number_count(row) : 0;
}

/// `owner` holds the row's field, `path` leads to it, and `key` is what is left to follow.
static bool add_within(bore_text *text, const bore_row *row, const char *owner, const bore_path *path, const char *key,
                       bore_error *error) {
    if (!key[0]) {
        bore_row_add_value(text, row, owner);
        return true;
    }
    if (row->type == BORE_ROW_GROUP) {
        bore_members members;
        bore_table_members(row->table, &members);
        int index = bore_key_take_member(&key, &members, path, error);
        if (index < 0) {
            return false;
        }
        bore_member member = members.list[index];
        bore_path inner = {path, member.row->key, 0};
        return add_within(text, member.row, owner + row->offset + member.base, &inner, key, error);
    }
    int32_t index = bore_key_take_index(&key, entry_count(row, owner), path, error);
    if (index < 0) {
        return false;
    }
    bore_path inner = {path, NULL, index};
    if (row->type == BORE_ROW_LIST) {
        return add_within(text, row->item, bore_list_entry(row, owner, index), &inner, key, error);
    }
    bore_row component = bore_row_component(row, index);
    return add_within(text, &component, owner, &inner, key, error);
}

size_t bore_table_get(const bore_table *table, const void *settings, const char *key, char *text, size_t capacity,
                      bore_error *error) {
    bore_text out = bore_text_in(text, capacity);
    if (!key || !key[0]) {
        bore_fail(error, BORE_INVALID, "a setting needs a key");
        return 0;
    }
    const bore_row whole = {.type = BORE_ROW_GROUP, .table = table};
    return add_within(&out, &whole, settings, NULL, key, error) ? out.length : 0;
}
