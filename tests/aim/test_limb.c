// The two-bone limb. The arm has its shoulder at the origin and two bones of 0.3, with the elbow down. Figures are in
// metres along (forward, right, up).
#include "aim/aimed.h"
#include "boresight/limb.h"

static const point BASE_GOAL = {0, 0.4, 0};
static const point BASE_ELBOW = {0, 0.2, -0.22361};

static const figure_joint BENT_ARM[] = {{"root", NULL, 0, 0, 0},
                                        {"upper", "root", 0, 0, 0},
                                        {"lower", "upper", 0.24, 0, -0.18},
                                        {"hand", "lower", 0.48, 0, 0}};

static const figure_joint SPLIT_ARM[] = {
    {"root", NULL, 0, 0, 0},
    {"upper", "root", 0, 0, 0},
    {"biceps", "upper", 0.12, 0, -0.09},
    {"lower", "biceps", 0.24, 0, -0.18},
    {"third", "lower", 0.32, 0, -0.12},
    {"two thirds", "third", 0.4, 0, -0.06},
    {"hand", "two thirds", 0.48, 0, 0},
};

typedef struct arm {
    figure body;
    bore_limb_def def;
    bore_limb_state state;
    pose posed;
    bore_limb_result result;
} arm;

static arm arm_from(const figure_joint *joints, size_t count, uint64_t seed) {
    arm self = {
        .body = figure_from(joints, count, (figure_options){.space = bore_space_godot(), .seed = seed, .scaled = true}),
        .def = bore_default_limb_def(),
        .state = bore_default_limb_state()};
    self.def.space = bore_space_godot();
    self.def.arm.upper = bore_joint_named("upper");
    self.def.arm.lower = bore_joint_named("lower");
    self.def.arm.hand = bore_joint_named("hand");
    return self;
}

static void solve(arm *self, bore_limb_input input) {
    bore_limb *limb = bore_limb_create(self->body.skeleton, &self->def, NULL);
    assert_non_null(limb);
    self->posed = self->body.animated;
    self->result = bore_limb_update(limb, &self->state, &input, self->posed.joints);
    bore_limb_destroy(limb);
}

static bore_limb_input goal_at(const arm *self, point goal) {
    bore_limb_input input = bore_default_limb_input();
    input.goal = figure_point(&self->body, goal.x, goal.y, goal.z);
    return input;
}

static point where(const arm *self, const char *name) {
    return figure_where(&self->body, &self->posed, name);
}

static void check_base_case(arm *self, double size) {
    solve(self, goal_at(self, point_scale(BASE_GOAL, size)));
    assert_at_most(point_distance(where(self, "hand"), point_scale(BASE_GOAL, size)), 1e-6 * size);
    assert_at_most(point_distance(where(self, "lower"), point_scale(BASE_ELBOW, size)), 1e-5 * size);
    for (int32_t i = 0; i < self->body.joint_count; i++) {
        assert_memory_equal(&self->posed.joints[i].scale, &self->body.animated.joints[i].scale, sizeof(bore_vec3));
    }
}

/// One of the 24 rotations that take axes to axes.
static bore_quat axis_frame(int index) {
    const bore_quat faces[] = {turn_about((point){0, 1, 0}, 0),   turn_about((point){0, 1, 0}, 90),
                               turn_about((point){0, 1, 0}, 180), turn_about((point){0, 1, 0}, 270),
                               turn_about((point){1, 0, 0}, 90),  turn_about((point){1, 0, 0}, 270)};
    return turn_then(turn_about((point){0, 0, 1}, 90.0 * (index % 4)), faces[index / 4]);
}

TEST(the_base_case_holds_in_all_24_joint_frames) {
    for (int frame = 0; frame < 24; frame++) {
        arm self = arm_from(BENT_ARM, 4, 0);
        bore_transform *joints = self.body.animated.joints;
        joints[1].rotation = axis_frame(frame);
        joints[2].translation = figure_local(&self.body, "upper", 0.24, 0, -0.18);
        joints[3].translation = figure_local(&self.body, "lower", 0.48, 0, 0);
        check_base_case(&self, 1);
        figure_destroy(&self.body);
    }
}

TEST(the_base_case_holds_with_split_bones_and_any_frames_scales_and_mirrors) {
    for (uint64_t seed = 0; seed < 200; seed++) {
        arm self = arm_from(SPLIT_ARM, 7, seed);
        check_base_case(&self, 1);
        figure_destroy(&self.body);
    }
}

