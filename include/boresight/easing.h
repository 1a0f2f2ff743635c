// Easing curves, from 0 at 0 to 1 at 1.
#ifndef BORESIGHT_EASING_H
#define BORESIGHT_EASING_H

#include "base.h"

#ifdef __cplusplus
extern "C" {
#endif

/// In a file: "linear", or such as "quadratic_in", "back_out" and "sine_in_out".
typedef enum bore_easing {
    BORE_EASE_LINEAR,
    BORE_EASE_QUADRATIC_IN,
    BORE_EASE_QUADRATIC_OUT,
    BORE_EASE_QUADRATIC_IN_OUT,
    BORE_EASE_CUBIC_IN,
    BORE_EASE_CUBIC_OUT,
    BORE_EASE_CUBIC_IN_OUT,
    BORE_EASE_QUARTIC_IN,
    BORE_EASE_QUARTIC_OUT,
    BORE_EASE_QUARTIC_IN_OUT,
    BORE_EASE_QUINTIC_IN,
    BORE_EASE_QUINTIC_OUT,
    BORE_EASE_QUINTIC_IN_OUT,
    BORE_EASE_SINE_IN,
    BORE_EASE_SINE_OUT,
    BORE_EASE_SINE_IN_OUT,
    BORE_EASE_CIRCULAR_IN,
    BORE_EASE_CIRCULAR_OUT,
    BORE_EASE_CIRCULAR_IN_OUT,
    BORE_EASE_EXPONENTIAL_IN,
    BORE_EASE_EXPONENTIAL_OUT,
    BORE_EASE_EXPONENTIAL_IN_OUT,
    BORE_EASE_ELASTIC_IN,
    BORE_EASE_ELASTIC_OUT,
    BORE_EASE_ELASTIC_IN_OUT,
    BORE_EASE_BACK_IN,
    BORE_EASE_BACK_OUT,
    BORE_EASE_BACK_IN_OUT,
    BORE_EASE_BOUNCE_IN,
    BORE_EASE_BOUNCE_OUT,
    BORE_EASE_BOUNCE_IN_OUT,
} bore_easing;

/// `fraction` is held to 0 to 1. Elastic and back curves leave that range on the way.
BORE_API float bore_ease(bore_easing easing, float fraction);

#ifdef __cplusplus
}
#endif

#endif
