// Notes in a preset the character and gun that it is made for, and tells others from them.
#ifndef BORE_AUTHORING_FIT_FIT_H
#define BORE_AUTHORING_FIT_FIT_H

#include "authoring/figure/survey.h"

/// Exporters and compression move a point by far less than this share of a bone's length or a gun's size.
#define FIT_TOLERANCE 0.03F

LANE_INLINE bool nearly_same(float length, float other) {
    return lane_abs(length - other) <= FIT_TOLERANCE * lane_max(length, other);
}

// fit_bounds.c

/// Zero for an empty box, or one too large for a setting.
bore_bounds bore_bounds_of(const bore_box *box);

/// Round the vertices that follow `joint`, which may be BORE_NO_JOINT: along its axes, in model units.
bore_bounds bore_joint_bounds(const bore_survey *survey, int32_t joint);
bool bore_bounds_are_known(bore_bounds bounds);

/// True too where either is unknown.
bool bore_bounds_agree(bore_bounds then, bore_bounds now);

// fit_body.c

/// Fills in `rig->made_for`, from the rig's arms and body.
void bore_record_bones(const bore_survey *survey, bore_rig_def *rig);
bool bore_check_body_fit(const bore_survey *survey, const bore_rig_def *rig, bore_error *error);

// fit_gun.c

/// Round all of a separate gun's file, in its scene's coordinates. Zero where it has no mesh.
bore_bounds bore_separate_gun_bounds(const bore_survey *survey);
bool bore_check_separate_gun_fit(const bore_survey *survey, const bore_mount_def *mount, bore_error *error);

/// Round the largest part of the character's gun that has the muzzle, as above. Zero for a bare hand.
bore_bounds bore_own_gun_bounds(const bore_survey *survey, const bore_rig_def *rig, const bore_mount_def *mount);
bool bore_check_own_gun_fit(const bore_survey *survey, const bore_rig_def *rig, const bore_mount_def *mount,
                            bore_error *error);

#endif
