// Trigonometry on up to four of one character's angles at once. It gives the bits of math/trig.h, in about the time of
// one angle, and with no branch on the quadrant to mispredict.
#ifndef BORE_POSE_FOUR_ANGLES_H
#define BORE_POSE_FOUR_ANGLES_H

#include "math/trig.h"

typedef struct four_floats {
    float at[4];
} four_floats;

typedef struct four_sines {
    four_floats sines, cosines;
} four_sines;

// The arguments are apart because a vector that is loaded just after its parts were stored would wait for them.
void bore_sincos_of_four(float a, float b, float c, float d, four_sines *result);
void bore_tan_of_four(float a, float b, float c, float d, four_floats *result);
void bore_atan2_of_two(float y0, float x0, float y1, float x1, four_floats *result);

#if BORE_LANES == 1
LANE_INLINE sine_cosine sincos_among(const four_sines *four, int index) {
    return (sine_cosine){four->sines.at[index], four->cosines.at[index]};
}
#endif

#endif
