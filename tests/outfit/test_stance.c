// A made stance, and its drop to the low ready.
#include "boresight/stance.h"
#include "math/matrix.h"
#include "models.h"
#include "settings/rationed_memory.h"
#include "support/judge.h"
#include "support/test.h"

#include <stdlib.h>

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

static bore_aim *create_solver(const bore_skeleton *skeleton, const bore_rig_file *file, bool is_compact) {
    bore_aim_def def = bore_default_aim_def();
    def.rig = file->rig;
    def.mount = file->mounts[0];
    return (is_compact ? bore_aim_create_compact : bore_aim_create)(skeleton, &def, NULL);
}

TEST(a_compact_pose_gets_the_bits_of_a_whole_one_from_the_stance_and_the_aim) {
    bore_outfit_def def;
    bore_outfit *outfit = hold_rifle(&def);
    const bore_skeleton *skeleton = def.character.skeleton;
    const bore_rig_file *file = bore_outfit_rig_file(outfit);
    bore_aim *aims[] = {create_solver(skeleton, file, false), create_solver(skeleton, file, true)};
    bore_stance *stances[] = {bore_stance_create(skeleton, &file->rig, file->mounts, NULL, NULL),
                              bore_stance_create_compact(skeleton, &file->rig, file->mounts, aims[1], NULL, NULL)};
    bore_joint_list listed = bore_stance_joints(stances[1]);
    assert_int_equal(bore_stance_joints(stances[0]).count, bore_skeleton_joint_count(skeleton));
    assert_in_range(listed.count, bore_aim_reads(aims[1]).count + 1, bore_skeleton_joint_count(skeleton) - 1);

    // The compact one is no longer than it must be, so that the sanitizer sees a read past its end.
    bore_transform whole[MOST_JOINTS], unpacked[MOST_JOINTS];
    bore_transform *poses[] = {whole, malloc((size_t)listed.count * sizeof *whole)};
    bore_stance_state states[2] = {0};
    for (int step = 0; step <= 16; step++) {
        pose_at_rest(skeleton, whole);
        pose_at_rest(skeleton, unpacked);
        for (int32_t place = 0; place < listed.count; place++) {
            poses[1][place] = whole[listed.joints[place]];
        }
        for (int i = 0; i < 2; i++) {
            bore_aim_input input = bore_default_aim_input();
            input.target = (bore_vec3){3, 2, 8};
            input.weight = 1 - bore_stance_update(stances[i], &states[i], step > 0, STEP_S, poses[i]);
            bore_aim_update(aims[i], NULL, &input, STEP_S, poses[i]);
        }
        for (int32_t place = 0; place < listed.count; place++) {
            unpacked[listed.joints[place]] = poses[1][place];
        }
        assert_memory_equal(unpacked, whole, (size_t)bore_skeleton_joint_count(skeleton) * sizeof *whole);
    }
    free(poses[1]);
    for (int i = 0; i < 2; i++) {
        bore_stance_destroy(stances[i]);
        bore_aim_destroy(aims[i]);
    }
    bore_outfit_destroy(outfit);
}

TEST(a_compact_stance_needs_a_solver_of_its_own_skeleton) {
    bore_outfit_def def;
    bore_outfit *outfit = hold_rifle(&def);
    bore_aim *aim = create_solver(def.character.skeleton, bore_outfit_rig_file(outfit), true);
    bore_skeleton_def one_joint = bore_default_skeleton_def();
    one_joint.joint_count = 1;
    one_joint.parents = &(int32_t){BORE_NO_JOINT};
    one_joint.rest_pose = bore_skeleton_rest_pose(def.character.skeleton);
    bore_skeleton *other = bore_skeleton_create(&one_joint, NULL);
    bore_rig_def rig = bore_default_rig_def();
    bore_mount_def mount = bore_default_mount_def();
    bore_error error;
    assert_null(bore_stance_create_compact(other, &rig, &mount, NULL, NULL, &error));
    assert_non_null(strstr(error.message, "needs the solver"));
    assert_null(bore_stance_create_compact(other, &rig, &mount, aim, NULL, &error));
    assert_non_null(strstr(error.message, "another skeleton"));
    bore_skeleton_destroy(other);
    bore_aim_destroy(aim);
    bore_outfit_destroy(outfit);
}

TEST(no_failed_allocation_leaks) {
    bore_outfit_def def;
    bore_outfit *outfit = hold_rifle(&def);
    const bore_rig_file *file = bore_outfit_rig_file(outfit);
    bore_aim *aim = create_solver(def.character.skeleton, file, true);
    bool made = false;
    for (int refused = 0; !made; refused++) {
        ration memory = {.refused = refused};
        bore_allocator allocator = ration_allocator(&memory);
        bore_error error;
        bore_stance *stance =
            bore_stance_create_compact(def.character.skeleton, &file->rig, file->mounts, aim, &allocator, &error);
        made = stance != NULL;
        assert_true(made ? memory.requests <= refused : error.status == BORE_OUT_OF_MEMORY);
        bore_stance_destroy(stance);
        assert_int_equal(memory.live, 0);
    }
    bore_aim_destroy(aim);
    bore_outfit_destroy(outfit);
}

/// The way that the chest faces, sighted at a target straight ahead, over hips that the game has turned to the right.
static point sighted_chest(const bore_outfit *outfit, const bore_skeleton *skeleton, double hips_deg) {
    static bore_transform pose[MOST_JOINTS], scratch[4 * MOST_JOINTS];
    bore_shooter_state state = bore_shooter_new_state(bore_outfit_shooter(outfit));
    bore_shooter_input input = bore_default_shooter_input();
    input.replace_target = input.has_locomotion = input.gun.ads = true;
    input.target = (bore_vec3){0, 1.6F, 20};
    pose_at_rest(skeleton, pose);
    bore_quat *hips = &pose[bore_skeleton_find(skeleton, "hips", NULL)].rotation;
    *hips = turn_then(*hips, turn_about((point){0, -1, 0}, hips_deg));
    bore_shooter_result result =
        bore_shooter_update(bore_outfit_shooter(outfit), &state, &input, 1, pose, scratch, NULL);
    assert_int_equal(result.aim.flags & (BORE_AIM_ON_TARGET | BORE_AIM_STRAINED), BORE_AIM_ON_TARGET);
    return judge_named(skeleton, pose, "spine_03").z;
}

TEST(hips_that_a_clip_has_turned_add_no_more_than_a_sway_to_the_chests_blade) {
    bore_outfit_def def;
    bore_outfit *outfit = hold_rifle(&def);
    point usual = sighted_chest(outfit, def.character.skeleton, 1);
    for (int hips_deg = -20; hips_deg <= 40; hips_deg += 30) {
        assert_at_most(point_angle_deg(sighted_chest(outfit, def.character.skeleton, hips_deg), usual), 12);
    }
    bore_outfit_destroy(outfit);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(the_gun_drops_in_a_quarter_second_with_the_support_hand_on_it),
        cmocka_unit_test(a_mount_without_a_stance_leaves_the_pose_alone),
        cmocka_unit_test(a_compact_pose_gets_the_bits_of_a_whole_one_from_the_stance_and_the_aim),
        cmocka_unit_test(a_compact_stance_needs_a_solver_of_its_own_skeleton),
        cmocka_unit_test(hips_that_a_clip_has_turned_add_no_more_than_a_sway_to_the_chests_blade),
        cmocka_unit_test(no_failed_allocation_leaks),
    };
    return cmocka_run_group_tests(tests, load_models, unload_models);
}
