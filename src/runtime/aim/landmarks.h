// Finds the muzzle, the eye and the pivot in a pose.
#ifndef BORE_AIM_LANDMARKS_H
#define BORE_AIM_LANDMARKS_H

#include "runtime/aim/phases.h"

LANE_FUNCTION vec3 find_eye(aim_context *context, const joints *posed) {
    const bore_rig_plan *rig = context->rig;
    vec3 eye = rig->eye != BORE_NO_SLOT ? joints_position(posed, rig->eye)
                                        : vec3_sub(vec3_of(rig->eye_position), posed->origin);
    mask replaced = INPUT(context, replace_eye);
    if (mask_any(replaced)) {
        vec3 given = INPUT_VEC3_OR(context, eye, replaced, posed->origin);
        eye = vec3_select(replaced, vec3_sub(within_float_range(given), posed->origin), eye);
    }
    return eye;
}

LANE_INLINE void find_landmarks(aim_context *context, const joints *posed, landmarks *found) {
    const bore_rig_plan *rig = context->rig;
    found->muzzle = joints_ray(posed);
    found->eye = rig->uses_eye ? find_eye(context, posed) : vec3_zero();
    if (rig->pivot_count == 0) {
        found->pivot = found->eye;
        return;
    }
    vec3 sum = joints_position(posed, rig->pivots[0]);
    for (int32_t i = 1; i < rig->pivot_count; i++) {
        sum = vec3_add(sum, joints_position(posed, rig->pivots[i]));
    }
    found->pivot = vec3_scale(sum, lane_of(1 / (float)rig->pivot_count));
}

/// The unit vector from the pivot to a point.
LANE_INLINE vec3 aim_direction(const landmarks *from, vec3 point) {
    return vec3_normalize_or(vec3_sub(point, from->pivot), quat_forward(from->muzzle.rotation));
}

/// The muzzle that is to be aimed: the joints' own or, under a lock that follows, the one that the lock stored.
LANE_INLINE rigid muzzle_to_aim(const aim_intent *intent, const landmarks *from) {
    if (!mask_any(intent->following)) {
        return from->muzzle;
    }
    return rigid_select(intent->following, rigid_after(from->muzzle, rigid_inverse(intent->clip_motion)), from->muzzle);
}

#endif
