// Recoil through the body: the shoulder, spine and head give to a shot, and recover.
#include "marksman.h"

typedef struct shot {
    posed before, after;
} shot;

/// One shot, and the pose some time later. The last frame is cut short to end on that time.
static shot fire(const marksman *who, float sights, double later_s, int fps) {
    bore_aim *aim = solver_of(who);
    bore_aim_state state = bore_default_aim_state();
    bore_aim_input input = aiming(0, 0, sights);
    shot fired = {.before = advance(who, aim, &state, input, 0)};
    for (int frame = 0; frame < later_s * fps; frame++) {
        double dt_s = fmin(1.0 / fps, later_s - (double)frame / fps);
        input.motion.shots = frame == 0;
        input.motion.since_shot_s = (float)dt_s;
        fired.after = advance(who, aim, &state, input, dt_s);
        assert_at_most(fired.after.hand_error, HAND_TOLERANCE);
    }
    bore_aim_destroy(aim);
    return fired;
}

static shot at_peak(const marksman *who) {
    return fire(who, 0, who->def.motion.kick.kick_s, 240);
}

static double driven_back(const shot *fired, const char *joint) {
    return point_dot(point_sub(place_of(&fired->before, joint), place_of(&fired->after, joint)), FORWARD);
}

static double rocked_deg(const shot *fired, const char *joint) {
    return pitch_deg_of(&fired->after, joint) - pitch_deg_of(&fired->before, joint);
}

TEST(the_shoulder_goes_back_with_the_butt_and_the_head_lags) {
    for (armament gun = SHOTGUN; gun <= RIFLE; gun++) {
        marksman who = marksman_with(gun);
        shot fired = at_peak(&who);
        double kick = -who.def.motion.kick.offset_m.forward;
        assert_near(driven_back(&fired, "upper_arm_r") / kick, 1, 0.2);
        assert_at_least(driven_back(&fired, "head") / kick, 0.3);
        assert_at_least(rocked_deg(&fired, "spine_01"), 0.2);
        assert_at_least(rocked_deg(&fired, "spine_03") / rocked_deg(&fired, "spine_01"), 2);
        assert_at_most(rocked_deg(&fired, "head"), rocked_deg(&fired, "spine_03") / 2);
        assert_at_most(point_distance(place_of(&fired.after, "foot_r"), place_of(&fired.before, "foot_r")), 1e-4);
    }
}

TEST(the_body_gives_in_proportion_to_the_kick_and_its_own_setting) {
    marksman who = marksman_with(RIFLE), heavy = who, stiff = who, rigid = who;
    heavy.def.motion.kick.offset_m.forward *= 2;
    stiff.def.rig.body.recoil /= 2;
    rigid.def.rig.body.recoil = 0;
    shot usual = at_peak(&who), doubled = at_peak(&heavy), halved = at_peak(&stiff), none = at_peak(&rigid);
    assert_near(driven_back(&doubled, "upper_arm_r") / driven_back(&usual, "upper_arm_r"), 2, 0.1);
    assert_near(driven_back(&halved, "upper_arm_r") / driven_back(&usual, "upper_arm_r"), 0.5, 0.025);
    assert_near(driven_back(&none, "upper_arm_r"), 0, 1e-6);
    assert_at_most(point_distance(none.after.muzzle.origin, usual.after.muzzle.origin), 1e-4);
}

TEST(the_elbows_take_some_of_a_pistols_kick) {
    marksman who = marksman_with(PISTOL);
    shot fired = at_peak(&who);
    double share = driven_back(&fired, "upper_arm_r") / -who.def.motion.kick.offset_m.forward;
    assert_at_least(share, 0.3);
    assert_at_most(share, 0.8);
}

TEST(the_body_recovers_alike_at_any_frame_rate) {
    for (armament gun = 0; gun < ARMAMENT_COUNT; gun++) {
        marksman who = marksman_with(gun);
        who.def.rig.gaze.saccade_deg = 0; // The eyes would have moved on.
        const bore_kick_def *kick = &who.def.motion.kick;
        for (int sights = 0; sights <= 1; sights++) {
            shot slow = fire(&who, (float)sights, kick->kick_s + kick->recover_s / 2, 30);
            shot fast = fire(&who, (float)sights, kick->kick_s + kick->recover_s / 2, 240);
            assert_at_least(driven_back(&slow, "upper_arm_r"), 0.002);
            assert_at_most(largest_step_deg(&slow.after, &fast.after), 0.01);

            shot over = fire(&who, (float)sights, kick->kick_s + kick->recover_s + 0.01, 30);
            assert_exact(over.after);
            assert_at_most(largest_step_deg(&over.before, &over.after), 0.01);
        }
    }
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(the_shoulder_goes_back_with_the_butt_and_the_head_lags),
        cmocka_unit_test(the_body_gives_in_proportion_to_the_kick_and_its_own_setting),
        cmocka_unit_test(the_elbows_take_some_of_a_pistols_kick),
        cmocka_unit_test(the_body_recovers_alike_at_any_frame_rate),
    };
    return cmocka_run_group_tests(tests, NULL, marksmen_release);
}
