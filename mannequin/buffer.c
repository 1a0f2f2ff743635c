// A growing array of 32-bit words.
#include "buffer.h"

#include <stdlib.h>
#include <string.h>

void bore_words_append(word_buffer *buffer, const void *items, size_t size) {
    if (buffer->failed || size == 0) {
        return;
    }
    if (buffer->size + size > buffer->capacity) {
        size_t capacity = 2 * (buffer->size + size);
        void *grown = realloc(buffer->words, capacity);
        if (!grown) {
            buffer->failed = true;
            return;
        }
        buffer->words = grown;
        buffer->capacity = capacity;
    }
    memcpy((char *)buffer->words + buffer->size, items, size);
    buffer->size += size;
}
