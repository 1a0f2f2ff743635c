// A lean that the game asks for, and the leans and lying down that its own animation has.
#include "marksman.h"

static bore_aim_input leaning(float lean, float sights) {
    bore_aim_input input = aiming(0, 0, sights);
    input.lean = lean;
    return input;
}

/// To the right, as seen from behind.
static double chest_roll_deg(const posed *body) {
    point up = carried(body, "spine_03", UP);
    return atan2(point_dot(up, RIGHT), point_dot(up, UP)) / DEGREE;
}

static double head_shift(const posed *from, const posed *to) {
    return point_dot(point_sub(place_of(to, "head"), place_of(from, "head")), RIGHT);
}

TEST(a_lean_bends_the_body_with_the_aim_exact_and_the_feet_still) {
    for (armament gun = RIFLE; gun < ARMAMENT_COUNT; gun++) {
        marksman who = marksman_with(gun);
        for (int sights = 0; sights <= 1; sights++) {
            posed upright = settled(&who, leaning(0, (float)sights));
            for (int halves = -2; halves <= 2; halves += halves == -1 ? 2 : 1) {
                float lean = (float)halves / 2;
                posed body = settled(&who, leaning(lean, (float)sights));
                assert_exact(body);
                assert_near(chest_roll_deg(&body) - chest_roll_deg(&upright), lean * who.def.rig.body.lean_deg, 0.1);
                assert_at_least(head_shift(&upright, &body) / lean, 0.12); // Enough to see round a corner.
                assert_at_most(point_distance(place_of(&body, "foot_l"), place_of(&upright, "foot_l")), 1e-4);
                assert_at_most(point_distance(place_of(&body, "foot_r"), place_of(&upright, "foot_r")), 1e-4);
            }
        }
    }
}

TEST(a_lean_past_one_is_a_full_lean) {
    marksman who = marksman_with(RIFLE);
    posed upright = settled(&who, leaning(0, 0));
    posed full = settled(&who, leaning(-1, 0)), past = settled(&who, leaning(-5, 0));
    assert_at_most(head_shift(&upright, &past), -0.12);
    assert_memory_equal(past.joints, full.joints, sizeof full.joints);
}

TEST(a_lean_eases_in_alike_at_any_frame_rate) {
    marksman who = marksman_with(RIFLE);
    bore_aim *aim = solver_of(&who);
    bore_aim_state slow_state = bore_default_aim_state(), fast_state = slow_state;
    posed upright = advance(&who, aim, &slow_state, leaning(0, 0), 0);
    posed fast = advance(&who, aim, &fast_state, leaning(0, 0), 0), full = settled(&who, leaning(1, 0));
    double done = 0;
    for (int frame = 0; frame < 30; frame++) {
        posed slow = advance(&who, aim, &slow_state, leaning(1, 0), 1.0 / 30);
        for (int part = 0; part < 8; part++) {
            fast = advance(&who, aim, &fast_state, leaning(1, 0), 1.0 / 240);
        }
        assert_exact(slow);
        assert_near(chest_roll_deg(&slow), chest_roll_deg(&fast), 0.01);
        assert_at_most(point_distance(slow.muzzle.origin, fast.muzzle.origin), 1e-4);
        double now = head_shift(&upright, &slow) / head_shift(&upright, &full);
        assert_at_least(now - done, -1e-3);
        assert_at_most(now - done, 1.0 / 3);
        done = now;
    }
    assert_near(done, 1, 1e-3);
    bore_aim_destroy(aim);
}

TEST(the_clips_own_lean_comes_through_and_adds_to_the_inputs) {
    for (armament gun = RIFLE; gun <= PISTOL; gun++) {
        marksman plain = marksman_with(gun), who = plain;
        animate(&who, "spine_01", FORWARD, 20);
        posed plain_clip = as_animated(&plain), clip = as_animated(&who);
        posed upright = settled(&plain, aiming(0, 0, 0)), body = settled(&who, aiming(0, 0, 0));
        assert_exact(body);
        assert_near(head_shift(&upright, &body) / head_shift(&plain_clip, &clip), 1, 0.1);

        posed both = settled(&who, leaning(0.5F, 0));
        assert_exact(both);
        assert_near(chest_roll_deg(&both) - chest_roll_deg(&body), who.def.rig.body.lean_deg / 2, 0.1);
    }
}

/// On its front, with the chest raised and the gun ahead.
static marksman lying(armament gun) {
    marksman who = marksman_with(gun);
    animate(&who, "hips", RIGHT, -88);
    who.animated[bore_skeleton_find(who.skeleton, "hips", NULL)].translation.y = 0.15F;
    animate(&who, "spine_01", RIGHT, 15);
    animate(&who, "spine_02", RIGHT, 15);
    animate(&who, "upper_arm_l", RIGHT, 58);
    animate(&who, "upper_arm_r", RIGHT, 58);
    animate(&who, "neck", RIGHT, 45);
    return who;
}

TEST(prone_hips_stay_as_they_lie_where_standing_ones_would_turn) {
    for (armament gun = RIFLE; gun <= PISTOL; gun++) {
        marksman standing = marksman_with(gun), who = lying(gun);
        posed square = as_animated(&standing), turned = settled(&standing, aiming(30, 0, 0));
        assert_at_least(yaw_deg_of(&turned, "hips") - yaw_deg_of(&square, "hips"), 5);

        posed before = as_animated(&who);
        for (int yaw_deg = -30; yaw_deg <= 30; yaw_deg += 30) {
            bore_aim_input input = aiming(yaw_deg, 0, 0);
            input.target.y = 0.4F;
            posed body = settled(&who, input);
            assert_at_most(body.error_deg, AIM_TOLERANCE_DEG);
            assert_at_most(point_angle_deg(carried(&body, "hips", UP), carried(&before, "hips", UP)), 0.1);
            assert_at_most(point_angle_deg(carried(&body, "hips", RIGHT), carried(&before, "hips", RIGHT)), 0.1);
            assert_at_most(point_distance(place_of(&body, "hips"), place_of(&before, "hips")), 1e-4);
            assert_near(place_of(&body, "neck").y, place_of(&before, "neck").y, 0.03);
        }
    }
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(a_lean_bends_the_body_with_the_aim_exact_and_the_feet_still),
        cmocka_unit_test(a_lean_past_one_is_a_full_lean),
        cmocka_unit_test(a_lean_eases_in_alike_at_any_frame_rate),
        cmocka_unit_test(the_clips_own_lean_comes_through_and_adds_to_the_inputs),
        cmocka_unit_test(prone_hips_stay_as_they_lie_where_standing_ones_would_turn),
    };
    return cmocka_run_group_tests(tests, NULL, marksmen_release);
}
