// Writes a table's rows as a Markdown table, one line a key.
#include "formats/text/table_text.h"

static void add_cell(bore_text *text, const char *words) {
    bore_text_add(text, " | ");
    for (; words && *words; words++) {
        bore_text_add(text, *words == '|' ? "\\%c" : "%c", *words);
    }
}

static void add_range(bore_text *text, const bore_row *row) {
    switch (row->type) {
    case BORE_ROW_INT:
    case BORE_ROW_FLOAT:
    case BORE_ROW_DOUBLE:
    case BORE_ROW_FLOATS:
        bore_text_add(text, "%g to %g%s", row->min, row->max, row->type == BORE_ROW_INT ? ", whole" : "");
        break;
    case BORE_ROW_JOINT:
        bore_text_add(text, "a joint");
        break;
    case BORE_ROW_GROUP:
        bore_text_add(text, "a group");
        break;
    case BORE_ROW_LIST:
        bore_text_add(text, "a list");
        if (bore_list_capacity(row) < INT32_MAX) {
            bore_text_add(text, " of up to %d", bore_list_capacity(row));
        }
        break;
    default:
        bore_row_add_allowed(text, row);
    }
}

static void add_line(bore_text *text, const bore_row *row, const bore_path *path) {
    bore_text_add(text, "| `");
    bore_path_add(text, path);
    bore_text_put(text, '`');
    add_cell(text, row->unit);
    add_cell(text, NULL);
    if (row->type == BORE_ROW_LIST) {
        bore_text_add(text, row->initial[0] == 0 ? "empty" : "%g long", row->initial[0]);
    } else if (row->type != BORE_ROW_GROUP) {
        bore_text_put(text, '`');
        bore_row_add_default(text, row);
        bore_text_put(text, '`');
    }
    add_cell(text, NULL);
    add_range(text, row);
    add_cell(text, row->help ? row->help : "Each entry.");
    bore_text_add(text, " |\n");
}

static void add_group(bore_text *text, const bore_table *table, const bore_path *path);

// A list's own line says all that there is to say of the groups in it.
static void add_row(bore_text *text, const bore_row *row, const bore_path *path) {
    if (row->key || row->type != BORE_ROW_GROUP) {
        add_line(text, row, path);
    }
    if (row->type == BORE_ROW_GROUP) {
        add_group(text, row->table, path);
    } else if (row->type == BORE_ROW_LIST) {
        add_row(text, row->item, &(bore_path){path, NULL, BORE_EVERY_ENTRY});
    }
}

static void add_group(bore_text *text, const bore_table *table, const bore_path *path) {
    bore_members members;
    bore_table_members(table, &members);
    for (int i = 0; i < members.count; i++) {
        add_row(text, members.list[i].row, &(bore_path){path, members.list[i].row->key, 0});
    }
}

size_t bore_table_write_reference(const bore_table *table, char *text, size_t capacity) {
    bore_text out = bore_text_in(text, capacity);
    bore_text_add(&out, "| Key | Unit | Default | Range | Meaning |\n|---|---|---|---|---|\n");
    add_group(&out, table, NULL);
    return out.length;
}
