// Slerp without trigonometry, for rotations that are near each other, as those of neighbouring keys are.
//
// Slerp weighs its two ends by sin(tA) / sin(A), with t each one's share and A the angle between them as quaternions.
// In x = 1 - cos(A) that is the series t (1 + c1 x (1 + c2 x (1 + c3 x ...))), with cn = (n^2 - t^2) / (n (2n + 1)).
// The coefficients depend on t alone, so all the joints of a pose share them.
#ifndef BORE_ANIM_MIX_H
#define BORE_ANIM_MIX_H

#include "math/quat.h"

/// One end's weight, as a cubic in x.
typedef struct mix_weight {
    float terms[4];
} mix_weight;

typedef struct mix_weights {
    mix_weight from, to;
} mix_weights;

LANE_INLINE mix_weight mix_weight_of(float t) {
    float first = t * ((1 - t * t) * (1 / 3.0F));
    float second = first * ((4 - t * t) * (1 / 10.0F));
    return (mix_weight){{t, first, second, second * ((9 - t * t) * (1 / 21.0F))}};
}

LANE_INLINE mix_weights mix_weights_at(float fraction) {
    return (mix_weights){mix_weight_of(1 - fraction), mix_weight_of(fraction)};
}

LANE_INLINE lane mix_weigh(const mix_weight *weight, lane x) {
    return (weight->terms[0] + weight->terms[1] * x) + (weight->terms[2] + weight->terms[3] * x) * (x * x);
}

LANE_FUNCTION quat mix_far_apart(quat from, quat to, float fraction) {
    return quat_renormalize(quat_slerp(from, to, lane_of(fraction)));
}

/// Between unit rotations, along the shorter arc and at an even rate.
LANE_INLINE quat quat_mix(quat from, quat to, const mix_weights *weights) {
    const float series_up_to = 0.06F; // A turn of 40 degrees, where the first term left out is a float's rounding.
    lane cosine = quat_dot(from, to);
    lane x = 1.0F - lane_abs(cosine);
    lane a = mix_weigh(&weights->from, x), b = lane_flip(mix_weigh(&weights->to, x), cosine);
    quat mixed = quat_from_parts(vec3_along(vec3_scale(quat_vector(from), a), quat_vector(to), b),
                                 quat_w(from) * a + quat_w(to) * b);
    mask far_apart = x > series_up_to;
    return mask_any(far_apart) ? quat_select(far_apart, mix_far_apart(from, to, weights->to.terms[0]), mixed) : mixed;
}

#endif
