// Finding joints by name, path and index.
#include "base/memory.h"
#include "math/matrix.h"
#include "runtime/pose/skeleton.h"
#include "support/test.h"

static const struct {
    const char *name;
    int32_t parent;
} joints[] = {
    {"Root", -1},    {"Arm.L", 0}, {"Hand", 1}, {"Arm.R", 0},     {"Hand", 3}, {"mixamorig:RightHand", 0},
    {"gun/grip", 4}, {"#8", 0},    {NULL, 0},   {"tip", 6},       {"tip", 0},  {"Bip01 L Finger[0]", 2},
    {"thigh_l", 0},  {"head", 0},  {"Head", 0}, {"Root/head", 0},
};

enum {
    JOINT_COUNT = BORE_COUNT_OF(joints)
};

static bore_skeleton *skeleton;

static int create(void **state) {
    (void)state;
    const char *names[JOINT_COUNT];
    int32_t parents[JOINT_COUNT];
    bore_transform pose[JOINT_COUNT];
    for (int i = 0; i < JOINT_COUNT; i++) {
        names[i] = joints[i].name;
        parents[i] = joints[i].parent;
        pose[i] = transform_identity();
    }
    bore_skeleton_def def = {.joint_count = JOINT_COUNT, .parents = parents, .names = names, .rest_pose = pose};
    skeleton = bore_skeleton_create(&def, NULL);
    return skeleton == NULL;
}

static int destroy(void **state) {
    (void)state;
    bore_skeleton_destroy(skeleton);
    return 0;
}

static int32_t find(const char *name) {
    return bore_skeleton_find(skeleton, name, NULL);
}

static void assert_not_found(const char *name, bore_status status, const char *message) {
    bore_error error;
    assert_int_equal(bore_skeleton_find(skeleton, name, &error), BORE_NO_JOINT);
    assert_int_equal(error.status, status);
    assert_contains(error.message, message);
}

TEST(a_repeated_name_is_ambiguous_and_a_path_settles_it) {
    assert_not_found("Hand", BORE_AMBIGUOUS, "\"Arm.L/Hand\", \"Arm.R/Hand\"");
    assert_not_found("HEAD", BORE_AMBIGUOUS, "\"head\", \"Head\"");
    assert_int_equal(find("Arm.R/Hand"), 4);
    assert_int_equal(find("Root/Arm.L/Hand"), 2);
    assert_int_equal(find("Hand/gun/grip/tip"), 9);
    assert_int_equal(find("oot/Arm.L"), BORE_NO_JOINT);
}

TEST(a_name_is_found_as_importers_rewrite_it) {
    assert_int_equal(find("mixamorigRightHand"), 5);
    assert_int_equal(find("mixamorig_RightHand"), 5);
    assert_int_equal(find("Bip01_L_Finger0"), 11);
    assert_int_equal(find("Bip01-L-Finger_0_"), 11);
    assert_int_equal(find("Thigh.L"), 12);
    assert_int_equal(find("gungrip"), 6);
    assert_int_equal(find("armr/hand"), 4);
}

TEST(an_exact_name_comes_before_any_other_reading) {
    assert_int_equal(find("Head"), 14);
    assert_int_equal(find("Root/head"), 15);
    assert_int_equal(find("#8"), 7);
    assert_int_equal(find("#9"), 9);
}

TEST(a_missing_name_gets_the_nearest_or_the_ways_to_name_one) {
    assert_not_found("thihg_l", BORE_NOT_FOUND, "did you mean \"thigh_l\"?");
    assert_not_found("RightHand", BORE_NOT_FOUND, "did you mean \"mixamorig:RightHand\"?");
    assert_not_found("#99999999999", BORE_NOT_FOUND, "\"#0\" to \"#15\"");
    assert_not_found("", BORE_NOT_FOUND, "no joint");
    assert_not_found("._", BORE_NOT_FOUND, "no joint");
}

TEST(every_joint_has_a_reference_that_finds_it) {
    for (int32_t joint = BORE_NO_JOINT; joint < JOINT_COUNT; joint++) {
        bore_joint reference = bore_skeleton_reference(skeleton, joint);
        int32_t found = 0;
        assert_true(bore_skeleton_resolve(skeleton, &reference, "key", &found, NULL));
        assert_int_equal(found, joint);
    }
}

TEST(a_setting_that_names_no_joint_is_named_in_the_error) {
    bore_joint reference = bore_joint_named("wing");
    int32_t found = 0;
    bore_error error;
    assert_false(bore_skeleton_resolve(skeleton, &reference, "arms[0].hand", &found, &error));
    assert_contains(error.message, "arms[0].hand: no joint is called \"wing\"");
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(a_repeated_name_is_ambiguous_and_a_path_settles_it),
        cmocka_unit_test(a_name_is_found_as_importers_rewrite_it),
        cmocka_unit_test(an_exact_name_comes_before_any_other_reading),
        cmocka_unit_test(a_missing_name_gets_the_nearest_or_the_ways_to_name_one),
        cmocka_unit_test(every_joint_has_a_reference_that_finds_it),
        cmocka_unit_test(a_setting_that_names_no_joint_is_named_in_the_error),
    };
    return cmocka_run_group_tests(tests, create, destroy);
}
