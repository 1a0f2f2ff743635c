// The accuracy that the solvers promise, and the thresholds that follow from it.
#ifndef BORE_IK_TOLERANCES_H
#define BORE_IK_TOLERANCES_H

#include "math/trig.h"

#define AIM_TOLERANCE (0.001F * RADIANS_PER_DEGREE)
#define HAND_TOLERANCE_M 1e-5F

/// An error under this fraction of its tolerance isn't worth another round of correction.
#define GOOD_ENOUGH 0.2F

/// How often a pose with non-uniform scale is read back and corrected before its miss is flagged.
enum {
    CORRECTION_ROUNDS = 4
};

/// Close enough for a rotation's spring to land, in radians.
#define ANGLE_SNAP 1e-5F

#endif
