// Text that grows as it is written, and the escaping that keeps a name from a user's file harmless.
#ifndef BORE_CLI_BASE_BUFFER_H
#define BORE_CLI_BASE_BUFFER_H

#include "cli/base/error.h"

/// Zeroed, it is empty. Once memory runs out it ignores all that is added, so check it once, at the end.
typedef struct buffer {
    char *bytes;
    size_t length, capacity;
    bool failed;
} buffer;

void buffer_add_bytes(buffer *text, const char *bytes, size_t count);
PRINTF_LIKE(2, 3) void buffer_add(buffer *text, const char *format, ...);
PRINTF_LIKE(2, 0) void buffer_add_list(buffer *text, const char *format, va_list values);

/// Appends the shortest decimal that reads back as the finite `value`.
void buffer_add_float(buffer *text, float value);
void buffer_add_double(buffer *text, double value);

/// Lengthens the text by `count` bytes and a final 0, for the caller to fill. NULL once memory has run out.
char *buffer_extend(buffer *text, size_t count);

/// Appends `raw`, spelling out as \x1b or \u202e whatever is invalid UTF-8 or would steer a terminal.
void buffer_add_printable(buffer *text, const char *raw);

/// Formats, then escapes the whole as buffer_add_printable does.
PRINTF_LIKE(2, 0) void buffer_add_printable_list(buffer *text, const char *format, va_list values);

/// The text so far; never NULL.
const char *buffer_text(const buffer *text);

bool buffer_check(const buffer *text, bore_error *error);
void buffer_free(buffer *text);

#endif
