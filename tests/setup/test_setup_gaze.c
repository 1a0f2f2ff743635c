// Set-up for gaze: the neck, the head and the joints of the eyes.
#include "boresight/gaze.h"
#include "puppet.h"

static puppet *person(bore_space space) {
    puppet *body = puppet_new(space);
    puppet_add_body(body, &PLAIN, 2, 0);
    return body;
}

static int32_t add_to_face(puppet *body, int32_t parent, const char *name, float right) {
    return puppet_joint(body, parent, name, (bore_offset){0.09F, right, 1.68F});
}

/// The rig, after checking that the solver accepts it.
static bore_rig_def rig_for(const bore_setup_input *input) {
    bore_error error = {0};
    bore_rig_def rig = bore_default_rig_def();
    bore_setup_gaze(input, &rig, &error);
    assert_string_equal(error.message, "");
    bore_gaze_destroy(bore_gaze_create(input->skeleton, &rig, NULL, &error));
    assert_string_equal(error.message, "");
    return rig;
}

TEST(eyes_are_told_from_lids_brows_controls_and_end_markers) {
    static const char *const others[] = {"eyelid.R", "eye_lid_upper.R", "eyebrow.R", "eye_target.R", "MCH-eye.R"};
    for (uint64_t seed = 0; seed < 8; seed++) {
        puppet *body = person(seed % 2 ? bore_space_unreal() : bore_space_gltf());
        int32_t head = body->trunk[4];
        body->shuffle_seed = seed;
        for (size_t i = 0; i < sizeof others / sizeof others[0]; i++) {
            add_to_face(body, head, others[i], 0.04F);
        }
        int32_t between = add_to_face(body, head, "eye", 0);
        int32_t left = add_to_face(body, between, "LeftEye", -0.03F);
        int32_t right = add_to_face(body, between, "RightEye", 0.03F);
        add_to_face(body, right, "RightEye_end", 0.035F);
        add_to_face(body, left, "LeftEye.001", -0.035F);
        bore_setup_input input = puppet_input(body);
        bore_rig_def rig = rig_for(&input);
        assert_true(rig.gaze.enabled);
        assert_int_equal(rig.gaze.eye_count, 2);
        assert_int_equal(puppet_find(body, rig.gaze.eyes[0]), right);
        assert_int_equal(puppet_find(body, rig.gaze.eyes[1]), left);
    }
}

TEST(a_humanoid_map_names_the_eyes_unless_they_are_off_the_head) {
    puppet *body = person(bore_space_gltf());
    add_to_face(body, body->trunk[4], "eye.R", 0.03F);
    int32_t mapped = add_to_face(body, body->trunk[4], "J_Adj_R_FaceEye", 0.02F);
    int32_t astray = add_to_face(body, body->trunk[2], "J_Adj_L_FaceEye", -0.02F);
    bore_setup_input input = puppet_input(body);
    const bore_humanoid_bone map[] = {{"rightEye", body->index[mapped]}, {"leftEye", body->index[astray]}};
    input.humanoid = map;
    input.humanoid_count = 2;
    bore_rig_def rig = rig_for(&input);
    assert_int_equal(rig.gaze.eye_count, 1);
    assert_int_equal(puppet_find(body, rig.gaze.eyes[0]), mapped);
}

TEST(a_head_without_eye_joints_does_all_the_looking) {
    puppet *body = person(bore_space_gltf());
    bore_setup_input input = puppet_input(body);
    bore_rig_def rig = rig_for(&input);
    assert_true(rig.gaze.enabled);
    assert_int_equal(rig.gaze.eye_count, 0);
    assert_int_equal(rig.body.look_count, 2);
    assert_int_equal(puppet_find(body, rig.body.look[1].joint), body->trunk[4]);
}

TEST(a_model_without_a_head_is_told_how_to_name_one) {
    puppet *body = puppet_new(bore_space_gltf());
    bore_offset middle = {0, 0, 1.4F};
    int32_t chest = puppet_joint(body, BORE_NO_JOINT, "chest", middle);
    puppet_add_arm(body, &PLAIN, 0, chest, middle);
    puppet_add_arm(body, &PLAIN, 1, chest, middle);
    bore_setup_input input = puppet_input(body);
    bore_rig_def rig = bore_default_rig_def();
    bore_error error = {0};
    assert_false(bore_setup_gaze(&input, &rig, &error));
    assert_int_equal(error.status, BORE_NOT_FOUND);
    assert_contains(error.message, "body.look");
    assert_int_equal(rig.body.spine_count, 0);
    assert_false(bore_setup_gaze(NULL, &rig, &error));
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(eyes_are_told_from_lids_brows_controls_and_end_markers),
        cmocka_unit_test(a_humanoid_map_names_the_eyes_unless_they_are_off_the_head),
        cmocka_unit_test(a_head_without_eye_joints_does_all_the_looking),
        cmocka_unit_test(a_model_without_a_head_is_told_how_to_name_one),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
