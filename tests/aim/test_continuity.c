// The pose never jumps: behind, overhead, underfoot, or as a target circles.
#include "aim/aimed.h"

typedef struct journey {
    double free_step_deg, any_step_deg; ///< The largest joint step between frames with no limit, and between any.
    double largest_yaw_deg, largest_turn_deg;
    bool passed_front;
    aimed last;
} journey;

typedef bore_vec3 path(const figure *body, double setting, int frame);

static journey travel(const figure *body, path *where, double setting, int frames, float weight) {
    bore_aim *aim = solver_for(body);
    bore_aim_state state = bore_default_aim_state();
    journey trip = {0};
    for (int frame = 0; frame < frames; frame++) {
        bore_aim_input input = input_at(where(body, setting, frame));
        input.weight = weight;
        aimed now = aim_pose(body, aim, &state, &input, FRAME_S, &body->animated);
        if (frame > 0) {
            double step = judge_largest_step_deg(trip.last.posed.joints, now.posed.joints, body->joint_count);
            bool free = ((now.result.flags | trip.last.result.flags) & BORE_AIM_LIMITS) == 0;
            trip.free_step_deg = fmax(trip.free_step_deg, free ? step : 0);
            trip.any_step_deg = fmax(trip.any_step_deg, step);
            trip.largest_turn_deg = fmax(trip.largest_turn_deg, point_angle_deg(trip.last.muzzle.x, now.muzzle.x));
        }
        if (weight == 1 && !(now.result.flags & BORE_AIM_LIMITS)) {
            assert_at_most(now.error_deg, AIM_TOLERANCE_DEG);
        }
        trip.largest_yaw_deg = fmax(trip.largest_yaw_deg, fabs(yaw_deg_of(now.muzzle.x)));
        trip.passed_front = trip.passed_front || fabs(yaw_deg_of(now.muzzle.x)) < 15;
        trip.last = now;
    }
    bore_aim_destroy(aim);
    return trip;
}

static bore_vec3 circle(const figure *body, double pitch_deg, int frame) {
    return figure_target(body, frame, pitch_deg, 6);
}

static bore_vec3 behind(const figure *body, double unused, int frame) {
    (void)unused;
    return figure_target(body, 170 + (frame < 20 ? frame : 20), 0, 1000);
}

static bore_vec3 over_the_top(const figure *body, double yaw_deg, int frame) {
    return figure_target(body, yaw_deg, frame, 8);
}

/// A stiff arm can't bring the weapon to the other hand, whose elbow would then take the whole of every turn.
static figure carrying(int carry, uint64_t seed) {
    figure body = figure_rifleman((figure_options){.carry = (figure_carry)carry, .seed = seed});
    body.def.rig.arm_count = carry == ON_FOREARM ? 1 : 2;
    return body;
}

TEST(a_circling_target_turns_every_joint_gently) {
    for (int carry = 0; carry < CARRY_COUNT; carry++) {
        figure body = carrying(carry, 11);
        for (int pitch_deg = -85; pitch_deg <= 85; pitch_deg += carry == AS_VIEWMODEL ? 1 : 17) {
            journey trip = travel(&body, circle, pitch_deg, 720, 1);
            assert_at_most(trip.free_step_deg, 4);
            assert_at_most(trip.any_step_deg, 25);
        }
        figure_destroy(&body);
    }
}

TEST(a_target_passing_behind_brings_the_weapon_round_the_front) {
    figure body = figure_rifleman((figure_options){.seed = 2});
    for (int half = 1; half <= 2; half++) {
        journey trip = travel(&body, behind, 0, 40, (float)half / 2);
        assert_true(trip.passed_front);
        assert_at_most(trip.largest_yaw_deg, 100.1);
        assert_at_most(trip.largest_turn_deg, 720 * FRAME_S + 0.01);
        assert_near(yaw_deg_of(trip.last.muzzle.x), -50 * half, 0.5);
        assert_flag(trip.last.result.flags, BORE_AIM_ANGLE_LIMITED);
        assert_near(trip.last.result.turn_deg, -170, 0.001);
    }
    figure_destroy(&body);
}

TEST(without_tracking_a_half_weight_keeps_its_side_behind) {
    figure body = figure_rifleman((figure_options){.carry = AS_VIEWMODEL});
    journey trip = travel(&body, behind, 0, 21, 0.5F);
    assert_at_most(trip.any_step_deg, 0.51);
    assert_near(yaw_deg_of(trip.last.muzzle.x), 95, 0.1);
    figure_destroy(&body);
}