TEST(the_base_case_holds_under_a_scaled_or_mirrored_root) {
    const bore_vec3 scales[] = {{0.01F, 0.01F, 0.01F}, {100, 100, 100}, {-1, 1, 1}};
    arm self = arm_from(BENT_ARM, 4, 0);
    for (int i = 0; i < 3; i++) {
        self.body.animated.joints[0].scale = scales[i];
        check_base_case(&self, scales[i].y);
    }
    self.body.animated.joints[0].scale = (bore_vec3){1, 2, 1};
    solve(&self, goal_at(&self, BASE_GOAL));
    double miss = point_distance(where(&self, "hand"), BASE_GOAL);
    assert_true(miss < HAND_TOLERANCE || (self.result.flags & BORE_AIM_UNEVEN_SCALE));
    assert_near(self.result.drift_m, miss, 1e-6);
    figure_destroy(&self.body);
}

TEST(the_elbow_stays_calm_as_the_hand_sweeps_through_its_direction) {
    arm self = arm_from(BENT_ARM, 4, 1);
    point previous = {0, 0, 0};
    for (int degrees = 0; degrees <= 150; degrees++) {
        solve(&self, goal_at(&self, (point){0.4 * cos(degrees * DEGREE), 0, -0.4 * sin(degrees * DEGREE)}));
        assert_at_most(degrees > 0 ? point_distance(where(&self, "lower"), previous) : 0, 0.01);
        previous = where(&self, "lower");
    }
    figure_destroy(&self.body);
}

TEST(a_softened_arm_never_snaps_at_full_reach) {
    arm self = arm_from(BENT_ARM, 4, 2);
    self.def.arm.full_reach = BORE_REACH_SOFTEN;
    double previous_deg = 0;
    for (int millimetres = 500; millimetres <= 700; millimetres++) {
        point goal = {0, millimetres / 1000.0, 0};
        solve(&self, goal_at(&self, goal));
        double bend_deg =
            point_angle_deg(where(&self, "lower"), point_sub(where(&self, "hand"), where(&self, "lower")));
        assert_at_most(millimetres <= 540 ? point_distance(where(&self, "hand"), goal) : 0, 1e-6);
        assert_at_most(millimetres > 500 ? fabs(bend_deg - previous_deg) : 0, 1);
        previous_deg = bend_deg;
    }
    assert_flag(self.result.flags, BORE_AIM_OUT_OF_REACH);
    figure_destroy(&self.body);
}

/// Points ahead, softens, and is animated with its elbow bent by `bend_deg`.
static arm softened_arm(double bend_deg) {
    arm self = arm_from(BENT_ARM, 4, 0);
    double opening_deg = atan2(0.18, 0.24) / DEGREE - bend_deg / 2;
    self.body.animated.joints[1].rotation = turn_about((point){1, 0, 0}, opening_deg);
    self.body.animated.joints[2].rotation = turn_about((point){1, 0, 0}, -2 * opening_deg);
    assert_near(figure_where(&self.body, &self.body.animated, "hand").x, 0.6 * cos(bend_deg / 2 * DEGREE), 1e-6);
    self.def.arm.full_reach = BORE_REACH_SOFTEN;
    return self;
}

static double elbow_bend_deg(const arm *self) {
    return point_angle_deg(where(self, "lower"), point_sub(where(self, "hand"), where(self, "lower")));
}

static const double OPEN_BENDS_DEG[] = {0, 2, 15, 40};

TEST(an_arm_that_is_animated_straight_softens_too_and_flags_its_lag) {
    for (size_t i = 0; i < sizeof OPEN_BENDS_DEG / sizeof *OPEN_BENDS_DEG; i++) {
        arm self = softened_arm(OPEN_BENDS_DEG[i]);
        double previous_deg = 0;
        for (int millimetres = 480; millimetres <= 800; millimetres++) {
            point goal = {millimetres / 1000.0, 0, 0};
            solve(&self, goal_at(&self, goal));
            double miss = point_distance(where(&self, "hand"), goal);
            assert_at_most(millimetres <= 540 ? miss : 0, 1e-6);
            assert_true(miss <= HAND_TOLERANCE || (self.result.flags & BORE_AIM_OUT_OF_REACH));
            assert_at_most(millimetres > 480 ? fabs(elbow_bend_deg(&self) - previous_deg) : 0, 1);
            previous_deg = elbow_bend_deg(&self);
        }
        figure_destroy(&self.body);
    }
}

