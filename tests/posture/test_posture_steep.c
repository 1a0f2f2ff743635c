// Steep aims: hands stay on the gun, arms don't jump, and the legs keep out of the way of both.
#include "mannequin/loaded.h"
#include "scene.h"
#include "support/test.h"

#define LIBRARY_FILE "animation-library/AnimationLibrary_Godot_Standard.gltf"

enum {
    MOST_JOINTS = 128
};

static bore_preset preset_in(const bore_clip *clip) {
    bore_setup_input input = bore_model_setup_input(mannequin());
    input.clip = clip;
    bore_setup *setup = bore_setup_create(&input, NULL);
    assert_non_null(setup);
    bore_preset preset = *bore_setup_preset(setup, 0);
    bore_setup_destroy(setup);
    return preset;
}

static void expect_hand_on_fore_end(const char *clip_name) {
    static bore_transform animated[MOST_JOINTS], pose[MOST_JOINTS];
    const bore_skeleton *skeleton = bore_model_skeleton(mannequin());
    bore_preset preset = preset_in(clip_named(clip_name));
    bore_aim_def def = bore_default_aim_def();
    def.rig = preset.rig;
    def.mount = preset.mount;
    bore_aim *aim = bore_aim_create(skeleton, &def, NULL);
    assert_non_null(aim);
    memcpy(animated, bore_skeleton_rest_pose(skeleton), (size_t)bore_skeleton_joint_count(skeleton) * sizeof *pose);
    bore_clip_sample(clip_named(clip_name), 0, animated);
    point head = judge_named(skeleton, animated, "head").origin;
    for (int pitch_deg = -30; pitch_deg >= -80; pitch_deg -= 10) {
        for (int yaw_deg = -60; yaw_deg <= 60; yaw_deg += 30) {
            bore_aim_input input = bore_default_aim_input();
            input.target = point_to_floats(point_toward(&def.rig.space, head, yaw_deg, pitch_deg, 20));
            input.lean = 1;
            memcpy(pose, animated, sizeof pose);
            bore_aim_result result = bore_aim_update(aim, NULL, &input, 0, pose);
            slip moved = judge_slip(skeleton, animated, pose, &def.mount.muzzle, "hand_l");
            assert_near(moved.distance, result.slide_m, HAND_TOLERANCE);
            assert_false(result.flags & BORE_AIM_OUT_OF_REACH);
        }
    }
    bore_aim_destroy(aim);
}

TEST(a_hand_that_a_clip_put_on_a_fore_end_slides_along_it_in_a_full_lean) {
    expect_hand_on_fore_end("Rifle|WeaponIdle");
    expect_hand_on_fore_end("Shotgun|WeaponIdle");
}

TEST(a_hand_on_a_pistol_has_nowhere_to_slide) {
    bore_preset preset = preset_in(clip_named("Pistol|WeaponIdle"));
    assert_int_equal(preset.mount.grip_count, 2);
    assert_near(preset.mount.grips[1].slide_m, 0, 0);
}

/// Of any joint, for each degree of a sighted sweep across the right knee.
static double largest_step_deg(scene *on, double pitch_deg) {
    static bore_transform before[MOST_JOINTS];
    const int first_deg = 15, last_deg = 55;
    int32_t count = bore_skeleton_joint_count(on->input.skeleton);
    double largest_deg = 0;
    for (int yaw_deg = first_deg; yaw_deg <= last_deg; yaw_deg++) {
        scene_settle(on, &(request){.yaw_deg = yaw_deg, .pitch_deg = pitch_deg, .sighted = true}, 1);
        assert_false(on->result.aim.flags & BORE_AIM_OUT_OF_REACH);
        largest_deg = yaw_deg > first_deg ? fmax(largest_deg, judge_largest_step_deg(before, on->pose, count)) : 0;
        memcpy(before, on->pose, (size_t)count * sizeof *before);
    }
    return largest_deg;
}

TEST(a_sighted_rifle_passes_a_crouching_knee_and_no_arm_turns_over) {
    scene *on = scene_open(&(character){"library", LIBRARY_FILE, "Crouch_Idle_Loop"}, "rifle");
    for (int pitch_deg = -60; pitch_deg >= -80; pitch_deg -= 10) {
        assert_at_most(largest_step_deg(on, pitch_deg), 4); // As `boresight check` allows.
    }
    scene_close(on);
}

