// Upgrading a rig file that was edited by hand: what was typed stays, and only what the rig can use is added.
#include "boresight/upgrade.h"
#include "outfit/models.h"
#include "support/test.h"

#include <stdlib.h>
#include <string.h>

enum {
    HEAD_SHAPE = 4, ///< In the old file, after three of the spine and one of the neck.
    OLD_SHAPES = 5,
};

static bore_rig_file file;
static bore_rig_def *const rig = &file.rig;
static bore_mount_def *const mount = &file.mounts[0];
static bore_setup_input character;
static bore_upgrade_report report;

static int close_file(void **state) {
    (void)state;
    bore_rig_file_release(&file);
    memset(&file, 0, sizeof file);
    return 0;
}

/// The unarmed mannequin with the rifle in a made stance.
static void open_file(void) {
    close_file(NULL);
    size_t size = 0;
    char *text = bore_file_read(OLD_RIGS "/mannequin-rifle.json", 1 << 20, &size, NULL);
    assert_non_null(text);
    assert_true(bore_rig_file_read(&file, text, size, NULL, NULL));
    bore_file_free(text);
    character = unarmed_def().character;
    assert_int_equal(rig->clearance.shape_count, OLD_SHAPES);
    assert_string_equal(rig->clearance.shapes[HEAD_SHAPE].joint.name, "head");
}

#define must_upgrade() upgrade_at(__LINE__)
static void upgrade_at(int line) {
    bore_error error = {0};
    if (!bore_setup_upgrade(&file, 0, &character, NULL, &report, &error)) {
        fail_msg("line %d: %s", line, error.message);
    }
}

static bool changed(const char *key) {
    for (int32_t i = 0; i < report.change_count; i++) {
        if (strcmp(report.changes[i].key, key) == 0) {
            return true;
        }
    }
    return false;
}

static int32_t index_of(const bore_joint *joint) {
    int32_t index = bore_skeleton_find(character.skeleton, joint->name, NULL);
    assert_int_not_equal(index, BORE_NO_JOINT);
    return index;
}

static void pose_in_stance(bore_transform pose[MOST_JOINTS]) {
    pose_at_rest(character.skeleton, pose);
    for (int32_t i = 0; i < mount->stance.joint_count; i++) {
        pose[index_of(&mount->stance.joints[i].joint)].rotation = mount->stance.joints[i].rotation;
    }
}

/// Level and ahead, about where a shouldered rifle's muzzle is.
static void override_pose(void) {
    mount->pose_override =
        (bore_override_def){.weight = 1, .position = {-0.15F, 1.45F, 0.9F}, .forward = {0, 0, 1}, .up = {0, 1, 0}};
}

TEST(under_an_override_both_elbows_are_given_and_hang_down) {
    open_file();
    override_pose();
    bore_override_def typed = mount->pose_override;
    must_upgrade();
    assert_true(changed("grips.elbow_m"));
    assert_true(mount->grips[0].elbow_m.up < 0 && mount->grips[1].elbow_m.up < 0);
    assert_memory_equal(&mount->pose_override, &typed, sizeof typed);
}

TEST(typed_elbows_blade_and_slide_stay) {
    const bore_offset elbows[] = {{1, 0, 0}, {0, 1, 0}, {0, 0, -1}};
    for (int i = 0; i < 2; i++) {
        open_file();
        override_pose();
        mount->grips[0].elbow_m = elbows[i];
        mount->grips[1].elbow_m = elbows[i + 1];
        mount->grips[1].slide_m = 0.03F;
        mount->shoulder.blade_deg = 17;
        must_upgrade();
        assert_false(changed("grips.elbow_m") || changed("grips.slide_m") || changed("shoulder.blade_deg"));
        assert_memory_equal(&mount->grips[0].elbow_m, &elbows[i], sizeof *elbows);
        assert_memory_equal(&mount->grips[1].elbow_m, &elbows[i + 1], sizeof *elbows);
        assert_true(mount->grips[1].slide_m == 0.03F && mount->shoulder.blade_deg == 17);
    }
}

TEST(a_pistol_in_one_hand_gets_one_elbow_and_no_slide_or_blade) {
    open_file();
    override_pose();
    mount->grip_count = 1;
    mount->gun.style = BORE_STYLE_PISTOL;
    must_upgrade();
    assert_true(changed("grips.elbow_m"));
    assert_false(changed("grips.slide_m"));
    assert_true(mount->grips[1].elbow_m.up == 0 && mount->shoulder.blade_deg == 0);
}

TEST(a_hold_over_a_given_pose_gets_no_standing_stance) {
    for (int is_supported = 0; is_supported < 2; is_supported++) {
        static bore_transform pose[MOST_JOINTS];
        open_file();
        pose_in_stance(pose);
        character.preview_pose = pose;
        mount->stance.joint_count = 0;
        if (is_supported) {
            override_pose();
            mount->grips[1].support = (bore_support_def){1, {-0.45F, -0.04F, -0.08F}, {0, 0, 0, 1}};
        }
        must_upgrade();
        assert_true(changed("solids"));
        assert_int_equal(changed("grips.elbow_m"), is_supported);
        assert_int_equal(mount->standing.joint_count, 0);
    }
}

