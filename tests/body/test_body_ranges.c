// Ranges of motion: the waist, the back and the wrists, and the flag for a pose that is past them.
#include "marksman.h"

#define ROUNDING_DEG 0.1

static double waist_deg(const posed *body) {
    return twist_deg_of(body, "spine_03", "hips");
}

static double back_bend_deg(const posed *body) {
    return 90 - point_angle_deg(carried(body, "spine_03", FORWARD), carried(body, "hips", UP));
}

static double wrist_bend_deg(const posed *body) {
    posed rest = *body;
    memcpy(rest.joints, bore_skeleton_rest_pose(body->skeleton),
           (size_t)bore_skeleton_joint_count(body->skeleton) * sizeof *rest.joints);
    point left = point_sub(place_of(&rest, "hand_l"), place_of(&rest, "forearm_l"));
    point right = point_sub(place_of(&rest, "hand_r"), place_of(&rest, "forearm_r"));
    return fmax(point_angle_deg(carried(body, "hand_l", left), carried(body, "forearm_l", left)),
                point_angle_deg(carried(body, "hand_r", right), carried(body, "forearm_r", right)));
}

static marksman unranged(marksman who) {
    who.def.rig.ranges.enabled = false;
    return who;
}

TEST(the_waist_keeps_within_its_range) {
    for (armament gun = RIFLE; gun <= PISTOL; gun++) {
        marksman who = marksman_with(gun);
        who.def.rig.ranges.waist_deg = 30; // The hips' share alone nearly keeps it within the usual range.
        marksman loose = unranged(who);
        double loosest_deg = 0;
        for (int yaw_deg = -90; yaw_deg <= 90; yaw_deg += 30) {
            for (int pitch_deg = -60; pitch_deg <= 60; pitch_deg += 30) {
                posed body = settled(&who, aiming(yaw_deg, pitch_deg, 0));
                assert_exact(body);
                assert_at_most(fabs(waist_deg(&body)), who.def.rig.ranges.waist_deg + ROUNDING_DEG);
                body = settled(&loose, aiming(yaw_deg, pitch_deg, 0));
                loosest_deg = fmax(loosest_deg, fabs(waist_deg(&body)));
            }
        }
        assert_at_least(loosest_deg, who.def.rig.ranges.waist_deg + 10);
    }
}

TEST(the_back_keeps_within_its_range) {
    marksman who = marksman_with(PISTOL);
    who.def.rig.ranges.back_deg = 15;
    marksman loose = unranged(who);
    posed body = settled(&who, aiming(0, 70, 0)), unheld = settled(&loose, aiming(0, 70, 0));
    assert_exact(body);
    assert_at_most(back_bend_deg(&body), 15 + ROUNDING_DEG);
    assert_at_least(back_bend_deg(&unheld), 20);
}

TEST(the_waist_may_keep_the_clips_own_twist_but_add_none) {
    for (int side = -1; side <= 1; side += 2) {
        marksman who = marksman_with(RIFLE);
        animate(&who, "spine_01", UP, -65 * side);
        posed before = as_animated(&who);
        assert_at_least(waist_deg(&before) * side, who.def.rig.ranges.waist_deg + 10);
        for (int yaw_deg = 20; yaw_deg <= 80; yaw_deg += 30) {
            posed body = settled(&who, aiming(yaw_deg * side, 0, 0));
            double of_stance_deg = side > 0 ? 8 : 0; // The part of the blade that the hips don't stand with.
            assert_near(waist_deg(&body), waist_deg(&before) - of_stance_deg / 2, of_stance_deg / 2 + ROUNDING_DEG);
        }
    }
}

TEST(an_elbow_swings_to_spare_its_wrist_or_else_the_pose_is_flagged) {
    const double flagged_past_deg = 2;
    marksman who = marksman_with(RIFLE), loose = who;
    who.def.rig.ranges.wrist_deg = 35; // This hold never nears the usual range.
    loose.def.rig.ranges.wrist_deg = 180;
    double most_deg = who.def.rig.ranges.wrist_deg + flagged_past_deg + ROUNDING_DEG;
    int spared = 0;
    for (int yaw_deg = -90; yaw_deg <= 90; yaw_deg += 30) {
        for (int pitch_deg = -60; pitch_deg <= 60; pitch_deg += 15) {
            posed body = settled(&who, aiming(yaw_deg, pitch_deg, 1));
            posed unheld = settled(&loose, aiming(yaw_deg, pitch_deg, 1));
            assert_exact(body);
            if (!(body.result.flags & BORE_AIM_STRAINED)) {
                assert_at_most(wrist_bend_deg(&body), most_deg);
                spared += wrist_bend_deg(&unheld) > most_deg;
            }
        }
    }
    assert_at_least(spared, 1);
}

TEST(past_the_ranges_the_result_asks_for_a_turn_that_ends_the_strain) {
    marksman who = marksman_with(PISTOL);
    who.def.rig.hips.max_yaw_deg = 10;
    who.def.rig.ranges.waist_deg = 20;
    for (int yaw_deg = -80; yaw_deg <= 80; yaw_deg += 160) {
        posed body = settled(&who, aiming(yaw_deg, 0, 0));
        assert_flag(body, BORE_AIM_STRAINED);
        assert_at_most(fabs(waist_deg(&body)), 20 + ROUNDING_DEG);
        assert_at_most(body.error_deg, AIM_TOLERANCE_DEG);
        assert_near(body.result.turn_deg, yaw_deg, ROUNDING_DEG);

        body = settled(&who, aiming((double)yaw_deg - body.result.turn_deg, 0, 0));
        assert_no_flag(body, BORE_AIM_STRAINED);
    }
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(the_waist_keeps_within_its_range),
        cmocka_unit_test(the_back_keeps_within_its_range),
        cmocka_unit_test(the_waist_may_keep_the_clips_own_twist_but_add_none),
        cmocka_unit_test(an_elbow_swings_to_spare_its_wrist_or_else_the_pose_is_flagged),
        cmocka_unit_test(past_the_ranges_the_result_asks_for_a_turn_that_ends_the_strain),
    };
    return cmocka_run_group_tests(tests, NULL, marksmen_release);
}
