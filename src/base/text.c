// A small printf for messages.
#include "base/text.h"

#include <math.h>
#include <stdint.h>
#include <string.h>

bore_text bore_text_in(char *buffer, size_t capacity) {
    if (buffer && capacity > 0) {
        buffer[0] = 0;
    }
    return (bore_text){buffer, buffer ? capacity : 0, 0};
}

void bore_text_put(bore_text *text, char byte) {
    size_t at = text->length++;
    if (at + 1 < text->capacity) {
        text->buffer[at] = byte;
        text->buffer[at + 1] = 0;
    } else if (at + 1 == text->capacity) {
        // The first byte that doesn't fit takes the rest of its character with it.
        while (at > 0 && bore_continues_character(byte)) {
            byte = text->buffer[--at];
        }
        text->buffer[at] = 0;
    }
}

static void add_string(bore_text *text, const char *string, size_t most) {
    for (size_t i = 0; i < most && string[i]; i++) {
        bore_text_put(text, string[i]);
    }
}

static void add_unsigned(bore_text *text, uint64_t value) {
    char digits[20];
    int count = 0;
    do {
        digits[count++] = (char)('0' + value % 10);
        value /= 10;
    } while (value > 0);
    while (count > 0) {
        bore_text_put(text, digits[--count]);
    }
}

static void add_signed(bore_text *text, int64_t value) {
    if (value < 0) {
        bore_text_put(text, '-');
    }
    add_unsigned(text, (uint64_t)(value < 0 ? -value : value));
}

void bore_text_add_decimal(bore_text *text, const char *digits, int count, int point) {
    // Past these, the zeros are harder to count than an exponent is to read.
    const int most_whole_digits = 10;
    const int most_leading_zeros = 5;
    while (count > 1 && digits[count - 1] == '0') {
        count--;
    }
    bool plain = point <= most_whole_digits && point >= -most_leading_zeros;
    int whole = plain ? point : 1;
    for (int i = whole > 0 ? 0 : whole - 1; i < count || i < whole; i++) {
        if (i == whole) {
            bore_text_put(text, '.');
        }
        bore_text_put(text, (char)(i >= 0 && i < count ? digits[i] : '0'));
    }
    if (!plain) {
        bore_text_put(text, 'e');
        add_signed(text, point - 1);
    }
}

// Scaling by tens costs far less than the sixth digit, and rounds the same way on every platform.
static void add_rounded(bore_text *text, double value) {
    if (value < 0) {
        bore_text_put(text, '-');
        value = -value;
    }
    if (value == 0 || !isfinite(value)) {
        add_string(text, value == 0 ? "0" : (isnan(value) ? "nan" : "inf"), SIZE_MAX);
        return;
    }
    int point = 6;
    for (; value < 99999.95; point--) {
        value *= 10;
    }
    for (; value >= 999999.5; point++) {
        value /= 10;
    }
    char digits[8];
    bore_text digit_text = bore_text_in(digits, sizeof digits);
    add_unsigned(&digit_text, (uint64_t)(value + 0.5));
    bore_text_add_decimal(text, digits, (int)digit_text.length, point);
}

static bool skip(const char **format, const char *conversion) {
    size_t length = strlen(conversion);
    if (strncmp(*format, conversion, length) != 0) {
        return false;
    }
    *format += length;
    return true;
}

void bore_text_add_list(bore_text *text, const char *format, va_list arguments) {
    while (*format) {
        if (*format != '%') {
            bore_text_put(text, *format++);
        } else if (skip(&format, "%s")) {
            add_string(text, va_arg(arguments, const char *), SIZE_MAX);
        } else if (skip(&format, "%.*s")) {
            size_t most = (size_t)va_arg(arguments, int);
            add_string(text, va_arg(arguments, const char *), most);
        } else if (skip(&format, "%c")) {
            bore_text_put(text, (char)va_arg(arguments, int));
        } else if (skip(&format, "%d")) {
            add_signed(text, va_arg(arguments, int));
        } else if (skip(&format, "%u")) {
            unsigned value = va_arg(arguments, unsigned);
            add_unsigned(text, value);
        } else if (skip(&format, "%zu")) {
            add_unsigned(text, va_arg(arguments, size_t));
        } else if (skip(&format, "%g")) {
            add_rounded(text, va_arg(arguments, double));
        } else if (skip(&format, "%%")) {
            bore_text_put(text, '%');
        } else {
            // After an unknown conversion, the arguments can't be told apart.
            add_string(text, format, SIZE_MAX);
            return;
        }
    }
}

void bore_text_add(bore_text *text, const char *format, ...) {
    va_list arguments;
    va_start(arguments, format);
    bore_text_add_list(text, format, arguments);
    va_end(arguments);
}

bool bore_format(char *buffer, size_t capacity, const char *format, ...) {
    bore_text text = bore_text_in(buffer, capacity);
    va_list arguments;
    va_start(arguments, format);
    bore_text_add_list(&text, format, arguments);
    va_end(arguments);
    return text.length < capacity;
}