TEST(a_pose_that_hides_the_gun_is_refused) {
    static bore_transform pose[MOST_JOINTS];
    bore_error error = {0};
    open_file();
    pose_in_stance(pose);
    pose[index_of(&mount->muzzle.joint)].scale = (bore_vec3){0, 0, 0};
    character.preview_pose = pose;
    mount->stance.joint_count = 0;
    assert_false(bore_setup_upgrade(&file, 0, &character, NULL, &report, &error));
    assert_contains(error.message, "hides the gun");
    assert_int_equal(report.change_count, 0);
}

TEST(settings_that_the_rig_has_are_not_added_again) {
    static bore_rig_def whole;
    open_file();
    must_upgrade();
    whole = *rig;
    open_file();
    *rig = whole;
    mount->standing = (bore_stance_def){1, mount->stance.joints};
    must_upgrade();
    assert_true(report.change_count > 0);
    for (int32_t i = 0; i < report.change_count; i++) {
        assert_true(report.changes[i].is_of_mount);
    }
    assert_int_equal(mount->standing.joint_count, 1);
}

TEST(a_mount_with_any_new_setting_is_left_while_its_rig_is_upgraded) {
    for (int i = 0; i < 3; i++) {
        open_file();
        mount->shoulder.enabled = i == 0;
        mount->cheek.weight = i == 1 ? 1 : 0;
        mount->distance.ready = i == 2;
        assert_true(bore_setup_upgrade(&file, 0, &character, NULL, NULL, NULL));
        assert_true(rig->ranges.enabled);
        assert_int_equal(mount->solid_count, 0);
    }
}

TEST(a_viewmodel_gets_solids_and_no_body) {
    open_file();
    rig->viewmodel.enabled = true;
    rig->eye = (bore_eye_def){.position = {0, 1.6F, 0.1F}};
    must_upgrade();
    assert_true(mount->solid_count > 0);
    assert_false(rig->ranges.enabled || mount->shoulder.enabled || changed("hips"));
}

TEST(a_rig_without_arms_or_a_mask_gets_no_clavicles_shoulder_or_tilt) {
    open_file();
    rig->arm_count = mount->grip_count = rig->mask.joint_count = 0;
    must_upgrade();
    assert_true(mount->solid_count > 0);
    assert_false(changed("arms.clavicle") || changed("mask") || mount->shoulder.enabled);
}

TEST(a_rig_without_a_spine_keeps_no_tilt_and_is_not_bladed) {
    open_file();
    rig->body.spine_count = rig->body.look_count = 0;
    must_upgrade();
    assert_true(rig->mask.keep_tilt == 0 && mount->shoulder.blade_deg == 0);
}

TEST(the_mask_gains_neither_a_joint_that_it_lists_nor_one_that_it_leaves_out) {
    open_file();
    rig->mask.joint_count = 1;
    rig->mask.joints[0] = (bore_mask_joint){{"head"}, 0.5F};
    rig->gaze.eye_count = 1;
    rig->gaze.eyes[0] = rig->eye.joint;
    must_upgrade();
    assert_int_equal(rig->mask.joint_count, 1);
    assert_true(rig->mask.joints[0].weight == 0.5F && rig->mask.keep_tilt == 1);
    assert_false(rig->gaze.enabled); // Eyes were listed, so it is off on purpose.
}

TEST(an_arm_that_was_cut_short_stays_so) {
    for (int has_elbow = 0; has_elbow < 2; has_elbow++) {
        open_file();
        bore_arm_def *left = &rig->arms[1];
        left->twist_joint_count = 0;
        memset(has_elbow ? &left->hand : &left->lower, 0, sizeof left->hand);
        left->tip = (bore_vec3){0.26F, 0, 0};
        mount->grip_count = 1;
        must_upgrade();
        assert_string_equal(has_elbow ? left->hand.name : left->lower.name, "");
        assert_true(mount->shoulder.enabled);
    }
}

TEST(a_mount_that_lists_the_other_arm_first_gets_no_slide) {
    open_file();
    mount->grips[0] = mount->grips[1];
    mount->grip_count = 1;
    must_upgrade();
    assert_true(changed("solids"));
    assert_false(changed("grips.slide_m"));
}

TEST(a_muzzle_with_no_gun_to_be_seen_gets_one_box) {
    open_file();
    mount->gun.length = 0;
    must_upgrade();
    assert_int_equal(mount->solid_count, 1);
}

TEST(a_head_shape_that_was_corrected_stays) {
    for (int i = 0; i < 4; i++) {
        open_file();
        bore_shape_def *head = &rig->clearance.shapes[HEAD_SHAPE];
        if (i == 0) {
            head->points[0].z += 0.02F;
        } else if (i == 1) {
            head->point_count = 4; // Front, back and sides, well below the crown.
        } else {
            *head = (bore_shape_def){.type = i == 2 ? BORE_SHAPE_BOX : BORE_SHAPE_SPHERE,
                                     .joint = {"head"},
                                     .radius = 0.1F,
                                     .half_size = {0.1F, 0.1F, 0.1F},
                                     .rotation = {0, 0, 0, 1}};
        }
        bore_shape_def typed = *head;
        must_upgrade();
        assert_memory_equal(head, &typed, sizeof typed);
    }
}

