// Input that set-up refuses or passes over, and bodies that lack parts.
#include "boresight/holding.h"
#include "puppet.h"

static const bore_offset GRIP = {0.3F, 0.1F, 1.35F};
static const bore_matrix IDENTITY = {{1, 0, 0}, {0, 1, 0}, {0, 0, 1}, {0, 0, 0}};

static const bore_gun_model RIFLE = {
    .style = BORE_STYLE_LONG_GUN,
    .length = 0.85F,
    .muzzle = {{0.55F, 0, 0}, {1, 0, 0}, {0, 0, 1}},
    .front_sight = {0.5F, 0, 0.05F},
    .rear_sight = {0, 0, 0.05F},
    .stock = {-0.3F, 0, -0.02F},
    .main_grip = {{0, 0, -0.07F}, {0.28F, 0, 0.96F}, 0.015F, 0.024F},
    .support_grip = {{0.3F, 0, -0.01F}, {1, 0, 0}, 0.02F, 0.024F},
};

static puppet *person(const scheme *names) {
    puppet *body = puppet_new(bore_space_gltf());
    puppet_add_body(body, names, 2, 0);
    return body;
}

static void assert_invalid(const bore_setup_input *input, const char *words) {
    bore_rig_def rig = bore_default_rig_def();
    bore_error error = {0};
    assert_false(bore_setup_gaze(input, &rig, &error));
    assert_int_equal(error.status, BORE_INVALID);
    assert_contains(error.message, words);
}

TEST(counts_without_their_arrays_are_refused) {
    const bore_setup_input sound = puppet_input(person(&PLAIN));
    for (int32_t count = -1; count <= 1; count += 2) {
        bore_setup_input input = sound;
        input.hidden_mesh_count = count;
        assert_invalid(&input, "hidden_meshes");
        input = sound;
        input.hidden_joint_count = count;
        assert_invalid(&input, "hidden_joints");
        input = sound;
        input.humanoid_count = count;
        assert_invalid(&input, "humanoid");
    }
}

TEST(a_hidden_mesh_is_checked_as_a_shown_one_is) {
    bore_setup_input input = puppet_input(person(&PLAIN));
    bore_mesh mesh = {.vertex_count = 1,
                      .positions = &(bore_vec3){0, 0, 0},
                      .skin_joint_count = 1,
                      .skin_joints = &(int32_t){0},
                      .inverse_binds = &IDENTITY};
    input.hidden_mesh_count = 1;
    input.hidden_meshes = &mesh;
    assert_invalid(&input, "hidden_meshes[0] has a skin");
    mesh.influences = (uint16_t[BORE_MESH_INFLUENCES]){0};
    assert_invalid(&input, "hidden_meshes[0] has a skin");
}

TEST(gaze_needs_a_skeleton_a_space_and_a_rig_to_fill) {
    bore_setup_input input = bore_default_setup_input();
    assert_invalid(&input, "skeleton");
    input = puppet_input(person(&PLAIN));
    assert_false(bore_setup_gaze(&input, NULL, NULL));
    input.space.units_per_metre = -1;
    assert_invalid(&input, "units_per_metre");
}

TEST(one_eye_within_the_other_counts_once) {
    for (int outer = 0; outer < 2; outer++) {
        puppet *body = person(&PLAIN);
        int32_t eyes[2];
        eyes[outer] = puppet_joint(body, body->trunk[4], "a", (bore_offset){0.09F, 0.03F, 1.68F});
        eyes[!outer] = puppet_joint(body, eyes[outer], "b", (bore_offset){0.09F, -0.03F, 1.68F});
        bore_setup_input input = puppet_input(body);
        const bore_humanoid_bone map[] = {{"rightEye", eyes[0]}, {"leftEye", eyes[1]}};
        input.humanoid = map;
        input.humanoid_count = 2;
        bore_rig_def rig = bore_default_rig_def();
        assert_true(bore_setup_gaze(&input, &rig, NULL));
        assert_int_equal(rig.gaze.eye_count, 1);
        assert_int_equal(puppet_find(body, rig.gaze.eyes[0]), eyes[0]);
    }
}

TEST(the_head_is_not_its_own_eye) {
    puppet *body = person(&PLAIN);
    bore_setup_input input = puppet_input(body);
    input.humanoid = &(bore_humanoid_bone){"rightEye", body->trunk[4]};
    input.humanoid_count = 1;
    bore_rig_def rig = bore_default_rig_def();
    assert_true(bore_setup_gaze(&input, &rig, NULL));
    assert_int_equal(rig.gaze.eye_count, 0);
}

