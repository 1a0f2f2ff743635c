// Memory that settings own, as a chain of blocks.
#include "base/storage.h"

/// Heads each allocation, and keeps what follows aligned for any setting.
typedef union block {
    union block *next;
    double alignment;
} block;

static void *add_block(void *user, size_t size) {
    bore_storage *storage = user;
    block *added =
        size < SIZE_MAX - sizeof(block) ? bore_allocate(&storage->allocator, 1, sizeof(block) + size, NULL) : NULL;
    if (!added) {
        return NULL;
    }
    added->next = storage->blocks;
    storage->blocks = added;
    return added + 1;
}

bore_allocator bore_storage_allocator(bore_storage *storage) {
    return (bore_allocator){.allocate = add_block, .user = storage};
}

void bore_storage_release(bore_storage *storage) {
    while (storage->blocks) {
        block *first = storage->blocks;
        storage->blocks = first->next;
        bore_release(&storage->allocator, first);
    }
}
