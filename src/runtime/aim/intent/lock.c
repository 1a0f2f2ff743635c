// Aim lock: its setting.
#include "runtime/aim/intent/lock.h"

static const char *const modes[] = {"off", "hold", "follow", NULL};

BORE_STAGE_SETTINGS(
    lock, bore_rig_def,
    BORE_ENUM(bore_rig_def, lock, modes, BORE_LOCK_OFF,
              "What aim lock keeps: the last adjustment, or a muzzle that goes on following the target. "
              "A shooter's clips need one, so there off means follow."));

void bore_compile_lock(bore_aim_builder *builder, bore_lock_plan *plan) {
    plan->mode = builder->def->rig.lock;
}
