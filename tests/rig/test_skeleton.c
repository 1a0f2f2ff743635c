// Hierarchies in any order and of any depth, and the ones that are refused.
#include "math/matrix.h"
#include "runtime/pose/skeleton.h"
#include "settings/rationed_memory.h"
#include "support/random.h"
#include "support/test.h"

static int32_t parents[BORE_MAX_JOINTS];
static bore_transform pose[BORE_MAX_JOINTS];
static bore_matrix matrices[BORE_MAX_JOINTS];

// Each joint is listed before its parent.
static bore_skeleton_def chain(int32_t count) {
    for (int32_t joint = 0; joint < count; joint++) {
        parents[joint] = joint + 1 < count ? joint + 1 : BORE_NO_JOINT;
        pose[joint] = transform_identity();
    }
    return (bore_skeleton_def){.joint_count = count, .parents = parents, .rest_pose = pose};
}

TEST(a_scrambled_hierarchy_under_a_scaled_root_adds_up) {
    bore_skeleton_def def = chain(4);
    pose[3].scale = (bore_vec3){0.01F, 0.01F, 0.01F};
    pose[2].translation.y = 100;
    pose[1].translation.y = 20;
    pose[0].translation.y = 30;
    bore_skeleton *skeleton = bore_skeleton_create(&def, NULL);
    bore_skeleton_to_model(skeleton, bore_skeleton_rest_pose(skeleton), matrices);
    assert_at_most(vec3_distance(matrices[0].origin, (vec3){0, 1.5F, 0}), 2e-7);
    bore_skeleton_destroy(skeleton);
}

TEST(the_deepest_chain_works) {
    bore_skeleton_def def = chain(BORE_MAX_JOINTS);
    static const char *names[BORE_MAX_JOINTS];
    for (int32_t joint = 0; joint < BORE_MAX_JOINTS; joint++) {
        pose[joint].translation.x = 1;
        names[joint] = "link";
    }
    def.names = names;
    bore_skeleton *skeleton = bore_skeleton_create(&def, NULL);
    bore_skeleton_to_model(skeleton, pose, matrices);
    assert_near(matrices[0].origin.x, BORE_MAX_JOINTS, 0);
    assert_true(bore_skeleton_is_within(skeleton, 0, BORE_MAX_JOINTS - 1));
    bore_error error;
    assert_int_equal(bore_skeleton_find(skeleton, "link/link", &error), BORE_NO_JOINT);
    assert_contains(error.message, "\"#0\", \"#1\"");
    bore_skeleton_destroy(skeleton);
}

static bool climbs_to(int32_t joint, int32_t ancestor) {
    while (joint != BORE_NO_JOINT && joint != ancestor) {
        joint = parents[joint];
    }
    return joint != BORE_NO_JOINT;
}

TEST(order_and_ancestry_agree_with_the_parents_in_random_forests) {
    const int32_t count = 41; // A prime, so that a stride shuffles the joints.
    dice random = {3};
    for (int32_t stride = 1; stride < count; stride++) {
        bore_skeleton_def def = chain(count);
        for (int32_t born = 0; born < count; born++) {
            int32_t elder = dice_below(&random, born + 1);
            parents[born * stride % count] = elder == born ? BORE_NO_JOINT : elder * stride % count;
        }
        bore_skeleton *skeleton = bore_skeleton_create(&def, NULL);
        const int32_t *order = bore_skeleton_order(skeleton);
        for (int32_t i = 0; i < count; i++) {
            assert_true(parents[order[i]] == BORE_NO_JOINT || (i > 0 && climbs_to(order[i - 1], parents[order[i]])));
            for (int32_t j = BORE_NO_JOINT; j < count; j++) {
                assert_int_equal(bore_skeleton_is_within(skeleton, i, j), climbs_to(i, j));
            }
        }
        bore_skeleton_destroy(skeleton);
    }
}

static void assert_refused(const bore_skeleton_def *def, const char *message) {
    bore_error error;
    assert_null(bore_skeleton_create(def, &error));
    assert_contains(error.message, message);
}

TEST(a_bad_definition_is_refused_with_the_joint_at_fault) {
    bore_skeleton_def def = chain(4);
    parents[2] = 2;
    assert_refused(&def, "joint 2 \"\" is its own ancestor");
    parents[2] = 4;
    assert_refused(&def, "joint 2 \"\" has parent 4");
    pose[1].rotation.w = 0;
    assert_refused(&def, "joint 1 \"\" has a rest rotation of zeros");
    pose[0].scale.y = NAN;
    assert_refused(&def, "joint 0 \"\" has a NaN");
    def.joint_count = BORE_MAX_JOINTS + 1;
    assert_refused(&def, "65,535");
    def = bore_default_skeleton_def();
    assert_refused(&def, "joint_count");
}

TEST(each_allocation_may_fail_without_a_leak) {
    bore_skeleton_def def = chain(3);
    bore_skeleton *skeleton = NULL;
    for (int refused = 0; !skeleton; refused++) {
        ration memory = {.refused = refused};
        def.allocator = ration_allocator(&memory);
        bore_error error = {0};
        skeleton = bore_skeleton_create(&def, &error);
        bore_skeleton_destroy(skeleton);
        assert_true(memory.requests > 0 && memory.live == 0);
        assert_int_equal(error.status, memory.requests > refused ? BORE_OUT_OF_MEMORY : BORE_OK);
    }
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(a_scrambled_hierarchy_under_a_scaled_root_adds_up),
        cmocka_unit_test(the_deepest_chain_works),
        cmocka_unit_test(order_and_ancestry_agree_with_the_parents_in_random_forests),
        cmocka_unit_test(a_bad_definition_is_refused_with_the_joint_at_fault),
        cmocka_unit_test(each_allocation_may_fail_without_a_leak),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