static void assert_not_held(const bore_setup_input *input, bore_gun_model gun, float length_m, const char *words) {
    bore_preset preset = {0};
    bore_error error = {0};
    assert_false(bore_setup_hold_gun(&preset, input, &gun, &(bore_attach_def){.length_m = length_m}, &error));
    assert_int_equal(error.status, BORE_INVALID);
    assert_contains(error.message, words);
}

TEST(holding_needs_a_character_and_a_gun_with_a_style_and_a_finite_length) {
    bore_setup_input input = bore_default_setup_input();
    assert_not_held(NULL, RIFLE, 0, "skeleton");
    assert_not_held(&input, RIFLE, 0, "skeleton");
    input = puppet_input(person(&PLAIN));
    assert_not_held(&input, RIFLE, INFINITY, "attach.length_m");
    assert_not_held(&input, RIFLE, -1, "attach.length_m");
    bore_gun_model gun = RIFLE;
    gun.style = BORE_STYLE_UNKNOWN;
    assert_not_held(&input, gun, 0, "no style");
    bore_preset preset = {0};
    assert_false(bore_setup_hold_gun(&preset, &input, NULL, NULL, NULL));
    bore_preset_release(NULL);
}

/// The gun hangs from `joint`, and `grip_count` arms hold it.
static void assert_holds(const bore_setup_input *input, const char *joint, int32_t grip_count) {
    bore_preset preset = {0};
    bore_error error = {0};
    bore_setup_hold_gun(&preset, input, &RIFLE, NULL, &error);
    assert_string_equal(error.message, "");
    assert_string_equal(preset.mount.attachment.joint.name, joint);
    assert_int_equal(preset.mount.grip_count, grip_count);
    bore_aim_def def = bore_default_aim_def();
    def.rig = preset.rig;
    def.mount = preset.mount;
    bore_aim_destroy(bore_aim_create(input->skeleton, &def, &error));
    assert_string_equal(error.message, "");
    bore_preset_release(&preset);
}

/// Gives a joint a rod of flesh that reaches 0.3 m outwards. The body's right is -X.
static void add_flesh(puppet *body, int32_t joint, float sign) {
    int32_t mesh = body->mesh_count++;
    for (int i = 0; i < 8; i++) {
        body->points[mesh][i] = (bore_vec3){i & 1 ? -0.3F * sign : 0, i & 2 ? 0.04F : -0.04F, i & 4 ? 0.04F : -0.04F};
    }
    body->meshes[mesh] = (bore_mesh){.joint = joint, .vertex_count = 8, .positions = body->points[mesh]};
}

/// Its arms end at the elbow's joint, or have only the shoulder's.
static bore_setup_input person_without_hands(bool has_elbows) {
    scheme names = PLAIN;
    names.arm[has_elbows ? 3 : 2] = (arm_joint){0};
    puppet *body = person(&names);
    for (int side = 0; side < 2; side++) {
        add_flesh(body, has_elbows ? body->arms[side].lower : body->arms[side].upper, side ? -1 : 1);
    }
    return puppet_input(body);
}

TEST(an_arm_without_a_wrist_holds_the_gun_alone_on_its_forearm) {
    bore_setup_input input = person_without_hands(true);
    assert_holds(&input, "forearm.R", 1);
}

TEST(an_arm_of_one_bone_holds_the_gun_alone) {
    bore_setup_input input = person_without_hands(false);
    assert_holds(&input, "upper_arm.R", 1);
}

TEST(an_arm_without_a_wrist_holds_the_gun_alone_over_a_pose) {
    for (int has_elbows = 0; has_elbows < 2; has_elbows++) {
        bore_setup_input input = person_without_hands(has_elbows);
        input.preview_pose = bore_skeleton_rest_pose(input.skeleton);
        assert_holds(&input, has_elbows ? "forearm.R" : "upper_arm.R", 1);
    }
}

TEST(arms_without_a_trunk_hold_a_rifle_in_both_hands) {
    for (int has_parent = 0; has_parent < 2; has_parent++) {
        scheme names = PLAIN;
        memmove(names.arm, names.arm + 1, 4 * sizeof *names.arm);
        puppet *body = puppet_new(bore_space_gltf());
        int32_t top = has_parent ? puppet_joint(body, BORE_NO_JOINT, "Armature", (bore_offset){0}) : BORE_NO_JOINT;
        puppet_add_arm(body, &names, 0, top, (bore_offset){0, 0, 1.45F});
        puppet_add_arm(body, &names, 1, top, (bore_offset){0, 0, 1.45F});
        bore_setup_input input = puppet_input(body);
        assert_holds(&input, "hand.R", 2);
    }
}

