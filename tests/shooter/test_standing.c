// A mount's standing stance, through bore_stance_update and through the shooter.
#include "boresight/stance.h"
#include "shooter/soldier.h"

static const double BLADE_DEG = 30, DROP_M = 0.04;

typedef struct bladed {
    soldier *self;
    bore_stance_joint upper[1], standing[3];
} bladed;

/// The stance turns the spine 10 degrees to the right. Standing turns the hips right, and the spine and thigh back.
static void blade(bladed *made) {
    const point down = {0, -1, 0}; // In glTF's space, a turn about it is to the right.
    soldier *self = made->self = soldier_new(IN_HAND);
    made->upper[0] = (bore_stance_joint){bore_joint_named("spine"), turn_about(down, 10)};
    made->standing[0] = (bore_stance_joint){bore_joint_named("hips"), turn_about(down, BLADE_DEG)};
    made->standing[1] = (bore_stance_joint){bore_joint_named("spine"), turn_about(down, -BLADE_DEG)};
    made->standing[2] = (bore_stance_joint){bore_joint_named("thigh"), turn_about(down, -5)};
    self->mounts[RIFLE].stance = (bore_stance_def){.joint_count = 1, .joints = made->upper};
    self->mounts[RIFLE].standing = (bore_stance_def){.joint_count = 3, .joints = made->standing};
    self->mounts[RIFLE].standing_shift = (bore_vec3){0, (float)-DROP_M, 0};
}

static double facing_deg(const soldier *self, const char *joint) {
    point ahead = judge_named(self->body.skeleton, self->posed.joints, joint).z;
    return atan2(-ahead.x, ahead.z) / DEGREE;
}

static void assert_stands(const soldier *self, bool is_bladed) {
    assert_near(facing_deg(self, "hips"), is_bladed ? BLADE_DEG : 0, 1e-4);
    assert_near(facing_deg(self, "spine"), 10, 1e-4);
    assert_near(figure_where(&self->body, &self->posed, "hips").z, is_bladed ? 0.95 - DROP_M : 0.95, 1e-6);
}

static void move_thigh(soldier *self) {
    self->body.animated.joints[figure_index(&self->body, "thigh")].rotation = turn_about((point){1, 0, 0}, 0.01);
}

TEST(the_hips_blade_under_the_stance_unless_a_clip_moves_a_leg) {
    bladed made;
    blade(&made);
    soldier *self = made.self;
    bore_stance *stance = bore_stance_create(self->body.skeleton, self->def.rig, &self->mounts[RIFLE], NULL, NULL);
    for (int animated = 0; animated < 2; animated++, move_thigh(self)) {
        self->posed = self->body.animated;
        bore_stance_update(stance, &(bore_stance_state){0}, false, 0, self->posed.joints);
        assert_stands(self, !animated);
    }
    bore_stance_destroy(stance);
    soldier_free(self);
}

TEST(a_rest_pose_that_an_engine_has_rounded_and_negated_is_no_clip) {
    bladed made;
    blade(&made);
    soldier *self = made.self;
    bore_stance *stance = bore_stance_create(self->body.skeleton, self->def.rig, &self->mounts[RIFLE], NULL, NULL);
    self->posed = self->body.animated;
    bore_quat *thigh = &self->posed.joints[figure_index(&self->body, "thigh")].rotation;
    *thigh = (bore_quat){3e-7F - thigh->x, -thigh->y, -thigh->z, -thigh->w};
    bore_stance_update(stance, &(bore_stance_state){0}, false, 0, self->posed.joints);
    assert_stands(self, true);
    bore_stance_destroy(stance);
    soldier_free(self);
}

TEST(a_shooter_blades_only_without_locomotion_or_animated_legs) {
    bladed made;
    blade(&made);
    soldier *self = made.self;
    soldier_start(self);
    self->input.aim_weight = 0;
    soldier_run(self, 2);
    assert_stands(self, true);
    self->input.gun.trigger = true; // Each clip of a cross-fade has it, so it holds through one.
    for (int frame = 0; frame < 20; frame++) {
        soldier_step(self, 0.01);
        assert_stands(self, true);
    }
    self->input.has_locomotion = true;
    soldier_step(self, 0.01);
    assert_stands(self, false);
    self->input.has_locomotion = false;
    move_thigh(self);
    soldier_step(self, 0.01);
    assert_stands(self, false);
    soldier_free(self);
}

TEST(a_joint_that_the_skeleton_lacks_is_named) {
    bladed made;
    blade(&made);
    const char *names[] = {"tail", ""};
    for (int i = 0; i < 2; i++) {
        made.standing[2].joint = bore_joint_named(names[i]);
        bore_error error;
        assert_null(bore_shooter_create(&made.self->def, &error));
        assert_contains(error.message, "standing.joints[2].joint");
    }
    soldier_free(made.self);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(the_hips_blade_under_the_stance_unless_a_clip_moves_a_leg),
        cmocka_unit_test(a_rest_pose_that_an_engine_has_rounded_and_negated_is_no_clip),
        cmocka_unit_test(a_shooter_blades_only_without_locomotion_or_animated_legs),
        cmocka_unit_test(a_joint_that_the_skeleton_lacks_is_named),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
