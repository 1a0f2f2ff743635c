// Formats text into arrays of a fixed size.
#ifndef BORE_CLI_BASE_TEXT_H
#define BORE_CLI_BASE_TEXT_H

#include <stdarg.h>
#include <stdbool.h>
#include <stddef.h>

#define PRINTF_LIKE(format_index, first_index) __attribute__((format(printf, format_index, first_index)))

/// As snprintf, but it cuts between characters, since JSON takes only whole ones. Returns whether it all fitted.
PRINTF_LIKE(3, 4) bool text_format(char *text, size_t capacity, const char *format, ...);
PRINTF_LIKE(3, 0) bool text_format_list(char *text, size_t capacity, const char *format, va_list values);

/// The same, after what `text` already holds.
PRINTF_LIKE(3, 4) bool text_append(char *text, size_t capacity, const char *format, ...);

#endif
