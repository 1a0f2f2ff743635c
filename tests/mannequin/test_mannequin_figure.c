// The mannequin at rest: its proportions, its skin and its rifle.
#include "loaded.h"
#include "mannequin/mannequin.h"
#include "support/test.h"

#define HEIGHT 1.8

static float length_between(const char *from, const char *to) {
    return vec3_distance(node_position(from), node_position(to));
}

TEST(stands_on_the_floor_facing_z) {
    pose_at_rest();
    assert_near(farthest_along("body", (vec3){0, 1, 0}), HEIGHT, 0.001);
    assert_near(farthest_along("body", (vec3){0, -1, 0}), 0, 0.001);
    assert_true(node_position("toes_l").z > node_position("foot_l").z + 0.1);
    assert_true(node_position("eye_r").z > node_position("head").z + 0.05);
    assert_true(node_position("hand_r").x < 0);
}

// The usual fractions of an adult's height, each within 2% of that height.
TEST(has_human_proportions) {
    const double tolerance = 0.02;
    pose_at_rest();
    assert_near(node_position("eye_l").y / HEIGHT, 0.936, tolerance);
    assert_near(node_position("upper_arm_l").y / HEIGHT, 0.818, tolerance);
    assert_near(node_position("thigh_l").y / HEIGHT, 0.53, tolerance);
    assert_near(node_position("shin_l").y / HEIGHT, 0.285, tolerance);
    assert_near(length_between("upper_arm_l", "forearm_l") / HEIGHT, 0.172, tolerance);
    assert_near(length_between("forearm_l", "hand_l") / HEIGHT, 0.15, tolerance);
    assert_near(farthest_along("body", (vec3){1, 0, 0}) / HEIGHT, 0.51, tolerance);
    assert_near(farthest_along("body", (vec3){-1, 0, 0}) / HEIGHT, 0.51, tolerance);
}

TEST(weights_sum_to_one_and_stay_on_their_own_side) {
    pose_at_rest();
    bore_setup_input input = bore_model_setup_input(mannequin());
    int checked = 0;
    for (const bore_mesh *mesh = input.meshes; mesh < input.meshes + input.mesh_count; mesh++) {
        if (mesh->joint != node_index("body")) {
            continue;
        }
        assert_in_range(mesh->skin_joint_count, 55, 66);
        for (int32_t vertex = 0; vertex < mesh->vertex_count; vertex++, checked++) {
            double sum = 0;
            for (int32_t i = vertex * BORE_MESH_INFLUENCES; i < (vertex + 1) * BORE_MESH_INFLUENCES; i++) {
                float joint_x = -mesh->inverse_binds[mesh->influences[i]].origin.x;
                assert_true(mesh->weights[i] * joint_x * mesh->positions[vertex].x >= 0);
                sum += mesh->weights[i];
            }
            assert_near(sum, 1, 1e-6);
        }
    }
    assert_true(checked > 1000);
}

static void add_signed_volume(const vec3 corners[3], void *user) {
    double *halves = user;
    halves[corners[0].x + corners[1].x + corners[2].x < 0] +=
        vec3_dot(corners[0], vec3_cross(corners[1], corners[2])) / 6.0;
}

// A person holds about 75 litres. A shape that was wound inside out would count against its half.
TEST(both_halves_of_the_skin_face_outwards) {
    pose_at_rest();
    double halves[2] = {0};
    each_triangle("body", add_signed_volume, halves);
    assert_near(halves[0], halves[1], 1e-5);
    assert_near(halves[0] + halves[1], 0.075, 0.015);
}

TEST(the_rifle_is_in_the_right_hand) {
    const bore_skeleton *skeleton = bore_model_skeleton(mannequin());
    assert_int_equal(bore_skeleton_parent(skeleton, node_index("rifle")), node_index("hand_r"));
    assert_int_equal(bore_skeleton_parent(skeleton, node_index("muzzle")), node_index("rifle"));
}

TEST(the_unarmed_figure_has_the_same_joints_and_neither_gun_nor_clip) {
    pose_at_rest();
    vec3 fingertip = node_position("little_03_r");
    size_t size = 0;
    void *file = bore_mannequin_unarmed_glb(&size, NULL);
    load_file(file, size);
    pose_at_rest();
    assert_near(vec3_distance(node_position("little_03_r"), fingertip), 0, 0);
    assert_true(bore_skeleton_find(bore_model_skeleton(mannequin()), "muzzle", NULL) < 0);
    assert_int_equal(bore_model_clip_count(mannequin()), 0);
    load_mannequin(NULL);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(stands_on_the_floor_facing_z),
        cmocka_unit_test(has_human_proportions),
        cmocka_unit_test(weights_sum_to_one_and_stay_on_their_own_side),
        cmocka_unit_test(both_halves_of_the_skin_face_outwards),
        cmocka_unit_test(the_rifle_is_in_the_right_hand),
        cmocka_unit_test(the_unarmed_figure_has_the_same_joints_and_neither_gun_nor_clip),
    };
    return cmocka_run_group_tests(tests, load_mannequin, unload_mannequin);
}
