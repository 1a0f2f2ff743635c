#include "support/random.h"

// A 64-bit linear congruential generator, with its high bits folded down so that near seeds part at once.
uint32_t dice_bits(dice *source) {
    source->state = source->state * 6364136223846793005ULL + 1442695040888963407ULL;
    uint64_t mixed = (source->state ^ (source->state >> 29)) * 0xbf58476d1ce4e5b9ULL;
    return (uint32_t)(mixed >> 32);
}

int dice_below(dice *source, int count) {
    return (int)(dice_bits(source) % (uint32_t)count);
}

double dice_between(dice *source, double low, double high) {
    return low + (high - low) * (dice_bits(source) / 4294967296.0);
}
