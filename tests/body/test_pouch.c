// A support hand that a reload clip takes off its grip: to the magazine, and to the belt.
#include "marksman.h"

static marksman letting_go(void) {
    marksman who = marksman_with(RIFLE_IN_CLIP);
    who.def.mount.grips[1].lets_go = true;
    who.def.mount.grips[1].slide_m = 0;
    return who;
}

static point hand_by_hips(const posed *body) {
    return in_joint(body, "hips", place_of(body, "hand_l"));
}

TEST(a_hand_at_the_belt_stays_there_whatever_the_aim) {
    marksman who = letting_go();
    animate(&who, "upper_arm_l", RIGHT, -75);
    posed animated = as_animated(&who);
    assert_near(place_of(&animated, "hand_l").y, place_of(&animated, "hips").y, 0.15);
    for (int pitch_deg = -50; pitch_deg <= 50; pitch_deg += 25) {
        posed body = settled(&who, aiming(20, pitch_deg, 0));
        assert_at_most(body.error_deg, AIM_TOLERANCE_DEG);
        assert_no_flag(body, BORE_AIM_OUT_OF_REACH);
        assert_at_most(point_distance(hand_by_hips(&body), hand_by_hips(&animated)), 0.05);
    }
}

TEST(a_hand_that_is_far_from_its_grip_but_still_at_the_gun_keeps_its_place_on_it) {
    marksman who = letting_go();
    who.def.mount.grips[1].position_m.forward += 0.4F;
    posed body = settled(&who, aiming(20, 40, 0));
    assert_exact(body);

    who.def.mount.solid_count = 0;
    assert_at_least(settled(&who, aiming(20, 40, 0)).hand_error, 0.02);
}

TEST(the_input_can_hold_a_hand_to_its_support_grip_from_the_belt) {
    marksman who = letting_go();
    bore_grip_def *grip = &who.def.mount.grips[1];
    grip->support = (bore_support_def){1, grip->position_m, {0, 0, 0, 1}};
    animate(&who, "upper_arm_l", RIGHT, -75);
    bore_aim_input input = aiming(0, 20, 0);
    input.support = 1;
    posed body = settled(&who, input);
    assert_at_most(point_distance(place_of(&body, "hand_l"), on_gun(&body, grip->position_m)), HAND_TOLERANCE);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(a_hand_at_the_belt_stays_there_whatever_the_aim),
        cmocka_unit_test(a_hand_that_is_far_from_its_grip_but_still_at_the_gun_keeps_its_place_on_it),
        cmocka_unit_test(the_input_can_hold_a_hand_to_its_support_grip_from_the_belt),
    };
    return cmocka_run_group_tests(tests, NULL, marksmen_release);
}
