// Each angle takes a lane. Without vectors, the loops take them in turn.
#include "math/target.h"

#if defined(BORE_HAS_VECTORS)
#define BORE_LANES 4
#endif

#include "runtime/pose/four_angles.h"

LANE_INLINE lane lanes_from(four_floats values, int first) {
#if BORE_LANES == 1
    return values.at[first];
#else
    (void)first;
    return (lane){values.at[0], values.at[1], values.at[2], values.at[3]};
#endif
}

LANE_INLINE void put_lanes(four_floats *values, int first, lane lanes) {
    memcpy(&values->at[first], &lanes, sizeof lanes);
}

void bore_sincos_of_four(float a, float b, float c, float d, four_sines *result) {
    for (int i = 0; i < 4; i += BORE_LANES) {
        sine_cosine both = lane_sincos_small(lanes_from((four_floats){{a, b, c, d}}, i));
        put_lanes(&result->sines, i, both.sine);
        put_lanes(&result->cosines, i, both.cosine);
    }
}

void bore_tan_of_four(float a, float b, float c, float d, four_floats *result) {
    for (int i = 0; i < 4; i += BORE_LANES) {
        put_lanes(result, i, lane_tan(lanes_from((four_floats){{a, b, c, d}}, i)));
    }
}

void bore_atan2_of_two(float y0, float x0, float y1, float x1, four_floats *result) {
    for (int i = 0; i < 2; i += BORE_LANES) {
        put_lanes(
            result, i,
            lane_atan2(lanes_from((four_floats){{y0, y1, y0, y1}}, i), lanes_from((four_floats){{x0, x1, x0, x1}}, i)));
    }
}
