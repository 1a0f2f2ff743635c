// One row at a time: the values in its field, what it allows, and the path that names it.
#ifndef BORE_SETTINGS_ROW_H
#define BORE_SETTINGS_ROW_H

#include "base/text.h"
#include "settings/members.h"
#include "settings/number.h"
#include "settings/table.h"

enum {
    BORE_EVERY_ENTRY = -1, ///< An index that is written as [].
};

/// The last step of the way to a value, such as the "weight" of "arms[1].weight". NULL is the top level.
typedef struct bore_path {
    const struct bore_path *parent;
    const char *key; ///< NULL for a list's entry.
    int32_t index;
} bore_path;

void bore_path_add(bore_text *text, const bore_path *path);

/// Whether the field is a string or a joint.
bool bore_row_is_text(const bore_row *row);

bore_precision bore_row_precision(const bore_row *row);

/// How many numbers the field holds, counting a bool or an enum as one.
int bore_row_number_count(const bore_row *row);
double bore_row_number(const bore_row *row, const void *field, int index);
void bore_row_put_number(const bore_row *row, void *field, int index, double value);

/// Whether the field's number at `index` may be this: finite, in range, and whole where it has to be.
bool bore_row_allows(const bore_row *row, int index, double value);

/// A row for one of a vector's numbers alone.
bore_row bore_row_component(const bore_row *row, int index);

/// Appends what the row accepts, such as "a number from 0 to 180 (deg)".
void bore_row_add_allowed(bore_text *text, const bore_row *row);

/// Appends "PATH PROBLEM; use WHAT IS ALLOWED".
void bore_row_add_refusal(bore_text *text, const bore_row *row, const bore_path *path, const char *problem);

/// Gives a row its default in `owner`, the struct that holds its field.
void bore_row_reset(const bore_row *row, void *owner);

int32_t bore_list_capacity(const bore_row *row);
int32_t bore_list_count(const bore_row *row, const void *owner);
void bore_list_put_count(const bore_row *row, void *owner, int32_t count);
const char *bore_list_entry(const bore_row *row, const void *owner, int32_t index);

/// The count, held within what the list has room for.
int32_t bore_list_usable_count(const bore_row *row, const void *owner);

/// Copies an allocated list to new memory, with room for that many entries. The old memory is left as it is.
bool bore_list_move(const bore_row *row, void *owner, int32_t room, const bore_allocator *allocator, bore_error *error);

/// Adds an entry at its defaults to a list that has room, and returns it.
char *bore_list_append(const bore_row *row, void *owner);

#endif
