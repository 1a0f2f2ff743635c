// Tests on several floats at once, at one operation for each. Comparing them in turn takes three or four.
#ifndef BORE_MATH_ZEROS_H
#define BORE_MATH_ZEROS_H

#include "boresight/base.h"
#include "math/target.h"

#include <string.h>

static inline uint32_t float_bits(float value) {
    uint32_t bits;
    memcpy(&bits, &value, sizeof bits);
    return bits;
}

/// Of either sign.
static inline bool are_zero(float a, float b, float c) {
    return (uint32_t)((float_bits(a) | float_bits(b) | float_bits(c)) << 1) == 0;
}

static inline bool point_is_zero(const bore_vec3 *point) {
    return are_zero(point->x, point->y, point->z);
}

/// Zero times finite numbers stays zero, and any other number makes it NaN.
static inline bool are_finite(const float *values, size_t count) {
    float zero = 0;
    for (size_t i = 0; i < count; i++) {
        zero *= values[i];
    }
    return zero == 0;
}

#define ARE_FINITE(...) are_finite((const float[]){__VA_ARGS__}, sizeof((const float[]){__VA_ARGS__}) / sizeof(float))

#endif
