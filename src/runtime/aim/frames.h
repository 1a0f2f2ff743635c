// Which way a part of the body faces, whatever its joint's own axes are.
#ifndef BORE_AIM_FRAMES_H
#define BORE_AIM_FRAMES_H

#include "runtime/pose/joints.h"

/// Two directions of the rest pose, in a joint's coordinates.
typedef struct bore_joint_frame {
    int16_t slot; ///< With BORE_NO_SLOT, they are fixed in model space.
    bore_vec3 forward, up;
    bore_quat rotation; ///< The orientation that points that way.
} bore_joint_frame;

/// `forward` and `up` are in model space, in the rest pose. `joint` may be BORE_NO_JOINT.
bore_joint_frame bore_plan_frame(bore_planner *planner, int32_t joint, bore_vec3 forward, bore_vec3 up);

LANE_INLINE vec3 frame_direction(const joints *posed, const bore_joint_frame *frame, bore_vec3 direction) {
    return frame->slot == BORE_NO_SLOT ? vec3_of(direction)
                                       : placed_direction(&posed->slots[frame->slot], vec3_of(direction));
}

/// The orientation that points along its forward direction.
LANE_INLINE quat frame_rotation(const joints *posed, const bore_joint_frame *frame) {
    quat local = quat_of(frame->rotation);
    return frame->slot == BORE_NO_SLOT ? local : placed_pointing(&posed->slots[frame->slot], local);
}

#endif
