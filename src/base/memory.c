// Allocation through the caller's allocator.
#include "base/memory.h"

#include "base/error.h"

#include <stdlib.h>
#include <string.h>

void *bore_allocate(const bore_allocator *allocator, size_t count, size_t item_size, bore_error *error) {
    if (item_size != 0 && count > SIZE_MAX / item_size) {
        bore_fail(error, BORE_OUT_OF_MEMORY, "out of memory: %zu items of %zu bytes don't fit", count, item_size);
        return NULL;
    }
    size_t size = count * item_size > 0 ? count * item_size : 1;
    void *memory = allocator && allocator->allocate ? allocator->allocate(allocator->user, size) : malloc(size);
    if (!memory) {
        bore_fail(error, BORE_OUT_OF_MEMORY, "out of memory: couldn't allocate %zu bytes", size);
        return NULL;
    }
    return memset(memory, 0, size);
}

void bore_release(const bore_allocator *allocator, void *memory) {
    if (!allocator || !allocator->allocate) {
        free(memory);
    } else if (memory && allocator->release) { // An arena has nothing to release.
        allocator->release(allocator->user, memory);
    }
}

void bore_zero(void *memory, size_t size) {
    memset(memory, 0, size);
}

void bore_copy(void *to, const void *from, size_t size) {
    memcpy(to, from, size);
}
