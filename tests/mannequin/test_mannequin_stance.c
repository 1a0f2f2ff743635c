// The mannequin's aiming clip.
#include "loaded.h"
#include "support/test.h"

#include <stdio.h>

#define FPS 30.0
#define EXACT_M 1e-5 // A hundredth of a millimetre.

enum {
    LAST_KEY = 60
};

static vec3 side_position(const char *name, char side) {
    char full_name[64];
    snprintf(full_name, sizeof full_name, "%s_%c", name, side);
    return node_position(full_name);
}

static vec3 on_rifle(const char *node) {
    bore_matrix to_rifle = matrix_inverse(node_matrix("rifle"));
    return matrix_point(&to_rifle, node_position(node));
}

TEST(loops_over_one_slight_breath) {
    assert_near(bore_clip_duration_s(bore_model_clip(mannequin(), 0)), LAST_KEY / FPS, 0);
    pose_aiming(0);
    vec3 start = node_position("muzzle");
    pose_aiming(1);
    assert_near(vec3_distance(node_position("muzzle"), start), 0.006, 0.004);
    pose_aiming(2);
    assert_at_most(vec3_distance(node_position("muzzle"), start), EXACT_M);
}

TEST(points_along_z_with_the_sights_below_the_eye) {
    for (int key = 0; key <= LAST_KEY; key++) {
        pose_aiming(key / FPS);
        assert_at_most(vec3_angle(node_matrix("muzzle")->z, (vec3){0, 0, 1}) * DEGREES_PER_RADIAN, 0.001);
        vec3 to_sight = vec3_sub(node_position("sight_rear"), node_position("eye_r"));
        assert_near(to_sight.y, -0.16, 0.04);
        assert_at_most(fabsf(to_sight.x), 0.1);
    }
}

TEST(hands_keep_to_the_gun_and_feet_to_the_floor_at_and_between_keys) {
    static const char *const held[] = {"hand_l", "thumb_03_l", "little_03_l", "hand_r", "index_03_r"};
    for (size_t i = 0; i < sizeof held / sizeof *held; i++) {
        pose_aiming(0);
        vec3 start = on_rifle(held[i]);
        for (int half_key = 1; half_key <= 2 * LAST_KEY; half_key++) {
            pose_aiming(half_key / (2 * FPS));
            assert_at_most(vec3_distance(on_rifle(held[i]), start), EXACT_M);
        }
    }
    pose_at_rest();
    float toe_height = node_position("toes_l").y;
    for (int key = 0; key <= LAST_KEY; key++) {
        pose_aiming(key / FPS);
        assert_near(node_position("toes_l").y, toe_height, EXACT_M);
        assert_near(node_position("toes_r").y, toe_height, EXACT_M);
    }
}

// The nearest that the rifle comes to the line of a finger's middle bone.
static float finger_to_rifle(const char *finger, char side) {
    vec3 ends[2];
    for (int i = 0; i < 2; i++) {
        char name[32];
        snprintf(name, sizeof name, "%s_0%d", finger, i + 2);
        ends[i] = side_position(name, side);
    }
    float nearest = INFINITY;
    for (int step = 0; step <= 10; step++) {
        nearest = fminf(nearest, distance_to_mesh("rifle", vec3_lerp(ends[0], ends[1], (float)step / 10)));
    }
    return nearest;
}

// A finger is about 9 mm in radius, so its bone should pass about that far from the gun: neither in it nor off it.
TEST(every_finger_rests_on_the_gun) {
    static const char *const fingers[] = {"thumb", "index", "middle", "ring", "little"};
    pose_aiming(0);
    for (const char *side = "lr"; *side; side++) {
        for (size_t i = 0; i < sizeof fingers / sizeof *fingers; i++) {
            assert_near(finger_to_rifle(fingers[i], *side), 0.009, 0.004);
        }
    }
}

TEST(elbows_are_bent_and_low_and_wrists_unstrained) {
    pose_aiming(0);
    for (const char *side = "lr"; *side; side++) {
        vec3 shoulder = side_position("upper_arm", *side);
        vec3 elbow = side_position("forearm", *side);
        vec3 wrist = side_position("hand", *side);
        float arm_length = vec3_distance(shoulder, elbow) + vec3_distance(elbow, wrist);
        assert_at_most(vec3_distance(shoulder, wrist) / arm_length, 0.88);
        assert_at_most(elbow.y, fminf(shoulder.y - 0.15F, wrist.y - 0.05F));
        vec3 hand = vec3_sub(side_position("middle_01", *side), wrist);
        assert_at_most(vec3_angle(vec3_sub(wrist, elbow), hand) * DEGREES_PER_RADIAN, 40);
    }
}

TEST(stands_bladed_with_the_left_side_leading) {
    pose_aiming(0);
    vec3 shoulders = vec3_sub(node_position("upper_arm_l"), node_position("upper_arm_r"));
    assert_near(atan2f(shoulders.z, shoulders.x) * DEGREES_PER_RADIAN, 40, 10);
    vec3 feet = vec3_sub(node_position("foot_l"), node_position("foot_r"));
    assert_true(feet.x > 0.2 && feet.z > 0.2);
}

TEST(automatic_set_up_finds_both_arms_the_bore_and_the_sights) {
    bore_setup_input input = bore_model_setup_input(mannequin());
    input.clip = bore_model_clip(mannequin(), 0);
    bore_setup *setup = bore_setup_create(&input, NULL);
    assert_non_null(setup);
    const bore_preset *best = bore_setup_preset(setup, 0);
    assert_int_equal(best->rig.arm_count, 2);
    assert_string_equal(best->rig.arms[0].hand.name, "hand_r");
    assert_string_equal(best->rig.arms[1].hand.name, "hand_l");
    assert_string_equal(best->rig.eye.joint.name, "eye_r");

    pose_aiming(0);
    const bore_matrix *holder = node_matrix(best->mount.muzzle.joint.name);
    assert_at_most(vec3_distance(matrix_point(holder, best->mount.muzzle.position), node_position("muzzle")), EXACT_M);
    assert_at_most(vec3_distance(matrix_vector(holder, best->mount.muzzle.forward), (vec3){0, 0, 1}), 1e-5);
    assert_near(best->mount.sights.front_m.up, on_rifle("sight_front").y, EXACT_M);
    assert_near(best->mount.sights.rear_m.forward, on_rifle("sight_rear").z - on_rifle("sight_front").z, EXACT_M);
    bore_setup_destroy(setup);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(loops_over_one_slight_breath),
        cmocka_unit_test(points_along_z_with_the_sights_below_the_eye),
        cmocka_unit_test(hands_keep_to_the_gun_and_feet_to_the_floor_at_and_between_keys),
        cmocka_unit_test(every_finger_rests_on_the_gun),
        cmocka_unit_test(elbows_are_bent_and_low_and_wrists_unstrained),
        cmocka_unit_test(stands_bladed_with_the_left_side_leading),
        cmocka_unit_test(automatic_set_up_finds_both_arms_the_bore_and_the_sights),
    };
    return cmocka_run_group_tests(tests, load_mannequin, unload_mannequin);
}
