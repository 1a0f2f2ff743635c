// A mount's stance over the game's animation, and its drop to the low ready, for a host that aims without the shooter.
#ifndef BORESIGHT_STANCE_H
#define BORESIGHT_STANCE_H

#include "aim.h"

#ifdef __cplusplus
extern "C" {
#endif

/// Immutable, so any number of characters and threads may share it.
typedef struct bore_stance bore_stance;

/// Zeroed is raised. Copy it to save it.
typedef struct bore_stance_state {
    double progress; ///< From 0 in the stance to 1 in the low ready, at an even rate.
} bore_stance_state;

/// The mount needs neither a `stance` nor a `low_ready`: what it lacks does nothing. `allocator` may be NULL.
BORE_API bore_stance *bore_stance_create(const bore_skeleton *skeleton, const bore_rig_def *rig,
                                         const bore_mount_def *mount, const bore_allocator *allocator,
                                         bore_error *error);

/// The same, for the poses of a solver from bore_aim_create_compact. They go on, after that solver's joints, with those
/// that only the stance needs, such as the fingers. It keeps no pointer to `aim`.
BORE_API bore_stance *bore_stance_create_compact(const bore_skeleton *skeleton, const bore_rig_def *rig,
                                                 const bore_mount_def *mount, const bore_aim *aim,
                                                 const bore_allocator *allocator, bore_error *error);
BORE_API void bore_stance_destroy(bore_stance *stance);

/// The joint at each place of this stance's poses. For compact ones, that isn't in ascending order.
BORE_API bore_joint_list bore_stance_joints(const bore_stance *stance);

/// Puts the stance on a freshly animated `pose`. While `lowered`, as in a sprint, the gun drops to the low ready in a
/// quarter of a second, with the support hand kept on it. Where nothing has animated the legs, the mount's `standing`
/// goes on too. Returns how far down the gun is, from 0 to 1: scale the aim's weight by 1 less that. A step that is
/// negative or not a number takes no time. Never allocates.
BORE_API float bore_stance_update(const bore_stance *stance, bore_stance_state *state, bool lowered, double dt_s,
                                  bore_transform *pose);

#ifdef __cplusplus
}
#endif

#endif
