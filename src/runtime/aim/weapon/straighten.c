// Straighten: its setting.
#include "runtime/aim/weapon/straighten.h"

BORE_STAGE_SETTINGS(straighten, bore_rig_def,
                    BORE_FLOAT(bore_rig_def, straighten, "", 0, 0, 1, "How far to roll the weapon upright. 0 is off."));

void bore_compile_straighten(bore_aim_builder *builder, bore_straighten_plan *plan) {
    plan->weight = builder->def->rig.straighten;
}
