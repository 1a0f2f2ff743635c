// Runs of bytes: borrowed ones, growing ones, and the little-endian words in them.
#ifndef BORE_IO_FILES_BYTES_H
#define BORE_IO_FILES_BYTES_H

#include "boresight/base.h"

typedef struct bore_span {
    const uint8_t *data;
    size_t size;
} bore_span;

/// Zeroed, it is empty. Growing moves `data`.
typedef struct bore_bytes {
    uint8_t *data;
    size_t size;
    size_t capacity;
} bore_bytes;

/// Makes room for `extra` bytes after the end, without changing the size.
bool bore_bytes_reserve(bore_bytes *bytes, size_t extra, bore_error *error);
bool bore_bytes_add(bore_bytes *bytes, const void *data, size_t size, bore_error *error);
bool bore_bytes_add_word(bore_bytes *bytes, uint32_t word, bore_error *error);

/// Pads to a multiple of four bytes, which suits every type in glTF.
bool bore_bytes_align(bore_bytes *bytes, uint8_t padding, bore_error *error);
void bore_bytes_free(bore_bytes *bytes);

bool bore_span_starts(bore_span span, const char *prefix);

/// Reads an unsigned number of up to four bytes.
uint32_t bore_little_endian(const uint8_t *data, size_t size);

/// Fills in the error for a failed allocation, and returns false.
bool bore_fail_memory(bore_error *error);

#endif
