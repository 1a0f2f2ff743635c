// Gaze by itself: the head and eyes look at a point, for a character with no weapon.
//
// The head turns within the neck's range, stays as level as it was animated, and gives up on a point that passes
// behind. The eyes get there first, and dart about it. The weapon solver does the same where a rig's `gaze` is enabled.
#ifndef BORESIGHT_GAZE_H
#define BORESIGHT_GAZE_H

#include "aim.h"

#ifdef __cplusplus
extern "C" {
#endif

/// A compiled rig. Immutable, so any number of characters and threads may share it.
typedef struct bore_gaze bore_gaze;

/// Carries the head's spring and the saccades' clock. Copy it to save it.
typedef struct bore_gaze_state {
    BORE_PRIVATE float values[16];
} bore_gaze_state;

/// Start from bore_default_gaze_input: a zeroed one has no weight, and so does nothing.
typedef struct bore_gaze_input {
    bore_vec3 target; ///< In model space.
    float weight;     ///< Fades the turn of the head and eyes, 0 to 1; default 1.
    uint32_t seed;    ///< Of the eyes' saccades. Give each character its own.
} bore_gaze_input;

/// Describes the returned pose, in model space.
typedef struct bore_gaze_result {
    bore_vec3 eye; ///< Between the eyes' joints. Without them, the rig's eye if it is on the head, or else the head.
    bore_vec3 forward; ///< The way that the head faces.
    float error_deg;   ///< How far the worse eye looks from the target, saccades included; without eyes, the head.
    float attention;   ///< 1 up to `give_up_deg`, and 0 for a target straight behind.
    uint32_t flags;    ///< BORE_AIM_BAD_INPUT, or none.
} bore_gaze_result;

BORE_API bore_gaze_state bore_default_gaze_state(void);
BORE_API bore_gaze_input bore_default_gaze_input(void);

/// Uses the rig's `space`, `body.look`, `body.look_share`, `eye`, `ranges.soft_margin_deg` and `gaze`, enabled or not.
/// `allocator` may be NULL.
BORE_API bore_gaze *bore_gaze_create(const bore_skeleton *skeleton, const bore_rig_def *rig,
                                     const bore_allocator *allocator, bore_error *error);
BORE_API void bore_gaze_destroy(bore_gaze *gaze);

/// Changes a freshly animated `pose` in place. With a NULL `state` the head has no lag, and the eyes don't dart. Input
/// that isn't finite, or a negative step, leaves the pose and state alone. Never allocates.
BORE_API bore_gaze_result bore_gaze_update(const bore_gaze *gaze, bore_gaze_state *state, const bore_gaze_input *input,
                                           double dt_s, bore_transform *pose);

BORE_API bore_joint_list bore_gaze_reads(const bore_gaze *gaze);
BORE_API bore_joint_list bore_gaze_writes(const bore_gaze *gaze);

#ifdef __cplusplus
}
#endif

#endif
