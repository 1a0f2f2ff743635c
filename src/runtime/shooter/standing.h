// A mount's standing stance, which blades the hips and feet of a character whose legs nothing animates.
#ifndef BORE_SHOOTER_STANDING_H
#define BORE_SHOOTER_STANDING_H

#include "boresight/rig.h"

typedef struct bore_standing_joint {
    int32_t joint;
    bool is_posed; ///< The mount's stance or low ready sets it, so it can't tell whether the legs are animated.
    bore_quat turn, rest;
} bore_standing_joint;

/// Zeroed does nothing.
typedef struct bore_standing {
    bore_standing_joint *joints;
    int32_t count;
    bore_vec3 shift;
} bore_standing;

/// Release `joints` through `allocator`, whether it succeeds or not.
bool bore_compile_standing(bore_standing *standing, const bore_skeleton *skeleton, const bore_mount_def *mount,
                           const bore_allocator *allocator, bore_error *error);

/// Call it after the stance or low ready. It does nothing where a clip has turned one of its joints from rest.
void bore_apply_standing(const bore_standing *standing, bore_transform *pose);

#endif
