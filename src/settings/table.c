// Defaults and validation for a whole table.
#include "base/error.h"
#include "settings/row.h"

#include <math.h>
#include <string.h>

void bore_table_defaults(const bore_table *table, void *settings) {
    memset(settings, 0, table->size);
    for (size_t i = 0; i < table->row_count; i++) {
        bore_row_reset(&table->rows[i], settings);
    }
}

bore_storage *bore_table_storage(const bore_table *table, void *settings) {
    return table->storage_offset > 0 ? (bore_storage *)((char *)settings + table->storage_offset) : NULL;
}

static bool refuse(const bore_row *row, const bore_path *path, const char *problem, bore_error *error) {
    char message[BORE_MESSAGE_SIZE];
    bore_text text = bore_text_in(message, sizeof message);
    bore_row_add_refusal(&text, row, path, problem);
    return bore_fail(error, BORE_INVALID, "%s", message);
}

// Shows every digit, since a value just past a limit would round to the limit itself.
static bool refuse_number(const bore_row *row, const bore_path *path, const char *verb, double value,
                          bore_error *error) {
    char problem[64];
    bore_text text = bore_text_in(problem, sizeof problem);
    bore_text_add(&text, "%s ", verb);
    if (isfinite(value)) {
        bore_number_add(&text, value, bore_row_precision(row));
    } else {
        bore_text_add(&text, "%g", value);
    }
    return refuse(row, path, problem, error);
}

static bool check_rows(const bore_table *table, const char *owner, const bore_path *path, bore_error *error);
static bool check_row(const bore_row *row, const char *owner, const bore_path *path, bore_error *error);

static bool check_list(const bore_row *row, const char *owner, const bore_path *path, bore_error *error) {
    int32_t count = bore_list_count(row, owner);
    if (count < 0 || count > bore_list_capacity(row)) {
        return refuse_number(row, path, "has a count of", count, error);
    }
    if (count != bore_list_usable_count(row, owner)) {
        return refuse(row, path, "has a count, but is NULL", error);
    }
    for (int32_t i = 0; i < count; i++) {
        if (!check_row(row->item, bore_list_entry(row, owner, i), &(bore_path){path, NULL, i}, error)) {
            return false;
        }
    }
    return true;
}

static bool check_row(const bore_row *row, const char *owner, const bore_path *path, bore_error *error) {
    const char *field = owner + row->offset;
    if (row->type == BORE_ROW_GROUP) {
        return check_rows(row->table, field, path, error);
    }
    if (row->type == BORE_ROW_LIST) {
        return check_list(row, owner, path, error);
    }
    if (bore_row_is_text(row)) {
        return memchr(field, 0, row->size) || refuse(row, path, "has no terminating 0", error);
    }
    for (int i = 0; i < bore_row_number_count(row); i++) {
        double value = bore_row_number(row, field, i);
        if (!bore_row_allows(row, i, value)) {
            return refuse_number(row, path, row->type == BORE_ROW_FLOATS ? "holds" : "is", value, error);
        }
    }
    return true;
}

static bool check_rows(const bore_table *table, const char *owner, const bore_path *path, bore_error *error) {
    bore_members members;
    if (!bore_table_members(table, &members)) {
        return bore_fail(error, BORE_TOO_LARGE, "a table has over %d keys; move some into a group", BORE_MAX_MEMBERS);
    }
    for (int i = 0; i < members.count; i++) {
        bore_member member = members.list[i];
        if (!check_row(member.row, owner + member.base, &(bore_path){path, member.row->key, 0}, error)) {
            return false;
        }
    }
    return true;
}

bool bore_table_check(const bore_table *table, const void *settings, const char *prefix, bore_error *error) {
    bore_path top = {NULL, prefix, 0};
    return check_rows(table, settings, prefix && prefix[0] ? &top : NULL, error);
}
