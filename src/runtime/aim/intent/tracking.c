// Tracking: its settings.
#include "runtime/aim/intent/tracking.h"

static const bore_row rows[] = {
    BORE_BOOL(bore_tracking_def, enabled, true, "Limit where the weapon points. A viewmodel ignores this."),
    BORE_FLOAT(bore_tracking_def, max_yaw_deg, "deg", 100, 0, 180, "To either side. At 180 it may pass behind."),
    BORE_FLOAT(bore_tracking_def, max_pitch_deg, "deg", 90, 0, 90, "Up and down."),
    BORE_FLOAT(bore_tracking_def, turn_rate_deg_per_s, "deg/s", 720, 0, 100000, "The fastest turn. 0 is unlimited."),
};
static const bore_table table = BORE_TABLE(bore_tracking_def, rows);
BORE_STAGE_SETTINGS(tracking, bore_rig_def,
                    BORE_GROUP(bore_rig_def, tracking, table, "Where the weapon may point, and how fast it turns."));

void bore_compile_tracking(bore_aim_builder *builder, bore_tracking_plan *plan) {
    const bore_tracking_def *def = &builder->def->rig.tracking;
    *plan = (bore_tracking_plan){
        .enabled = def->enabled && builder->rig->carry != BORE_CARRIED_BY_RIG,
        .max_yaw = def->max_yaw_deg * RADIANS_PER_DEGREE,
        .max_pitch = def->max_pitch_deg * RADIANS_PER_DEGREE,
        .turn_rate = def->turn_rate_deg_per_s * RADIANS_PER_DEGREE,
    };
}
