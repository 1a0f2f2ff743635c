// Arrays: their counts, and room for them.
#ifndef BORE_CLI_BASE_MEMORY_H
#define BORE_CLI_BASE_MEMORY_H

#include "cli/base/error.h"

#include <stdlib.h>

#define COUNT_OF(array) (sizeof(array) / sizeof((array)[0]))

/// Zeroed room for `count` items, even for none, to release with free; or NULL, with the error filled in.
static inline void *allocate(size_t count, size_t item_size, bore_error *error) {
    void *memory = calloc(count > 0 ? count : 1, item_size);
    if (!memory) {
        fail(error, BORE_OUT_OF_MEMORY, "out of memory: couldn't allocate %zu items of %zu bytes", count, item_size);
    }
    return memory;
}

#endif
