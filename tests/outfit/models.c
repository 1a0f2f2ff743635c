// Reads the generated files as any host would.
#include "models.h"

#include "mannequin/mannequin.h"
#include "support/test.h"

#include <stdlib.h>

enum {
    MOST_CLIPS = 64
};

test_models models;
static bore_model *armed, *unarmed, *guns[GUN_COUNT];
static const bore_clip *clips[MOST_CLIPS];

static bore_model *read_model(void *file, const size_t *size) {
    bore_model *model = bore_model_read(file, *size, "model", NULL, NULL);
    free(file);
    assert_non_null(model);
    assert_at_most(bore_skeleton_joint_count(bore_model_skeleton(model)), MOST_JOINTS);
    return model;
}

int load_models(void **state) {
    static const char *const names[GUN_COUNT] = {"rifle", "shotgun", "pistol"};
    (void)state;
    size_t size = 0;
    armed = read_model(bore_mannequin_built_glb(&size, NULL), &size);
    unarmed = read_model(bore_mannequin_unarmed_glb(&size, NULL), &size);
    for (int i = 0; i < GUN_COUNT; i++) {
        guns[i] = read_model(bore_mannequin_gun_glb(names[i], &size, NULL), &size);
        models.guns[i] = bore_model_setup_input(guns[i]);
        assert_true(bore_weapon_built_in(&models.weapons[i], names[i], NULL));
    }
    assert_at_most(bore_model_clip_count(armed), MOST_CLIPS);
    for (int32_t i = 0; i < bore_model_clip_count(armed); i++) {
        clips[i] = bore_model_clip(armed, i);
    }
    return 0;
}

int unload_models(void **state) {
    (void)state;
    bore_model_destroy(armed);
    bore_model_destroy(unarmed);
    for (int i = 0; i < GUN_COUNT; i++) {
        bore_model_destroy(guns[i]);
    }
    return 0;
}

bore_outfit_def armed_def(void) {
    bore_outfit_def def = bore_default_outfit_def();
    def.character = bore_model_setup_input(armed);
    def.clip_count = bore_model_clip_count(armed);
    def.clips = clips;
    return def;
}

bore_outfit_def unarmed_def(void) {
    bore_outfit_def def = bore_default_outfit_def();
    def.character = bore_model_setup_input(unarmed);
    return def;
}

bore_outfit_weapon *carry(bore_outfit_def *def, int weapon, const bore_setup_input *gun) {
    bore_outfit_weapon *added = &def->weapons[def->weapon_count++];
    added->weapon = &models.weapons[weapon];
    added->gun = gun;
    return added;
}

bore_outfit *must_outfit(const bore_outfit_def *def) {
    bore_error error;
    bore_outfit *outfit = bore_outfit_create(def, &error);
    if (!outfit) {
        fail_msg("%s", error.message);
    }
    return outfit;
}

void pose_at_rest(const bore_skeleton *skeleton, bore_transform pose[MOST_JOINTS]) {
    memcpy(pose, bore_skeleton_rest_pose(skeleton), (size_t)bore_skeleton_joint_count(skeleton) * sizeof *pose);
}

bore_matrix joint_in_model(const bore_skeleton *skeleton, const bore_transform *pose, int32_t joint) {
    bore_matrix matrices[MOST_JOINTS];
    assert_in_range(joint, 0, bore_skeleton_joint_count(skeleton) - 1);
    bore_skeleton_to_model(skeleton, pose, matrices);
    return matrices[joint];
}
