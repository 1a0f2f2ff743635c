// The gauge, against poses whose errors are known from geometry.
#include "boresight/gauge.h"
#include "support/figure.h"
#include "support/test.h"

typedef struct gauged {
    figure person;
    bore_aim *aim;
    bore_gauge *gauge;
} gauged;

static void start(gauged *self) {
    self->aim = bore_aim_create(self->person.skeleton, &self->person.def, NULL);
    self->gauge = bore_gauge_create(self->person.skeleton, &self->person.def, self->aim, NULL);
    assert_non_null(self->gauge);
}

static void finish(gauged *self) {
    bore_gauge_destroy(self->gauge);
    bore_aim_destroy(self->aim);
    figure_destroy(&self->person);
}

static bore_accuracy unaimed(const gauged *self, const bore_aim_input *input) {
    const bore_transform *joints = self->person.animated.joints;
    return bore_gauge_accuracy(self->gauge, joints, joints, input, NULL);
}

static void assert_at(bore_vec3 found, bore_vec3 expected, double tolerance) {
    assert_at_most(point_distance(point_of(found), point_of(expected)), tolerance);
}

TEST(a_miss_is_the_angle_from_bore_to_target_at_any_size) {
    gauged self = {.person = figure_rifleman((figure_options){.carry = IN_HAND})};
    start(&self);
    const double misses_deg[] = {0, 1e-4, 0.5, 44, 90, 135, 179.999};
    for (size_t i = 0; i < sizeof misses_deg / sizeof *misses_deg; i++) {
        bore_aim_input input = bore_default_aim_input();
        double turn = misses_deg[i] * DEGREE;
        input.target = figure_point(&self.person, 0.8 + 100 * cos(turn), 0.12 + 100 * sin(turn), 1.48);
        double measured_deg = unaimed(&self, &input).aim_error_deg;
        assert_near(measured_deg, misses_deg[i], 1e-5); // The target is rounded to floats.
        assert_near(measured_deg,
                    judge_aim_error_deg(self.person.skeleton, self.person.animated.joints,
                                        &self.person.def.mount.muzzle, input.target),
                    1e-11);
    }
    finish(&self);
}

TEST(drift_is_how_far_a_hand_slid_on_the_weapon_in_metres) {
    gauged self = {.person = figure_rifleman((figure_options){.space = bore_space_unreal()})};
    start(&self);
    pose slid = self.person.animated;
    slid.joints[figure_index(&self.person, "hand.l")].translation.z += 3;
    bore_aim_input input = bore_default_aim_input();
    assert_near(bore_gauge_accuracy(self.gauge, self.person.animated.joints, slid.joints, &input, NULL).grip_drift_m,
                0.03, 1e-6);
    finish(&self);
}

TEST(the_input_may_replace_the_eye_and_the_muzzle) {
    gauged self = {.person = figure_rifleman((figure_options){.carry = IN_HAND})};
    self.person.def.mount.sights.enabled = true;
    self.person.def.mount.sights.rear_m.up = 0;
    start(&self);
    bore_aim_input input = bore_default_aim_input();
    input.sights = 1;
    input.replace_eye = true;
    input.eye = figure_point(&self.person, 0, 0.12, 1.56); // Like the target, 2 cm over the sights.
    input.target = figure_point(&self.person, 50, 0.12, 1.56);
    assert_true(unaimed(&self, &input).is_sighted);
    assert_near(unaimed(&self, &input).sights_error_m, 0.02, 1e-6);

    const bore_muzzle_def *muzzle = &self.person.def.mount.muzzle;
    input.sights = 0;
    input.target = figure_point(&self.person, 50, 0.12, 1.48);
    input.replace_muzzle = true;
    input.muzzle = (bore_frame){muzzle->position, muzzle->up, muzzle->forward};
    assert_near(unaimed(&self, &input).aim_error_deg, 90, 1e-4);
    finish(&self);
}

TEST(landmarks_come_in_model_space_or_any_joints) {
    gauged self = {.person = figure_rifleman((figure_options){.seed = 7, .scaled = true})};
    start(&self);
    const figure *person = &self.person;
    bore_landmarks marks = bore_gauge_landmarks(self.gauge, person->animated.joints, BORE_NO_JOINT);
    assert_at(marks.muzzle.position, figure_point(person, 0.8, 0.12, 1.48), 1e-5);
    assert_at(marks.muzzle.forward, figure_point(person, 1, 0, 0), 1e-5);
    assert_at(marks.front_sight, figure_point(person, 0.75, 0.12, 1.54), 1e-5);
    assert_at(marks.rear_sight, figure_point(person, 0.3, 0.12, 1.544), 1e-5);
    assert_at(marks.eye, figure_point(person, 0.08, 0.04, 1.64), 1e-5);
    marks = bore_gauge_landmarks(self.gauge, person->animated.joints, figure_index(person, "chest"));
    assert_at(marks.front_sight, figure_local(person, "chest", 0.75, 0.12, 1.54), 1e-4);
    finish(&self);
}

TEST(an_arm_without_a_hand_ends_a_bone_further_on) {
    gauged self = {.person = figure_rifleman((figure_options){.carry = IN_HAND})};
    self.person.def.rig.arms[1].hand = bore_joint_named("");
    start(&self);
    // From the shoulder at (0.08, -0.17, 1.45) to the elbow at (0.26, -0.08, 1.24), and as far again.
    assert_at(bore_gauge_arm_end(self.gauge, 1), figure_local(&self.person, "lower.l", 0.44, 0.01, 1.03), 1e-6);
    assert_at(bore_gauge_arm_end(self.gauge, 0), (bore_vec3){0, 0, 0}, 0);
    finish(&self);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(a_miss_is_the_angle_from_bore_to_target_at_any_size),
        cmocka_unit_test(drift_is_how_far_a_hand_slid_on_the_weapon_in_metres),
        cmocka_unit_test(the_input_may_replace_the_eye_and_the_muzzle),
        cmocka_unit_test(landmarks_come_in_model_space_or_any_joints),
        cmocka_unit_test(an_arm_without_a_hand_ends_a_bone_further_on),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
