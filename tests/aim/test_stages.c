// What each stage of the weapon solver does, against figures worked out from its geometry.
#include "aim/aimed.h"

/// A gun on its own joint at the origin, with nothing else.
static figure turret(double muzzle_forward, double muzzle_right) {
    const figure_joint joints[] = {{"base", NULL, 0, 0, 0}, {"gun", "base", 0, 0, 0}};
    figure body = figure_from(joints, 2, (figure_options){.space = bore_space_godot()});
    figure_set_muzzle(&body, "gun", muzzle_forward, muzzle_right, 0);
    return body;
}

static bore_aim_input toward(const figure *body, double yaw_deg, double pitch_deg) {
    return input_at(point_to_floats(point_toward(&body->def.rig.space, (point){0, 0, 0}, yaw_deg, pitch_deg, 100)));
}

TEST(parallax_up_close_is_allowed_for) {
    figure body = turret(0.6, 0.2);
    aimed outcome = aim_once(&body, input_at((bore_vec3){0, 0, -2}));
    assert_near(yaw_deg_of(outcome.muzzle.x), -5.739, 0.0005);
    assert_at_most(outcome.error_deg, AIM_TOLERANCE_DEG);
    figure_destroy(&body);
}

TEST(a_weapon_stays_upright_on_a_diagonal) {
    figure body = turret(0.6, 0);
    aimed outcome = aim_once(&body, toward(&body, 60, 45));
    assert_near(outcome.muzzle.y.z, 0, 1e-6);
    assert_true(outcome.muzzle.z.z > 0);
    figure_destroy(&body);
}

TEST(tracking_holds_yaw_and_pitch_to_their_limits) {
    figure body = turret(0.6, 0);
    body.def.rig.tracking.max_yaw_deg = 40;
    body.def.rig.tracking.max_pitch_deg = 20;
    aimed outcome = aim_once(&body, toward(&body, 70, -50));
    assert_near(yaw_deg_of(outcome.muzzle.x), 40, 0.001);
    assert_near(pitch_deg_of(outcome.muzzle.x), -20, 0.001);
    assert_int_equal(outcome.result.flags, BORE_AIM_ANGLE_LIMITED);
    assert_near(outcome.result.turn_deg, 70, 0.001);
    figure_destroy(&body);
}

/// The yaw at `seconds` after the target jumps from straight ahead to `yaw_deg`.
static aimed after_a_jump(const figure *body, double yaw_deg, double seconds, int updates) {
    bore_aim *aim = solver_for(body);
    bore_aim_state state = bore_default_aim_state();
    bore_aim_input input = toward(body, 0, 0);
    aimed outcome = aim_pose(body, aim, &state, &input, 0, &body->animated);
    input = toward(body, yaw_deg, 0);
    for (int i = 0; i < updates; i++) {
        outcome = aim_pose(body, aim, &state, &input, seconds / updates, &body->animated);
    }
    bore_aim_destroy(aim);
    return outcome;
}

TEST(the_turn_rate_is_the_same_at_any_frame_rate) {
    figure body = turret(0.6, 0);
    for (int updates = 1; updates <= 100; updates *= 10) {
        aimed outcome = after_a_jump(&body, 90, 0.1, updates);
        assert_near(yaw_deg_of(outcome.muzzle.x), 72, 0.001);
        assert_int_equal(outcome.result.flags, BORE_AIM_RATE_LIMITED);
    }
    assert_near(yaw_deg_of(after_a_jump(&body, 90, 0, 3).muzzle.x), 0, 0.001);
    figure_destroy(&body);
}

TEST(the_pivot_spring_covers_half_the_turn_in_its_half_life_and_then_lands) {
    figure body = turret(0.6, 0);
    body.def.rig.tracking.enabled = false;
    body.def.mount.pivot.half_life_s = 0.2F;
    for (int updates = 1; updates <= 1000; updates *= 10) {
        aimed outcome = after_a_jump(&body, 80, 0.2, updates);
        assert_near(yaw_deg_of(outcome.muzzle.x), 40, 0.002);
        assert_int_equal(outcome.result.flags, BORE_AIM_SETTLING);
        assert_int_equal(after_a_jump(&body, 80, 2.5, updates * 3).result.flags, BORE_AIM_ON_TARGET);
    }
    figure_destroy(&body);
}

