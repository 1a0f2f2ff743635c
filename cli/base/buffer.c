// Text that grows as it is written, and the escaping that keeps a name from a user's file harmless.
#include "cli/base/buffer.h"

#include <float.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

static bool reserve(buffer *text, size_t count) {
    size_t needed = text->length + count + 1;
    if (!text->failed && needed > text->capacity) {
        char *bytes = realloc(text->bytes, 2 * needed);
        text->failed = !bytes;
        if (bytes) {
            text->bytes = bytes;
            text->capacity = 2 * needed;
        }
    }
    return !text->failed;
}

char *buffer_extend(buffer *text, size_t count) {
    if (!reserve(text, count)) {
        return NULL;
    }
    text->length += count;
    text->bytes[text->length] = 0;
    return text->bytes + text->length - count;
}

void buffer_add_bytes(buffer *text, const char *bytes, size_t count) {
    char *room = buffer_extend(text, count);
    if (room) {
        memcpy(room, bytes, count);
    }
}

// %g drops trailing zeros, so a number of fewer digits than the type always keeps comes out at its shortest first time.
static void add_number(buffer *text, double value, bool as_float) {
    char digits[32];
    for (int count = as_float ? FLT_DIG : DBL_DIG; count <= DBL_DECIMAL_DIG; count++) {
        text_format(digits, sizeof digits, "%.*g", count, value + 0.0); // Adding zero turns -0 into 0.
        if ((as_float ? strtof(digits, NULL) : strtod(digits, NULL)) == value) {
            break;
        }
    }
    buffer_add_bytes(text, digits, strlen(digits));
}

void buffer_add_float(buffer *text, float value) {
    add_number(text, value, true);
}

void buffer_add_double(buffer *text, double value) {
    add_number(text, value, false);
}

void buffer_add_list(buffer *text, const char *format, va_list values) {
    va_list copy;
    va_copy(copy, values);
    int count = vsnprintf(NULL, 0, format, copy);
    va_end(copy);
    text->failed |= count < 0;
    if (reserve(text, (size_t)count)) {
        text->length += (size_t)vsnprintf(text->bytes + text->length, (size_t)count + 1, format, values);
    }
}

void buffer_add(buffer *text, const char *format, ...) {
    va_list values;
    va_start(values, format);
    buffer_add_list(text, format, values);
    va_end(values);
}

/// The length of the UTF-8 character at `bytes`, or 0 for one that is cut short, overlong, a surrogate or too large.
static size_t decode(const unsigned char *bytes, uint32_t *code) {
    static const uint32_t smallest[] = {0, 0, 0x80, 0x800, 0x10000};
    *code = bytes[0];
    if (*code < 0x80) {
        return 1;
    }
    if (*code < 0xc0 || *code >= 0xf8) {
        return 0;
    }
    size_t length = 2U + (*code >= 0xe0) + (*code >= 0xf0);
    *code &= 0x7fU >> length;
    for (size_t i = 1; i < length; i++) {
        if ((bytes[i] & 0xc0) != 0x80) {
            return 0;
        }
        *code = *code << 6 | (bytes[i] & 0x3fU);
    }
    bool surrogate = *code >= 0xd800 && *code <= 0xdfff;
    return *code < smallest[length] || *code > 0x10ffff || surrogate ? 0 : length;
}

static bool is_printable(uint32_t code) {
    bool control = code < 0x20 || (code >= 0x7f && code < 0xa0);
    bool breaks_or_reorders_line = (code >= 0x2028 && code <= 0x202e) || (code >= 0x2066 && code <= 0x2069);
    bool barred_from_xml = code == 0xfffe || code == 0xffff;
    return !control && !breaks_or_reorders_line && !barred_from_xml;
}

void buffer_add_printable(buffer *text, const char *raw) {
    while (*raw) {
        uint32_t code = 0;
        size_t length = decode((const unsigned char *)raw, &code);
        if (length > 0 && is_printable(code)) {
            buffer_add_bytes(text, raw, length);
        } else if (length > 1) {
            buffer_add(text, "\\u%04x", (unsigned)code);
        } else {
            buffer_add(text, "\\x%02x", (unsigned char)*raw);
            length = 1;
        }
        raw += length;
    }
}

void buffer_add_printable_list(buffer *text, const char *format, va_list values) {
    buffer raw = {0};
    buffer_add_list(&raw, format, values);
    buffer_add_printable(text, buffer_text(&raw));
    text->failed |= raw.failed;
    buffer_free(&raw);
}

const char *buffer_text(const buffer *text) {
    return text->bytes ? text->bytes : "";
}

bool buffer_check(const buffer *text, bore_error *error) {
    return !text->failed || fail(error, BORE_OUT_OF_MEMORY, "Out of memory while writing text.");
}

void buffer_free(buffer *text) {
    free(text->bytes);
    *text = (buffer){0};
}
