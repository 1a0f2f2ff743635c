// A two-bone limb as it is compiled.
#ifndef BORE_IK_LIMB_PLAN_H
#define BORE_IK_LIMB_PLAN_H

#include "boresight/aim.h"
#include "runtime/pose/plan.h"
#include "runtime/pose/rows.h"

typedef struct bore_twist_joint {
    int16_t slot;
    bool carries_hand;
    float share; ///< Of the wrist's roll, beyond what the twist joints above it take.
} bore_twist_joint;

typedef struct bore_limb_plan {
    int16_t upper, lower, hand; ///< `lower` and `hand` may be BORE_NO_SLOT.
    int16_t elbow, end;         ///< The two points that the solver places. Without an elbow, both are the end.
    bore_vec3 rest_bend;        ///< The way the forearm swings as the elbow bends, in the upper joint's coordinates.
    float twist;
    bore_full_reach full_reach;
    float soften_from, max_stretch;
    int32_t twist_count;
    bore_twist_joint twists[BORE_MAX_TWIST_JOINTS];
} bore_limb_plan;

/// An arm's joints in the skeleton.
typedef struct bore_arm_joints {
    int32_t upper, lower, hand;
} bore_arm_joints;

extern const bore_table bore_arm_table;

/// `prefix` starts the keys in messages, such as "arms[1].".
bore_arm_joints bore_find_limb(bore_planner *planner, const bore_arm_def *def, const char *prefix);
void bore_compile_limb(bore_planner *planner, const bore_axes *axes, const bore_arm_def *def, bore_arm_joints found,
                       const char *prefix, bore_limb_plan *limb);

#endif
