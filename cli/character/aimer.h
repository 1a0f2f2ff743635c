// A preset compiled for its skeleton: the solver, and the indices of the joints that reports and pictures name.
#ifndef BORE_CLI_CHARACTER_AIMER_H
#define BORE_CLI_CHARACTER_AIMER_H

#include "boresight/gauge.h"

/// An arm that is on the weapon. A joint that it lacks is BORE_NO_JOINT.
typedef struct held_arm {
    int32_t index; ///< Among the rig's arms.
    int32_t upper, lower, hand;
} held_arm;

typedef struct aimer {
    const bore_skeleton *skeleton;
    bore_preset preset;
    bore_aim *solver;
    bore_gauge *gauge;
    int32_t muzzle_joint, eye_joint;
    int32_t arm_count;
    held_arm arms[BORE_MAX_ARMS]; ///< The owner first.
} aimer;

/// Release `made`, which starts zeroed, with aimer_free whether it succeeds or not.
bool aimer_compile(aimer *made, const bore_skeleton *skeleton, const bore_preset *preset, bore_error *error);
/// The same with a weapon's motion layers; NULL is none.
bool aimer_compile_moving(aimer *made, const bore_skeleton *skeleton, const bore_preset *preset,
                          const bore_motion_def *motion, bore_error *error);
void aimer_free(aimer *made);

/// The joint that a setting of a compiled preset names, or BORE_NO_JOINT.
int32_t aimer_joint(const aimer *made, const bore_joint *reference);

/// The hand, or what stands in for it: the last joint that the arm has.
int32_t arm_last_joint(const held_arm *arm);

#endif
