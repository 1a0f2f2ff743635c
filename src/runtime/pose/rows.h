// Kinds of row that several solvers and stages have.
#ifndef BORE_POSE_ROWS_H
#define BORE_POSE_ROWS_H

#include "settings/table.h"

/// Rows for a vector in a joint's own coordinates, a vector in muzzle space, and a spring.
#define BORE_POINT(owner, field, initial, help) BORE_FLOATS(owner, field, "", initial, -1e9, 1e9, help)
#define BORE_ROTATION(owner, field, help) BORE_FLOATS(owner, field, "", (0, 0, 0, 1), -2, 2, help)
#define BORE_OFFSET(owner, field, initial, help) BORE_FLOATS(owner, field, "m", initial, -1000, 1000, help)
#define BORE_HALF_LIFE(owner, initial, help) BORE_FLOAT(owner, half_life_s, "s", initial, 0, 10, help)

#endif