TEST(a_cone_limits_the_rotation_and_a_margin_softens_it) {
    figure body = turret(0.6, 0);
    body.def.mount.pivot.clamp = BORE_CLAMP_CONE;
    body.def.mount.pivot.cone_deg = 30;
    aimed outcome = aim_once(&body, toward(&body, 0, 50));
    assert_near(pitch_deg_of(outcome.muzzle.x), 30, 0.001);
    assert_int_equal(outcome.result.flags, BORE_AIM_CLAMPED);

    body.def.mount.pivot.soft_margin_deg = 10;
    assert_int_equal(aim_once(&body, toward(&body, 19.9, 0)).result.flags, BORE_AIM_ON_TARGET);
    assert_near(yaw_deg_of(aim_once(&body, toward(&body, 30, 0)).muzzle.x), 20 + 10 / sqrt(2), 0.001);
    figure_destroy(&body);
}

TEST(ranges_limit_each_angle_in_the_frame_of_the_pivot) {
    figure body = turret(0.6, 0);
    body.def.mount.pivot.clamp = BORE_CLAMP_RANGES;
    body.def.mount.pivot.min_deg = (bore_angles){-10, -5, 0};
    body.def.mount.pivot.max_deg = (bore_angles){40, 25, 0};
    point bore = aim_once(&body, toward(&body, 60, -30)).muzzle.x;
    assert_near(yaw_deg_of(bore), 40, 0.001);
    assert_near(pitch_deg_of(bore), -5, 0.001);
    assert_int_equal(aim_once(&body, toward(&body, 30, 20)).result.flags, BORE_AIM_ON_TARGET);

    // On its right side, the turret's own pitch up is a turn to the right.
    body.animated.joints[0].rotation = turn_about((point){0, 0, -1}, 90);
    assert_near(yaw_deg_of(aim_once(&body, toward(&body, 60, 0)).muzzle.x), 25, 0.001);
    figure_destroy(&body);
}

TEST(the_weapon_retreats_from_a_near_target_down_to_its_floor) {
    figure body = turret(0.8, 0);
    aimed outcome = aim_once(&body, input_at(figure_point(&body, 0, 0.7, 0)));
    assert_near(outcome.muzzle.origin.y, 0.6, 1e-6);
    assert_int_equal(outcome.result.flags, BORE_AIM_DRAWN_BACK | BORE_AIM_ON_TARGET);

    outcome = aim_once(&body, input_at(figure_point(&body, 0, 0.2, 0)));
    assert_near(outcome.muzzle.origin.y, 0.4, 1e-6);
    assert_near(yaw_deg_of(outcome.muzzle.x), 90, 0.001);
    assert_int_equal(outcome.result.flags, BORE_AIM_DRAWN_BACK | BORE_AIM_TOO_CLOSE);
    figure_destroy(&body);
}

TEST(the_retreat_has_a_spring) {
    figure body = turret(0.8, 0);
    body.def.mount.distance.half_life_s = 0.1F;
    bore_aim *aim = solver_for(&body);
    bore_aim_state state = bore_default_aim_state();
    bore_aim_input input = toward(&body, 0, 0);
    aim_pose(&body, aim, &state, &input, 0, &body.animated);
    input.wall_distance_m = 0.62F;
    aimed outcome = aim_pose(&body, aim, &state, &input, 0.1, &body.animated);
    assert_near(outcome.muzzle.origin.x, 0.7, 1e-5);
    assert_flag(outcome.result.flags, BORE_AIM_SETTLING);
    assert_near(-outcome.result.shot_origin.z, 0.6, 1e-6);
    bore_aim_destroy(aim);
    figure_destroy(&body);
}

TEST(a_wall_draws_the_weapon_back_and_then_tips_it) {
    figure body = turret(0.8, 0);
    bore_aim_input input = toward(&body, 0, 0);
    input.wall_distance_m = 0.5F;
    aimed outcome = aim_once(&body, input);
    assert_near(0.8 - outcome.muzzle.origin.x, 0.32, 1e-6);
    assert_near(-outcome.result.shot_origin.z, 0.48, 1e-6);
    assert_int_equal(outcome.result.flags, BORE_AIM_DRAWN_BACK | BORE_AIM_ON_TARGET);

    input.wall_distance_m = 0.22F;
    assert_near(pitch_deg_of(aim_once(&body, input).muzzle.x), 60, 0.001);
    body.def.mount.distance.tip = BORE_TIP_DOWN;
    input.wall_distance_m = 0.05F;
    outcome = aim_once(&body, input);
    assert_near(pitch_deg_of(outcome.muzzle.x), -70, 0.001);
    assert_int_equal(outcome.result.flags, BORE_AIM_DRAWN_BACK | BORE_AIM_BLOCKED);
    assert_near(-outcome.result.shot_origin.z, 0.03, 1e-6);
    figure_destroy(&body);
}

static double joint_yaw_deg(const figure *body, const aimed *outcome, const char *name) {
    return yaw_deg_of(
        point_from_space(&body->def.rig.space, judge_named(body->skeleton, outcome->posed.joints, name).z));
}

