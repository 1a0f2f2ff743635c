// One row at a time: the values in its field, what it allows, and the path that names it.
#include "settings/row.h"

#include <math.h>
#include <string.h>

_Static_assert(sizeof(bore_row_type) == sizeof(int32_t), "enum settings are read and written as int32_t");

void bore_path_add(bore_text *text, const bore_path *path) {
    if (!path) {
        return;
    }
    bore_path_add(text, path->parent);
    if (path->key) {
        bore_text_add(text, "%s%s", path->parent ? "." : "", path->key);
    } else if (path->index == BORE_EVERY_ENTRY) {
        bore_text_add(text, "[]");
    } else {
        bore_text_add(text, "[%d]", path->index);
    }
}

bool bore_row_is_text(const bore_row *row) {
    return row->type == BORE_ROW_STRING || row->type == BORE_ROW_JOINT;
}

bore_precision bore_row_precision(const bore_row *row) {
    return row->type == BORE_ROW_FLOAT || row->type == BORE_ROW_FLOATS ? BORE_AS_FLOAT : BORE_AS_DOUBLE;
}

int bore_row_number_count(const bore_row *row) {
    switch (row->type) {
    case BORE_ROW_STRING:
    case BORE_ROW_JOINT:
    case BORE_ROW_GROUP:
    case BORE_ROW_LIST:
        return 0;
    case BORE_ROW_FLOATS:
        return (int)(row->size / sizeof(float));
    default:
        return 1;
    }
}

double bore_row_number(const bore_row *row, const void *field, int index) {
    switch (row->type) {
    case BORE_ROW_BOOL:
        return *(const unsigned char *)field != 0;
    case BORE_ROW_INT:
    case BORE_ROW_ENUM:
        return *(const int32_t *)field;
    case BORE_ROW_DOUBLE:
        return *(const double *)field;
    default:
        return ((const float *)field)[index];
    }
}

void bore_row_put_number(const bore_row *row, void *field, int index, double value) {
    switch (row->type) {
    case BORE_ROW_BOOL:
        *(bool *)field = value != 0;
        break;
    case BORE_ROW_INT:
    case BORE_ROW_ENUM:
        *(int32_t *)field = (int32_t)value;
        break;
    case BORE_ROW_DOUBLE:
        *(double *)field = value;
        break;
    default:
        ((float *)field)[index] = (float)value;
    }
}

static int choice_count(const bore_row *row) {
    int count = 0;
    while (row->choices[count]) {
        count++;
    }
    return count;
}

static bool is_pitch(const bore_row *row, int index) {
    return row->has_pitch && index == 1;
}

bore_row bore_row_component(const bore_row *row, int index) {
    bore_row component = *row;
    component.type = BORE_ROW_FLOAT;
    component.offset += (size_t)index * sizeof(float);
    component.size = sizeof(float);
    component.has_pitch = false;
    if (is_pitch(row, index)) {
        component.min = -BORE_MAX_PITCH_DEG;
        component.max = BORE_MAX_PITCH_DEG;
    }
    return component;
}

bool bore_row_allows(const bore_row *row, int index, double value) {
    if (is_pitch(row, index)) {
        return fabs(value) <= BORE_MAX_PITCH_DEG;
    }
    switch (row->type) {
    case BORE_ROW_BOOL:
        return true;
    case BORE_ROW_ENUM:
        return value >= 0 && value < choice_count(row);
    case BORE_ROW_INT:
        return value >= row->min && value <= row->max && value == floor(value);
    case BORE_ROW_DOUBLE:
        return isfinite(value) && value >= row->min && value <= row->max;
    default:
        // Rounded as the value was, so that a limit such as 0.1 allows itself.
        return isfinite(value) && value >= (float)row->min && value <= (float)row->max;
    }
}

static void add_range(bore_text *text, const bore_row *row) {
    bore_text_add(text, " from %g to %g", row->min, row->max);
    if (row->unit && row->unit[0]) {
        bore_text_add(text, " (%s)", row->unit);
    }
    if (row->has_pitch) {
        bore_text_add(text, ", with the second, the pitch, from %d to %d", -BORE_MAX_PITCH_DEG, BORE_MAX_PITCH_DEG);
    }
}

