// A made stance, and its drop to the low ready.
#include "boresight/stance.h"
#include "math/matrix.h"
#include "models.h"
#include "settings/rationed_memory.h"
#include "support/test.h"

static const double STEP_S = 1.0 / 64; // Sixteen of them, exactly, make the drop.

static bore_outfit *hold_rifle(bore_outfit_def *def) {
    *def = unarmed_def();
    carry(def, RIFLE, &models.guns[RIFLE]);
    return must_outfit(def);
}

/// In the coordinates of the hand that holds the gun.
static vec3 support_hand(const bore_skeleton *skeleton, const bore_transform *pose) {
    bore_matrix main = joint_in_model(skeleton, pose, bore_skeleton_find(skeleton, "hand_r", NULL));
    bore_matrix to_main = matrix_inverse(&main);
    return matrix_point(&to_main, joint_in_model(skeleton, pose, bore_skeleton_find(skeleton, "hand_l", NULL)).origin);
}

TEST(the_gun_drops_in_a_quarter_second_with_the_support_hand_on_it) {
    bore_outfit_def def;
    bore_outfit *outfit = hold_rifle(&def);
    const bore_skeleton *skeleton = def.character.skeleton;
    const bore_rig_file *file = bore_outfit_rig_file(outfit);
    bore_stance *stance = bore_stance_create(skeleton, &file->rig, &file->mounts[0], NULL, NULL);
    bore_transform pose[MOST_JOINTS];

    vec3 ends[2];
    const bore_stance_def *end_defs[] = {&file->mounts[0].stance, &file->mounts[0].low_ready};
    for (int i = 0; i < 2; i++) {
        bore_clip *clip = bore_stance_create_clip(skeleton, end_defs[i], NULL, NULL);
        pose_at_rest(skeleton, pose);
        bore_clip_sample(clip, 0, pose);
        ends[i] = support_hand(skeleton, pose);
        bore_clip_destroy(clip);
    }

    bore_stance_state state = {0};
    for (int step = 1; step <= 32; step++) {
        pose_at_rest(skeleton, pose);
        float lowered = bore_stance_update(stance, &state, step <= 16, STEP_S, pose);
        double progress = (step <= 16 ? step : 32 - step) / 16.0;
        assert_near(lowered, progress * progress * (3 - 2 * progress), 1e-6);
        assert_at_most(vec3_distance(support_hand(skeleton, pose), vec3_lerp(ends[0], ends[1], lowered)), 1e-5);
    }
    assert_near(bore_stance_update(stance, &state, true, NAN, pose), 0, 0);
    assert_near(bore_stance_update(stance, &state, false, -1, pose), 0, 0);
    bore_stance_destroy(stance);
    bore_outfit_destroy(outfit);
}

TEST(a_mount_without_a_stance_leaves_the_pose_alone) {
    const bore_skeleton *skeleton = armed_def().character.skeleton;
    bore_rig_def rig = bore_default_rig_def();
    bore_mount_def mount = bore_default_mount_def();
    bore_stance *stance = bore_stance_create(skeleton, &rig, &mount, NULL, NULL);
    bore_transform pose[MOST_JOINTS];
    pose_at_rest(skeleton, pose);
    assert_near(bore_stance_update(stance, &(bore_stance_state){0}, true, 1, pose), 0, 0);
    assert_memory_equal(pose, bore_skeleton_rest_pose(skeleton),
                        (size_t)bore_skeleton_joint_count(skeleton) * sizeof *pose);
    bore_stance_destroy(stance);
}

TEST(no_failed_allocation_leaks) {
    bore_outfit_def def;
    bore_outfit *outfit = hold_rifle(&def);
    const bore_rig_file *file = bore_outfit_rig_file(outfit);
    bool made = false;
    for (int refused = 0; !made; refused++) {
        ration memory = {.refused = refused};
        bore_allocator allocator = ration_allocator(&memory);
        bore_error error;
        bore_stance *stance = bore_stance_create(def.character.skeleton, &file->rig, file->mounts, &allocator, &error);
        made = stance != NULL;
        assert_true(made ? memory.requests <= refused : error.status == BORE_OUT_OF_MEMORY);
        bore_stance_destroy(stance);
        assert_int_equal(memory.live, 0);
    }
    bore_outfit_destroy(outfit);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(the_gun_drops_in_a_quarter_second_with_the_support_hand_on_it),
        cmocka_unit_test(a_mount_without_a_stance_leaves_the_pose_alone),
        cmocka_unit_test(no_failed_allocation_leaks),
    };
    return cmocka_run_group_tests(tests, load_models, unload_models);
}
