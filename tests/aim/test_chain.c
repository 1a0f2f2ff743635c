// The aim chain. In glTF's space with plain joint frames, each joint's +Z is forward and its +Y up.
#include "aim/aimed.h"
#include "boresight/chain.h"

typedef struct looker {
    figure body;
    bore_chain_def def;
    bore_chain_state state;
    bore_chain_input input;
    pose posed;
    bore_chain_result result;
} looker;

static looker looker_with(const char *const links[3], float weight, figure_options options) {
    looker self = {.body = figure_rifleman(options),
                   .def = bore_default_chain_def(),
                   .state = bore_default_chain_state(),
                   .input = bore_default_chain_input()};
    for (; self.def.link_count < 3 && links[self.def.link_count]; self.def.link_count++) {
        self.def.links[self.def.link_count].joint = bore_joint_named(links[self.def.link_count]);
        self.def.links[self.def.link_count].weight = weight;
    }
    return self;
}

static const char *const TORSO[] = {"chest", "neck", "head"};
static const char *const HEAD[] = {"head", NULL, NULL};

static void look(looker *self, double yaw_deg, double pitch_deg, double distance_m) {
    bore_chain *chain = bore_chain_create(self->body.skeleton, &self->def, NULL);
    assert_non_null(chain);
    self->posed = self->body.animated;
    self->input.target = figure_target(&self->body, yaw_deg, pitch_deg, distance_m);
    self->result = bore_chain_update(chain, &self->state, &self->input, 0.1, self->posed.joints);
    bore_chain_destroy(chain);
}

static double error_deg_of(const looker *self, const char *name) {
    affine joint = judge_named(self->body.skeleton, self->posed.joints, name);
    return point_angle_deg(joint.z, point_sub(point_of(self->input.target), joint.origin));
}

TEST(three_halves_leave_an_eighth_and_a_last_whole_lands) {
    looker self = looker_with(TORSO, 0.5F, (figure_options){0});
    look(&self, 80, 0, 1e6);
    assert_near(error_deg_of(&self, "head"), 10, 0.001);
    assert_near(self.result.error_deg, 10, 0.001);
    self.def.links[2].weight = 1;
    look(&self, 80, 30, 2);
    assert_at_most(error_deg_of(&self, "head"), AIM_TOLERANCE_DEG);
    assert_int_equal(self.result.flags, BORE_AIM_ON_TARGET);
    figure_destroy(&self.body);
}

TEST(the_overall_weight_fades_the_finished_result) {
    looker self = looker_with(TORSO, 0.5F, (figure_options){0});
    self.def.links[2].weight = 1;
    self.input.weight = 0.5F;
    look(&self, 80, 0, 1e6);
    assert_near(error_deg_of(&self, "head"), 40, 0.001);
    self.input.weight = 0;
    look(&self, 80, 0, 1e6);
    assert_memory_equal(&self.posed, &self.body.animated, sizeof(pose));
    figure_destroy(&self.body);
}

TEST(a_list_may_span_branches_but_not_put_a_child_first) {
    static const char *const branches[] = {"chest", "upper.l", "upper.r"};
    looker self = looker_with(branches, 1, (figure_options){0});
    look(&self, -30, 40, 1.5);
    assert_at_most(error_deg_of(&self, "upper.l"), AIM_TOLERANCE_DEG);
    assert_at_most(error_deg_of(&self, "upper.r"), AIM_TOLERANCE_DEG);

    bore_error error;
    self.def.links[2].joint = bore_joint_named("spine");
    assert_null(bore_chain_create(self.body.skeleton, &self.def, &error));
    assert_contains(error.message, "links[2].joint: \"spine\"");
    figure_destroy(&self.body);
}

TEST(a_pole_sets_the_roll_and_without_one_it_stays) {
    looker self = looker_with(HEAD, 1, (figure_options){0});
    self.body.animated.joints[figure_index(&self.body, "head")].rotation = turn_about((point){0, 0, 1}, 30);
    look(&self, 50, 0, 1e6);
    assert_near(judge_named(self.body.skeleton, self.posed.joints, "head").y.y, cos(30 * DEGREE), 1e-6);

    self.input.use_pole = true;
    self.input.pole = figure_point(&self.body, 1, -2, 1);
    look(&self, 50, 20, 3);
    affine head = judge_named(self.body.skeleton, self.posed.joints, "head");
    point to_pole = point_sub(point_of(self.input.pole), head.origin);
    assert_at_most(error_deg_of(&self, "head"), AIM_TOLERANCE_DEG);
    assert_near(point_dot(head.x, to_pole), 0, 1e-5);
    assert_true(point_dot(head.y, to_pole) > 0);
    figure_destroy(&self.body);
}

TEST(an_effector_with_any_axes_hits_on_random_rigs) {
    static const char *const arm[] = {"chest", "upper.r", "hand.r"};
    for (uint64_t seed = 1; seed <= 200; seed++) {
        looker self =
            looker_with(arm, 0.4F, (figure_options){.seed = seed, .scaled = true, .scale_noise = seed % 2 ? 1e-5 : 0});
        const bore_muzzle_def *muzzle = &self.body.def.mount.muzzle;
        self.def.links[2].weight = 1;
        self.def.effector = muzzle->joint;
        self.def.effector_position = muzzle->position;
        self.def.forward = muzzle->forward;
        self.def.up = muzzle->up;
        look(&self, (double)seed * 7, (double)seed * 3, 3);
        assert_at_most(judge_aim_error_deg(self.body.skeleton, self.posed.joints, muzzle, self.input.target),
                       AIM_TOLERANCE_DEG);
        assert_int_equal(self.result.flags, BORE_AIM_ON_TARGET);
        figure_destroy(&self.body);
    }
}

TEST(a_link_has_a_limit_and_a_spring) {
    looker self = looker_with(HEAD, 1, (figure_options){0});
    self.def.links[0].max_deg = 60;
    self.def.half_life_s = 0.1F;
    look(&self, 0, 0, 1e6);
    look(&self, 90, 0, 1e6);
    assert_near(error_deg_of(&self, "head"), 60, 0.001);
    assert_int_equal(self.result.flags, BORE_AIM_CLAMPED | BORE_AIM_SETTLING);
    figure_destroy(&self.body);
}

TEST(state_carries_the_side_and_the_roll_behind) {
    for (int half = 1; half <= 2; half++) {
        for (int pitch_deg = 0; pitch_deg <= 4; pitch_deg++) {
            looker self = looker_with(HEAD, (float)half / 2, (figure_options){0});
            look(&self, 150, pitch_deg, 100);
            for (int yaw_deg = 151; yaw_deg <= 190; yaw_deg++) {
                pose previous = self.posed;
                look(&self, yaw_deg, pitch_deg, 100);
                assert_at_most(judge_largest_step_deg(previous.joints, self.posed.joints, self.body.joint_count), 7);
            }
            figure_destroy(&self.body);
        }
    }
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(three_halves_leave_an_eighth_and_a_last_whole_lands),
        cmocka_unit_test(the_overall_weight_fades_the_finished_result),
        cmocka_unit_test(a_list_may_span_branches_but_not_put_a_child_first),
        cmocka_unit_test(a_pole_sets_the_roll_and_without_one_it_stays),
        cmocka_unit_test(an_effector_with_any_axes_hits_on_random_rigs),
        cmocka_unit_test(a_link_has_a_limit_and_a_spring),
        cmocka_unit_test(state_carries_the_side_and_the_roll_behind),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
