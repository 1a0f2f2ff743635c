// Cross-fades move at an even rate, and a mask layers one pose over another, locally or in model space.
#include "boresight/blend.h"
#include "settings/rationed_memory.h"
#include "support/figure.h"
#include "support/test.h"

#define TURN_TOLERANCE_DEG 0.002

static const figure_joint JOINTS[] = {
    {"hips", NULL, 0, 0, 1},        {"leg", "hips", 0, 0.1, 0.5},  {"spine", "hips", 0, 0, 1.1},
    {"ribs", "spine", 0, 0, 1.2},   {"chest", "ribs", 0, 0, 1.4},  {"arm", "chest", 0, 0.2, 1.4},
    {"hand", "arm", 0.5, 0.2, 1.4}, {"neck", "chest", 0, 0, 1.55}, {"head", "neck", 0, 0, 1.7},
};

/// A figure with random frames and mirrors, and two unrelated poses of it.
typedef struct scene {
    figure body;
    pose base, layer;
} scene;

static scene scene_from(uint64_t seed) {
    dice source = {seed};
    figure body = figure_from(JOINTS, sizeof JOINTS / sizeof *JOINTS, (figure_options){.seed = seed, .scaled = true});
    pose base = figure_shaken(&body, &source, 80);
    return (scene){body, base, figure_shaken(&body, &source, 80)};
}

// Children come first, to show that the order doesn't matter.
static bore_mask_def upper_body(void) {
    return (bore_mask_def){true, 3, {{{"neck"}, 0}, {{"chest"}, 1}, {{"spine"}, 0.5F}}, 0};
}

static pose layered(const scene *self, bore_mask_def def, float weight) {
    bore_mask *compiled = bore_mask_create(self->body.skeleton, &def, NULL, NULL);
    assert_non_null(compiled);
    pose result = self->base;
    bore_mask_layer(compiled, result.joints, self->layer.joints, weight);
    bore_mask_destroy(compiled);
    return result;
}

// Between two frames, the squared distances of their unit axes sum to 8 sin^2 of half the angle.
static double apart_deg(const scene *self, const pose *first, const pose *second, const char *name) {
    affine a = judge_named(self->body.skeleton, first->joints, name);
    affine b = judge_named(self->body.skeleton, second->joints, name);
    double sum = pow(point_distance(point_unit(a.x), point_unit(b.x)), 2) +
                 pow(point_distance(point_unit(a.y), point_unit(b.y)), 2) +
                 pow(point_distance(point_unit(a.z), point_unit(b.z)), 2);
    return 2 * asin(fmin(sqrt(sum / 8), 1)) / DEGREE;
}

static void check_turned(const scene *self, const pose *result, const char *name, double share) {
    double whole_deg = apart_deg(self, &self->base, &self->layer, name);
    assert_near(apart_deg(self, &self->base, result, name), share * whole_deg, TURN_TOLERANCE_DEG);
    assert_near(apart_deg(self, result, &self->layer, name), (1 - share) * whole_deg, TURN_TOLERANCE_DEG);
}

static void check_same_bits(const scene *self, const pose *a, const pose *b, const char *name) {
    int32_t joint = figure_index(&self->body, name);
    assert_memory_equal(&a->joints[joint], &b->joints[joint], sizeof(bore_transform));
}

TEST(a_cross_fade_takes_the_shorter_arc_at_an_even_rate) {
    const point axis = point_unit((point){1, 2, -2});
    for (int degrees = 1; degrees < 360; degrees += 2) {
        bore_transform from = {{1, 2, 3}, turn_about(axis, 20), {1, 1, 1}};
        bore_transform to = {{5, 2, -1}, turn_about(axis, 20 + degrees), {3, 1, 1}};
        bore_pose_blend(&from, &to, 0.25F, 1);
        bore_quat expected = turn_about(axis, 20 + 0.25 * remainder(degrees, 360));
        assert_at_most(turn_between_deg(from.rotation, expected), TURN_TOLERANCE_DEG);
        assert_at_most(point_distance(point_of(from.translation), (point){2, 2, 2}), 0);
        assert_near(from.scale.x, 1.5, 0);
    }
}

TEST(the_ends_of_a_blend_are_the_poses_own_bits) {
    scene self = scene_from(1);
    size_t size = (size_t)self.body.joint_count * sizeof(bore_transform);
    pose result = self.base;
    bore_pose_blend(result.joints, self.layer.joints, 0, self.body.joint_count);
    bore_pose_blend(result.joints, self.layer.joints, NAN, self.body.joint_count);
    assert_memory_equal(&result, &self.base, size);
    bore_pose_blend(result.joints, self.layer.joints, 1, self.body.joint_count);
    assert_memory_equal(&result, &self.layer, size);
    result = layered(&self, upper_body(), 0);
    assert_memory_equal(&result, &self.base, size);
    result = layered(&self, bore_default_rig_def().mask, 1);
    assert_memory_equal(&result, &self.layer, size);
    figure_destroy(&self.body);
}

