// What always holds, over seeded random skeletons, poses and targets.
#include "aim/aimed.h"

static bore_space space_number(int index) {
    const bore_space spaces[] = {bore_space_gltf(), bore_space_godot(), bore_space_unity(), bore_space_unreal()};
    return spaces[index % 4];
}

static figure random_figure(int seed, double scale_noise) {
    return figure_rifleman((figure_options){.space = space_number(seed / CARRY_COUNT),
                                            .carry = (figure_carry)(seed % CARRY_COUNT),
                                            .seed = (uint64_t)seed,
                                            .scaled = true,
                                            .scale_noise = scale_noise,
                                            .reshape_m = 0.02});
}

static bore_aim_input random_input(const figure *body, dice *source) {
    double yaw_deg = dice_between(source, -90, 90);
    double pitch_deg = dice_between(source, -60, 60);
    return input_at(figure_target(body, yaw_deg, pitch_deg, exp(dice_between(source, 1, 6))));
}

static bool lists(bore_joint_list list, int32_t joint) {
    for (int32_t i = 0; i < list.count; i++) {
        if (list.joints[i] == joint) {
            return true;
        }
    }
    return false;
}

static void check_only_driven_joints_change(const figure *body, const bore_aim *aim, const pose *before,
                                            const pose *after) {
    bool in_arms = bore_aim_writes(aim).count > 0 && !lists(bore_aim_writes(aim), figure_index(body, "gun")) &&
                   !body->def.rig.viewmodel.enabled;
    for (int32_t i = 0; i < body->joint_count; i++) {
        assert_memory_equal(&before->joints[i].scale, &after->joints[i].scale, sizeof(bore_vec3));
        if (in_arms) {
            assert_memory_equal(&before->joints[i].translation, &after->joints[i].translation, sizeof(bore_vec3));
        }
        if (!lists(bore_aim_writes(aim), i)) {
            assert_memory_equal(&before->joints[i], &after->joints[i], sizeof(bore_transform));
        }
    }
}

static void check_random_rigs(double scale_noise) {
    for (int seed = 1; seed <= 160; seed++) {
        figure body = random_figure(seed, scale_noise);
        bore_aim *aim = solver_for(&body);
        dice source = {(uint64_t)seed};
        for (int round = 0; round < 60; round++) {
            pose animated = figure_shaken(&body, &source, 3);
            bore_aim_input input = random_input(&body, &source);
            aimed outcome = aim_pose(&body, aim, NULL, &input, FRAME_S, &animated);
            // A stiff arm can't bring the gun to the other hand, so that hand may be reported short.
            if (seed % CARRY_COUNT == ON_FOREARM && (outcome.result.flags & BORE_AIM_OUT_OF_REACH)) {
                assert_at_most(outcome.error_deg, AIM_TOLERANCE_DEG);
                assert_near(outcome.result.hand_drift_m[1], outcome.left.distance, HAND_TOLERANCE);
                continue;
            }
            assert_exact(outcome);
            assert_at_most(outcome.left.angle_deg, 0.001 + scale_noise * 10 / DEGREE);
            check_only_driven_joints_change(&body, aim, &animated, &outcome.posed);
        }
        bore_aim_destroy(aim);
        figure_destroy(&body);
    }
}

TEST(random_rigs_aim_exactly_with_hands_on_the_weapon) {
    check_random_rigs(0);
}

TEST(export_noise_in_scales_costs_no_accuracy) {
    check_random_rigs(1e-5);
}

TEST(a_result_never_claims_what_the_pose_lacks) {
    int hits = 0;
    for (int seed = 1; seed <= 240; seed++) {
        const double noises[] = {0, 1e-6, 1e-3, 0.4};
        figure body = random_figure(seed, noises[seed / 16 % 4]);
        body.def.rig.tracking.enabled = seed % 3 == 0;
        body.def.mount.distance.enabled = seed % 5 < 2;
        bore_aim *aim = solver_for(&body);
        dice source = {(uint64_t)seed};
        for (int round = 0; round < 100; round++) {
            pose animated = figure_shaken(&body, &source, round % 2 ? 180 : 10);
            point chest = judge_named(body.skeleton, animated.joints, "chest").origin;
            point offset = point_scale(random_direction(&source), body.def.rig.space.units_per_metre);
            bore_aim_input input =
                input_at(point_to_floats(point_add(chest, point_scale(offset, exp(dice_between(&source, -2, 3))))));
            aimed outcome = aim_pose(&body, aim, NULL, &input, FRAME_S, &animated);
            uint32_t flags = outcome.result.flags;
            assert_no_flag(flags, BORE_AIM_BAD_INPUT);
            // The reported error is as exact as the direction, and as the muzzle's place seen from the target.
            double range_m =
                point_distance(outcome.muzzle.origin, point_from_space(&body.def.rig.space, point_of(input.target)));
            assert_near(outcome.result.error_deg, outcome.error_deg,
                        AIM_TOLERANCE_DEG + HAND_TOLERANCE / range_m / DEGREE);
            assert_true(flags & (BORE_AIM_ON_TARGET | BORE_AIM_LIMITS));
            if (flags & BORE_AIM_ON_TARGET) {
                assert_at_most(outcome.error_deg, AIM_TOLERANCE_DEG);
                hits++;
            }
            if (!(flags & BORE_AIM_LIMITS)) {
                assert_exact(outcome);
            }
        }
        bore_aim_destroy(aim);
        figure_destroy(&body);
    }
    assert_true(hits > 8000);
}

