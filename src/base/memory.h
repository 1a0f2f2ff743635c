// Allocation through the caller's allocator.
#ifndef BORE_BASE_MEMORY_H
#define BORE_BASE_MEMORY_H

#include "boresight/base.h"

#define BORE_COUNT_OF(array) (sizeof(array) / sizeof((array)[0]))

/// Zeroed room for `count` items, even for none; or NULL, with the error filled in. `allocator` may be NULL.
void *bore_allocate(const bore_allocator *allocator, size_t count, size_t item_size, bore_error *error);

/// `memory` may be NULL, and may hold the allocator itself.
void bore_release(const bore_allocator *allocator, void *memory);

/// For a large struct in every update. Where gcc sees such a size, it uses an x86 instruction that is slow to start.
void bore_zero(void *memory, size_t size);
void bore_copy(void *to, const void *from, size_t size);

#endif
