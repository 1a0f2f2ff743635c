// Counter-based random numbers. There is no state: each draw is a hash of a seed and of counters, in integer
// arithmetic, so any one can be had on its own and is the same on every platform.
#ifndef BORE_MATH_RANDOM_H
#define BORE_MATH_RANDOM_H

#include "math/lane.h"

/// Two independent numbers, each uniform from 0 up to but not including 1.
typedef struct random_pair {
    float first, second;
} random_pair;

/// SplitMix64's step and finaliser: one to one, and each bit of the input flips about half of the output's.
LANE_INLINE uint64_t random_mix(uint64_t bits) {
    bits += UINT64_C(0x9E3779B97F4A7C15);
    bits = (bits ^ bits >> 30) * UINT64_C(0xBF58476D1CE4E5B9);
    bits = (bits ^ bits >> 27) * UINT64_C(0x94D049BB133111EB);
    return bits ^ bits >> 31;
}

/// The seed is mixed before the counters join it, so that neighbouring seeds don't share a shifted sequence.
LANE_INLINE uint64_t random_bits(uint64_t seed, uint32_t event, uint32_t draw) {
    return random_mix(random_mix(random_mix(seed) + event) + draw);
}

/// Takes the top 24 bits, which a float holds exactly.
LANE_INLINE float random_fraction(uint32_t bits) {
    return (float)(bits >> 8) * 0x1p-24F;
}

LANE_INLINE random_pair random_pair_at(uint64_t seed, uint32_t event, uint32_t draw) {
    uint64_t bits = random_bits(seed, event, draw);
    return (random_pair){random_fraction((uint32_t)(bits >> 32)), random_fraction((uint32_t)bits)};
}

#endif
