// Forearm twist: its settings are each arm's `twist_joints`.
#include "runtime/aim/limbs/twist.h"

void bore_compile_twist(bore_aim_builder *builder, bore_twist_plan *plan) {
    for (int32_t i = 0; i < builder->rig->arm_count; i++) {
        plan->enabled = plan->enabled || builder->rig->arms[i].limb.twist_count > 0;
    }
}
