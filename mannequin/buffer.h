// A growing array of 32-bit words. A failed allocation sticks, so that a builder checks once, at its end.
#ifndef BORE_MANNEQUIN_BUFFER_H
#define BORE_MANNEQUIN_BUFFER_H

#include "boresight/base.h"

/// Zeroed, it is empty. Release `words` with free.
typedef struct word_buffer {
    void *words;
    size_t size, capacity; ///< In bytes.
    bool failed;
} word_buffer;

/// `items` holds nothing but floats and 32-bit integers.
void bore_words_append(word_buffer *buffer, const void *items, size_t size);

#endif
