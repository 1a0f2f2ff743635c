// The camera's springs.
#ifndef BORE_VIEW_EASED_H
#define BORE_VIEW_EASED_H

#include "boresight/camera.h"
#include "math/spring.h"
#include "math/zeros.h"

/// The slowest spring has arrived long before the limit, and a longer step could overflow.
static inline float spring_span_s(double dt_s) {
    const double longest_s = 1e4;
    return (float)(dt_s < longest_s ? dt_s : longest_s);
}

static inline bool is_at_rest(bore_eased now, float goal) {
    return are_zero(now.value - goal, now.per_s, 0);
}

LANE_INLINE bore_eased eased_by(bore_eased now, float goal, spring_step step, float snap) {
    spring next = spring_advance((spring){now.value, now.per_s}, goal, step, snap);
    return (bore_eased){next.value, next.velocity};
}

/// Stops it at either end.
LANE_INLINE bore_eased eased_within(bore_eased now, float low, float high) {
    float held = lane_clamp(now.value, low, high);
    return held == now.value ? now : (bore_eased){held, 0};
}

/// A half-life of 0 arrives at once, even in no time.
LANE_INLINE bore_eased eased_toward(bore_eased now, float goal, float half_life_s, double dt_s, float snap) {
    if (half_life_s == 0) {
        return (bore_eased){goal, 0};
    }
    return eased_by(now, goal, spring_step_of(half_life_s, spring_span_s(dt_s)), snap);
}

#endif
