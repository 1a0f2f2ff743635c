// Formats text into arrays of a fixed size.
#include "cli/base/text.h"

#include <stdio.h>
#include <string.h>

/// Drops the last character of UTF-8 if some of its bytes are missing.
static void drop_cut_character(char *text) {
    size_t end = strlen(text), start = end;
    while (start > 0 && ((unsigned char)text[start - 1] & 0xc0) == 0x80) {
        start--;
    }
    unsigned char first = start > 0 ? (unsigned char)text[start - 1] : 0;
    size_t following = 0U + (first >= 0xc0) + (first >= 0xe0) + (first >= 0xf0);
    if (end - start < following) {
        text[start - 1] = 0;
    }
}

bool text_format_list(char *text, size_t capacity, const char *format, va_list values) {
    text[0] = 0;
    bool fitted = (size_t)vsnprintf(text, capacity, format, values) < capacity;
    if (!fitted) {
        drop_cut_character(text);
    }
    return fitted;
}

bool text_format(char *text, size_t capacity, const char *format, ...) {
    va_list values;
    va_start(values, format);
    bool fitted = text_format_list(text, capacity, format, values);
    va_end(values);
    return fitted;
}

bool text_append(char *text, size_t capacity, const char *format, ...) {
    size_t length = strlen(text);
    va_list values;
    va_start(values, format);
    bool fitted = text_format_list(text + length, capacity - length, format, values);
    va_end(values);
    return fitted;
}
