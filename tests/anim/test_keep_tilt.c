// A mask that keeps the locomotion's tilt lets leans through, and leaves a body that lies as it lies.
#include "boresight/blend.h"
#include "support/figure.h"
#include "support/test.h"

#define TURN_TOLERANCE_DEG 0.002

static const figure_joint JOINTS[] = {{"hips", NULL, 0, 0, 1},
                                      {"spine", "hips", 0, 0, 1.1},
                                      {"chest", "spine", 0.05, 0, 1.4},
                                      {"head", "chest", 0, 0, 1.7}};

typedef struct scene {
    figure body;
    bore_mask *mask;
    pose layer;
} scene;

static scene scene_in(bore_space space, uint64_t seed, float keep_tilt) {
    figure body = figure_from(JOINTS, 4, (figure_options){.space = space, .seed = seed});
    bore_mask_def def = {true, 3, {{{"spine"}, 0.5F}, {{"chest"}, 1}, {{"head"}, 1}}, keep_tilt};
    return (scene){body, bore_mask_create(body.skeleton, &def, NULL, NULL), figure_shaken(&body, &(dice){seed}, 10)};
}

static void scene_free(scene *self) {
    bore_mask_destroy(self->mask);
    figure_destroy(&self->body);
}

static bore_quat tilt_toward(const scene *self, double bearing_deg, double tilt_deg) {
    point axis = point_in_space(&self->body.def.rig.space, sin(bearing_deg * DEGREE), cos(bearing_deg * DEGREE), 0);
    return turn_about(point_unit(axis), tilt_deg);
}

static pose turned(const scene *self, pose whole, bore_quat turn) {
    int32_t root = 0;
    while (bore_skeleton_parent(self->body.skeleton, root) != BORE_NO_JOINT) {
        root++;
    }
    whole.joints[root].rotation = turn_then(whole.joints[root].rotation, turn);
    return whole;
}

static pose locomotion(const scene *self, double twist_deg, bore_quat tilt) {
    point up = point_unit(point_in_space(&self->body.def.rig.space, 0, 0, 1));
    return turned(self, self->body.animated, turn_then(turn_about(up, twist_deg), tilt));
}

static pose layered(const scene *self, pose base) {
    bore_mask_layer(self->mask, base.joints, self->layer.joints, 1);
    return base;
}

static double apart_deg(const scene *self, pose first, pose second, const char *name) {
    affine a = judge_named(self->body.skeleton, first.joints, name);
    affine b = judge_named(self->body.skeleton, second.joints, name);
    return fmax(point_angle_deg(a.x, b.x), fmax(point_angle_deg(a.y, b.y), point_angle_deg(a.z, b.z)));
}

TEST(a_lean_comes_through_and_a_swing_of_the_hips_does_not_in_any_space) {
    for (int seed = 1; seed <= 24; seed++) {
        scene self = scene_in(seed % 2 ? bore_space_gltf() : bore_space_unreal(), (uint64_t)seed, seed % 3 ? 1 : 0.5F);
        pose result = layered(&self, locomotion(&self, 8.0 * (seed - 12), tilt_toward(&self, 15.0 * seed, 40)));
        pose expected = turned(&self, self.layer, tilt_toward(&self, 15.0 * seed, seed % 3 ? 40 : 20));
        assert_at_most(apart_deg(&self, result, expected, "chest"), TURN_TOLERANCE_DEG);
        assert_at_most(apart_deg(&self, result, expected, "head"), TURN_TOLERANCE_DEG);
        scene_free(&self);
    }
}

TEST(a_body_that_lies_any_way_up_keeps_its_own_rotations) {
    scene self = scene_in(bore_space_gltf(), 7, 1);
    for (int tilt_deg = 76; tilt_deg <= 180; tilt_deg += 13) {
        for (int bearing_deg = 0; bearing_deg < 360; bearing_deg += 45) {
            pose base = locomotion(&self, bearing_deg * 1.5, tilt_toward(&self, bearing_deg, tilt_deg));
            for (int joint = 1; joint < 4; joint++) {
                assert_at_most(apart_deg(&self, layered(&self, base), base, JOINTS[joint].name), TURN_TOLERANCE_DEG);
            }
        }
    }
    scene_free(&self);
}

TEST(no_fall_or_spin_makes_a_joint_jump) {
    // Up to 110 degrees of twist and 40 of the layer's own go over in 30 of tilt, at up to 1.5 times the mean rate.
    const double step_deg = 2, most_gain = 1 + 1.5 * 150 / 30;
    scene self = scene_in(bore_space_gltf(), 3, 1);
    for (int row = 0; row < 180; row++) {
        for (int column = 0; column < 180; column++) {
            double tilt_deg = row * step_deg, twist_deg = column * step_deg;
            pose here = layered(&self, locomotion(&self, twist_deg, tilt_toward(&self, 30, tilt_deg)));
            pose next = layered(&self, locomotion(&self, twist_deg + step_deg, tilt_toward(&self, 30, tilt_deg)));
            pose lower = layered(&self, locomotion(&self, twist_deg, tilt_toward(&self, 30, tilt_deg + step_deg)));
            for (int joint = 1; joint < 4; joint++) {
                assert_at_most(apart_deg(&self, here, next, JOINTS[joint].name), most_gain * step_deg);
                assert_at_most(apart_deg(&self, here, lower, JOINTS[joint].name), most_gain * step_deg);
            }
        }
    }
    scene_free(&self);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(a_lean_comes_through_and_a_swing_of_the_hips_does_not_in_any_space),
        cmocka_unit_test(a_body_that_lies_any_way_up_keeps_its_own_rotations),
        cmocka_unit_test(no_fall_or_spin_makes_a_joint_jump),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
