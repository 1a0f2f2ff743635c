// Sweeps targets round a rig, and keeps what happened in each direction.
#ifndef BORE_CLI_CHECK_SWEEP_H
#define BORE_CLI_CHECK_SWEEP_H

#include "cli/character.h"

enum {
    CELL_DEG = 5,
    YAW_CELLS = 360 / CELL_DEG + 1,
    PITCH_CELLS = 180 / CELL_DEG + 1,
    CORE_YAW_DEG = 90, ///< A usable rig keeps its hands on the weapon this far round, and this far up and down.
    CORE_PITCH_DEG = 60,
    MAX_STEP_DEG = 4,          ///< For a joint, as the target moves by a degree within the limits.
    MAX_LIMITED_STEP_DEG = 25, ///< The same while the weapon swings from one limit to the other.
};

typedef enum check_figure {
    FIGURE_AIM_DEG,
    FIGURE_DRIFT_M,
    FIGURE_SIGHTS_M,
    FIGURE_PENETRATION_M, ///< The advance along the bore that would free every contact point.
    FIGURE_STEP_DEG,      ///< Within the tracking limits.
    FIGURE_LIMITED_STEP_DEG,
    FIGURE_COUNT,
} check_figure;

/// A fault's number is that of the figure that passed its bound, or one of these.
enum {
    FAULT_HAND_OFF = FIGURE_COUNT,
    FAULT_UNEVEN_SCALE,
    FAULT_BAD_INPUT,
    FAULT_COUNT,
};

extern const double check_bounds[FIGURE_COUNT];

/// The worst of all that was tried in one direction. Accuracy counts only where no limit explains it.
typedef struct check_cell {
    uint32_t flags;  ///< Of bore_aim_flag.
    uint32_t faults; ///< A bit for each fault's number.
    double figures[FIGURE_COUNT];
} check_cell;

typedef struct check_peak {
    double value;
    int yaw_deg, pitch_deg;
    int32_t joint;   ///< Of a step.
    const char *map; ///< NULL until the figure has been above 0.
} check_peak;

typedef struct check_map {
    const char *name;
    float distance_m;
    bool sighted;
    check_cell cells[PITCH_CELLS][YAW_CELLS];
} check_map;

typedef struct check_sweep {
    int map_count, moment_count;
    check_map maps[4]; ///< Near and far from the hip, then the same when sighted.
    check_peak peaks[FIGURE_COUNT];
    bool has_shapes; ///< And contact points; without both, penetration is unknown.
    bool clears;     ///< Clearance is at full weight.
} check_sweep;

static inline int cell_yaw_deg(int column) {
    return column * CELL_DEG - 180;
}

static inline int cell_pitch_deg(int row) {
    return row * CELL_DEG - 90;
}

/// Fills `sweep`, which starts zeroed.
bool check_sweep_run(check_sweep *sweep, const character *actor, bool sighted, bore_error *error);

#endif