TEST(a_full_list_of_shapes_gains_none) {
    open_file();
    for (int32_t i = 0; i < BORE_MAX_SHAPES; i++) {
        rig->clearance.shapes[i] =
            (bore_shape_def){.type = BORE_SHAPE_SPHERE, .joint = {"head"}, .radius = 0.1F, .rotation = {0, 0, 0, 1}};
    }
    rig->clearance.shape_count = BORE_MAX_SHAPES;
    must_upgrade();
    assert_false(changed("clearance.shapes"));
    assert_int_equal(rig->clearance.shape_count, BORE_MAX_SHAPES);
}

TEST(an_eye_that_was_typed_on_the_head_stays) {
    open_file();
    const bore_eye_def typed = {{"head"}, {-0.03F, 0.1F, 0.08F}};
    rig->eye = typed;
    must_upgrade();
    assert_memory_equal(&rig->eye, &typed, sizeof typed);
}

TEST(a_file_that_is_not_valid_is_refused) {
    bore_error error = {0};
    open_file();
    rig->body.spine_share = 2;
    assert_false(bore_setup_upgrade(&file, 0, &character, NULL, NULL, &error));
    assert_contains(error.message, "spine_share");
    open_file();
    rig->eye.joint = (bore_joint){"antenna"};
    assert_false(bore_setup_upgrade(&file, 0, &character, NULL, NULL, &error));
    assert_contains(error.message, "antenna");
    character.skeleton = NULL;
    assert_false(bore_setup_upgrade(&file, 0, &character, NULL, NULL, &error));
    assert_contains(error.message, "skeleton");
}

static void *allocate_some(void *left, size_t size) {
    return (*(int *)left)-- > 0 ? malloc(size) : NULL;
}

static void release(void *left, void *memory) {
    (void)left;
    free(memory);
}

TEST(running_out_of_memory_changes_nothing) {
    for (int is_of_gun = 0; is_of_gun < 2; is_of_gun++) {
        open_file();
        int left = 0;
        bore_setup_input gun = models.guns[RIFLE];
        (is_of_gun ? &gun : &character)->allocator = (bore_allocator){allocate_some, release, &left};
        bore_error error = {0};
        for (int allowed = 1; !bore_setup_upgrade(&file, 0, &character, &gun, NULL, &error); left = allowed++) {
            assert_int_equal(error.status, BORE_OUT_OF_MEMORY);
            assert_false(rig->ranges.enabled || mount->solid_count > 0);
            assert_at_most(allowed, 200);
        }
        assert_true(rig->ranges.enabled && mount->solid_count > 0);
    }
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test_teardown(under_an_override_both_elbows_are_given_and_hang_down, close_file),
        cmocka_unit_test_teardown(typed_elbows_blade_and_slide_stay, close_file),
        cmocka_unit_test_teardown(a_pistol_in_one_hand_gets_one_elbow_and_no_slide_or_blade, close_file),
        cmocka_unit_test_teardown(a_hold_over_a_given_pose_gets_no_standing_stance, close_file),
        cmocka_unit_test_teardown(a_pose_that_hides_the_gun_is_refused, close_file),
        cmocka_unit_test_teardown(settings_that_the_rig_has_are_not_added_again, close_file),
        cmocka_unit_test_teardown(a_mount_with_any_new_setting_is_left_while_its_rig_is_upgraded, close_file),
        cmocka_unit_test_teardown(a_viewmodel_gets_solids_and_no_body, close_file),
        cmocka_unit_test_teardown(a_rig_without_arms_or_a_mask_gets_no_clavicles_shoulder_or_tilt, close_file),
        cmocka_unit_test_teardown(a_rig_without_a_spine_keeps_no_tilt_and_is_not_bladed, close_file),
        cmocka_unit_test_teardown(the_mask_gains_neither_a_joint_that_it_lists_nor_one_that_it_leaves_out, close_file),
        cmocka_unit_test_teardown(an_arm_that_was_cut_short_stays_so, close_file),
        cmocka_unit_test_teardown(a_mount_that_lists_the_other_arm_first_gets_no_slide, close_file),
        cmocka_unit_test_teardown(a_muzzle_with_no_gun_to_be_seen_gets_one_box, close_file),
        cmocka_unit_test_teardown(a_head_shape_that_was_corrected_stays, close_file),
        cmocka_unit_test_teardown(a_full_list_of_shapes_gains_none, close_file),
        cmocka_unit_test_teardown(an_eye_that_was_typed_on_the_head_stays, close_file),
        cmocka_unit_test_teardown(a_file_that_is_not_valid_is_refused, close_file),
        cmocka_unit_test_teardown(running_out_of_memory_changes_nothing, close_file),
    };
    return cmocka_run_group_tests(tests, load_models, unload_models);
}