TEST(the_spine_and_head_take_their_shares_of_the_turn) {
    figure body = figure_rifleman((figure_options){0});
    bore_aim_input input = input_at(figure_target(&body, 60, 0, 1e5));
    aimed outcome = aim_once(&body, input);
    assert_near(joint_yaw_deg(&body, &outcome, "hips"), 0, 0);
    assert_near(joint_yaw_deg(&body, &outcome, "spine"), 15, 0.001);
    assert_near(joint_yaw_deg(&body, &outcome, "chest"), 30, 0.001);
    assert_near(joint_yaw_deg(&body, &outcome, "neck"), 42, 0.001);
    assert_near(joint_yaw_deg(&body, &outcome, "head"), 54, 0.001);

    body.def.rig.body.spine[0].max_deg = 5;
    outcome = aim_once(&body, input);
    assert_near(joint_yaw_deg(&body, &outcome, "spine"), 5, 0.001);
    assert_near(joint_yaw_deg(&body, &outcome, "chest"), 30, 0.001);
    figure_destroy(&body);
}

TEST(the_body_can_measure_its_turn_from_the_facing) {
    figure body = figure_rifleman((figure_options){0});
    body.def.mount.muzzle.forward = figure_point(&body, 0, 1, 0);
    bore_aim_input input = input_at(figure_target(&body, 20, 0, 1e5));
    aimed outcome = aim_once(&body, input);
    assert_near(joint_yaw_deg(&body, &outcome, "chest"), -35, 0.001);
    body.def.rig.body.measure_from = BORE_FROM_FACING;
    outcome = aim_once(&body, input);
    assert_near(joint_yaw_deg(&body, &outcome, "chest"), 10, 0.001);
    figure_destroy(&body);
}

TEST(reach_keeps_the_support_hand_on_at_wide_angles) {
    figure body = figure_rifleman((figure_options){0});
    body.def.rig.body.spine_count = 0;
    bore_aim_input input = input_at(figure_target(&body, 90, 0, 5));
    aimed outcome = aim_once(&body, input);
    assert_exact(outcome);
    assert_flag(outcome.result.flags, BORE_AIM_REACH_SHIFTED);

    body.def.rig.reach.enabled = false;
    outcome = aim_once(&body, input);
    assert_true(outcome.left.distance > 0.02);
    assert_near(outcome.result.hand_drift_m[1], outcome.left.distance, 1e-6);
    assert_int_equal(outcome.result.flags, BORE_AIM_ON_TARGET | BORE_AIM_OUT_OF_REACH);

    body.def.rig.arms[1].full_reach = BORE_REACH_STRETCH;
    outcome = aim_once(&body, input);
    assert_exact(outcome);
    figure_destroy(&body);
}

TEST(an_arm_at_weight_zero_and_a_hand_that_lets_go_stay_with_the_body) {
    figure body = figure_rifleman((figure_options){.seed = 8});
    body.def.rig.body.spine_count = 0;
    point pouch = figure_where(&body, &body.animated, "hand.l");
    bore_aim_input input = input_at(figure_target(&body, -40, 30, 5));
    input.arm_weights[1] = 0;
    aimed outcome = aim_once(&body, input);
    assert_at_most(point_distance(figure_where(&body, &outcome.posed, "hand.l"), pouch), HAND_TOLERANCE);

    input.arm_weights[1] = 1;
    body.def.mount.grip_count = 1;
    body.def.mount.grips[0] = (bore_grip_def){.arm = "left",
                                              .lets_go = true,
                                              .position_m = {-0.36F, -0.03F, -0.05F},
                                              .hold_radius_m = 0.1F,
                                              .free_radius_m = 0.3F};
    outcome = aim_once(&body, input);
    assert_exact(outcome);
    body.def.mount.grips[0].position_m.up = 0.3F;
    outcome = aim_once(&body, input);
    assert_at_most(point_distance(figure_where(&body, &outcome.posed, "hand.l"), pouch), HAND_TOLERANCE);
    assert_at_most(outcome.error_deg, AIM_TOLERANCE_DEG);
    figure_destroy(&body);
}

TEST(arms_without_hands_or_elbows_turn_about_the_shoulder) {
    figure body = figure_rifleman((figure_options){.carry = ON_FOREARM, .seed = 12});
    body.def.rig.body.spine_count = body.def.rig.body.look_count = 0;
    body.def.rig.arms[0].hand = body.def.rig.arms[1].hand = bore_joint_named("");
    body.def.rig.arms[1].tip = figure_local(&body, "lower.l", 0.44, 0.09, 1.4);
    for (int variant = 0; variant < 2; variant++) {
        aimed outcome = aim_once(&body, input_at(figure_target(&body, -25, 20, 5)));
        assert_exact(outcome);
        int32_t elbow = figure_index(&body, "lower.r");
        assert_memory_equal(&outcome.posed.joints[elbow], &body.animated.joints[elbow], sizeof(bore_transform));
        body.def.rig.arms[0].lower = bore_joint_named("");
    }
    figure_destroy(&body);
}

