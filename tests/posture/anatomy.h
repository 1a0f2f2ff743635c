// A body's joints, and their angles from its rest pose, which must stand upright.
#ifndef TEST_POSTURE_ANATOMY_H
#define TEST_POSTURE_ANATOMY_H

#include "support/judge.h"

typedef struct anatomy_arm {
    int32_t upper, lower, hand;
} anatomy_arm;

typedef struct anatomy {
    const bore_skeleton *skeleton;
    point forward, up;
    anatomy_arm arms[2];
    int32_t head, chest, hips;
    double ankle_height; ///< Along `up`. At rest, only the feet are lower.
    double metre;        ///< In the model's units, for a body whose arm is as long as a grown person's.
} anatomy;

/// Each is unsigned, and of two arms the greater.
typedef struct joint_angles {
    double wrist_bend_deg;
    double forearm_twist_deg; ///< The hand's roll against the upper arm.
    double waist_twist_deg;
    double back_bend_deg; ///< Backward only.
    double neck_twist_deg;
} joint_angles;

/// Takes only the space, the arms and the eye's joint from the rig. The chest is where the arms and head meet, and the
/// hips are where a leg joins them. `owns_skin` has an entry for each joint.
anatomy anatomy_of(const bore_skeleton *skeleton, const bore_rig_def *rig, const bool *owns_skin);

/// Whether `joint` is `top`, or under it.
bool anatomy_within(const anatomy *self, int32_t joint, int32_t top);
bool anatomy_in_arm(const anatomy *self, int32_t joint);

/// Whether it is an ankle or beyond one.
bool anatomy_in_foot(const anatomy *self, int32_t joint);

joint_angles anatomy_angles(const anatomy *self, const bore_transform *pose);

#endif