TEST(a_target_passing_overhead_and_underfoot_is_followed_smoothly) {
    for (int carry = 0; carry < CARRY_COUNT; carry++) {
        figure body = carrying(carry, 4);
        for (int yaw_deg = -90; yaw_deg <= 90; yaw_deg += 30) {
            journey trip = travel(&body, over_the_top, yaw_deg, 360, 1);
            assert_at_most(trip.any_step_deg, 25);
        }
        figure_destroy(&body);
    }
}

TEST(straight_up_is_exact_and_the_pivot_itself_is_flagged) {
    figure body = figure_rifleman((figure_options){.seed = 9});
    for (int height = -10; height <= 10; height += 20) {
        aimed outcome = aim_once(&body, input_at(figure_point(&body, 0, 0, height)));
        assert_exact(outcome);
    }
    for (int variant = 0; variant < 4; variant++) {
        body.def.rig.tracking.enabled = variant & 1;
        body.def.mount.distance.enabled = variant & 2;
        aimed outcome = aim_once(&body, input_at(figure_point(&body, 0, 0, 1.45)));
        assert_true(isfinite(outcome.error_deg));
        assert_flag(outcome.result.flags, BORE_AIM_TOO_CLOSE);
        assert_no_flag(outcome.result.flags, BORE_AIM_ON_TARGET | BORE_AIM_BAD_INPUT);
    }
    figure_destroy(&body);
}

TEST(the_support_hand_is_on_the_grip_in_the_same_update) {
    figure body = figure_rifleman((figure_options){0});
    body.def.rig.tracking.turn_rate_deg_per_s = 0;
    bore_aim *aim = solver_for(&body);
    bore_aim_state state = bore_default_aim_state();
    for (int yaw_deg = 0; yaw_deg <= 30; yaw_deg += 30) {
        bore_aim_input input = input_at(figure_target(&body, yaw_deg, 0, 10));
        aimed outcome = aim_pose(&body, aim, &state, &input, FRAME_S, &body.animated);
        assert_exact(outcome);
    }
    bore_aim_destroy(aim);
    figure_destroy(&body);
}

TEST(bad_input_leaves_pose_and_state_and_the_next_update_is_right) {
    figure body = figure_rifleman((figure_options){.seed = 6});
    bore_aim *aim = solver_for(&body);
    bore_aim_state state = bore_default_aim_state();
    const bore_aim_input good = input_at(figure_target(&body, 20, 10, 5));
    for (int fault = 0; fault < 10; fault++) {
        aimed outcome = aim_pose(&body, aim, &state, &good, FRAME_S, &body.animated);
        assert_exact(outcome);

        bore_aim_input input = good;
        pose animated = body.animated;
        bore_transform *joint = &animated.joints[figure_index(&body, "clavicle.l")];
        float *const places[] = {&input.target.y,        &input.weight,         &input.arm_weights[1],
                                 &input.wall_distance_m, &joint->translation.x, &joint->rotation.z,
                                 &joint->scale.y};
        if (fault < 7) {
            *places[fault] = fault % 2 ? INFINITY : NAN;
        } else if (fault == 7) {
            joint->rotation = (bore_quat){0, 0, 0, 0};
        }
        const double steps_s[] = {FRAME_S, NAN, -1};
        bore_aim_state before = state;
        outcome = aim_pose(&body, aim, &state, &input, steps_s[fault < 8 ? 0 : fault - 7], &animated);
        assert_int_equal(outcome.result.flags, BORE_AIM_BAD_INPUT);
        assert_memory_equal(&outcome.posed, &animated, sizeof animated);
        assert_memory_equal(&state, &before, sizeof state);
    }
    bore_aim_destroy(aim);
    figure_destroy(&body);
}

TEST(a_target_at_the_edge_of_the_floats_is_still_aimed_at) {
    figure body = figure_rifleman((figure_options){0});
    aimed outcome = aim_once(&body, input_at(figure_point(&body, 3e38, 1e38, 1e38)));
    assert_exact(outcome);
    figure_destroy(&body);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(a_circling_target_turns_every_joint_gently),
        cmocka_unit_test(a_target_passing_behind_brings_the_weapon_round_the_front),
        cmocka_unit_test(without_tracking_a_half_weight_keeps_its_side_behind),
        cmocka_unit_test(a_target_passing_overhead_and_underfoot_is_followed_smoothly),
        cmocka_unit_test(straight_up_is_exact_and_the_pivot_itself_is_flagged),
        cmocka_unit_test(the_support_hand_is_on_the_grip_in_the_same_update),
        cmocka_unit_test(bad_input_leaves_pose_and_state_and_the_next_update_is_right),
        cmocka_unit_test(a_target_at_the_edge_of_the_floats_is_still_aimed_at),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
