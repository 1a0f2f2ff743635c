#include "memory.h"

#include <stdlib.h>

void *bore_web_allocate(size_t size) {
    return calloc(size, 1);
}

void bore_web_release(void *memory) {
    free(memory);
}
