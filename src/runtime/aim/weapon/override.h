// Pose override: blends the animated muzzle toward a given one, which the later stages then aim.
#ifndef BORE_AIM_WEAPON_OVERRIDE_H
#define BORE_AIM_WEAPON_OVERRIDE_H

#include "runtime/aim/aiming.h"

LANE_FUNCTION void override_pose(aiming *self) {
    const bore_override_plan *plan = &self->aim->pose_override;
    if (plan->weight == 0) {
        return;
    }
    rigid given = {vec3_sub(vec3_of(plan->position), self->body.origin), quat_of(plan->rotation)};
    if (plan->reference != BORE_NO_SLOT) {
        const placed *reference = &self->body.slots[plan->reference];
        given = (rigid){reference->position, placed_pointing(reference, given.rotation)};
    }
    lane weight = input_weight(self, offsetof(bore_aim_input, pose_override)) * plan->weight;
    rigid blended = rigid_blend(self->weapon, given, weight);
    self->carry = quat_renormalize(quat_change(self->weapon.rotation, blended.rotation));
    self->weapon = blended;
}

#endif