TEST(the_four_spaces_give_the_same_pose) {
    static const char *const joints[] = {"chest", "head", "lower.r", "hand.r", "finger.r", "lower.l", "hand.l", "gun"};
    for (int carry = 0; carry < CARRY_COUNT; carry++) {
        aimed first = {0};
        point where[8];
        for (int space = 0; space < 4; space++) {
            figure body = figure_rifleman(
                (figure_options){.space = space_number(space), .carry = (figure_carry)carry, .seed = (uint64_t)space});
            body.def.rig.arms[1].twist_deg = 20;
            body.def.mount.sights.front_m.right = 0.01F;
            aimed outcome = aim_once(&body, input_at(figure_target(&body, 55, 35, 4)));
            outcome.result.front_sight =
                point_to_floats(point_from_space(&body.def.rig.space, point_of(outcome.result.front_sight)));
            first = space == 0 ? outcome : first;
            for (int i = 0; i < 8; i++) {
                point now = figure_where(&body, &outcome.posed, joints[i]);
                where[i] = space == 0 ? now : where[i];
                assert_at_most(point_distance(now, where[i]), HAND_TOLERANCE);
            }
            assert_at_most(point_angle_deg(outcome.muzzle.z, first.muzzle.z), 0.001);
            assert_at_most(point_distance(point_of(outcome.result.front_sight), point_of(first.result.front_sight)),
                           HAND_TOLERANCE);
            assert_near(outcome.result.turn_deg, 55, 0.001);
            figure_destroy(&body);
        }
    }
}

TEST(weight_zero_changes_nothing) {
    for (int seed = 1; seed <= 16; seed++) {
        figure body = random_figure(seed, 1e-5);
        bore_aim_input input = input_at(figure_target(&body, 70, 20, 5));
        input.weight = 0;
        aimed outcome = aim_once(&body, input);
        assert_memory_equal(&outcome.posed, &body.animated, sizeof(pose));
        assert_near(outcome.result.error_deg, outcome.error_deg, 0.001);
        assert_no_flag(outcome.result.flags, BORE_AIM_ON_TARGET);
        figure_destroy(&body);
    }
}

TEST(a_pose_that_already_aims_stays_as_it_was) {
    for (int seed = 1; seed <= 64; seed++) {
        figure body = random_figure(seed, 0);
        dice source = {(uint64_t)seed};
        body.animated = figure_shaken(&body, &source, 10);
        affine bore = judge_muzzle(body.skeleton, body.animated.joints, &body.def.mount.muzzle);
        point target = affine_point(&bore, (point){7.0 * body.def.rig.space.units_per_metre, 0, 0});
        aimed outcome = aim_once(&body, input_at(point_to_floats(target)));
        assert_at_most(judge_largest_step_deg(body.animated.joints, outcome.posed.joints, body.joint_count), 0.002);
        figure_destroy(&body);
    }
}

TEST(hands_stay_on_the_weapon_while_the_weight_fades) {
    figure body = figure_rifleman((figure_options){.seed = 5});
    bore_aim_input input = input_at(figure_target(&body, 80, 0, 1000));
    pose previous = body.animated;
    for (int step = 1; step <= 100; step++) {
        input.weight = (float)step / 100;
        aimed outcome = aim_once(&body, input);
        assert_at_most(outcome.left.distance, HAND_TOLERANCE);
        assert_at_most(judge_largest_step_deg(previous.joints, outcome.posed.joints, body.joint_count), 2.5);
        assert_near(yaw_deg_of(outcome.muzzle.x), 80.0 * input.weight, 0.5);
        previous = outcome.posed;
    }
    figure_destroy(&body);
}

TEST(a_character_far_from_the_origin_keeps_its_hands_exact) {
    figure body = figure_rifleman((figure_options){0});
    body.animated.joints[0].translation = figure_point(&body, 3000, -2000, 0);
    aimed outcome = aim_once(&body, input_at(figure_point(&body, 3300, -1700, 100)));
    assert_exact(outcome);
    figure_destroy(&body);
}

TEST(a_stretched_root_is_exact_or_flagged) {
    figure body = figure_rifleman((figure_options){0});
    body.animated.joints[0].scale = (bore_vec3){1, 2, 1};
    aimed outcome = aim_once(&body, input_at(figure_point(&body, 5, 2, 6)));
    assert_flag(outcome.result.flags, BORE_AIM_UNEVEN_SCALE);
    assert_near(outcome.result.error_deg, outcome.error_deg, 0.001);
    assert_near(outcome.result.hand_drift_m[1], outcome.left.distance, HAND_TOLERANCE);
    figure_destroy(&body);
}

TEST(a_stretched_gun_is_exact) {
    figure body = figure_rifleman((figure_options){.seed = 3});
    body.animated.joints[figure_index(&body, "gun")].scale = (bore_vec3){0.5F, 2, 1};
    figure_set_muzzle(&body, "gun", 0.8, 0.12, 1.48);
    aimed outcome = aim_once(&body, input_at(figure_target(&body, -60, 30, 5)));
    assert_exact(outcome);
    figure_destroy(&body);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(random_rigs_aim_exactly_with_hands_on_the_weapon),
        cmocka_unit_test(export_noise_in_scales_costs_no_accuracy),
        cmocka_unit_test(a_result_never_claims_what_the_pose_lacks),
        cmocka_unit_test(the_four_spaces_give_the_same_pose),
        cmocka_unit_test(weight_zero_changes_nothing),
        cmocka_unit_test(a_pose_that_already_aims_stays_as_it_was),
        cmocka_unit_test(hands_stay_on_the_weapon_while_the_weight_fades),
        cmocka_unit_test(a_character_far_from_the_origin_keeps_its_hands_exact),
        cmocka_unit_test(a_stretched_root_is_exact_or_flagged),
        cmocka_unit_test(a_stretched_gun_is_exact),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
