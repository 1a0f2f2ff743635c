// What the fuzz targets share. Each defines LLVMFuzzerTestOneInput, which libFuzzer or replay.c calls.
#ifndef TEST_FUZZ_FUZZ_H
#define TEST_FUZZ_FUZZ_H

#include "boresight/base.h"

#include <stdio.h>
#include <stdlib.h>
#include <string.h>

int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size);

#define REQUIRE(condition) require((condition), #condition, __FILE__, __LINE__)

static inline void require(bool holds, const char *what, const char *file, int line) {
    if (!holds) {
        fprintf(stderr, "%s:%d: this doesn't hold: %s\n", file, line, what);
        abort();
    }
}

/// For a call that was given a zeroed error: it is filled in exactly when the call fails.
static inline bool succeeded(bool result, const bore_error *error) {
    REQUIRE(result == (error->status == BORE_OK));
    REQUIRE(result == (error->message[0] == 0));
    return result;
}

static inline bool same_bytes(const void *a, const void *b, size_t size) {
    return memcmp(a, b, size) == 0;
}

#define SAME_BITS(a, b) same_bytes(&(a), &(b), sizeof(a))

/// In a model's input, JSON before this mark and bytes after it stand for a GLB, so that edits can't spoil its lengths.
#define BINARY_MARK "\n--binary--\n"

#endif
