// Reach: its settings.
#include "runtime/aim/solver.h"

static const bore_row rows[] = {
    BORE_BOOL(bore_reach_def, enabled, true, "Move the weapon toward an arm that couldn't follow it."),
    BORE_FLOAT(bore_reach_def, ease_from, "", 0.92, 0.5, 1, "The fraction of an arm's length at which that starts."),
};
const bore_table bore_reach_table = BORE_TABLE(bore_reach_def, rows);

void bore_compile_reach(bore_aim_builder *builder) {
    bore_aim *aim = builder->aim;
    aim->reach = builder->def->rig.reach;
    aim->reach.enabled = aim->reach.enabled && aim->arm_count > 0 && aim->carry != BORE_CARRIED_BY_ARM;
}