// At full weight the straight arm falls 60 (1 - 1 / sqrt 2) mm short, which bends it by 27.8 degrees.
TEST(softening_fades_evenly_with_the_weight) {
    const int steps = 100;
    for (size_t i = 0; i < sizeof OPEN_BENDS_DEG / sizeof *OPEN_BENDS_DEG; i++) {
        arm self = softened_arm(OPEN_BENDS_DEG[i]);
        bore_limb_input input = goal_at(&self, figure_where(&self.body, &self.body.animated, "hand"));
        double previous_deg = OPEN_BENDS_DEG[i];
        for (int step = 0; step <= steps; step++) {
            input.weight = (float)step / (float)steps;
            solve(&self, input);
            assert_at_most(fabs(elbow_bend_deg(&self) - previous_deg), 0.5); // Under twice an even share.
            previous_deg = elbow_bend_deg(&self);
        }
        assert_true(previous_deg > 27.7);
        figure_destroy(&self.body);
    }
}

TEST(softening_never_shortens_an_arm_that_has_no_elbow) {
    arm self = arm_from(BENT_ARM, 4, 0);
    self.def.arm.lower = (bore_joint){0};
    self.def.arm.full_reach = BORE_REACH_SOFTEN;
    solve(&self, goal_at(&self, (point){0, 0.48, 0}));
    assert_at_most(point_distance(where(&self, "hand"), (point){0, 0.48, 0}), 1e-6);
    assert_int_equal(self.result.flags, 0);
    figure_destroy(&self.body);
}

TEST(a_stretched_arm_grows_up_to_its_ratio) {
    arm self = arm_from(SPLIT_ARM, 7, 3);
    self.def.arm.full_reach = BORE_REACH_STRETCH;
    solve(&self, goal_at(&self, (point){0, 0.66, 0}));
    assert_at_most(point_distance(where(&self, "hand"), (point){0, 0.66, 0}), 1e-6);
    assert_near(where(&self, "lower").y, 0.33, 1e-6);
    solve(&self, goal_at(&self, (point){0, 1, 0}));
    assert_near(where(&self, "hand").y, 0.72, 1e-6);
    assert_near(self.result.drift_m, 0.28, 1e-6);
    figure_destroy(&self.body);
}

TEST(extreme_distances_and_empty_bones_stay_finite) {
    const double distances[] = {0, nextafterf(0.6F, 0), 0.6F, nextafterf(0.6F, 1), 10};
    for (int empty = 0; empty < 4; empty++) {
        arm self = arm_from(BENT_ARM, 4, 0);
        for (int bone = 0; bone < 2; bone++) {
            if (empty >> bone & 1) {
                self.body.animated.joints[2 + bone].translation = (bore_vec3){0, 0, 0};
            }
        }
        const double lengths[] = {0.6, 0.3, 0.3, 0};
        for (int i = 0; i < 5; i++) {
            solve(&self, goal_at(&self, (point){0, distances[i], 0}));
            assert_no_flag(self.result.flags, BORE_AIM_BAD_INPUT);
            assert_near(point_length(where(&self, "hand")), empty ? lengths[empty] : fmin(distances[i], 0.6), 1e-6);
        }
        figure_destroy(&self.body);
    }
}

TEST(a_nan_goal_changes_nothing_and_the_next_update_is_right) {
    arm self = arm_from(BENT_ARM, 4, 0);
    solve(&self, goal_at(&self, (point){NAN, 0, 0}));
    assert_int_equal(self.result.flags, BORE_AIM_BAD_INPUT);
    assert_memory_equal(&self.posed, &self.body.animated, sizeof(pose));
    check_base_case(&self, 1);
    figure_destroy(&self.body);
}

TEST(a_straight_or_shut_arm_bends_as_its_rest_pose_does) {
    arm self = arm_from(BENT_ARM, 4, 0);
    double rise_deg = atan2(0.18, 0.24) / DEGREE;
    self.body.animated.joints[1].rotation = turn_about((point){1, 0, 0}, rise_deg);
    self.body.animated.joints[2].rotation = turn_about((point){1, 0, 0}, -2 * rise_deg);
    assert_near(figure_where(&self.body, &self.body.animated, "hand").x, 0.6, 1e-6);
    check_base_case(&self, 1);

    self.body.animated.joints[1].rotation = turn_about((point){1, 0, 0}, rise_deg - 90);
    self.body.animated.joints[2].rotation = turn_about((point){1, 0, 0}, 180 - 2 * rise_deg);
    check_base_case(&self, 1);
    figure_destroy(&self.body);
}

