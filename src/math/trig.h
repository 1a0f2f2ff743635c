// Sine, cosine and arctangent as polynomials over `lane`, in radians. The C library's differ between platforms; these
// give the same bits everywhere, within 3e-7 of the true value.
#ifndef BORE_MATH_TRIG_H
#define BORE_MATH_TRIG_H

#include "math/lane.h"

#define PI 3.14159265358979F
#define RADIANS_PER_DEGREE 0.0174532925199433F
#define DEGREES_PER_RADIAN 57.2957795130823F

typedef struct sine_cosine {
    lane sine, cosine;
} sine_cosine;

/// The Taylor series, for up to an eighth of a turn either way.
LANE_INLINE sine_cosine sincos_series(lane x) {
    lane x2 = x * x;
    return (sine_cosine){x + x * x2 * (-1 / 6.0F + x2 * (1 / 120.0F + x2 * (-1 / 5040.0F + x2 * (1 / 362880.0F)))),
                         1.0F + x2 * (-0.5F + x2 * (1 / 24.0F + x2 * (-1 / 720.0F + x2 * (1 / 40320.0F))))};
}

/// For angles up to a few thousand radians. Takes off whole quarter turns, then sums the series of what is left.
LANE_INLINE sine_cosine lane_sincos(lane angle) {
    // A quarter turn in two parts; the first has so few bits that its multiples are exact.
    const float quarter_high = 1.5703125F;
    const float quarter_low = 4.83826794896619e-4F;
    const float largest = 1e6F;
    lane quarters = lane_round(lane_clamp(angle * (2 / PI), lane_of(-largest), lane_of(largest)));
    sine_cosine rest = sincos_series(angle - quarters * quarter_high - quarters * quarter_low);

    lane_int quadrant = lane_to_int(quarters);
    mask odd = (quadrant & 1) != 0;
    lane swapped_sine = lane_select(odd, rest.cosine, rest.sine);
    lane swapped_cosine = lane_select(odd, rest.sine, rest.cosine);
    return (sine_cosine){lane_select((quadrant & 2) != 0, -swapped_sine, swapped_sine),
                         lane_select(((quadrant + 1) & 2) != 0, -swapped_cosine, swapped_cosine)};
}

/// The same bits as lane_sincos, and sooner for an angle that is usually small, as half of a joint's turn is.
LANE_INLINE sine_cosine lane_sincos_small(lane angle) {
    const float no_quarters_within = 0.78F;
    return mask_any(lane_abs(angle) > no_quarters_within) ? lane_sincos(angle) : sincos_series(angle);
}

LANE_INLINE lane lane_sin(lane angle) {
    return lane_sincos(angle).sine;
}

LANE_INLINE lane lane_cos(lane angle) {
    return lane_sincos(angle).cosine;
}

LANE_INLINE lane lane_tan(lane angle) {
    sine_cosine both = lane_sincos(angle);
    return both.sine / both.cosine;
}

/// From -pi to pi; 0 at the origin. Folds the angle to within 22.5 degrees of 0, then sums the Taylor series.
LANE_INLINE lane lane_atan2(lane y, lane x) {
    const float tan_eighth_turn_halved = 0.414213562F;
    lane small = lane_min(lane_abs(x), lane_abs(y));
    lane large = lane_at_least(lane_max(lane_abs(x), lane_abs(y)), 1e-30F);
    mask near_diagonal = small > large * tan_eighth_turn_halved;
    lane t = lane_select(near_diagonal, small - large, small) / lane_select(near_diagonal, small + large, large);
    lane t2 = t * t;
    lane t4 = t2 * t2;
    lane tail = (1 / 9.0F - t2 * (1 / 11.0F)) + t4 * (1 / 13.0F - t2 * (1 / 15.0F));
    lane angle = t + t * t2 * (-1 / 3.0F + t2 * ((1 / 5.0F - t2 * (1 / 7.0F)) + t4 * tail));

    angle = lane_select(near_diagonal, angle + PI / 4, angle);
    angle = lane_select(lane_abs(y) > lane_abs(x), PI / 2 - angle, angle);
    angle = lane_select(x < 0.0F, PI - angle, angle);
    return lane_select(y < 0.0F, -angle, angle);
}

/// The same angle within -pi to pi.
LANE_INLINE lane lane_wrap_angle(lane angle) {
    return angle - lane_round(angle * (1 / (2 * PI))) * (2 * PI);
}

#endif
