// Pose override: blends the animated muzzle toward a given one, which the later stages then aim.
#ifndef BORE_AIM_WEAPON_OVERRIDE_H
#define BORE_AIM_WEAPON_OVERRIDE_H

#include "runtime/aim/phases.h"

typedef struct bore_override_plan {
    float weight;
    int16_t reference; ///< The slot of a marker at the position; BORE_NO_SLOT for model space.
    bore_vec3 position;
    bore_quat rotation;
} bore_override_plan;

void bore_compile_override(bore_aim_builder *builder, bore_override_plan *plan);

LANE_FUNCTION void override_pose(aim_context *context, const bore_override_plan *plan, const body_pose *body,
                                 weapon_pose *weapon) {
    if (plan->weight == 0) {
        return;
    }
    rigid given = {vec3_sub(vec3_of(plan->position), body->joints->origin), quat_of(plan->rotation)};
    if (plan->reference != BORE_NO_SLOT) {
        const placed *reference = &body->joints->slots[plan->reference];
        given = (rigid){reference->position, placed_pointing(reference, given.rotation)};
    }
    lane weight = lane_saturate(INPUT(context, pose_override)) * plan->weight;
    rigid blended = rigid_blend(weapon->muzzle, given, weight);
    weapon->arm_turn = quat_renormalize(quat_change(weapon->muzzle.rotation, blended.rotation));
    weapon->muzzle = blended;
    weapon->is_overridden = true;
}

#endif
