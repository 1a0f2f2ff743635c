// The view's angles.
#ifndef BORE_VIEW_TURNS_H
#define BORE_VIEW_TURNS_H

#include "math/angles.h"
#include "math/turns.h"

/// A hundredth of a pixel, on a 4K screen through a 30 degree scope.
#define SNAP_DEG 1e-4F

#endif
