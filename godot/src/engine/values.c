#include "engine/values.h"

#include <stdlib.h>

gd_name gd_new_name(const char *text) {
    gd_name name;
    gd.string_name_new_with_utf8_chars(&name, text);
    return name;
}

gd_string gd_new_string(const char *text) {
    gd_string string;
    gd.string_new_with_utf8_chars(&string, text);
    return string;
}

void gd_assign_string(gd_string *string, const char *text) {
    gd.destroy_string(string);
    *string = gd_new_string(text);
}

char *gd_copy_text(const gd_string *string) {
    int64_t size = gd.string_to_utf8_chars(string, NULL, 0);
    char *text = calloc((size_t)size + 1, 1);
    if (text) {
        gd.string_to_utf8_chars(string, text, size);
    }
    return text;
}

static int64_t count_of(const gd_array *array, gd_type type) {
    int64_t count = 0;
    gd.size_of[type]((gd_array *)array, NULL, &count, 0);
    return count;
}

gd_span gd_span_of(const gd_array *array, gd_type type) {
    const void *(*const element[GD_TYPE_COUNT])(const gd_array *, int64_t) = {
        [GD_BYTES] = gd.packed_byte_array_operator_index_const,
        [GD_INTS] = gd.packed_int32_array_operator_index_const,
        [GD_FLOATS] = gd.packed_float32_array_operator_index_const,
        [GD_STRINGS] = gd.packed_string_array_operator_index_const,
        [GD_VECTORS] = gd.packed_vector3_array_operator_index_const,
    };
    int64_t count = count_of(array, type);
    return (gd_span){count > 0 ? element[type](array, 0) : NULL, count};
}

void *gd_resize(gd_array *array, gd_type type, int64_t count) {
    void *(*const element[GD_TYPE_COUNT])(gd_array *, int64_t) = {
        [GD_BYTES] = gd.packed_byte_array_operator_index,      [GD_INTS] = gd.packed_int32_array_operator_index,
        [GD_FLOATS] = gd.packed_float32_array_operator_index,  [GD_STRINGS] = gd.packed_string_array_operator_index,
        [GD_VECTORS] = gd.packed_vector3_array_operator_index,
    };
    int64_t error = 0;
    gd.resize[type](array, (const void *[]){&count}, &error, 1);
    return count > 0 && count_of(array, type) == count ? element[type](array, 0) : NULL;
}
