// Easing curves over `lane`. Each family is defined by its "in" curve; "out" is that turned half a turn about the
// middle of the unit square, and "in-out" is the two at half size, end to end.
#ifndef BORE_MATH_EASING_H
#define BORE_MATH_EASING_H

#include "boresight/easing.h"
#include "math/exp.h"
#include "math/trig.h"

/// The customary constants: a back curve overshoots by a tenth, and an elastic one swings at this period. An in-out
/// curve is half the size, so it has its own.
#define EASE_BACK_PULL 1.70158F
#define EASE_BACK_IN_OUT_PULL (EASE_BACK_PULL * 1.525F)
#define EASE_ELASTIC_PERIOD 0.3F
#define EASE_ELASTIC_IN_OUT_PERIOD 0.45F

/// bore_easing lists every family's curves in this order.
typedef enum ease_shape {
    EASE_IN,
    EASE_OUT,
    EASE_IN_OUT,
    EASE_SHAPE_COUNT,
} ease_shape;

/// Doubles ten times on its way to 1.
LANE_INLINE lane ease_exponential_in(lane t) {
    return lane_exp((t - 1.0F) * (10 * (LN2_HIGH + LN2_LOW)));
}

/// Parabolas of one curvature, each half as wide as the next; the last is cut at its top. The widths add up to 2.75.
LANE_INLINE lane ease_bounce_in(lane t) {
    lane x = t * 2.75F;
    lane start = lane_select(x < 0.75F, lane_select(x < 0.25F, lane_of(0), lane_of(0.25F)),
                             lane_select(x < 1.75F, lane_of(0.75F), lane_of(1.75F)));
    lane end = 2.0F * start + 0.25F;
    return (x - start) * (end - x);
}

/// `family` is an "in" curve.
LANE_FUNCTION lane ease_in(bore_easing family, ease_shape shape, lane t) {
    float period = shape == EASE_IN_OUT ? EASE_ELASTIC_IN_OUT_PERIOD : EASE_ELASTIC_PERIOD;
    float pull = shape == EASE_IN_OUT ? EASE_BACK_IN_OUT_PULL : EASE_BACK_PULL;
    lane squared = t * t;
    switch (family) {
    case BORE_EASE_QUADRATIC_IN:
        return squared;
    case BORE_EASE_CUBIC_IN:
        return squared * t;
    case BORE_EASE_QUARTIC_IN:
        return squared * squared;
    case BORE_EASE_QUINTIC_IN:
        return squared * squared * t;
    case BORE_EASE_SINE_IN:
        return 1.0F - lane_cos(t * (PI / 2));
    case BORE_EASE_CIRCULAR_IN:
        return 1.0F - lane_sqrt((1.0F - t) * (1.0F + t));
    case BORE_EASE_EXPONENTIAL_IN:
        return ease_exponential_in(t);
    case BORE_EASE_ELASTIC_IN:
        return ease_exponential_in(t) * lane_cos((1.0F - t) * (2 * PI / period));
    case BORE_EASE_BACK_IN:
        return squared * (t + (t - 1.0F) * pull);
    default:
        return ease_bounce_in(t);
    }
}

/// Exactly 0 up to a fraction of 0, and for NaN; exactly 1 from 1. An unknown curve is linear.
LANE_FUNCTION lane lane_ease(bore_easing easing, lane fraction) {
    lane t = lane_saturate(fraction);
    if (easing <= BORE_EASE_LINEAR || easing > BORE_EASE_BOUNCE_IN_OUT) {
        return t;
    }
    ease_shape shape = (ease_shape)((easing - BORE_EASE_QUADRATIC_IN) % EASE_SHAPE_COUNT);
    // The "in" curve runs up to this fraction, and the "out" curve from there.
    static const float joins[] = {[EASE_IN] = 1, [EASE_OUT] = 0, [EASE_IN_OUT] = 0.5F};
    float size = shape == EASE_IN_OUT ? 0.5F : 1;
    mask going_in = t < joins[shape];
    lane from_end = lane_select(going_in, t, 1.0F - t);
    lane rise = ease_in((bore_easing)((int)easing - (int)shape), shape, from_end * (1 / size)) * size;
    lane eased = lane_select(going_in, rise, 1.0F - rise);
    return lane_select((t > 0.0F) & (t < 1.0F), eased, t);
}

#endif
