// Seeded random numbers for property tests.
#ifndef TEST_SUPPORT_RANDOM_H
#define TEST_SUPPORT_RANDOM_H

#include <stdint.h>

typedef struct dice {
    uint64_t state; ///< Start it at any seed.
} dice;

uint32_t dice_bits(dice *source);
int dice_below(dice *source, int count);
double dice_between(dice *source, double low, double high);

#endif
