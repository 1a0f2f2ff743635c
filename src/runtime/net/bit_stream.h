// Numbers in a snapshot's bits, from the least significant up. One function both writes and reads each, so that the two
// can't disagree: it takes the value to write, which a reader ignores, and returns the value that a reader gets.
#ifndef BORE_NET_BIT_STREAM_H
#define BORE_NET_BIT_STREAM_H

#include "boresight/proxy.h"
#include "math/hash.h"

enum {
    CHECK_SIZE = 3,
    CHECKED_SIZE = BORE_SNAPSHOT_SIZE - CHECK_SIZE,
};

typedef struct bit_stream {
    bore_snapshot snapshot; ///< A writer's starts zeroed.
    int at;
    bool writes;
} bit_stream;

/// A number didn't fit. It and all after it are 0, and aren't written.
static inline bool has_overflowed(const bit_stream *self) {
    return self->at > 8 * CHECKED_SIZE;
}

/// At most 24 bits, so that the four bytes that start with the first hold them all.
static inline uint32_t code_bits(bit_stream *self, uint32_t value, int bits) {
    int first = self->at;
    self->at += bits;
    if (bits == 0 || has_overflowed(self)) {
        return 0;
    }
    uint64_t ones = (UINT64_C(1) << bits) - 1;
    uint8_t *bytes = self->snapshot.bytes + first / 8;
    if (self->writes) {
        word_to_bytes(word_from_bytes(bytes, 4) | (value & ones) << first % 8, bytes, 4);
    }
    return (uint32_t)(word_from_bytes(bytes, 4) >> first % 8 & ones);
}

static inline bool code_flag(bit_stream *self, bool value) {
    return code_bits(self, value, 1) != 0;
}

/// A number that usually fits `short_bits`. Where those are fewer than `bits`, a flag says which it takes.
static inline uint32_t code_number(bit_stream *self, uint32_t value, int short_bits, int bits) {
    bool is_long = short_bits < bits && code_flag(self, value >> short_bits != 0);
    return code_bits(self, value, is_long ? bits : short_bits);
}

/// An exponential Golomb code, for a number that may be up to 2^24 but is usually small. It takes `least_bits` and one
/// more, and another two for each doubling.
static inline uint32_t code_small(bit_stream *self, uint32_t value, int least_bits) {
    const int most_bits = 24;
    uint32_t passed = 0;
    int bits = least_bits;
    while (bits < most_bits && code_flag(self, (value - passed) >> bits != 0)) {
        passed += UINT32_C(1) << bits++;
    }
    return passed + code_bits(self, value - passed, bits);
}

/// The same, in a single bit where it is the `expected` one.
static inline int32_t code_expected(bit_stream *self, int32_t value, int32_t expected, int least_bits) {
    return code_flag(self, value == expected) ? expected : (int32_t)code_small(self, (uint32_t)value, least_bits);
}

#endif
