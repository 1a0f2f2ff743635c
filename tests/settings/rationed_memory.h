// An allocator that refuses one chosen request, and counts what hasn't been released.
#ifndef TEST_SETTINGS_RATIONED_MEMORY_H
#define TEST_SETTINGS_RATIONED_MEMORY_H

#include "boresight/base.h"

#include <stdlib.h>

typedef struct ration {
    int refused; ///< Counting requests from 0.
    int requests, live;
} ration;

static inline void *ration_allocate(void *user, size_t size) {
    ration *memory = user;
    if (memory->requests++ == memory->refused) {
        return NULL;
    }
    memory->live++;
    return malloc(size);
}

static inline void ration_release(void *user, void *allocation) {
    ((ration *)user)->live--;
    free(allocation);
}

static inline bore_allocator ration_allocator(ration *memory) {
    return (bore_allocator){ration_allocate, ration_release, memory};
}

#endif
