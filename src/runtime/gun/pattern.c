// Patterns: their settings, and their points by index.
#include "runtime/gun/pattern.h"

#include "runtime/gun/tables.h"

static const bore_row point_item = {.type = BORE_ROW_FLOATS, .size = sizeof(bore_spray_point), BORE_YAW_PITCH_RANGED};

// clang-format off
#define PATTERN_ROWS(initial_count) { \
    BORE_BOOL(bore_pattern, loop, false, "Start again after the last point, in place of staying on it."), \
    {BORE_KEYED(BORE_ROW_LIST, bore_pattern, points_deg, "Each shot's offset from the aim: yaw right, pitch up."), \
     .item = &point_item, .count_offset = offsetof(bore_pattern, point_count), .initial = {initial_count}}}
// clang-format on

static const bore_row spray_rows[] = PATTERN_ROWS(0);
const bore_table bore_spray_pattern_table = BORE_TABLE(bore_pattern, spray_rows);

static const bore_row file_rows[] = PATTERN_ROWS(1);
const bore_table bore_pattern_file_table = BORE_FILE_TABLE("pattern", bore_pattern, file_rows);

bore_pattern bore_default_pattern(void) {
    bore_pattern pattern;
    bore_table_defaults(&bore_pattern_file_table, &pattern);
    return pattern;
}

int32_t bore_pattern_count(const bore_pattern *pattern) {
    int32_t count = pattern->point_count > 0 ? pattern->point_count : 0;
    return count < BORE_MAX_SPRAY_POINTS ? count : BORE_MAX_SPRAY_POINTS;
}

bore_spray_point bore_pattern_point(const bore_pattern *pattern, int32_t index) {
    int32_t count = bore_pattern_count(pattern);
    if (count == 0) {
        return (bore_spray_point){0, 0};
    }
    if (index >= count) {
        index = pattern->loop ? index % count : count - 1;
    }
    bore_spray_point point = pattern->points_deg[index > 0 ? index : 0];
    return (bore_spray_point){angle_within(point.yaw, BORE_MAX_YAW_DEG), angle_within(point.pitch, BORE_MAX_PITCH_DEG)};
}

bool bore_pattern_same_points(const bore_pattern *a, const bore_pattern *b) {
    bool same = a->point_count == b->point_count;
    for (int32_t i = 0; same && i < bore_pattern_count(a); i++) {
        same = a->points_deg[i].yaw == b->points_deg[i].yaw && a->points_deg[i].pitch == b->points_deg[i].pitch;
    }
    return same;
}