/// Of the line from the support arm's elbow to its wrist.
static double forearm_depth_mm(const scene *on) {
    point elbow = judge_joint(on->input.skeleton, on->pose, on->body.arms[1].lower).origin;
    point forearm = point_sub(judge_joint(on->input.skeleton, on->pose, on->body.arms[1].hand).origin, elbow);
    double depth = 0;
    for (int i = 0; i <= 4; i++) {
        depth = solid_depth(on->trunk, point_add(elbow, point_scale(forearm, i / 4.0)), depth);
    }
    return 1000 * depth / on->body.metre;
}

static void expect_legs_clear(const character *who) {
    scene *on = scene_open(who, "rifle");
    for (int pose = 0; pose < 2 * 3 * 5; pose++) {
        int pitch_deg = -60 - 10 * (pose / 2 % 3), yaw_deg = 50 * (pose / 6) - 100;
        scene_settle(on, &(request){.yaw_deg = yaw_deg, .pitch_deg = pitch_deg, .sighted = pose % 2 == 1}, 1);
        scene_skin(on);
        assert_at_most(scene_gun_depth_mm(on, 20), 25);
        assert_at_most(forearm_depth_mm(on), 15);
        assert_false(on->result.aim.flags & BORE_AIM_OUT_OF_REACH);
    }
    scene_close(on);
}

TEST(a_rifle_that_points_at_the_feet_keeps_out_of_a_standing_bodys_thighs) {
    expect_legs_clear(&(character){"mannequin", NULL, NULL});
}

TEST(a_crouching_body_makes_way_for_a_rifle_and_its_arm) {
    expect_legs_clear(&(character){"library", LIBRARY_FILE, "Crouch_Idle_Loop"});
}

static double height_of(scene *on, int32_t joint, double pitch_deg) {
    scene_settle(on, &(request){.pitch_deg = pitch_deg}, 1);
    return point_dot(judge_joint(on->input.skeleton, on->pose, joint).origin, on->body.up) / on->body.metre;
}

TEST(hips_rise_from_a_crouch_far_more_than_the_head_does_but_not_from_a_seat) {
    scene *on = scene_open(&(character){"library", LIBRARY_FILE, "Crouch_Idle_Loop"}, "rifle");
    assert_true(height_of(on, on->body.hips, -80) > height_of(on, on->body.hips, 0) + 0.3);
    double head_m = height_of(on, on->body.head, 0);
    for (int pitch_deg = -10; pitch_deg >= -80; pitch_deg -= 10) {
        assert_at_most(height_of(on, on->body.head, pitch_deg), head_m + 0.12);
    }
    scene_close(on);

    on = scene_open(&(character){"library", LIBRARY_FILE, "Sitting_Idle_Loop"}, "rifle");
    assert_at_most(height_of(on, on->body.hips, -80), height_of(on, on->body.hips, 0) + 0.05);
    scene_close(on);
}

TEST(a_jogging_body_keeps_both_hands_on_a_rifle_that_points_up_and_far_to_its_own_side) {
    scene *on = scene_open(&(character){"library", LIBRARY_FILE, "Jog_Fwd_Loop"}, "rifle");
    for (int pitch_deg = 40; pitch_deg <= 70; pitch_deg += 10) {
        scene_settle(on, &(request){.yaw_deg = 100, .pitch_deg = pitch_deg}, 1);
        assert_false(on->result.aim.flags & BORE_AIM_OUT_OF_REACH);
    }
    scene_close(on);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(a_hand_that_a_clip_put_on_a_fore_end_slides_along_it_in_a_full_lean),
        cmocka_unit_test(a_hand_on_a_pistol_has_nowhere_to_slide),
        cmocka_unit_test(a_sighted_rifle_passes_a_crouching_knee_and_no_arm_turns_over),
        cmocka_unit_test(a_rifle_that_points_at_the_feet_keeps_out_of_a_standing_bodys_thighs),
        cmocka_unit_test(a_crouching_body_makes_way_for_a_rifle_and_its_arm),
        cmocka_unit_test(hips_rise_from_a_crouch_far_more_than_the_head_does_but_not_from_a_seat),
        cmocka_unit_test(a_jogging_body_keeps_both_hands_on_a_rifle_that_points_up_and_far_to_its_own_side),
    };
    return cmocka_run_group_tests(tests, load_mannequin, unload_mannequin);
}
