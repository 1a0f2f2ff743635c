// A two-bone limb by itself: puts a hand or foot on a goal, with no pole or axis to type.
//
// The elbow keeps the plane that the animation gave it, and the limb swings along the shortest arc, so the one seam is
// a goal opposite the animated line from shoulder to hand.
#ifndef BORESIGHT_LIMB_H
#define BORESIGHT_LIMB_H

#include "aim.h"

#ifdef __cplusplus
extern "C" {
#endif

typedef struct bore_limb_def {
    bore_space space; ///< Default glTF's. A limb that is straight even at rest bends its forearm forward.
    bore_arm_def arm;
    bore_allocator allocator;
} bore_limb_def;

/// A compiled definition. Immutable, so any number of characters and threads may share it.
typedef struct bore_limb bore_limb;

/// Carries the wrist's roll past half a turn, for twist joints.
typedef struct bore_limb_state {
    BORE_PRIVATE float values[4];
} bore_limb_state;

typedef struct bore_limb_input {
    bore_vec3 goal;      ///< For the hand, in model space.
    float weight;        ///< Fades the goal and the turn, 0 to 1; default 1.
    bore_quat hand_turn; ///< In model space, from the animated hand's rotation; default none.
} bore_limb_input;

typedef struct bore_limb_result {
    bore_vec3 hand; ///< Where it ended up, in model space.
    float drift_m;  ///< How far that is from the faded goal.
    uint32_t flags; ///< BORE_AIM_BAD_INPUT, BORE_AIM_OUT_OF_REACH or BORE_AIM_UNEVEN_SCALE.
} bore_limb_result;

BORE_API bore_limb_def bore_default_limb_def(void);
BORE_API bore_limb_state bore_default_limb_state(void);
BORE_API bore_limb_input bore_default_limb_input(void);

BORE_API bore_limb *bore_limb_create(const bore_skeleton *skeleton, const bore_limb_def *def, bore_error *error);
BORE_API void bore_limb_destroy(bore_limb *limb);

/// Changes a freshly animated `pose` in place. `state` may be NULL. Never allocates.
BORE_API bore_limb_result bore_limb_update(const bore_limb *limb, bore_limb_state *state, const bore_limb_input *input,
                                           bore_transform *pose);

BORE_API bore_joint_list bore_limb_reads(const bore_limb *limb);
BORE_API bore_joint_list bore_limb_writes(const bore_limb *limb);

#ifdef __cplusplus
}
#endif

#endif
