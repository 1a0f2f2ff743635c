// The made motions, as key poses in time.
#ifndef BORE_SHOOTER_MADE_SCRIPTS_H
#define BORE_SHOOTER_MADE_SCRIPTS_H

#include "runtime/shooter/made/key_poses.h"

/// For a gun to come up, where its weapon gives no time for that.
#define USUAL_RAISE_S 0.35F

typedef enum bore_made_motion {
    MADE_NONE, ///< The aim. An equip is the way there from the holster's pose, and so is the end of any other.
    MADE_HOLSTER,
    MADE_SPRINT, ///< Two strides, which loop.
    MADE_INSPECT,
    MADE_RELOAD,
    MADE_RELOAD_EMPTY, ///< Ends by working the bolt.
    MADE_OPEN,
    MADE_ROUND, ///< From the port to the belt and back, which loops.
    MADE_PUMP,
    MADE_BOLT,
    MADE_MOTION_COUNT,
} bore_made_motion;

/// `progress` is from 0 to 1.
bore_made_pose bore_made_pose_at(bore_made_motion motion, bore_gun_style style, float progress);

#endif
