// A 64-bit hash that is the same on every platform. It finds accidents, and is no defence against forgery.
#ifndef BORE_MATH_HASH_H
#define BORE_MATH_HASH_H

#include "math/random.h"

/// One to one in each argument, so changing a single word always changes the hash.
static inline uint64_t hash_word(uint64_t hash, uint64_t word) {
    return random_mix(hash ^ word);
}

/// Up to eight bytes, the least significant first.
static inline uint64_t word_from_bytes(const uint8_t *bytes, size_t size) {
    uint64_t word = 0;
    for (size_t i = 0; i < size; i++) {
        word |= (uint64_t)bytes[i] << 8 * i;
    }
    return word;
}

static inline void word_to_bytes(uint64_t word, uint8_t *bytes, size_t size) {
    for (size_t i = 0; i < size; i++) {
        bytes[i] = (uint8_t)(word >> 8 * i);
    }
}

static inline uint64_t hash_bytes(uint64_t hash, const void *data, size_t size) {
    const uint8_t *bytes = data;
    size_t rest = size % sizeof hash;
    hash = hash_word(hash, size);
    for (size_t at = 0; at < size - rest; at += sizeof hash) {
        hash = hash_word(hash, word_from_bytes(bytes + at, sizeof hash));
    }
    return rest == 0 ? hash : hash_word(hash, word_from_bytes(bytes + size - rest, rest));
}

#endif
