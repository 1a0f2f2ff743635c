// Pose override: its settings.
#include "runtime/aim/weapon/override.h"

static const bore_row rows[] = {
    BORE_FLOAT(bore_override_def, weight, "", 0, 0, 1, "How far to blend from the animated muzzle. 0 is off."),
    BORE_JOINT(bore_override_def, reference, "The joint whose coordinates these are. Empty is model space."),
    BORE_POINT(bore_override_def, position, (0, 0, 0), "Where the muzzle goes."),
    BORE_POINT(bore_override_def, forward, (0, 0, 1), "Where it points."),
    BORE_POINT(bore_override_def, up, (0, 1, 0), "Toward the top of the weapon."),
};
static const bore_table table = BORE_TABLE(bore_override_def, rows);
BORE_STAGE_SETTINGS(override, bore_mount_def,
                    BORE_GROUP(bore_mount_def, pose_override, table, "Another place for the muzzle, before aiming."));

void bore_compile_override(bore_aim_builder *builder, bore_override_plan *plan) {
    const bore_override_def *def = &builder->def->mount.pose_override;
    bore_planner *planner = &builder->planner;
    int32_t reference = bore_planner_find(planner, &def->reference, "pose_override.reference");
    *plan = (bore_override_plan){
        .weight = def->weight,
        .reference = bore_planner_mark(planner, def->weight > 0 ? reference : BORE_NO_JOINT, def->position),
        .position = def->position,
        .rotation = bore_planner_orient(planner, def->forward, def->up, "pose_override."),
    };
}
