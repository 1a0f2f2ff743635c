// The eye that the sights are judged from.
#ifndef BORE_AIM_GAZE_EYE_H
#define BORE_AIM_GAZE_EYE_H

#include "runtime/aim/landmarks.h"

/// An eye that hangs from what the limbs have just moved is judged where it ends up. One that recoil has moved is
/// judged where it was, as the weapon is.
LANE_INLINE void place_eye(aim_context *context, const body_pose *body, const weapon_pose *weapon, const joints *posed,
                           gaze_pose *gaze) {
    gaze->eye = body->turned.eye;
    if (context->rig->sights.enabled) {
        gaze->eye = vec3_select(weapon->kick != 0.0F, gaze->eye, find_eye(context, posed));
    }
}

#endif
