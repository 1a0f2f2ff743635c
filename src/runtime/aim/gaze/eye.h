// The eye that the sights are judged from. The neck and head have already turned, as the last links of the spine, since
// the Weapon phase brings the sights to wherever that leaves the eye.
#ifndef BORE_AIM_GAZE_EYE_H
#define BORE_AIM_GAZE_EYE_H

#include "runtime/aim/landmarks.h"

/// An eye that hangs from what the limbs have just moved is judged where it ends up.
LANE_INLINE void place_eye(aim_context *context, const body_pose *body, const joints *posed, gaze_pose *gaze) {
    gaze->eye = context->rig->sights.enabled ? find_eye(context, posed) : body->turned.eye;
}

#endif
