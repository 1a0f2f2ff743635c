// What the spray and the pattern formats share.
#ifndef BORE_GUN_PATTERN_H
#define BORE_GUN_PATTERN_H

#include "boresight/spray.h"
#include "math/lane.h"
#include "settings/table.h"

/// A pattern's keys within a spray, where it has no points by default.
extern const bore_table bore_spray_pattern_table;

/// The count of points, held to what a pattern has room for.
int32_t bore_pattern_count(const bore_pattern *pattern);

/// Held to `limit_deg` either way, and 0 for NaN. An angle in range keeps its bits.
static inline float angle_within(float angle_deg, float limit_deg) {
    if (lane_abs(angle_deg) <= limit_deg) {
        return angle_deg;
    }
    return isnan(angle_deg) ? 0 : lane_clamp(angle_deg, -limit_deg, limit_deg);
}

#endif
