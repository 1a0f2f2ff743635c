// A compiled stance. It knows each joint by its place in a pose: its index, unless poses are compact.
#ifndef BORE_STANCE_STANCE_H
#define BORE_STANCE_STANCE_H

#include "boresight/limb.h"
#include "boresight/stance.h"
#include "runtime/shooter/standing.h"

/// Local rotations for some of a pose's joints.
typedef struct joint_rotations {
    int32_t count;
    int32_t places[BORE_MAX_STANCE_JOINTS];
    bore_quat rotations[BORE_MAX_STANCE_JOINTS];
} joint_rotations;

/// A joint and all above it, the root first.
typedef struct joint_path {
    int32_t *places;
    int32_t count;
} joint_path;

struct bore_stance {
    bore_allocator allocator;
    int32_t *joints; ///< The one at each place.
    int32_t joint_count;
    joint_rotations raised, low_ready;
    bore_standing standing;
    bore_limb *support; ///< NULL where no second hand is on the gun.
    joint_path to_gun, to_hand;
};

#endif
