// Look-at for a head and its eyes, as it is compiled.
#ifndef BORE_IK_LOOK_PLAN_H
#define BORE_IK_LOOK_PLAN_H

#include "boresight/rig.h"
#include "runtime/pose/plan.h"

/// A joint that faces ahead, upright, in the rest pose.
typedef struct bore_facing_joint {
    int16_t slot;
    bore_quat facing; ///< In the joint's coordinates: X is ahead, and Z is up.
} bore_facing_joint;

typedef struct bore_look_link {
    int16_t slot;
    float weight, max_angle;
    float share; ///< Of the head's whole turn, while no link is at its limit.
} bore_look_link;

/// An angle is free up to `start`, and from there slows toward `limit`.
typedef struct bore_soft_limit {
    float start, limit;
} bore_soft_limit;

typedef struct bore_look_plan {
    bore_vec3 up;
    bore_facing_joint chest; ///< With BORE_NO_SLOT, it is model space.
    bore_facing_joint head;
    bore_vec3 view; ///< What the head looks from, in its coordinates.
    int32_t link_count;
    bore_look_link links[BORE_MAX_BODY_LINKS];
    bore_soft_limit yaw, pitch;
    float steep_cotangent; ///< Of the pitch past which yaw counts for less and less.
    float give_up, head_share, half_life_s;

    int32_t eye_count;
    bore_facing_joint eyes[BORE_MAX_EYES];
    float eye_max, saccade, saccade_s;
} bore_look_plan;

/// Compiles the rig's `body.look` and `gaze`. There must be at least one link.
void bore_compile_look(bore_planner *planner, const bore_axes *axes, const bore_rig_def *rig, bore_look_plan *plan);

#endif
