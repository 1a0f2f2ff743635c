// Writes a table as a JSON Schema, one line a setting. "x-unit" gives a number's unit, and "x-joint" marks a joint.
#include "base/source.h"
#include "formats/text/table_text.h"

#include <string.h>

static void add_words(bore_text *text, const char *key, const char *words) {
    if (words && words[0] != '\0') {
        bore_text_add(text, ", \"%s\": \"", key);
        bore_text_add_escaped(text, words, strlen(words) + 1);
        bore_text_put(text, '"');
    }
}

static void add_range(bore_text *text, const bore_row *row) {
    bore_text_add(text, ", \"minimum\": ");
    bore_number_add(text, row->min, BORE_AS_DOUBLE);
    bore_text_add(text, ", \"maximum\": ");
    bore_number_add(text, row->max, BORE_AS_DOUBLE);
}

static void add_vector(bore_text *text, const bore_row *row) {
    int count = bore_row_number_count(row);
    bore_text_add(text, ", \"minItems\": %d, \"maxItems\": %d, \"items\": [", count, count);
    for (int i = 0; i < count; i++) {
        bore_row component = bore_row_component(row, i);
        bore_text_add(text, "%s{\"type\": \"number\"", i > 0 ? ", " : "");
        add_range(text, &component);
        bore_text_put(text, '}');
    }
    bore_text_put(text, ']');
}

static void start_line(bore_text *text, int depth) {
    bore_text_put(text, '\n');
    for (int i = 0; i < depth; i++) {
        bore_text_add(text, "  ");
    }
}

static void add_row(bore_text *text, const bore_row *row, int depth);

/// `first` is text for the start of the properties, ending in a comma; or empty.
static void add_properties(bore_text *text, const bore_table *table, const char *first, int depth) {
    bore_members members;
    bore_table_members(table, &members);
    bore_text_add(text, ", \"additionalProperties\": false, \"properties\": {%s", first);
    for (int i = 0; i < members.count; i++) {
        start_line(text, depth + 1);
        bore_text_add(text, "\"%s\": ", members.list[i].row->key);
        add_row(text, members.list[i].row, depth + 1);
        bore_text_add(text, "%s", i + 1 < members.count ? "," : "");
    }
    start_line(text, depth);
    bore_text_put(text, '}');
}

static void add_limits(bore_text *text, const bore_row *row, int depth) {
    if (row->type == BORE_ROW_GROUP) {
        add_properties(text, row->table, "", depth);
    } else if (row->type == BORE_ROW_LIST) {
        if (bore_list_capacity(row) < INT32_MAX) {
            bore_text_add(text, ", \"minItems\": %d, \"maxItems\": %d", (int)row->min, bore_list_capacity(row));
        }
        bore_text_add(text, ", \"items\": ");
        add_row(text, row->item, depth);
    } else if (row->type == BORE_ROW_FLOATS) {
        add_vector(text, row);
    } else if (row->type == BORE_ROW_ENUM) {
        for (int i = 0; row->choices[i]; i++) {
            bore_text_add(text, "%s\"%s\"", i > 0 ? ", " : ", \"enum\": [", row->choices[i]);
        }
        bore_text_put(text, ']');
    } else if (bore_row_is_text(row)) {
        bore_text_add(text, ", \"maxLength\": %zu%s", row->size - 1,
                      row->type == BORE_ROW_JOINT ? ", \"x-joint\": true" : "");
    } else if (row->type != BORE_ROW_BOOL) {
        add_range(text, row);
    }
}

static void add_row(bore_text *text, const bore_row *row, int depth) {
    static const char *const types[] = {
        [BORE_ROW_BOOL] = "boolean",  [BORE_ROW_INT] = "integer",  [BORE_ROW_FLOAT] = "number",
        [BORE_ROW_DOUBLE] = "number", [BORE_ROW_FLOATS] = "array", [BORE_ROW_ENUM] = "string",
        [BORE_ROW_STRING] = "string", [BORE_ROW_JOINT] = "string", [BORE_ROW_GROUP] = "object",
        [BORE_ROW_LIST] = "array"};
    bore_text_add(text, "{\"type\": \"%s\"", types[row->type]);
    add_words(text, "description", row->help);
    add_words(text, "x-unit", row->unit);
    if (row->type != BORE_ROW_GROUP && row->type != BORE_ROW_LIST) {
        bore_text_add(text, ", \"default\": ");
        bore_row_add_default(text, row);
    }
    add_limits(text, row, depth);
    bore_text_put(text, '}');
}

size_t bore_table_write_schema(const bore_table *table, char *text, size_t capacity) {
    char header[128];
    bore_format(
        header, sizeof header,
        "\n  \"$schema\": {\"type\": \"string\"}, \"boresight\": {\"const\": %d}, \"kind\": {\"const\": \"%s\"},",
        BORE_SETTINGS_VERSION, table->kind);
    bore_text out = bore_text_in(text, capacity);
    bore_text_add(&out,
                  "{\"$schema\": \"http://json-schema.org/draft-07/schema#\", \"title\": \"Boresight %s\", "
                  "\"type\": \"object\"",
                  table->kind);
    add_properties(&out, table, header, 0);
    bore_text_add(&out, "}\n");
    return out.length;
}
