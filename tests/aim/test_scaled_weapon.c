// A viewmodel whose weapon is drawn at another size, judged from the pose that the game would draw.
#include "aim/aimed.h"
#include "boresight/zoom.h"

typedef struct scene {
    figure body;
    bore_aim *aim;
    bore_aim_input input;
    bore_scaled_weapon weapon;
    aimed before;
    pose drawn;
    bore_aim_result result;
} scene;

static void set_scene(scene *self, figure_options options, float sights, float scale) {
    self->body = figure_rifleman(options);
    self->body.def.mount.sights.enabled = true;
    self->aim = solver_for(&self->body);
    self->input = input_at(figure_target(&self->body, 15, -10, 6));
    self->input.sights = sights;
    // The grip is the middle of the right hand, which has one finger.
    self->weapon = (bore_scaled_weapon){self->body.skeleton, figure_index(&self->body, "gun"),
                                        figure_local(&self->body, "gun", 0.26, 0.125, 1.375), scale};
    self->before = aim_pose(&self->body, self->aim, NULL, &self->input, 0, &self->body.animated);
    self->drawn = self->before.posed;
    self->result = self->before.result;
}

static void end_scene(scene *self) {
    bore_aim_destroy(self->aim);
    figure_destroy(&self->body);
}

static void scale_weapon(scene *self) {
    bore_transform *gun = &self->drawn.joints[self->weapon.joint];
    *gun = bore_viewmodel_scale_weapon(*gun, self->weapon.grip, self->weapon.scale);
}

static bool fit(scene *self) {
    return bore_aim_fit_scaled_weapon(self->aim, &self->weapon, self->input.sights, self->drawn.joints, &self->result);
}

static point in_metres(const scene *self, bore_vec3 position) {
    return point_from_space(&self->body.def.rig.space, point_of(position));
}

/// Where the drawn gun has the point that is there in the animated pose.
static point on_gun(const scene *self, double forward, double right, double up) {
    affine gun = judge_joint(self->body.skeleton, self->drawn.joints, self->weapon.joint);
    point local = point_of(figure_local(&self->body, "gun", forward, right, up));
    return point_from_space(&self->body.def.rig.space, affine_point(&gun, local));
}

static point front_sight(const scene *self) {
    return on_gun(self, 0.75, 0.12, 1.54);
}

static point rear_sight(const scene *self) {
    return on_gun(self, 0.3, 0.12, 1.544);
}

static double off_the_eyes_line(const scene *self, point sight) {
    return point_off_line(sight, (point){0.08, 0.04, 1.64}, in_metres(self, self->input.target));
}

static const float scales[] = {0.5F, 0.8F, 1.2F, 2};

static figure_options viewmodel_number(uint64_t seed) {
    return (figure_options){.space = seed % 3 ? bore_space_unreal() : bore_space_gltf(),
                            .carry = AS_VIEWMODEL,
                            .seed = seed,
                            .scaled = true};
}

// The rear sight is 169 mm above the grip and 5 mm to its left, so a fifth of that is 33.8 mm; the sights' slope adds a
// little.
TEST(the_scale_alone_takes_the_sights_off_the_line) {
    scene self;
    set_scene(&self, (figure_options){.carry = AS_VIEWMODEL}, 1, 1.2F);
    scale_weapon(&self);
    assert_near(off_the_eyes_line(&self, rear_sight(&self)), 0.0339, 1e-4);
    end_scene(&self);
}

TEST(fitted_the_sights_are_in_line_at_any_scale_and_the_rear_one_stays_put) {
    for (uint64_t seed = 0; seed < 12; seed++) {
        scene self;
        set_scene(&self, viewmodel_number(seed), 1, scales[seed % 4]);
        scale_weapon(&self);
        assert_true(fit(&self));
        assert_at_most(off_the_eyes_line(&self, front_sight(&self)), HAND_TOLERANCE);
        assert_at_most(point_distance(rear_sight(&self), in_metres(&self, self.before.result.rear_sight)),
                       HAND_TOLERANCE);
        assert_at_most(point_distance(front_sight(&self), in_metres(&self, self.result.front_sight)), HAND_TOLERANCE);
        assert_memory_equal(&self.result.shot, &self.before.result.shot, sizeof(bore_frame));
        end_scene(&self);
    }
}

