// One row at a time: the values in its field, what it allows, and the path that names it.
#ifndef BORE_SETTINGS_ROW_H
#define BORE_SETTINGS_ROW_H

#include "base/text.h"
#include "settings/table.h"

/// The last step of the way to a value, such as the "weight" of "arms[1].weight". NULL is the top level.
typedef struct bore_path {
    const struct bore_path *parent;
    const char *key; ///< NULL for a list's entry.
    int32_t index;
} bore_path;

void bore_path_add(bore_text *text, const bore_path *path);

/// How many numbers the field holds, counting a bool or an enum as one.
int bore_row_number_count(const bore_row *row);
double bore_row_number(const bore_row *row, const void *field, int index);
void bore_row_put_number(const bore_row *row, void *field, int index, double value);

/// Whether a number is finite, in range, and whole where it has to be.
bool bore_row_allows(const bore_row *row, double value);

/// Appends what the row accepts, such as "a number from 0 to 180 (deg)".
void bore_row_add_allowed(bore_text *text, const bore_row *row);

/// Gives a row its default in `owner`, the struct that holds its field.
void bore_row_reset(const bore_row *row, void *owner);

int32_t bore_list_capacity(const bore_row *row);
int32_t bore_list_count(const bore_row *row, const void *owner);
void bore_list_put_count(const bore_row *row, void *owner, int32_t count);
const char *bore_list_entry(const bore_row *row, const void *owner, int32_t index);

#endif
