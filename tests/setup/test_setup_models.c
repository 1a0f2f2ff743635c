// Set-up on other people's models. The expected joints and muzzles are model-labelled, from renders of each.
#include "authoring/gun/shape.h"
#include "boresight/io.h"
#include "math/matrix.h"
#include "puppet.h"

#include <stdlib.h>

typedef struct character {
    const char *path, *clip;
    const char *upper, *lower, *hand, *muzzle; // Of the right arm.
    bore_axis forward;
    bool is_viewmodel;
    int grips;
    bore_vec3 bore; // In model space, in the preview pose.
    float within_deg;
} character;

// A bare hand's bore is one of its own axes, which may be well off the way that its arm points.
// clang-format off
static const character CHARACTERS[] = {
    {"rogue/Rogue.glb", "2H_Ranged_Shooting", "upperarm.r", "lowerarm.r", "wrist.r", "2H_Crossbow",
     BORE_POSITIVE_Z, false, 2, {0, 0, 1}, 2},
    {"rogue/Rogue.glb", "1H_Ranged_Aiming", "upperarm.r", "lowerarm.r", "wrist.r", "1H_Crossbow",
     BORE_POSITIVE_Z, false, 1, {0, 0, 1}, 2},
    {"animation-library/AnimationLibrary_Godot_Standard.gltf", "Pistol_Aim_Neutral", "DEF-upper_arm.R",
     "DEF-forearm.R", "DEF-hand.R", "DEF-hand.R", BORE_POSITIVE_Z, false, 2, {0, 0, 1}, 12},
    {"fps-arms/fps_arms.glb", "Idle", "DEF-upper_arm.R", "DEF-forearm.R", "DEF-hand.R", "DEF-hand.R",
     BORE_POSITIVE_Z, true, 2, {0, 0, 1}, 12},
    {"fps-akm/FpsRig.glb", "Idle", "UpperArm.R.001", "LowerArm.R.001", "Hand.R.001", "Root",
     BORE_POSITIVE_X, true, 2, {1, 0, 0}, 1},
    {"unreal-male/human-male.glb", NULL, "upperarm_r", "lowerarm_r", "hand_r", "hand_r",
     BORE_POSITIVE_Z, false, 1, {-1, 0, 0}, 1},
    {"godette/Godette_vrm_v4.vrm", NULL, "upper_arm.r_Armature", "lowerarm.r_Armature", "hand.r_Armature",
     "hand.r_Armature", BORE_NEGATIVE_Z, false, 1, {1, 0, 0}, 1},
    {"robot/player.glb", "shooting_standing", "l-arm", "l-forearm", "", "l-forearm", // Its names are mirrored.
     BORE_POSITIVE_Z, false, 1, {0, 0, 1}, 3},
    {"khronos/RiggedFigure/RiggedFigure.glb", NULL, "arm_joint_R_1", "arm_joint_R_2", "arm_joint_R_3", "arm_joint_R_3",
     BORE_POSITIVE_Z, false, 1, {-0.14F, -0.08F, 0.09F}, 12},
};
// clang-format on

static bore_model *load(const char *name) {
    char path[1024];
    snprintf(path, sizeof path, "%s/%s", BORE_TEST_RIGS, name);
    bore_error error;
    bore_model *model = bore_model_load(path, NULL, &error);
    if (!model) {
        fail_msg("%s", error.message);
    }
    return model;
}

static bore_matrix muzzle_matrix(const bore_setup_input *input, const bore_preset *preset) {
    size_t count = (size_t)bore_skeleton_joint_count(input->skeleton);
    bore_transform *pose = malloc(count * sizeof *pose);
    bore_matrix *matrices = malloc(count * sizeof *matrices);
    memcpy(pose, bore_skeleton_rest_pose(input->skeleton), count * sizeof *pose);
    if (input->clip) {
        bore_clip_sample(input->clip, preset->preview_time_s, pose);
    }
    bore_skeleton_to_model(input->skeleton, pose, matrices);
    bore_matrix matrix = matrices[bore_skeleton_find(input->skeleton, preset->mount.muzzle.joint.name, NULL)];
    free(pose);
    free(matrices);
    return matrix;
}

TEST(each_character_gets_its_arms_facing_and_bore) {
    for (size_t i = 0; i < sizeof CHARACTERS / sizeof CHARACTERS[0]; i++) {
        const character *expected = &CHARACTERS[i];
        bore_model *model = load(expected->path);
        bore_setup_input input = bore_model_setup_input(model);
        if (expected->clip) {
            input.clip = bore_model_clip(model, bore_model_find_clip(model, expected->clip, NULL));
        }
        bore_preset best = best_preset(&input);
        assert_int_equal(best.rig.arm_count, 2);
        assert_string_equal(best.rig.arms[0].upper.name, expected->upper);
        assert_string_equal(best.rig.arms[0].lower.name, expected->lower);
        assert_string_equal(best.rig.arms[0].hand.name, expected->hand);
        assert_string_equal(best.mount.muzzle.joint.name, expected->muzzle);
        assert_int_equal(best.rig.space.forward, expected->forward);
        assert_int_equal(best.rig.viewmodel.enabled, expected->is_viewmodel);
        assert_int_equal(best.mount.grip_count, expected->grips);
        bore_matrix muzzle = muzzle_matrix(&input, &best);
        assert_at_most(vec3_angle(matrix_vector(&muzzle, best.mount.muzzle.forward), expected->bore) *
                           DEGREES_PER_RADIAN,
                       expected->within_deg);
        assert_true(vec3_normalize(matrix_vector(&muzzle, best.mount.muzzle.up)).y > 0.5F);
        bore_model_destroy(model);
    }
}

