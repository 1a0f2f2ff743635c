// What the spray and the pattern formats share.
#ifndef BORE_GUN_PATTERN_H
#define BORE_GUN_PATTERN_H

#include "boresight/spray.h"
#include "settings/table.h"

/// A pattern's keys within a spray, where it has no points by default.
extern const bore_table bore_spray_pattern_table;

/// The count of points, held to what a pattern has room for.
int32_t bore_pattern_count(const bore_pattern *pattern);

/// Held to `limit_deg` either way, and 0 for NaN. An angle in range keeps its bits.
float bore_angle_within(float angle_deg, float limit_deg);

#endif
