// Recoil through the body: its settings are the rig's `body.recoil` and the weapon's `kick`.
#include "runtime/aim/motion/recoil.h"

void bore_compile_recoil(bore_aim_builder *builder, bore_recoil_plan *plan) {
    const float through_arms = 0.6F; // With no stock, the elbows take the rest.
    const bore_aim_def *def = builder->def;
    const bore_body_def *body = &def->rig.body;
    const bore_rig_plan *rig = builder->rig;
    bore_planner *planner = &builder->planner;
    if (body->recoil == 0 || def->motion.kick.offset_m.forward == 0 || rig->carry != BORE_CARRIED_IN_HAND) {
        return;
    }
    int32_t joint = BORE_NO_JOINT;
    for (int32_t i = 0; i < body->spine_count; i++) {
        int32_t above = joint;
        joint = bore_planner_require(planner, &body->spine[i].joint, "body.spine");
        if (i > 0 && !bore_planner_within(planner, joint, above)) {
            return; // Only one unbranched spine gives as a whole.
        }
        plan->links[i] = bore_planner_turn(planner, joint);
    }
    for (int32_t i = 0; i < rig->arm_count; i++) {
        if (!bore_planner_within(planner, builder->arms[rig->arms[i].index].upper, joint)) {
            return;
        }
    }
    int32_t neck =
        body->look_count > 0 ? bore_planner_require(planner, &body->look[0].joint, "body.look") : BORE_NO_JOINT;
    plan->head =
        bore_planner_turn(planner, bore_planner_within(planner, builder->muzzle_joint, neck) ? BORE_NO_JOINT : neck);
    plan->link_count = body->spine_count;
    plan->share = body->recoil * (def->mount.shoulder.enabled ? 1 : through_arms);
}