TEST(at_the_hip_the_grip_stays_put_and_the_bore_still_hits) {
    for (uint64_t seed = 0; seed < 12; seed++) {
        scene self;
        set_scene(&self, viewmodel_number(seed), 0, scales[seed % 4]);
        point grip = on_gun(&self, 0.26, 0.125, 1.375);
        assert_true(fit(&self));
        scale_weapon(&self);
        assert_at_most(point_distance(on_gun(&self, 0.26, 0.125, 1.375), grip), HAND_TOLERANCE);
        assert_at_most(
            judge_aim_error_deg(self.body.skeleton, self.drawn.joints, &self.body.def.mount.muzzle, self.input.target),
            AIM_TOLERANCE_DEG);
        assert_at_most(point_distance(on_gun(&self, 0.8, 0.12, 1.48), in_metres(&self, self.result.muzzle.position)),
                       HAND_TOLERANCE);
        end_scene(&self);
    }
}

TEST(each_hand_is_on_the_same_part_of_the_gun_as_before) {
    for (int i = 0; i < 12; i++) {
        scene self;
        set_scene(&self, (figure_options){.carry = AS_VIEWMODEL}, (float)(i % 3) / 2, scales[i % 4]);
        scale_weapon(&self);
        assert_true(fit(&self));
        assert_at_most(point_distance(figure_where(&self.body, &self.drawn, "hand.l"), on_gun(&self, 0.44, 0.09, 1.4)),
                       HAND_TOLERANCE);
        point wrist = figure_where(&self.body, &self.drawn, "hand.r");
        point middle = point_scale(point_add(wrist, figure_where(&self.body, &self.drawn, "finger.r")), 0.5);
        assert_at_most(point_distance(middle, on_gun(&self, 0.26, 0.125, 1.375)), HAND_TOLERANCE);
        end_scene(&self);
    }
}

TEST(a_body_or_a_scale_or_grip_that_cannot_be_used_changes_nothing) {
    const float bad_scales[] = {0, -1, NAN, INFINITY};
    for (int i = 0; i < 7; i++) {
        scene self;
        set_scene(&self, (figure_options){.carry = i == 4 ? IN_HAND : AS_VIEWMODEL}, 1, i < 4 ? bad_scales[i] : 1.2F);
        self.weapon.grip.x = i == 5 ? NAN : self.weapon.grip.x;
        self.weapon.joint = i == 6 ? self.body.joint_count : self.weapon.joint;
        assert_false(fit(&self));
        assert_memory_equal(&self.drawn, &self.before.posed, sizeof(pose));
        assert_memory_equal(&self.result, &self.before.result, sizeof self.result);
        end_scene(&self);
    }
}

// The left hand's hold is 185 mm from the grip, so it moves by 37 mm, at 48 degrees to the line from its
// shoulder. The shoulder is left the part across that line, and a millimetre from the turn onto the target.
TEST(the_elbow_gives_a_longer_reach_and_the_hand_keeps_its_angle_on_the_gun) {
    scene self;
    set_scene(&self, (figure_options){.carry = AS_VIEWMODEL}, 0, 1.2F);
    assert_true(fit(&self));
    assert_at_most(point_distance(figure_where(&self.body, &self.drawn, "upper.l"),
                                  figure_where(&self.body, &self.before.posed, "upper.l")),
                   0.037 * sin(48 * DEGREE) + 0.001);
    slip hand = judge_slip(self.body.skeleton, self.before.posed.joints, self.drawn.joints, &self.body.def.mount.muzzle,
                           "hand.l");
    assert_near(hand.distance, 0.0370, 1e-4);
    assert_at_most(hand.angle_deg, AIM_TOLERANCE_DEG);
    end_scene(&self);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(the_scale_alone_takes_the_sights_off_the_line),
        cmocka_unit_test(fitted_the_sights_are_in_line_at_any_scale_and_the_rear_one_stays_put),
        cmocka_unit_test(at_the_hip_the_grip_stays_put_and_the_bore_still_hits),
        cmocka_unit_test(each_hand_is_on_the_same_part_of_the_gun_as_before),
        cmocka_unit_test(a_body_or_a_scale_or_grip_that_cannot_be_used_changes_nothing),
        cmocka_unit_test(the_elbow_gives_a_longer_reach_and_the_hand_keeps_its_angle_on_the_gun),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
