// Other people's characters, unedited, through automatic set-up and the batch call.
#include "boresight/io.h"
#include "support/judge.h"
#include "support/test.h"

#include <stdio.h>
#include <stdlib.h>

enum {
    YAW_STEPS = 19,
    PITCH_STEPS = 13,
    TARGETS = YAW_STEPS * PITCH_STEPS
};

typedef struct subject {
    const char *file, *clip;
} subject;

static const subject SUBJECTS[] = {
    {"rogue/Rogue.glb", "2H_Ranged_Shooting"},
    {"rogue/Rogue.glb", "1H_Ranged_Shooting"},
    {"animation-library/AnimationLibrary_Godot_Standard.gltf", "Pistol_Aim_Neutral"},
    {"animation-library/AnimationLibrary_Godot_Standard.gltf", "Pistol_Shoot"},
    {"fps-arms/fps_arms.glb", "Idle"},
    {"fps-akm/FpsRig.glb", "Shoot"},
    {"unreal-male/human-male.glb", NULL},
    {"godette/Godette_vrm_v4.vrm", NULL},
    {"robot/player.glb", "shooting_standing"},
    {"khronos/RiggedFigure/RiggedFigure.glb", NULL},
};

static void check_hands(const bore_skeleton *skeleton, const bore_aim_def *def, const bore_aim *aim,
                        const bore_transform *animated, const bore_transform *aimed) {
    int32_t arms[BORE_MAX_ARMS];
    int32_t count = bore_aim_arms(aim, arms);
    for (int32_t i = 0; i < count; i++) {
        const char *hand = def->rig.arms[arms[i]].hand.name;
        if (hand[0] != '\0') {
            slip moved = judge_slip(skeleton, animated, aimed, &def->mount.muzzle, hand);
            assert_at_most(moved.distance / def->rig.space.units_per_metre, HAND_TOLERANCE);
            assert_at_most(moved.angle_deg, 0.005);
        }
    }
}

static void sweep(const bore_skeleton *skeleton, const bore_aim_def *def, const bore_transform *animated,
                  double distance_m) {
    static bore_aim_input inputs[TARGETS];
    static bore_aim_result results[TARGETS];
    static bore_aim_job jobs[TARGETS];
    size_t joints = (size_t)bore_skeleton_joint_count(skeleton);
    bore_transform *poses = calloc(TARGETS * joints, sizeof *poses);
    bore_aim *aim = bore_aim_create(skeleton, def, NULL);
    assert_non_null(aim);

    point centre = judge_named(skeleton, animated, def->rig.arms[0].upper.name).origin;
    for (int i = 0; i < TARGETS; i++) {
        int yaw_deg = i % YAW_STEPS * 10 - 90;
        int pitch_deg = i / YAW_STEPS * 10 - 60;
        inputs[i] = bore_default_aim_input();
        inputs[i].target = point_to_floats(point_toward(&def->rig.space, centre, yaw_deg, pitch_deg, distance_m));
        jobs[i] = (bore_aim_job){aim, NULL, &inputs[i], &poses[(size_t)i * joints], &results[i]};
        memcpy(jobs[i].pose, animated, joints * sizeof *animated);
    }
    bore_aim_update_batch(jobs, TARGETS, 1.0 / 60);

    for (int i = 0; i < TARGETS; i++) {
        assert_int_equal(results[i].flags & (BORE_AIM_LIMITS | BORE_AIM_ON_TARGET), BORE_AIM_ON_TARGET);
        assert_at_most(judge_aim_error_deg(skeleton, jobs[i].pose, &def->mount.muzzle, inputs[i].target),
                       AIM_TOLERANCE_DEG);
        check_hands(skeleton, def, aim, animated, jobs[i].pose);
    }
    bore_aim_destroy(aim);
    free(poses);
}

static void aims_exactly(void **state) {
    const subject *who = *state;
    char path[1024];
    snprintf(path, sizeof path, "%s/%s", BORE_TEST_RIGS, who->file);
    bore_model *model = bore_model_load(path, NULL, NULL);
    assert_non_null(model);
    bore_setup_input input = bore_model_setup_input(model);
    input.clip = who->clip ? bore_model_clip(model, bore_model_find_clip(model, who->clip, NULL)) : NULL;
    static bore_aim_def def;
    def = bore_default_aim_def();
    assert_true(bore_setup_best(&input, &def, NULL));

    size_t size = (size_t)bore_skeleton_joint_count(input.skeleton) * sizeof(bore_transform);
    bore_transform *animated = malloc(size);
    for (int moment = 0; moment < (input.clip ? 8 : 1); moment++) {
        memcpy(animated, bore_skeleton_rest_pose(input.skeleton), size);
        if (input.clip) {
            bore_clip_sample(input.clip, bore_clip_duration_s(input.clip) * moment / 7, animated);
        }
        sweep(input.skeleton, &def, animated, 4);
        sweep(input.skeleton, &def, animated, 50);
    }
    free(animated);
    bore_model_destroy(model);
}

int main(void) {
    FILE *index = fopen(BORE_TEST_RIGS "/README.md", "r");
    if (!index) {
        printf("Skipped: there are no models in %s.\n", BORE_TEST_RIGS);
        return EXIT_SKIPPED;
    }
    fclose(index);
    struct CMUnitTest tests[sizeof SUBJECTS / sizeof SUBJECTS[0]];
    for (size_t i = 0; i < sizeof tests / sizeof tests[0]; i++) {
        tests[i] = (struct CMUnitTest){
            .name = SUBJECTS[i].file, .test_func = aims_exactly, .initial_state = (void *)&SUBJECTS[i]};
    }
    return cmocka_run_group_tests(tests, NULL, NULL);
}
