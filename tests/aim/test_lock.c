// Aim lock, over a made-up recoil clip that tips the gun up.
#include "aim/aimed.h"

typedef struct shooting {
    figure body;
    bore_aim *aim;
    bore_aim_state state;
} shooting;

static shooting shooting_with(bore_lock_mode mode, figure_carry carry) {
    shooting self = {.body = figure_rifleman((figure_options){.carry = carry}), .state = bore_default_aim_state()};
    self.body.def.rig.lock = mode;
    self.body.def.rig.tracking.enabled = false;
    self.aim = solver_for(&self.body);
    return self;
}

static void shooting_end(shooting *self) {
    bore_aim_destroy(self->aim);
    figure_destroy(&self->body);
}

/// The clip leans the whole torso back by `climb_deg`.
static aimed frame(shooting *self, double yaw_deg, double climb_deg, float lock) {
    pose animated = self->body.animated;
    const char *joint = self->body.def.rig.viewmodel.enabled ? "gun" : "chest";
    animated.joints[figure_index(&self->body, joint)].rotation = turn_about((point){-1, 0, 0}, climb_deg);
    bore_aim_input input = input_at(figure_target(&self->body, yaw_deg, 0, 1e5));
    input.lock = lock;
    aimed outcome = aim_pose(&self->body, self->aim, &self->state, &input, FRAME_S, &animated);
    assert_at_most(outcome.right.distance, HAND_TOLERANCE);
    return outcome;
}

TEST(without_the_lock_aiming_cancels_the_climb) {
    shooting self = shooting_with(BORE_LOCK_FOLLOW, IN_HAND);
    aimed outcome = frame(&self, 40, 16, 0);
    assert_exact(outcome);
    shooting_end(&self);
}

TEST(under_the_lock_the_whole_climb_survives_from_its_first_frame) {
    for (int variant = 0; variant < 2 * CARRY_COUNT; variant++) {
        shooting self = shooting_with(variant % 2 ? BORE_LOCK_FOLLOW : BORE_LOCK_HOLD, (figure_carry)(variant / 2));
        frame(&self, -40, 0, 0);
        for (int climb_deg = 16; climb_deg >= 0; climb_deg -= 4) {
            aimed outcome = frame(&self, -40, climb_deg, 1);
            assert_near(pitch_deg_of(outcome.muzzle.x), climb_deg, 0.01);
            assert_near(yaw_deg_of(outcome.muzzle.x), -40, 0.01);
            assert_flag(outcome.result.flags, BORE_AIM_LOCKED);
            assert_no_flag(outcome.result.flags, BORE_AIM_TOO_CLOSE);
        }
        shooting_end(&self);
    }
}

TEST(holding_ignores_the_target_and_following_keeps_up_with_it) {
    for (int follows = 0; follows < 2; follows++) {
        shooting self = shooting_with(follows ? BORE_LOCK_FOLLOW : BORE_LOCK_HOLD, IN_HAND);
        frame(&self, -30, 0, 0);
        for (int yaw_deg = -30; yaw_deg <= 60; yaw_deg += 10) {
            aimed outcome = frame(&self, yaw_deg, 16, 1);
            assert_near(yaw_deg_of(outcome.muzzle.x), follows ? yaw_deg : -30, 0.01);
            assert_near(pitch_deg_of(outcome.muzzle.x), 16, 0.01);
            assert_at_most(outcome.left.distance, HAND_TOLERANCE);
        }
        shooting_end(&self);
    }
}

TEST(a_part_lock_blends_and_a_return_to_zero_forgets) {
    for (int follows = 0; follows < 2; follows++) {
        shooting self = shooting_with(follows ? BORE_LOCK_FOLLOW : BORE_LOCK_HOLD, IN_HAND);
        frame(&self, 0, 0, 0);
        for (int step = 1; step <= 10; step++) {
            double pitch_deg = pitch_deg_of(frame(&self, 0, 16, (float)step / 10).muzzle.x);
            assert_near(pitch_deg, 1.6 * step, 0.01);
        }
        frame(&self, 0, 10, 0);
        assert_near(pitch_deg_of(frame(&self, 0, 16, 1).muzzle.x), 6, 0.01);
        shooting_end(&self);
    }
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(without_the_lock_aiming_cancels_the_climb),
        cmocka_unit_test(under_the_lock_the_whole_climb_survives_from_its_first_frame),
        cmocka_unit_test(holding_ignores_the_target_and_following_keeps_up_with_it),
        cmocka_unit_test(a_part_lock_blends_and_a_return_to_zero_forgets),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
