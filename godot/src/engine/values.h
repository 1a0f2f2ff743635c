// Godot's strings and packed arrays, as C's.
#ifndef BORE_GODOT_VALUES_H
#define BORE_GODOT_VALUES_H

#include "engine/interface.h"

/// Release these with gd.destroy_name and gd.destroy_string.
gd_name gd_new_name(const char *text);
gd_string gd_new_string(const char *text);

/// Replaces a string that is already there.
void gd_assign_string(gd_string *string, const char *text);

/// As UTF-8, to release with free; or NULL where memory ran out.
char *gd_copy_text(const gd_string *string);

/// The elements of a packed array, which last as long as it does.
typedef struct gd_span {
    const void *items;
    int64_t count;
} gd_span;

gd_span gd_span_of(const gd_array *array, gd_type type);

/// Gives a packed array `count` elements, and returns them to be filled in. NULL for none, or where memory ran out.
void *gd_resize(gd_array *array, gd_type type, int64_t count);

#endif
