// Unsigned integers wide enough to convert exactly between decimal and binary numbers.
#ifndef BORE_SETTINGS_BIG_H
#define BORE_SETTINGS_BIG_H

#include <stdint.h>

enum {
    BORE_BIG_LIMBS = 96 ///< The widest value is the 769 digits that decide a double's rounding: 2,555 bits.
};

typedef struct bore_big {
    int count;                      ///< The highest limb is never 0.
    uint32_t limbs[BORE_BIG_LIMBS]; ///< Lowest first.
} bore_big;

void bore_big_set(bore_big *big, uint64_t value);

/// `big` * `factor` + `addend`, for a factor above 0.
void bore_big_multiply_add(bore_big *big, uint32_t factor, uint32_t addend);

/// `big` * `base` ^ `exponent`. An exponent below 0 counts as 0.
void bore_big_scale(bore_big *big, uint32_t base, int exponent);

void bore_big_sum(bore_big *sum, const bore_big *a, const bore_big *b);

/// Takes `part` off `big` as often as it goes, and returns how often. For small quotients.
int bore_big_reduce(bore_big *big, const bore_big *part);

/// Takes `part` off `big` where it goes and doubles what is left, `count` times, and returns the quotient's bits. `big`
/// starts under twice `part`.
uint64_t bore_big_divide(bore_big *big, const bore_big *part, int count);

/// Below, at or above 0, as `a` is to `b`.
int bore_big_compare(const bore_big *a, const bore_big *b);

int bore_big_bit_count(const bore_big *big);

#endif
