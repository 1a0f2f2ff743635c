// The exponential and the logarithm as polynomials over `lane`, for the same bits on every platform.
#ifndef BORE_MATH_EXP_H
#define BORE_MATH_EXP_H

#include "math/lane.h"

// The natural logarithm of 2 in two parts; the first has so few bits that its multiples are exact.
#define LN2_HIGH 0.693359375F
#define LN2_LOW (-2.12194440e-4F)

enum {
    FLOAT_FRACTION_BITS = 23,
    FLOAT_EXPONENT_BIAS = 127,
};

/// Exactly 0 below -60, well before the subnormals; held at e^80 above 80.
LANE_INLINE lane lane_exp(lane power) {
    lane held = lane_clamp(power, lane_of(-60), lane_of(80));
    lane twos = lane_round(held * 1.44269504F);
    lane x = held - twos * LN2_HIGH - twos * LN2_LOW;
    lane tail = 1 / 24.0F + x * (1 / 120.0F + x * (1 / 720.0F + x * (1 / 5040.0F)));
    lane series = 1.0F + (x + x * x * (0.5F + x * (1 / 6.0F + x * tail)));
    lane scale = lane_from_bits((lane_to_int(twos) + FLOAT_EXPONENT_BIAS) << FLOAT_FRACTION_BITS);
    return lane_select(power < -60.0F, lane_of(0), series * scale);
}

/// For values above 1e-30; smaller ones count as that. With m the mantissa, log m = 2 artanh((m - 1) / (m + 1)).
LANE_INLINE lane lane_log(lane value) {
    const int32_t fraction = (1 << FLOAT_FRACTION_BITS) - 1;
    lane_int bits = lane_to_bits(lane_at_least(value, 1e-30F));
    lane twos = lane_from_int((bits >> FLOAT_FRACTION_BITS) - FLOAT_EXPONENT_BIAS);
    lane mantissa = lane_from_bits((bits & fraction) | (FLOAT_EXPONENT_BIAS << FLOAT_FRACTION_BITS));
    mask high = mantissa > 1.41421356F;
    mantissa = lane_select(high, mantissa * 0.5F, mantissa);
    twos = lane_select(high, twos + 1.0F, twos);

    lane s = (mantissa - 1.0F) / (mantissa + 1.0F);
    lane s2 = s * s;
    lane series = 2.0F * (s + s * s2 * (1 / 3.0F + s2 * (1 / 5.0F + s2 * (1 / 7.0F + s2 * (1 / 9.0F)))));
    return series + twos * LN2_LOW + twos * LN2_HIGH;
}

#endif
