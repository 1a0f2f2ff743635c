// The mannequin, its guns and the built-in weapons, loaded once for a group of tests.
#ifndef TEST_OUTFIT_MODELS_H
#define TEST_OUTFIT_MODELS_H

#include "boresight/io.h"
#include "boresight/outfit.h"

enum {
    RIFLE,
    SHOTGUN,
    PISTOL,
    GUN_COUNT,
    MOST_JOINTS = 256,
};

typedef struct test_models {
    bore_setup_input guns[GUN_COUNT];
    bore_weapon_def weapons[GUN_COUNT];
} test_models;

extern test_models models;

int load_models(void **state);
int unload_models(void **state);

/// With no weapon yet: the mannequin with its own three guns and their clips, or with neither.
bore_outfit_def armed_def(void);
bore_outfit_def unarmed_def(void);

/// Adds a built-in weapon, and returns its entry. `gun` may be NULL.
bore_outfit_weapon *carry(bore_outfit_def *def, int weapon, const bore_setup_input *gun);

/// Fails the test with the error's message.
bore_outfit *must_outfit(const bore_outfit_def *def);

void pose_at_rest(const bore_skeleton *skeleton, bore_transform pose[MOST_JOINTS]);
bore_matrix joint_in_model(const bore_skeleton *skeleton, const bore_transform *pose, int32_t joint);

#endif