TEST(in_model_space_each_listed_joint_turns_by_its_weight) {
    for (uint64_t seed = 1; seed <= 200; seed++) {
        scene self = scene_from(seed);
        pose full = layered(&self, upper_body(), 1), part = layered(&self, upper_body(), 0.6F);
        check_turned(&self, &full, "spine", 0.5);
        check_turned(&self, &full, "chest", 1);
        check_turned(&self, &full, "hand", 1);
        check_turned(&self, &part, "spine", 0.3);
        check_turned(&self, &part, "chest", 0.6);
        static const char *const untouched[] = {"hips", "leg", "neck", "head"};
        for (size_t i = 0; i < sizeof untouched / sizeof *untouched; i++) {
            check_same_bits(&self, &full, &self.base, untouched[i]);
        }
        figure_destroy(&self.body);
    }
}

TEST(every_kind_of_mirror_above_the_chest_is_allowed_for) {
    for (unsigned signs = 0; signs < 64; signs++) {
        scene self = scene_from(signs + 1);
        for (unsigned k = 0; k < 2; k++) {
            int32_t joint = figure_index(&self.body, k ? "hips" : "spine");
            unsigned own = signs >> (3 * k);
            bore_vec3 scale = {(own & 1U) ? -2.0F : 2.0F, (own & 2U) ? -2.0F : 2.0F, (own & 4U) ? -2.0F : 2.0F};
            self.base.joints[joint].scale = self.layer.joints[joint].scale = scale;
        }
        bore_mask_def def = upper_body();
        def.joints[2].weight = signs % 3 ? 0.5F : 0;
        pose result = layered(&self, def, 1);
        check_turned(&self, &result, "hand", 1);
        figure_destroy(&self.body);
    }
}

TEST(a_local_mask_is_a_cross_fade_for_each_joint) {
    scene self = scene_from(3);
    bore_mask_def def = upper_body();
    def.model_space = false;
    pose result = layered(&self, def, 1), half = self.base;
    bore_pose_blend(half.joints, self.layer.joints, 0.5F, self.body.joint_count);
    check_same_bits(&self, &result, &self.base, "hips");
    check_same_bits(&self, &result, &half, "spine");
    check_same_bits(&self, &result, &half, "ribs");
    check_same_bits(&self, &result, &self.layer, "chest");
    check_same_bits(&self, &result, &self.base, "head");
    figure_destroy(&self.body);
}

TEST(a_bad_mask_is_refused_by_its_key) {
    static const struct {
        bore_mask_joint entry;
        const char *message;
    } cases[] = {
        {{{"chset"}, 1}, "mask.joints[1].joint: no joint"},
        {{{""}, 1}, "mask.joints[1].joint is empty"},
        {{{"neck"}, 1}, "lists \"neck\" again"},
        {{{"chest"}, 2}, "mask.joints[1].weight"},
    };
    scene self = scene_from(4);
    bore_error error;
    for (size_t i = 0; i < sizeof cases / sizeof *cases; i++) {
        bore_mask_def def = upper_body();
        def.joints[1] = cases[i].entry;
        assert_null(bore_mask_create(self.body.skeleton, &def, NULL, &error));
        assert_contains(error.message, cases[i].message);
    }
    bore_mask_def too_long = bore_default_mask_def();
    too_long.joint_count = BORE_MAX_MASK_JOINTS + 1;
    assert_null(bore_mask_create(self.body.skeleton, &too_long, NULL, &error));
    assert_null(bore_mask_create(self.body.skeleton, NULL, NULL, &error));
    figure_destroy(&self.body);
}

TEST(a_failed_allocation_leaks_nothing) {
    scene self = scene_from(5);
    bore_mask_def def = upper_body();
    for (int refused = 0; refused < 4; refused++) {
        ration memory = {.refused = refused};
        bore_allocator allocator = ration_allocator(&memory);
        bore_mask *compiled = bore_mask_create(self.body.skeleton, &def, &allocator, NULL);
        assert_int_equal(compiled == NULL, memory.requests > refused);
        bore_mask_destroy(compiled);
        assert_int_equal(memory.live, 0);
    }
    figure_destroy(&self.body);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(a_cross_fade_takes_the_shorter_arc_at_an_even_rate),
        cmocka_unit_test(the_ends_of_a_blend_are_the_poses_own_bits),
        cmocka_unit_test(in_model_space_each_listed_joint_turns_by_its_weight),
        cmocka_unit_test(every_kind_of_mirror_above_the_chest_is_allowed_for),
        cmocka_unit_test(a_local_mask_is_a_cross_fade_for_each_joint),
        cmocka_unit_test(a_bad_mask_is_refused_by_its_key),
        cmocka_unit_test(a_failed_allocation_leaks_nothing),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
