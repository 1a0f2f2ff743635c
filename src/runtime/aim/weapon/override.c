// Pose override: its settings.
#include "runtime/aim/solver.h"

static const bore_row rows[] = {
    BORE_FLOAT(bore_override_def, weight, "", 0, 0, 1, "How far to blend from the animated muzzle. 0 is off."),
    BORE_JOINT(bore_override_def, reference, "The joint whose coordinates these are. Empty is model space."),
    BORE_POINT(bore_override_def, position, (0, 0, 0), "Where the muzzle goes."),
    BORE_POINT(bore_override_def, forward, (0, 0, 1), "Where it points."),
    BORE_POINT(bore_override_def, up, (0, 1, 0), "Toward the top of the weapon."),
};
const bore_table bore_override_table = BORE_TABLE(bore_override_def, rows);

void bore_compile_override(bore_aim_builder *builder) {
    const bore_override_def *def = &builder->def->mount.pose_override;
    bore_planner *planner = &builder->planner;
    int32_t reference = bore_planner_find(planner, &def->reference, "pose_override.reference");
    builder->aim->pose_override = (bore_override_plan){
        .weight = def->weight,
        .reference = bore_planner_mark(planner, def->weight > 0 ? reference : BORE_NO_JOINT, def->position),
        .position = def->position,
        .rotation = bore_planner_orient(planner, def->forward, def->up, "pose_override."),
    };
}
