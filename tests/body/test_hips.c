// The hips take their share of the turn, over feet that stay where they are.
#include "marksman.h"

#include <string.h>

#define FOOT_TOLERANCE 1e-4

static const char *const feet[] = {"foot_l", "toes_l", "foot_r", "toes_r"};

TEST(the_hips_take_their_share_of_yaw) {
    marksman who = marksman_with(PISTOL);
    who.def.rig.ranges.enabled = false; // Else they take more as the waist nears its limit.
    posed before = as_animated(&who);
    for (int yaw_deg = -40; yaw_deg <= 40; yaw_deg += 80) {
        posed body = settled(&who, aiming(yaw_deg, 0, 0));
        assert_exact(body);
        assert_near(yaw_deg_of(&body, "hips") - yaw_deg_of(&before, "hips"),
                    (double)yaw_deg * who.def.rig.body.spine_share * who.def.rig.hips.yaw_share, 0.2);
    }
}

TEST(the_hips_take_their_share_of_pitch) {
    marksman who = marksman_with(PISTOL);
    posed level = settled(&who, aiming(0, 0, 0));
    for (int pitch_deg = -30; pitch_deg <= 30; pitch_deg += 60) {
        posed body = settled(&who, aiming(0, pitch_deg, 0));
        assert_exact(body);
        double tipped_deg = point_angle_deg(carried(&body, "hips", UP), carried(&level, "hips", UP));
        assert_near(copysign(tipped_deg, pitch_deg_of(&body, "hips") - pitch_deg_of(&level, "hips")),
                    (double)pitch_deg * who.def.rig.body.spine_share * who.def.rig.hips.pitch_share, 0.2);
    }
}

TEST(the_hips_fold_further_for_a_steep_aim_unless_they_have_no_share_of_pitch) {
    marksman who = marksman_with(PISTOL);
    posed level = settled(&who, aiming(0, 0, 0)), steep = settled(&who, aiming(0, -75, 0));
    assert_exact(steep);
    assert_at_least(pitch_deg_of(&level, "hips") - pitch_deg_of(&steep, "hips"), 75 * who.def.rig.hips.pitch_share + 5);
    who.def.rig.hips.pitch_share = 0;
    steep = settled(&who, aiming(0, -75, 0));
    assert_near(pitch_deg_of(&steep, "hips"), pitch_deg_of(&level, "hips"), 0.2);
}

TEST(the_hips_stop_at_their_limit) {
    marksman who = marksman_with(PISTOL);
    who.def.rig.hips.max_yaw_deg = 20;
    posed before = as_animated(&who), body = settled(&who, aiming(90, 0, 0));
    double turn_deg = yaw_deg_of(&body, "hips") - yaw_deg_of(&before, "hips");
    assert_at_most(turn_deg, 20.01);
    assert_at_least(turn_deg, 20 - who.def.rig.ranges.soft_margin_deg);
}

TEST(the_feet_stay_put_under_turning_hips) {
    for (armament gun = RIFLE; gun < ARMAMENT_COUNT; gun++) {
        marksman who = marksman_with(gun);
        posed before = as_animated(&who);
        for (int yaw_deg = -90; yaw_deg <= 90; yaw_deg += 60) {
            for (int pitch_deg = -60; pitch_deg <= 60; pitch_deg += 60) {
                posed body = settled(&who, aiming(yaw_deg, pitch_deg, pitch_deg == 0 ? 1 : 0));
                assert_at_least(point_angle_deg(carried(&body, "hips", RIGHT), carried(&before, "hips", RIGHT)), 3);
                for (size_t i = 0; i < sizeof feet / sizeof *feet; i++) {
                    assert_at_most(point_distance(place_of(&body, feet[i]), place_of(&before, feet[i])),
                                   FOOT_TOLERANCE);
                }
            }
        }
    }
}

TEST(a_foot_that_the_clip_has_lifted_stays_there) {
    marksman who = marksman_with(RIFLE);
    animate(&who, "thigh_l", RIGHT, 50);
    animate(&who, "shin_l", RIGHT, -70);
    posed before = as_animated(&who), body = settled(&who, aiming(70, -40, 0));
    assert_exact(body);
    assert_at_least(point_distance(place_of(&body, "thigh_l"), place_of(&before, "thigh_l")), 0.01);
    for (size_t i = 0; i < sizeof feet / sizeof *feet; i++) {
        assert_at_most(point_distance(place_of(&body, feet[i]), place_of(&before, feet[i])), FOOT_TOLERANCE);
    }
}

TEST(one_leg_named_twice_is_refused) {
    marksman who = marksman_with(RIFLE);
    who.def.rig.hips.legs[1] = who.def.rig.hips.legs[0];
    bore_error error;
    assert_null(bore_aim_create(who.skeleton, &who.def, &error));
    assert_non_null(strstr(error.message, "hips.legs[1].upper"));
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(the_hips_take_their_share_of_yaw),
        cmocka_unit_test(the_hips_take_their_share_of_pitch),
        cmocka_unit_test(the_hips_fold_further_for_a_steep_aim_unless_they_have_no_share_of_pitch),
        cmocka_unit_test(the_hips_stop_at_their_limit),
        cmocka_unit_test(the_feet_stay_put_under_turning_hips),
        cmocka_unit_test(a_foot_that_the_clip_has_lifted_stays_there),
        cmocka_unit_test(one_leg_named_twice_is_refused),
    };
    return cmocka_run_group_tests(tests, NULL, marksmen_release);
}
