// Straighten: its setting.
#include "runtime/aim/solver.h"

static const bore_row rows[] = {
    BORE_FLOAT(bore_rig_def, straighten, "", 0, 0, 1, "How far to roll the weapon upright. 0 is off."),
};
const bore_table bore_straighten_table = BORE_TABLE(bore_rig_def, rows);

void bore_compile_straighten(bore_aim_builder *builder) {
    builder->aim->straighten = builder->def->rig.straighten;
}
