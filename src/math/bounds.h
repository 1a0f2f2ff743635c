// Checks runs of a struct's floats against limits, four at a time where there are vectors. Include it before any other
// header of src/math, since it chooses the width of `lane` for the whole file.
#ifndef BORE_MATH_BOUNDS_H
#define BORE_MATH_BOUNDS_H

#include "math/target.h"

#if defined(BORE_HAS_VECTORS)
#define BORE_LANES 4
#endif

#include "math/lane.h"

#include <stddef.h>

/// Whether each float from `start` up to `end` is no larger in size than the one at its place in `limits`, and so no
/// NaN. With no limits, it need only be finite. The run has four floats or more, and its last step may overlap.
LANE_INLINE bool floats_are_within(const void *record, const void *limits, size_t start, size_t end) {
    mask within = mask_not(mask_none());
    for (size_t next = start; next < end; next += sizeof(lane)) {
        size_t at = next + sizeof(lane) <= end ? next : end - sizeof(lane);
        lane limit = limits ? lane_load((const char *)limits + at) : lane_of(FLT_MAX);
        within &= lane_abs(lane_load((const char *)record + at)) <= limit;
    }
    return mask_to_set(within) == (1U << BORE_LANES) - 1;
}

/// The `start` and `end` of a struct's fields, from the first to the last, which must all be made of floats.
#define FLOATS_OF(type, first, last) offsetof(type, first), offsetof(type, last) + sizeof(((type *)0)->last)

#endif
