// The support hand. The rifleman's left wrist is animated at (-0.36, -0.03, -0.08) in muzzle space.
#include "aim/aimed.h"

static const point ANIMATED = {-0.36, -0.03, -0.08};

/// With plain joint frames in glTF's space, a hand that isn't turned has X to the left and Z forward.
static figure supported(figure_carry carry, double grip_forward_m) {
    figure body = figure_rifleman((figure_options){.carry = carry});
    bore_quat unturned = turn_then(turn_about((point){0, 1, 0}, 90), turn_about((point){1, 0, 0}, 90));
    body.def.mount.grip_count = 2;
    memcpy(body.def.mount.grips[0].arm, "right", sizeof "right");
    bore_grip_def *grip = &body.def.mount.grips[1];
    memcpy(grip->arm, "left", sizeof "left");
    grip->position_m = (bore_offset){(float)ANIMATED.x, (float)ANIMATED.y, (float)ANIMATED.z};
    grip->support =
        (bore_support_def){1, {(float)grip_forward_m, 0, -0.1F}, turn_then(unturned, turn_about((point){1, 0, 0}, 40))};
    return body;
}

static point hand_in_muzzle_space(const figure *body, const aimed *outcome) {
    point offset = point_sub(figure_where(body, &outcome->posed, "hand.l"), outcome->muzzle.origin);
    return (point){point_dot(offset, outcome->muzzle.x), -point_dot(offset, outcome->muzzle.y),
                   point_dot(offset, outcome->muzzle.z)};
}

TEST(the_hand_takes_the_grip_with_its_rotation_however_the_weapon_is_carried) {
    static const figure_carry carries[] = {IN_HAND, ON_OWN_JOINT, AS_VIEWMODEL};
    for (int i = 0; i < 3; i++) {
        figure body = supported(carries[i], -0.42);
        aimed outcome = aim_once(&body, input_at(figure_target(&body, 50, -20, 6)));
        assert_no_flag(outcome.result.flags, BORE_AIM_LIMITS);
        assert_at_most(outcome.error_deg, AIM_TOLERANCE_DEG);
        assert_at_most(point_distance(hand_in_muzzle_space(&body, &outcome), (point){-0.42, 0, -0.1}), HAND_TOLERANCE);
        assert_near(outcome.left.angle_deg, 40, 0.001);
        figure_destroy(&body);
    }
}

TEST(a_weapon_that_hangs_from_the_root_or_the_hips_turns_with_the_chest_and_stays_in_both_hands) {
    static const char *const parents[] = {"root", "hips", "spine"};
    for (int i = 0; i < 3; i++) {
        figure body = figure_rifleman((figure_options){.carry = ON_OWN_JOINT, .gun_parent = parents[i], .seed = 5});
        aimed outcome = aim_once(&body, input_at(figure_target(&body, 50, -20, 6)));
        assert_no_flag(outcome.result.flags, BORE_AIM_LIMITS);
        assert_at_most(outcome.error_deg, AIM_TOLERANCE_DEG);
        assert_at_most(fmax(outcome.left.distance, outcome.right.distance), HAND_TOLERANCE);
        figure_destroy(&body);
    }
}

TEST(a_grip_beyond_the_arm_brings_the_weapon_nearer_or_is_flagged_on_a_viewmodel) {
    figure body = supported(IN_HAND, -0.1);
    aimed outcome = aim_once(&body, input_at(figure_target(&body, 0, 0, 6)));
    assert_int_equal(outcome.result.flags, BORE_AIM_ON_TARGET | BORE_AIM_REACH_SHIFTED);
    assert_at_most(point_distance(hand_in_muzzle_space(&body, &outcome), (point){-0.1, 0, -0.1}), HAND_TOLERANCE);
    figure_destroy(&body);

    body = supported(AS_VIEWMODEL, -0.1);
    outcome = aim_once(&body, input_at(figure_target(&body, 0, 0, 6)));
    assert_flag(outcome.result.flags, BORE_AIM_OUT_OF_REACH);
    assert_near(outcome.result.hand_drift_m[1],
                point_distance(hand_in_muzzle_space(&body, &outcome), (point){-0.1, 0, -0.1}), 1e-5);
    figure_destroy(&body);
}

TEST(the_grip_fades_as_the_clip_takes_the_hand_away_unless_the_game_says_otherwise) {
    figure body = supported(IN_HAND, -0.42);
    bore_aim_input input = input_at(figure_target(&body, 0, 0, 6));
    const float away_m[] = {0.05F, 0.2F, 0.35F, 0.35F};
    const double weights[] = {1, 0.5, 0, 0.25};
    for (int i = 0; i < 4; i++) {
        body.def.mount.grips[1].position_m.up = (float)ANIMATED.z + away_m[i];
        input.support = i == 3 ? 0.25F : -1;
        aimed outcome = aim_once(&body, input);
        point expected = point_add(ANIMATED, point_scale(point_sub((point){-0.42, 0, -0.1}, ANIMATED), weights[i]));
        assert_at_most(point_distance(hand_in_muzzle_space(&body, &outcome), expected), HAND_TOLERANCE);
        assert_near(outcome.left.angle_deg, 40 * weights[i], 0.001);
    }
    figure_destroy(&body);
}

TEST(an_arm_that_rides_on_a_viewmodel_takes_the_grip_by_its_weight) {
    figure body = supported(AS_VIEWMODEL, -0.42);
    body.def.rig.arms[1].weight = 0.8F;
    bore_aim_input input = input_at(figure_target(&body, 20, 10, 6));
    for (int halves = 0; halves <= 2; halves++) {
        input.arm_weights[1] = 0.5F * (float)halves;
        aimed outcome = aim_once(&body, input);
        double weight = 0.4 * halves;
        point expected = point_add(ANIMATED, point_scale(point_sub((point){-0.42, 0, -0.1}, ANIMATED), weight));
        assert_at_most(point_distance(hand_in_muzzle_space(&body, &outcome), expected), HAND_TOLERANCE);
        assert_near(outcome.left.angle_deg, 40 * weight, 0.001);
    }
    figure_destroy(&body);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(the_hand_takes_the_grip_with_its_rotation_however_the_weapon_is_carried),
        cmocka_unit_test(a_weapon_that_hangs_from_the_root_or_the_hips_turns_with_the_chest_and_stays_in_both_hands),
        cmocka_unit_test(a_grip_beyond_the_arm_brings_the_weapon_nearer_or_is_flagged_on_a_viewmodel),
        cmocka_unit_test(the_grip_fades_as_the_clip_takes_the_hand_away_unless_the_game_says_otherwise),
        cmocka_unit_test(an_arm_that_rides_on_a_viewmodel_takes_the_grip_by_its_weight),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
