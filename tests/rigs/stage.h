// A model after automatic set-up, with a crowd of copies that aim over yaw +-90 and pitch +-60 in one batch.
#ifndef TEST_RIGS_STAGE_H
#define TEST_RIGS_STAGE_H

#include "boresight/io.h"
#include "support/judge.h"
#include "support/test.h"

enum {
    YAW_STEPS = 19,
    PITCH_STEPS = 13,
    TARGETS = YAW_STEPS * PITCH_STEPS
};

typedef struct subject {
    const char *file; ///< NULL for the mannequin.
    const char *clip; ///< NULL for the rest pose.
} subject;

#define LIBRARY_FILE "animation-library/AnimationLibrary_Godot_Standard.gltf"

typedef struct stage {
    bore_model *model;
    const bore_skeleton *skeleton;
    const bore_clip *clip;
    double preview_time_s;
    bore_aim_def def; ///< Edit it before the first update.
    bore_aim *aim;
    bore_transform *animated;
    bore_aim_input inputs[TARGETS];
    bore_aim_result results[TARGETS];
    bore_aim_job jobs[TARGETS];
} stage;

/// Skips the test where the model is absent. The pose starts as the preview pose.
stage *stage_open(const subject *who);
void stage_close(stage *self);

/// A clip, which may be NULL, over the rest pose.
void stage_sample(const stage *self, const bore_clip *clip, double time_s, bore_transform *pose);
void stage_animate(stage *self, double time_s);

/// Spreads the targets about the first shoulder, turned right by `yaw_deg`.
void stage_place_targets(stage *self, double distance_m, double yaw_deg);

/// Aims a fresh copy of the animated pose at each target.
void stage_update(stage *self);

/// Checks that each hand of one copy is where the animation has it on the weapon. Returns the largest slip in metres.
double stage_check_hands(const stage *self, int copy);

/// A place in muzzle space, and the eye, in model space.
point stage_on_weapon(const stage *self, const bore_transform *pose, bore_offset place_m);
point stage_eye(const stage *self, const bore_transform *pose);

/// Runs one test on each subject.
int stage_run(const char *name, CMUnitTestFunction test, const subject *subjects, size_t count);
#define RUN_ON(test, subjects) stage_run(#test, test, subjects, sizeof(subjects) / sizeof(subjects)[0])

/// A skip where nothing failed but the models were absent.
int stage_exit_code(int failures);

#endif
