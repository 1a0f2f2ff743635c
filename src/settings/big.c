// Unsigned integers wide enough to convert exactly between decimal and binary numbers.
#include "settings/big.h"

static void append(bore_big *big, uint64_t carry) {
    for (; carry != 0 && big->count < BORE_BIG_LIMBS; carry >>= 32) {
        big->limbs[big->count++] = (uint32_t)carry;
    }
}

static uint64_t limb(const bore_big *big, int index) {
    return index < big->count ? big->limbs[index] : 0;
}

void bore_big_set(bore_big *big, uint64_t value) {
    big->count = 0;
    append(big, value);
}

void bore_big_multiply_add(bore_big *big, uint32_t factor, uint32_t addend) {
    uint64_t carry = addend;
    for (int i = 0; i < big->count; i++) {
        carry += (uint64_t)big->limbs[i] * factor;
        big->limbs[i] = (uint32_t)carry;
        carry >>= 32;
    }
    append(big, carry);
}

void bore_big_scale(bore_big *big, uint32_t base, int exponent) {
    while (exponent > 0) {
        uint32_t factor = 1;
        for (; exponent > 0 && (uint64_t)factor * base <= UINT32_MAX; exponent--) {
            factor *= base;
        }
        bore_big_multiply_add(big, factor, 0);
    }
}

void bore_big_sum(bore_big *sum, const bore_big *a, const bore_big *b) {
    uint64_t carry = 0;
    int count = a->count > b->count ? a->count : b->count;
    for (int i = 0; i < count; i++) {
        carry += limb(a, i) + limb(b, i);
        sum->limbs[i] = (uint32_t)carry;
        carry >>= 32;
    }
    sum->count = count;
    append(sum, carry);
}

int bore_big_reduce(bore_big *big, const bore_big *part) {
    int times = 0;
    for (; bore_big_compare(big, part) >= 0; times++) {
        uint64_t borrow = 0;
        for (int i = 0; i < big->count; i++) {
            uint64_t difference = big->limbs[i] - limb(part, i) - borrow;
            big->limbs[i] = (uint32_t)difference;
            borrow = difference >> 63;
        }
        while (big->count > 0 && big->limbs[big->count - 1] == 0) {
            big->count--;
        }
    }
    return times;
}

uint64_t bore_big_divide(bore_big *big, const bore_big *part, int count) {
    uint64_t quotient = 0;
    if (bore_big_bit_count(part) < 64) { // As for nearly every number in a file. The same steps then fit in a word.
        uint64_t rest = limb(big, 0) | limb(big, 1) << 32, divisor = limb(part, 0) | limb(part, 1) << 32;
        for (int i = 0; i < count; i++) {
            uint64_t goes = rest >= divisor;
            quotient = 2 * quotient + goes;
            rest = 2 * (rest - goes * divisor);
        }
        bore_big_set(big, rest);
        return quotient;
    }
    for (int i = 0; i < count; i++) {
        quotient = 2 * quotient + (uint64_t)bore_big_reduce(big, part);
        bore_big_multiply_add(big, 2, 0);
    }
    return quotient;
}

int bore_big_compare(const bore_big *a, const bore_big *b) {
    if (a->count != b->count) {
        return a->count - b->count;
    }
    for (int i = a->count - 1; i >= 0; i--) {
        if (a->limbs[i] != b->limbs[i]) {
            return a->limbs[i] < b->limbs[i] ? -1 : 1;
        }
    }
    return 0;
}

int bore_big_bit_count(const bore_big *big) {
    if (big->count == 0) {
        return 0;
    }
    int bits = 32 * (big->count - 1);
    for (uint32_t top = big->limbs[big->count - 1]; top != 0; top >>= 1) {
        bits++;
    }
    return bits;
}