TEST(a_viewmodel_turns_rigidly_about_the_eye) {
    figure body = figure_rifleman((figure_options){.carry = AS_VIEWMODEL, .seed = 13});
    aimed outcome = aim_once(&body, input_at(figure_target(&body, 150, 20, 5)));
    assert_exact(outcome);
    point eye = {0.08, 0.04, 1.64};
    assert_near(point_distance(figure_where(&body, &outcome.posed, "thigh"), eye),
                point_distance(figure_where(&body, &body.animated, "thigh"), eye), 1e-6);
    figure_destroy(&body);
}

TEST(the_game_can_replace_the_muzzle_each_frame) {
    figure body = figure_rifleman((figure_options){.seed = 14, .scaled = true});
    bore_aim *aim = solver_for(&body);
    figure_set_muzzle(&body, "gun", 0.5, 0.2, 1.3);
    bore_aim_input input = input_at(figure_target(&body, 30, -20, 3));
    input.replace_muzzle = true;
    input.muzzle =
        (bore_frame){body.def.mount.muzzle.position, body.def.mount.muzzle.forward, body.def.mount.muzzle.up};
    aimed outcome = aim_pose(&body, aim, NULL, &input, FRAME_S, &body.animated);
    assert_exact(outcome);
    bore_aim_destroy(aim);
    figure_destroy(&body);
}

TEST(the_reported_retreat_fades_with_the_weight) {
    figure body = figure_rifleman((figure_options){0});
    bore_aim_input input = input_at(figure_point(&body, 100, 0.12, 1.48));
    input.wall_distance_m = 0.72F;
    for (int halves = 0; halves <= 2; halves++) {
        input.weight = 0.5F * (float)halves;
        aimed outcome = aim_once(&body, input);
        assert_near(outcome.muzzle.origin.x, 0.8 - 0.05 * halves, 1e-4);
        assert_near(outcome.result.retreat_m, 0.05 * halves, 1e-4);
        assert_int_equal(outcome.result.flags & BORE_AIM_DRAWN_BACK, halves > 0 ? BORE_AIM_DRAWN_BACK : 0);
    }
    figure_destroy(&body);
}

TEST(a_replaced_muzzle_takes_axes_of_any_length) {
    figure body = figure_rifleman((figure_options){0});
    bore_aim_input input = input_at(figure_target(&body, 20, 10, 20));
    input.replace_muzzle = true;
    input.muzzle = (bore_frame){body.def.mount.muzzle.position, {0, 0, 1e20F}, {0, 1e30F, 0}};
    aimed outcome = aim_once(&body, input);
    assert_exact(outcome);
    figure_destroy(&body);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(parallax_up_close_is_allowed_for),
        cmocka_unit_test(a_weapon_stays_upright_on_a_diagonal),
        cmocka_unit_test(tracking_holds_yaw_and_pitch_to_their_limits),
        cmocka_unit_test(the_turn_rate_is_the_same_at_any_frame_rate),
        cmocka_unit_test(the_pivot_spring_covers_half_the_turn_in_its_half_life_and_then_lands),
        cmocka_unit_test(a_cone_limits_the_rotation_and_a_margin_softens_it),
        cmocka_unit_test(ranges_limit_each_angle_in_the_frame_of_the_pivot),
        cmocka_unit_test(the_weapon_retreats_from_a_near_target_down_to_its_floor),
        cmocka_unit_test(the_retreat_has_a_spring),
        cmocka_unit_test(a_wall_draws_the_weapon_back_and_then_tips_it),
        cmocka_unit_test(the_spine_and_head_take_their_shares_of_the_turn),
        cmocka_unit_test(the_body_can_measure_its_turn_from_the_facing),
        cmocka_unit_test(reach_keeps_the_support_hand_on_at_wide_angles),
        cmocka_unit_test(an_arm_at_weight_zero_and_a_hand_that_lets_go_stay_with_the_body),
        cmocka_unit_test(arms_without_hands_or_elbows_turn_about_the_shoulder),
        cmocka_unit_test(a_viewmodel_turns_rigidly_about_the_eye),
        cmocka_unit_test(the_game_can_replace_the_muzzle_each_frame),
        cmocka_unit_test(the_reported_retreat_fades_with_the_weight),
        cmocka_unit_test(a_replaced_muzzle_takes_axes_of_any_length),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
