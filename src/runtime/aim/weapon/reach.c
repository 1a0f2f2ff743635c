// Reach: its settings.
#include "runtime/aim/weapon/reach.h"

static const bore_row rows[] = {
    BORE_BOOL(bore_reach_def, enabled, true, "Move the weapon toward an arm that couldn't follow it."),
    BORE_FLOAT(bore_reach_def, ease_from, "", 0.92, 0.5, 1, "The fraction of an arm's length at which that starts."),
};
static const bore_table table = BORE_TABLE(bore_reach_def, rows);
BORE_STAGE_SETTINGS(reach, bore_rig_def,
                    BORE_GROUP(bore_rig_def, reach, table, "How the weapon moves toward an arm that can't follow."));

void bore_compile_reach(bore_aim_builder *builder, bore_reach_plan *plan) {
    const bore_reach_def *def = &builder->def->rig.reach;
    plan->enabled = def->enabled && builder->rig->arm_count > 0 && builder->rig->carry != BORE_CARRIED_BY_ARM;
    plan->ease_from = def->ease_from;
}
