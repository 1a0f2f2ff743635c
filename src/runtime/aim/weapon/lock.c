// Aim lock: its setting.
#include "runtime/aim/solver.h"

static const char *const modes[] = {"off", "hold", "follow", NULL};

static const bore_row rows[] = {
    BORE_ENUM(bore_rig_def, lock, modes, BORE_LOCK_OFF,
              "What aim lock keeps: the last adjustment, or a muzzle that goes on following the target."),
};
const bore_table bore_lock_table = BORE_TABLE(bore_rig_def, rows);

void bore_compile_lock(bore_aim_builder *builder) {
    builder->aim->lock = builder->def->rig.lock;
}
