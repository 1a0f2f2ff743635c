// Grows runs of bytes, and reads and writes their words.
#include "io/files/bytes.h"

#include <stdlib.h>
#include <string.h>

#include "base/error.h"

bool bore_fail_memory(bore_error *error) {
    return bore_fail(error, BORE_OUT_OF_MEMORY, "out of memory; close other programs or use a smaller file");
}

bool bore_bytes_reserve(bore_bytes *bytes, size_t extra, bore_error *error) {
    if (bytes->data && extra <= bytes->capacity - bytes->size) {
        return true;
    }
    // Growing by half keeps a run of additions linear.
    size_t capacity = bytes->size + bytes->size / 2 + 1;
    uint8_t *data = extra <= SIZE_MAX - capacity ? realloc(bytes->data, capacity + extra) : NULL;
    if (!data) {
        return bore_fail_memory(error);
    }
    bytes->data = data;
    bytes->capacity = capacity + extra;
    return true;
}

bool bore_bytes_add(bore_bytes *bytes, const void *data, size_t size, bore_error *error) {
    if (!bore_bytes_reserve(bytes, size, error)) {
        return false;
    }
    if (size > 0) {
        memcpy(bytes->data + bytes->size, data, size);
        bytes->size += size;
    }
    return true;
}

bool bore_bytes_add_word(bore_bytes *bytes, uint32_t word, bore_error *error) {
    uint8_t data[] = {(uint8_t)word, (uint8_t)(word >> 8), (uint8_t)(word >> 16), (uint8_t)(word >> 24)};
    return bore_bytes_add(bytes, data, sizeof data, error);
}

bool bore_bytes_align(bore_bytes *bytes, uint8_t padding, bore_error *error) {
    uint8_t data[] = {padding, padding, padding};
    return bore_bytes_add(bytes, data, (4 - bytes->size % 4) % 4, error);
}

void bore_bytes_free(bore_bytes *bytes) {
    free(bytes->data);
    *bytes = (bore_bytes){0};
}

bool bore_span_starts(bore_span span, const char *prefix) {
    size_t length = strlen(prefix);
    return span.size >= length && memcmp(span.data, prefix, length) == 0;
}

uint32_t bore_little_endian(const uint8_t *data, size_t size) {
    uint32_t word = 0;
    for (size_t i = 0; i < size; i++) {
        word |= (uint32_t)data[i] << (8 * i);
    }
    return word;
}
