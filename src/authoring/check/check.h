// What a check holds, and its steps.
#ifndef BORE_CHECK_CHECK_H
#define BORE_CHECK_CHECK_H

#include "authoring/check/seen/verdicts.h"
#include "base/error.h"
#include "boresight/check.h"

enum {
    YAW_CELLS = 360 / BORE_CHECK_CELL_DEG + 1,
    PITCH_CELLS = 180 / BORE_CHECK_CELL_DEG + 1,
};

struct bore_check {
    bore_check_report report;
    double preview_time_s;
    bore_check_cell cells[BORE_MAX_CHECK_SWEEPS][PITCH_CELLS][YAW_CELLS];
    bool clears; ///< Clearance is at full weight.
    char misfit[BORE_MESSAGE_SIZE];
    bore_verdicts seen;
    bore_allocator allocator;
};

static inline int32_t column_yaw_deg(int column) {
    return column * BORE_CHECK_CELL_DEG - 180;
}

static inline int32_t row_pitch_deg(int row) {
    return row * BORE_CHECK_CELL_DEG - 90;
}

static inline int nearest_column(int32_t yaw_deg) {
    return (yaw_deg + 180 + BORE_CHECK_CELL_DEG / 2) / BORE_CHECK_CELL_DEG;
}

static inline int nearest_row(int32_t pitch_deg) {
    return (pitch_deg + 90 + BORE_CHECK_CELL_DEG / 2) / BORE_CHECK_CELL_DEG;
}

/// Fills the cells, which start zeroed, and the report's sweeps and peaks.
bool bore_check_run_sweeps(bore_check *check, const bore_check_input *input, bore_error *error);

/// Fills the report's findings and working range from those.
void bore_check_list_findings(bore_check *check);

#endif
