// Writes settings as JSON, in the order of the rows and laid out so that one change is one line of a diff.
#include "base/source.h"
#include "formats/text/table_text.h"

#include <math.h>

enum {
    ONE_LINE = -1 // In place of a depth.
};

// What a row can't express, such as a NaN, is written as null, which keeps the text JSON and is refused by name.
static void add_number(bore_text *text, const bore_row *row, double value) {
    if (row->type == BORE_ROW_BOOL) {
        bore_text_add(text, "%s", value != 0 ? "true" : "false");
    } else if (!isfinite(value) || (row->type == BORE_ROW_ENUM && !bore_row_allows(row, 0, value))) {
        bore_text_add(text, "null");
    } else if (row->type == BORE_ROW_ENUM) {
        bore_text_add(text, "\"%s\"", row->choices[(int)value]);
    } else {
        bore_number_add(text, value, bore_row_precision(row));
    }
}

static void add_plain(bore_text *text, const bore_row *row, const char *string, const double *numbers) {
    if (bore_row_is_text(row)) {
        bore_text_put(text, '"');
        bore_text_add_escaped(text, string, row->size);
        bore_text_put(text, '"');
    } else if (row->type == BORE_ROW_FLOATS) {
        for (int i = 0; i < bore_row_number_count(row); i++) {
            bore_text_add(text, "%s", i > 0 ? ", " : "[");
            add_number(text, row, numbers[i]);
        }
        bore_text_put(text, ']');
    } else {
        add_number(text, row, numbers[0]);
    }
}

void bore_row_add_default(bore_text *text, const bore_row *row) {
    double numbers[BORE_COUNT_OF(row->initial)];
    for (size_t i = 0; i < BORE_COUNT_OF(numbers); i++) {
        numbers[i] = bore_row_precision(row) == BORE_AS_FLOAT ? (float)row->initial[i] : row->initial[i];
    }
    add_plain(text, row, row->text ? row->text : "", numbers);
}

static void add_leaf(bore_text *text, const bore_row *row, const char *owner) {
    const char *field = owner + row->offset;
    double numbers[BORE_COUNT_OF(row->initial)] = {0};
    for (int i = 0; i < bore_row_number_count(row); i++) {
        numbers[i] = bore_row_number(row, field, i);
    }
    add_plain(text, row, field, numbers);
}

static void break_line(bore_text *text, int depth) {
    if (depth != ONE_LINE) {
        bore_text_put(text, '\n');
    }
    for (int i = 0; i < depth; i++) {
        bore_text_add(text, "  ");
    }
}

// Starts an entry of a group or list that stands at `depth`, after `written` others. Returns the entry's own depth.
static int start_entry(bore_text *text, int depth, int32_t written) {
    if (written > 0) {
        bore_text_add(text, "%s", depth == ONE_LINE ? ", " : ",");
    }
    int inner = depth == ONE_LINE ? ONE_LINE : depth + 1;
    break_line(text, inner);
    return inner;
}

static void close_entries(bore_text *text, int depth, int32_t written, char closer) {
    break_line(text, written > 0 ? depth : ONE_LINE);
    bore_text_put(text, closer);
}

static void add_value(bore_text *text, const bore_row *row, const char *owner, int depth);

static void finish_group(bore_text *text, const bore_table *table, const char *group, int depth, int32_t written) {
    bore_members members;
    bore_table_members(table, &members);
    for (int i = 0; i < members.count; i++) {
        if (bore_member_is_given(table, group, i)) {
            int inner = start_entry(text, depth, written++);
            bore_text_add(text, "\"%s\": ", members.list[i].row->key);
            add_value(text, members.list[i].row, group + members.list[i].base, inner);
        }
    }
    close_entries(text, depth, written, '}');
}

static void add_value(bore_text *text, const bore_row *row, const char *owner, int depth) {
    const char *field = owner + row->offset;
    if (row->type == BORE_ROW_GROUP) {
        bore_text_put(text, '{');
        finish_group(text, row->table, field, row->table->sparse ? ONE_LINE : depth, 0);
    } else if (row->type == BORE_ROW_LIST) {
        int32_t count = bore_list_usable_count(row, owner);
        bore_text_put(text, '[');
        for (int32_t i = 0; i < count; i++) {
            add_value(text, row->item, bore_list_entry(row, owner, i), start_entry(text, depth, i));
        }
        close_entries(text, depth, count, ']');
    } else {
        add_leaf(text, row, owner);
    }
}

void bore_row_add_value(bore_text *text, const bore_row *row, const void *owner) {
    add_value(text, row, owner, ONE_LINE);
}

size_t bore_table_write(const bore_table *table, const void *settings, char *text, size_t capacity) {
    bore_text out = bore_text_in(text, capacity);
    bore_text_add(&out, "{\n  \"boresight\": %d", BORE_SETTINGS_VERSION);
    if (table->kind) {
        bore_text_add(&out, ",\n  \"kind\": \"%s\"", table->kind);
    }
    finish_group(&out, table, settings, 0, 1);
    bore_text_put(&out, '\n');
    return out.length;
}