TEST(vertices_that_are_not_finite_are_passed_over) {
    puppet *body = person(&PLAIN);
    const int32_t hand = body->arms[0].hand, joints[] = {hand, hand + 1, hand + 2, body->trunk[4]};
    for (int i = 0; i < PUPPET_MESHES; i++) {
        body->points[i][0] = (bore_vec3){NAN, 0, 0};
        body->points[i][1] = (bore_vec3){0, 0.01F, 0.01F};
        body->points[i][2] = (bore_vec3){-0.03F, -0.01F, -0.01F};
        body->meshes[body->mesh_count++] =
            (bore_mesh){.joint = joints[i], .vertex_count = 3, .positions = body->points[i]};
    }
    bore_setup_input input = puppet_input(body);
    assert_holds(&input, "hand.R", 2);
}

TEST(a_hidden_skinned_gun_is_shown_when_its_bone_is_asked_for) {
    static uint16_t influences[GUN_POINTS * BORE_MESH_INFLUENCES];
    static float weights[GUN_POINTS * BORE_MESH_INFLUENCES];
    for (size_t i = 0; i < GUN_POINTS; i++) {
        weights[i * BORE_MESH_INFLUENCES] = 1;
    }
    puppet *body = person(&PLAIN);
    puppet_bend_arm(body, 0, (bore_offset){0.05F, 0.25F, 1.2F}, (bore_offset){0.27F, 0.1F, 1.35F});
    int32_t bone = puppet_add_rifle(body, body->arms[0].hand, "Main", GRIP);
    int32_t spare = puppet_joint(body, body->trunk[0], "Spare", (bore_offset){-0.3F, 0, 1});
    bore_setup_input input = puppet_input(body);
    const bore_mesh rigid = body->meshes[0];
    bore_mesh hidden[3] = {
        {NULL, BORE_NO_JOINT, rigid.vertex_count, rigid.positions, 0, NULL, 1, &bone, &IDENTITY, influences, weights}};
    hidden[1] = hidden[2] = hidden[0];
    hidden[1].skin_joints = &spare;
    hidden[2].name = "UCX_Main";
    input.hidden_meshes = hidden;
    input.hidden_mesh_count = 3;
    input.muzzle = (bore_joint){"Main"};
    const bore_mesh shown[] = {hidden[2], hidden[1]};
    input.meshes = shown;
    input.mesh_count = 2;
    assert_near(best_preset(&input).mount.muzzle.position.z, RIFLE_MUZZLE.forward, 1e-5);
}

TEST(a_body_with_many_twin_ribs_still_has_its_arms_found_by_shape) {
    puppet *body = person(&PLAIN);
    body->nameless = true;
    for (int pair = 0; pair < 36; pair++) {
        float length = 0.03F + 0.002F * (float)(pair * 7 % 36), height = 1 + 0.01F * (float)pair;
        int32_t link = puppet_joint(body, body->trunk[pair % 3], "", (bore_offset){-0.1F, 0, height});
        for (int side = -1; side <= 1; side += 2) {
            int32_t rib = puppet_joint(body, link, "", (bore_offset){-0.1F, 0.05F * (float)side, height});
            puppet_joint(body, rib, "", (bore_offset){-0.1F, (0.05F + length) * (float)side, height});
        }
    }
    bore_setup_input input = puppet_input(body);
    bore_preset preset = {0};
    assert_true(bore_setup_hold_gun(&preset, &input, &RIFLE, NULL, NULL));
    assert_int_equal(puppet_find(body, preset.mount.attachment.joint), body->arms[0].hand);
    bore_preset_release(&preset);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(counts_without_their_arrays_are_refused),
        cmocka_unit_test(a_hidden_mesh_is_checked_as_a_shown_one_is),
        cmocka_unit_test(gaze_needs_a_skeleton_a_space_and_a_rig_to_fill),
        cmocka_unit_test(one_eye_within_the_other_counts_once),
        cmocka_unit_test(the_head_is_not_its_own_eye),
        cmocka_unit_test(holding_needs_a_character_and_a_gun_with_a_style_and_a_finite_length),
        cmocka_unit_test(an_arm_without_a_wrist_holds_the_gun_alone_on_its_forearm),
        cmocka_unit_test(an_arm_of_one_bone_holds_the_gun_alone),
        cmocka_unit_test(an_arm_without_a_wrist_holds_the_gun_alone_over_a_pose),
        cmocka_unit_test(arms_without_a_trunk_hold_a_rifle_in_both_hands),
        cmocka_unit_test(vertices_that_are_not_finite_are_passed_over),
        cmocka_unit_test(a_hidden_skinned_gun_is_shown_when_its_bone_is_asked_for),
        cmocka_unit_test(a_body_with_many_twin_ribs_still_has_its_arms_found_by_shape),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