TEST(an_arm_that_is_straight_even_at_rest_puts_its_elbow_back) {
    const figure_joint joints[] = {
        {"upper", NULL, 0, 0, 0}, {"lower", "upper", 0, 0.3, 0}, {"hand", "lower", 0, 0.6, 0}};
    arm self = arm_from(joints, 3, 7);
    solve(&self, goal_at(&self, BASE_GOAL));
    assert_at_most(point_distance(where(&self, "lower"), (point){-0.22361, 0.2, 0}), 1e-5);
    figure_destroy(&self.body);
}

TEST(twist_swings_the_elbow_and_weight_fades_the_goal) {
    arm self = arm_from(BENT_ARM, 4, 0);
    self.def.arm.twist_deg = 90;
    solve(&self, goal_at(&self, (point){0.48, 0, 0}));
    assert_at_most(point_distance(where(&self, "lower"), (point){0.24, -0.18, 0}), 1e-6);

    bore_limb_input input = goal_at(&self, BASE_GOAL);
    input.weight = 0.5F;
    solve(&self, input);
    assert_at_most(point_distance(where(&self, "hand"), (point){0.24, 0.2, 0}), 1e-6);
    figure_destroy(&self.body);
}

static double roll_deg_of(const arm *self, const char *name) {
    affine joint = judge_named(self->body.skeleton, self->posed.joints, name);
    point forearm = point_unit(point_of(figure_point(&self->body, 0.24, 0, 0.18)));
    return atan2(point_dot(point_cross((point){1, 0, 0}, joint.x), forearm), joint.x.x) / DEGREE;
}

TEST(twist_joints_share_the_roll_of_the_wrist_past_half_a_turn) {
    arm self = arm_from(SPLIT_ARM, 7, 0);
    self.def.arm.twist_joint_count = 2;
    self.def.arm.twist_joints[0] = bore_joint_named("two thirds");
    self.def.arm.twist_joints[1] = bore_joint_named("third");
    bore_limb_input input = goal_at(&self, (point){0.48, 0, 0});
    const double rolls_deg[] = {120, 179, 181};
    for (int i = 0; i < 3; i++) {
        input.hand_turn = turn_about(point_of(figure_point(&self.body, 0.24, 0, 0.18)), rolls_deg[i]);
        solve(&self, input);
        assert_near(roll_deg_of(&self, "third"), rolls_deg[i] / 3, 0.001);
        assert_near(roll_deg_of(&self, "two thirds"), rolls_deg[i] * 2 / 3, 0.001);
        assert_near(remainder(roll_deg_of(&self, "hand") - rolls_deg[i], 360), 0, 0.001);
        assert_at_most(point_distance(where(&self, "hand"), (point){0.48, 0, 0}), 1e-6);
    }
    figure_destroy(&self.body);
}

TEST(a_hand_turn_too_long_to_normalise_changes_nothing) {
    arm self = arm_from(BENT_ARM, 4, 0);
    bore_limb_input input = goal_at(&self, (point){0, 0.4, 0});
    input.hand_turn.w = 1e20F;
    solve(&self, input);
    assert_int_equal(self.result.flags, BORE_AIM_BAD_INPUT);
    assert_memory_equal(&self.posed, &self.body.animated, sizeof(pose));
    figure_destroy(&self.body);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(the_base_case_holds_in_all_24_joint_frames),
        cmocka_unit_test(the_base_case_holds_with_split_bones_and_any_frames_scales_and_mirrors),
        cmocka_unit_test(the_base_case_holds_under_a_scaled_or_mirrored_root),
        cmocka_unit_test(the_elbow_stays_calm_as_the_hand_sweeps_through_its_direction),
        cmocka_unit_test(a_softened_arm_never_snaps_at_full_reach),
        cmocka_unit_test(an_arm_that_is_animated_straight_softens_too_and_flags_its_lag),
        cmocka_unit_test(softening_fades_evenly_with_the_weight),
        cmocka_unit_test(softening_never_shortens_an_arm_that_has_no_elbow),
        cmocka_unit_test(a_stretched_arm_grows_up_to_its_ratio),
        cmocka_unit_test(extreme_distances_and_empty_bones_stay_finite),
        cmocka_unit_test(a_nan_goal_changes_nothing_and_the_next_update_is_right),
        cmocka_unit_test(a_straight_or_shut_arm_bends_as_its_rest_pose_does),
        cmocka_unit_test(an_arm_that_is_straight_even_at_rest_puts_its_elbow_back),
        cmocka_unit_test(twist_swings_the_elbow_and_weight_fades_the_goal),
        cmocka_unit_test(twist_joints_share_the_roll_of_the_wrist_past_half_a_turn),
        cmocka_unit_test(a_hand_turn_too_long_to_normalise_changes_nothing),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
