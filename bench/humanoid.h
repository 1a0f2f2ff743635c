// The benchmark's character: a humanoid with fingers and a rifle, in glTF's space (forward +Z, right -X, up +Y).
#ifndef BENCH_HUMANOID_H
#define BENCH_HUMANOID_H

#include <boresight/skeleton.h>

enum {
    JOINT_COUNT = 66,
    ARM_COUNT = 2,
    LEG_COUNT = 2,
    SPINE_COUNT = 3,
};

typedef struct arm_joints {
    int32_t upper, lower, hand; ///< Each is the parent of the next.
} arm_joints;

typedef struct leg_joints {
    int32_t thigh, shin, foot;
} leg_joints;

typedef struct humanoid {
    int32_t joint_count;          ///< JOINT_COUNT, unless it was cut down.
    int32_t parents[JOINT_COUNT]; ///< Parents come before their children.
    bore_transform rest_pose[JOINT_COUNT];
    int32_t spine[SPINE_COUNT]; ///< From the waist to the chest.
    int32_t hips, neck, head;
    int32_t crown;              ///< The end of the head.
    arm_joints arms[ARM_COUNT]; ///< Right, then left.
    leg_joints legs[LEG_COUNT]; ///< Likewise.
    int32_t gun;                ///< Under the right hand. Its bore runs along +Z.
    bore_vec3 muzzle;           ///< In the gun's coordinates.
} humanoid;

/// The skeleton, resting in a T-pose with no joint rotated.
humanoid humanoid_make(void);

/// The joints that are `kept`, in their order, with BORE_NO_JOINT for each part that is gone. `sources` gets each
/// joint's index in the whole.
humanoid humanoid_cut(const humanoid *whole, const bool *kept, int32_t *sources);

/// Marks what the arms and the gun depend on: the hands, the gun and their ancestors.
void humanoid_mark_aimed(const humanoid *body, bool *marks);

#endif
