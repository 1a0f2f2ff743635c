// A long gun on the shoulder: its butt, the cheek and eye behind its sights, and what the body lends the arms.
#include "marksman.h"

#define SIGHT_TOLERANCE 1e-4

static point butt_on_chest(const marksman *who, const posed *body) {
    return in_joint(body, "spine_03", on_gun(body, who->def.mount.shoulder.butt_m));
}

static double eye_off_sights(const marksman *who, const posed *body) {
    const bore_sights_def *sights = &who->def.mount.sights;
    point front = on_gun(body, sights->front_m);
    point rear = point_add(front, point_sub(on_gun(body, sights->rear_m), body->muzzle.origin));
    return point_off_line(place_of(body, who->def.rig.eye.joint.name), rear, front);
}

TEST(a_long_gun_turns_about_its_butt) {
    for (armament gun = SHOTGUN; gun <= RIFLE; gun++) {
        marksman who = marksman_with(gun);
        posed before = as_animated(&who);
        for (int yaw_deg = -60; yaw_deg <= 60; yaw_deg += 30) {
            for (int pitch_deg = -45; pitch_deg <= 45; pitch_deg += 45) {
                bore_aim_input input = aiming(yaw_deg, pitch_deg, 0);
                posed body = settled(&who, input);
                assert_exact(body);
                // A corner of the stock turns into the chest, and clearance lifts it off.
                assert_at_most(point_distance(butt_on_chest(&who, &body), butt_on_chest(&who, &before)), 0.015);

                input.clearance = 0;
                body = settled(&who, input);
                assert_at_most(point_distance(butt_on_chest(&who, &body), butt_on_chest(&who, &before)), 1e-4);
            }
        }
    }
}

TEST(the_butt_rises_into_the_pocket_when_sighted) {
    for (armament gun = SHOTGUN; gun <= RIFLE; gun++) {
        marksman who = marksman_with(gun);
        const bore_shoulder_def *shoulder = &who.def.mount.shoulder;
        posed low = settled(&who, aiming(0, 0, 0)), sighted = settled(&who, aiming(0, 0, 1));
        assert_exact(sighted);
        assert_at_least(sighted.muzzle.origin.y - low.muzzle.origin.y, 0.04);
        // The sights then come the last of the way to the eye.
        assert_at_most(point_distance(butt_on_chest(&who, &sighted), point_of(shoulder->sighted_position)), 0.01);
    }
}

TEST(the_head_comes_down_to_the_sights_whatever_the_clip_does_with_it) {
    const point axes[] = {UP, RIGHT, FORWARD};
    for (armament gun = 0; gun < ARMAMENT_COUNT; gun++) {
        marksman plain = marksman_with(gun);
        posed usual = settled(&plain, aiming(20, 10, 1));
        for (int i = 0; i < 6; i++) {
            marksman who = plain;
            animate(&who, "neck", axes[i % 3], i < 3 ? 15 : -15);
            animate(&who, "head", axes[i % 3], i < 3 ? 35 : -35);
            posed body = settled(&who, aiming(20, 10, 1));
            assert_exact(body);
            assert_at_most(eye_off_sights(&who, &body), SIGHT_TOLERANCE);
            // The gun doesn't chase the head.
            assert_at_most(point_distance(body.muzzle.origin, usual.muzzle.origin), 0.001);
            assert_at_most(point_angle_deg(carried(&body, "head", UP), carried(&usual, "head", UP)), 0.1);
        }
    }
}

TEST(the_pivots_clamp_binds_the_sights) {
    const double cone_deg = 15;
    marksman who = marksman_with(RIFLE);
    who.def.rig.body.spine_share = 0; // So that the gun's whole turn is the pivot's.
    who.def.rig.ranges.enabled = false;
    who.def.mount.pivot.clamp = BORE_CLAMP_CONE;
    who.def.mount.pivot.cone_deg = (float)cone_deg;
    posed before = as_animated(&who);
    for (int sights = 0; sights <= 2; sights++) {
        posed body = settled(&who, aiming(-40, 0, (float)sights / 2));
        assert_flag(body, BORE_AIM_CLAMPED);
        // Moving the gun to the eye turns it by some centimetres in 20 m.
        assert_near(point_angle_deg(body.muzzle.x, before.muzzle.x), cone_deg, 0.5);
    }
}

TEST(the_support_hand_slides_back_along_the_fore_end_and_says_so) {
    for (armament gun = SHOTGUN; gun <= RIFLE; gun++) {
        marksman who = marksman_with(gun);
        double farthest = 0;
        for (int yaw_deg = -90; yaw_deg <= 90; yaw_deg += 30) {
            for (int pitch_deg = -60; pitch_deg <= 60; pitch_deg += 30) {
                posed before = as_animated(&who), body = settled(&who, aiming(yaw_deg, pitch_deg, 0));
                assert_exact(body);
                slip moved = judge_slip(who.skeleton, before.joints, body.joints, &who.def.mount.muzzle, "hand_l");
                assert_near(moved.distance, body.result.slide_m, HAND_TOLERANCE);
                assert_int_equal((body.result.flags & BORE_AIM_HAND_SLID) != 0, body.result.slide_m > 0);
                farthest = fmax(farthest, moved.distance);
            }
        }
        assert_at_least(farthest, 0.01);
        assert_at_most(farthest, who.def.mount.grips[1].slide_m + HAND_TOLERANCE);
    }
}

TEST(the_clavicles_rise_with_the_arms_within_their_limit) {
    marksman who = marksman_with(PISTOL);
    posed before = as_animated(&who), body = settled(&who, aiming(0, 70, 1));
    assert_exact(body);
    for (const bore_arm_def *arm = who.def.rig.arms; arm < who.def.rig.arms + 2; arm++) {
        point base = in_joint(&before, "spine_03", place_of(&before, arm->clavicle.name));
        point from = in_joint(&before, "spine_03", place_of(&before, arm->upper.name));
        point to = in_joint(&body, "spine_03", place_of(&body, arm->upper.name));
        assert_at_least(to.y - from.y, 0.01);
        assert_at_most(point_angle_deg(point_sub(from, base), point_sub(to, base)), arm->clavicle_max_deg + 0.01);
    }
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(a_long_gun_turns_about_its_butt),
        cmocka_unit_test(the_butt_rises_into_the_pocket_when_sighted),
        cmocka_unit_test(the_head_comes_down_to_the_sights_whatever_the_clip_does_with_it),
        cmocka_unit_test(the_pivots_clamp_binds_the_sights),
        cmocka_unit_test(the_support_hand_slides_back_along_the_fore_end_and_says_so),
        cmocka_unit_test(the_clavicles_rise_with_the_arms_within_their_limit),
    };
    return cmocka_run_group_tests(tests, NULL, marksmen_release);
}