static const char *const GUNS[] = {"blasters/blaster.glb", "blasters/blaster-repeater.glb",
                                   "crossbows/crossbow_1handed.gltf", "crossbows/crossbow_2handed.gltf",
                                   "fps-arms/small_laser_pistol.glb"};

enum {
    MOST_VERTICES = 65536,
    MOST_NODES = 4
};

// All of a gun's meshes as one, turned within it as applying a rotation in a modelling program does.
static bore_mesh load_gun(const char *path, quat baked) {
    static bore_vec3 points[MOST_VERTICES];
    static uint32_t indices[3 * MOST_VERTICES];
    bore_model *model = load(path);
    bore_setup_input input = bore_model_setup_input(model);
    bore_matrix matrices[MOST_NODES];
    assert_true(bore_skeleton_joint_count(input.skeleton) <= MOST_NODES);
    bore_skeleton_to_model(input.skeleton, bore_skeleton_rest_pose(input.skeleton), matrices);
    bore_mesh whole = {.positions = points, .indices = indices};
    for (const bore_mesh *part = input.meshes; part < input.meshes + input.mesh_count; part++) {
        assert_true(whole.vertex_count + part->vertex_count <= MOST_VERTICES);
        assert_true(whole.triangle_count + part->triangle_count <= MOST_VERTICES);
        bore_mesh_to_model(part, matrices, points + whole.vertex_count);
        for (int32_t i = 0; i < 3 * part->triangle_count; i++) {
            indices[3 * whole.triangle_count + i] = part->indices[i] + (uint32_t)whole.vertex_count;
        }
        whole.vertex_count += part->vertex_count;
        whole.triangle_count += part->triangle_count;
    }
    for (int32_t v = 0; v < whole.vertex_count; v++) {
        points[v] = quat_rotate(baked, points[v]);
    }
    bore_model_destroy(model);
    return whole;
}

TEST(a_rotation_baked_into_a_gun_leaves_its_bore) {
    quat baked = quat_about(vec3_normalize((vec3){1, 2, 0.5F}), 0.5F);
    for (size_t i = 0; i < sizeof GUNS / sizeof GUNS[0]; i++) {
        puppet *body = puppet_new(bore_space_gltf());
        puppet_add_body(body, &PLAIN, 2, 0);
        puppet_bend_arm(body, 0, (bore_offset){0.25F, 0.2F, 1.4F}, (bore_offset){0.5F, 0.2F, 1.45F});
        body->meshes[body->mesh_count++] = load_gun(GUNS[i], baked);
        body->meshes[0].joint = puppet_joint(body, body->arms[0].hand, "gun", (bore_offset){0.5F, 0.28F, 1.45F});
        bore_setup_input input = puppet_input(body);
        bore_muzzle_def muzzle = best_preset(&input).mount.muzzle;
        assert_at_most(vec3_angle(muzzle.forward, quat_rotate(baked, (vec3){0, 0, 1})) * DEGREES_PER_RADIAN, 0.25);
    }
}

TEST(separate_guns_are_read_without_hints) {
    for (size_t i = 0; i < sizeof GUNS / sizeof GUNS[0]; i++) {
        bore_mesh mesh = load_gun(GUNS[i], quat_identity());
        bore_gun_cloud cloud = {.points = mesh.positions, .point_count = mesh.vertex_count};
        bore_gun_shape shape;
        assert_true(bore_read_gun(&cloud, &shape));
        assert_vector(shape.muzzle.forward, 0, 0, 1, 0);
        assert_vector(shape.muzzle.up, 0, 1, 0, 0);
    }
}

TEST(a_fox_a_tree_and_a_cube_have_no_arms) {
    static const char *const paths[] = {"khronos/Fox/Fox.glb", "khronos/RecursiveSkeletons/RecursiveSkeletons.glb",
                                        "khronos/AnimatedMorphCube/glTF-Quantized/AnimatedMorphCube.gltf"};
    for (size_t i = 0; i < sizeof paths / sizeof paths[0]; i++) {
        bore_model *model = load(paths[i]);
        bore_setup_input input = bore_model_setup_input(model);
        bore_error error;
        assert_null(bore_setup_create(&input, &error));
        assert_contains(error.message, "no arms");
        bore_model_destroy(model);
    }
}

int main(void) {
    FILE *notes = fopen(BORE_TEST_RIGS "/README.md", "rb");
    if (!notes) {
        return EXIT_SKIPPED;
    }
    fclose(notes);
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(each_character_gets_its_arms_facing_and_bore),
        cmocka_unit_test(a_rotation_baked_into_a_gun_leaves_its_bore),
        cmocka_unit_test(separate_guns_are_read_without_hints),
        cmocka_unit_test(a_fox_a_tree_and_a_cube_have_no_arms),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
