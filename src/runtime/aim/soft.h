// Limits with soft edges.
#ifndef BORE_AIM_SOFT_H
#define BORE_AIM_SOFT_H

#include "math/spring.h"

LANE_INLINE lane soft_limit(lane size, float limit, float margin) {
    return lane_soft_cap(size, lane_of(limit > margin ? limit - margin : 0), lane_of(limit));
}

LANE_INLINE lane soft_range(lane angle, float min, float max, float margin) {
    return lane_select(angle < 0.0F, -soft_limit(-angle, -min, margin), soft_limit(angle, max, margin));
}

/// A soft limit that is never tighter than `own`, the animated pose's value.
LANE_INLINE lane soft_limit_past(lane size, lane own, float limit, float margin) {
    lane start = lane_at_least(own, limit > margin ? limit - margin : 0);
    return lane_soft_cap(size, start, lane_at_least(start, limit));
}

LANE_INLINE lane soft_range_past(lane angle, lane own, float min, float max, float margin) {
    return lane_select(angle < 0.0F, -soft_limit_past(-angle, -own, -min, margin),
                       soft_limit_past(angle, own, max, margin));
}

#endif