void bore_row_add_allowed(bore_text *text, const bore_row *row) {
    switch (row->type) {
    case BORE_ROW_BOOL:
        bore_text_add(text, "true or false");
        break;
    case BORE_ROW_INT:
    case BORE_ROW_FLOAT:
    case BORE_ROW_DOUBLE:
        bore_text_add(text, row->type == BORE_ROW_INT ? "a whole number" : "a number");
        add_range(text, row);
        break;
    case BORE_ROW_FLOATS:
        bore_text_add(text, "a list of %d numbers", bore_row_number_count(row));
        add_range(text, row);
        break;
    case BORE_ROW_ENUM:
        for (int i = 0; row->choices[i]; i++) {
            const char *between = row->choices[i + 1] ? ", " : " or ";
            bore_text_add(text, "%s\"%s\"", i > 0 ? between : "", row->choices[i]);
        }
        break;
    case BORE_ROW_STRING:
        bore_text_add(text, "text of up to %zu bytes", row->size - 1);
        break;
    case BORE_ROW_JOINT:
        bore_text_add(text, "a joint's name, path or \"#index\" of up to %zu bytes", row->size - 1);
        break;
    case BORE_ROW_GROUP:
        bore_text_add(text, "a group of keys in { }");
        break;
    case BORE_ROW_LIST:
        bore_text_add(text, "a list in [ ]");
        if (bore_list_capacity(row) < INT32_MAX) {
            bore_text_add(text, " of up to %d entries", bore_list_capacity(row));
        }
        break;
    }
}

void bore_row_add_refusal(bore_text *text, const bore_row *row, const bore_path *path, const char *problem) {
    bore_path_add(text, path);
    bore_text_add(text, " %s; use ", problem);
    bore_row_add_allowed(text, row);
}

static void reset_list(const bore_row *row, char *owner) {
    for (size_t at = 0; !row->allocated && at < row->size; at += row->item->size) {
        bore_row_reset(row->item, owner + row->offset + at);
    }
    bore_list_put_count(row, owner, (int32_t)row->initial[0]);
}

void bore_row_reset(const bore_row *row, void *owner) {
    char *field = (char *)owner + row->offset;
    if (row->shared) {
        for (size_t i = 0; i < row->table->row_count; i++) {
            bore_row_reset(&row->table->rows[i], field);
        }
        return;
    }
    memset(field, 0, row->size);
    if (row->type == BORE_ROW_GROUP) {
        bore_table_defaults(row->table, field);
    } else if (row->type == BORE_ROW_LIST) {
        reset_list(row, owner);
    } else if (row->text) {
        bore_format(field, row->size, "%s", row->text);
    }
    for (int i = 0; i < bore_row_number_count(row); i++) {
        bore_row_put_number(row, field, i, row->initial[i]);
    }
}

int32_t bore_list_capacity(const bore_row *row) {
    return row->allocated ? (int32_t)row->max : (int32_t)(row->size / row->item->size);
}

int32_t bore_list_count(const bore_row *row, const void *owner) {
    int32_t count = 0;
    memcpy(&count, (const char *)owner + row->count_offset, sizeof count);
    return count;
}

void bore_list_put_count(const bore_row *row, void *owner, int32_t count) {
    memcpy((char *)owner + row->count_offset, &count, sizeof count);
}

static const char *entries_of(const bore_row *row, const void *owner) {
    const char *entries = (const char *)owner + row->offset;
    if (row->allocated) {
        memcpy((void *)&entries, (const char *)owner + row->offset, sizeof entries);
    }
    return entries;
}

const char *bore_list_entry(const bore_row *row, const void *owner, int32_t index) {
    return entries_of(row, owner) + (size_t)index * row->item->size;
}

bool bore_list_move(const bore_row *row, void *owner, int32_t room, const bore_allocator *allocator,
                    bore_error *error) {
    void *entries = bore_allocate(allocator, (size_t)room, row->item->size, error);
    int32_t count = bore_list_usable_count(row, owner);
    if (!entries) {
        return false;
    }
    if (count > 0) {
        memcpy(entries, entries_of(row, owner), (size_t)count * row->item->size);
    }
    memcpy((char *)owner + row->offset, (const void *)&entries, sizeof entries);
    bore_list_put_count(row, owner, count);
    return true;
}

int32_t bore_list_usable_count(const bore_row *row, const void *owner) {
    int32_t count = entries_of(row, owner) ? bore_list_count(row, owner) : 0;
    if (count > bore_list_capacity(row)) {
        return bore_list_capacity(row);
    }
    return count > 0 ? count : 0;
}

char *bore_list_append(const bore_row *row, void *owner) {
    int32_t count = bore_list_usable_count(row, owner);
    char *entry = (char *)bore_list_entry(row, owner, count);
    bore_row_reset(row->item, entry);
    bore_list_put_count(row, owner, count + 1);
    return entry;
}
