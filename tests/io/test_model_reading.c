// Models read the same however they are stored.
#include "io/draft.h"

static void rest_matrices(const bore_model *model, bore_matrix *matrices) {
    const bore_skeleton *skeleton = bore_model_skeleton(model);
    bore_skeleton_to_model(skeleton, bore_skeleton_rest_pose(skeleton), matrices);
}

TEST(a_scrambled_hierarchy_under_a_matrix_adds_up) {
    draft file =
        draft_of("'nodes':[{'translation':[0,30,0]},{'name':'a','translation':[0,20,0],'children':[0]},"
                 "{'name':'a','translation':[0,100,0],'children':[1]},"
                 "{'matrix':[0.01,0,0,0,0,0.01,0,0,0,0,0.01,0,0,0,0,1],'children':[2]}],'skins':[{'joints':[2,0]}]");
    bore_model *model = draft_load(&file);
    bore_matrix matrices[4];
    rest_matrices(model, matrices);
    assert_vec3(matrices[0].origin, 0, 1.5, 0);
    bore_model_destroy(model);
}

TEST(mirrored_flat_and_half_turned_matrices_come_back) {
    const char *cases[] = {
        "[0,2,0,0, 1,0,0,0, 0,0,3,0, 4,5,6,1]",           "[1,0,0,0, 0,-1,0,0, 0,0,-1,0, 0,0,0,1]",
        "[-1,0,0,0, 0,-1,0,0, 0,0,-1,0, 0,0,0,1]",        "[0,0,0,0, 0,0,2,0, 1,0,0,0, 0,0,0,1]",
        "[0,0,0,0, 0.6,0,0.8,0, 0,0,0,0, 0,0,0,1]",       "[0,0,0,0, 0,0,0,0, 0,0,0,0, 1,0,0,1]",
        "[0.6,0.8,0,0, 0,0,-1,0, 1.6,-1.2,0,0, 0,0,0,1]", "[0,0,2,0, 0,0,0,0, 0,1,0,0, 0,0,0,1]",
    };
    for (size_t i = 0; i < COUNT_OF(cases); i++) {
        draft file = draft_of("'nodes':[{}]");
        draft_set(&file, "nodes/0", "matrix", cases[i]);
        bore_model *model = draft_load(&file);
        bore_matrix m;
        rest_matrices(model, &m);
        const bore_vec3 columns[] = {m.x, m.y, m.z, m.origin};
        double e[16];
        json_t *numbers = parse(cases[i]);
        for (size_t k = 0; k < 16; k++) {
            e[k] = json_number_value(json_array_get(numbers, k));
        }
        for (size_t k = 0; k < 4; k++) {
            assert_vec3(columns[k], e[4 * k], e[4 * k + 1], e[4 * k + 2]);
        }
        assert_string_equal(last_warning, "");
        json_decref(numbers);
        bore_model_destroy(model);
    }
}

TEST(utf16_text_reads_as_utf8_does) {
    static const uint16_t text[] = u"\uFEFF {\"asset\":{\"version\":\"2.0\"},\"nodes\":[{\"name\":\"\u624B\"}]}";
    bore_model *model = bore_model_read(text, sizeof text - 2, "wide.gltf", NULL, NULL);
    assert_non_null(model);
    assert_string_equal(bore_skeleton_name(bore_model_skeleton(model), 0), "\xE6\x89\x8B");
    bore_model_destroy(model);
}

TEST(shear_warns) {
    draft file = draft_of("'nodes':[{'matrix':[1,0,0,0,1,1,0,0,0,0,1,0,0,0,0,1]}]");
    bore_model_destroy(draft_load(&file));
    assert_contains(last_warning, "node 0 has a sheared matrix");
}

TEST(two_skins_and_a_plain_gun_follow_one_joint) {
    draft file = draft_rig();
    draft_set(&file, "", "nodes",
              "[{'children':[1,4]},{'children':[3]},{'mesh':0,'skin':0,'translation':[9,9,9]},"
              "{'name':'gun','mesh':0,'translation':[0,0,2]},{'mesh':0,'skin':1},{'mesh':0}]");
    draft_set(&file, "", "skins", "[{'joints':[0,1]},{'joints':[0,1],'inverseBindMatrices':6}]");
    draft_floats(&file, "MAT4", 1, 0, 0, 0, 0, 1, 0, 0, 0, 0, 1, 0, 0, 0, 0, 1, 2, 0, 0, 0, 0, 2, 0, 0, 0, 0, 2, 0, 0,
                 0, -3, 1);
    bore_model *model = draft_load(&file);
    bore_setup_input input = bore_model_setup_input(model);
    assert_int_equal(input.mesh_count, 3); // The last node is outside the scene.
    assert_string_equal(input.meshes[1].name, "gun");

    bore_transform pose[6];
    bore_matrix matrices[6];
    bore_vec3 vertices[3][3];
    memcpy(pose, bore_skeleton_rest_pose(input.skeleton), sizeof pose);
    bore_clip_sample(bore_model_clip(model, 0), 1, pose);
    bore_skeleton_to_model(input.skeleton, pose, matrices);
    for (int i = 0; i < 3; i++) {
        bore_mesh_to_model(&input.meshes[i], matrices, vertices[i]);
    }
    assert_vec3(vertices[0][1], 1, 1, 0);
    assert_vec3(vertices[0][2], 0, 1.5, 0);
    assert_vec3(vertices[1][1], 1, 1, 2);
    assert_vec3(vertices[2][1], 2, 1, -3);
    bore_model_destroy(model);
}

TEST(sparse_values_land_on_zeros_or_on_their_base) {
    for (int with_base = 0; with_base < 2; with_base++) {
        draft file = draft_rig();
        draft_view(&file, BYTES_OF(uint8_t, 2));
        draft_view(&file, BYTES_OF(float, 4, 5, 6));
        draft_set(&file, "accessors/0", "sparse",
                  "{'count':1,'indices':{'bufferView':6,'componentType':5121},'values':{'bufferView':7}}");
        draft_set(&file, "accessors/0", "bufferView", with_base ? "0.0" : NULL);
        bore_model *model = draft_load(&file);
        assert_vec3(bore_model_setup_input(model).meshes[0].positions[1], with_base, 0, 0);
        assert_vec3(bore_model_setup_input(model).meshes[0].positions[2], 4, 5, 6);
        bore_model_destroy(model);
    }
}

TEST(quantised_rotations_and_cubic_keys_sample_right) {
    draft file = draft_of("'nodes':[{}],'animations':[{'samplers':[{'input':0,'output':1},"
                          "{'input':0,'output':2,'interpolation':'CUBICSPLINE'}],'channels':["
                          "{'sampler':0,'target':{'node':0,'path':'rotation'}},{'sampler':1,'target':{'path':'pointer',"
                          "'extensions':{'KHR_animation_pointer':{'pointer':'/nodes/0/translation'}}}}]}]");
    draft_floats(&file, "SCALAR", 0, 2);
    draft_accessor(&file, "VEC4", 5122, BYTES_OF(int16_t, 0, 23170, 0, 23170, 0, -23170, 0, -23170));
    draft_set(&file, "accessors/1", "normalized", "true");
    draft_floats(&file, "VEC3", 0, 0, 0, 0, 0, 0, 1, 0, 0, 0, 0, 0, 1, 0, 0, 0, 0, 0);
    bore_model *model = draft_load(&file);
    bore_transform pose;
    bore_clip_sample(bore_model_clip(model, 0), 1, &pose);
    assert_vec3(pose.translation, 0.75, 0, 0);
    assert_near(pose.rotation.y, sqrt(0.5), 1e-7);
    assert_near(pose.rotation.w, sqrt(0.5), 1e-7);
    assert_int_equal(bore_model_find_clip(model, "animation_0", NULL), 0);
    bore_model_destroy(model);
}

TEST(strided_bytes_make_strips_and_fans) {
    const char *modes[] = {"5", "6"};
    const uint32_t expected[][6] = {{0, 1, 2, 1, 3, 2}, {1, 2, 0, 2, 3, 0}};
    for (int i = 0; i < 2; i++) {
        draft file =
            draft_of("'nodes':[{'mesh':0}],'meshes':[{'primitives':[{'attributes':{'POSITION':0},'material':0}]}],"
                     "'materials':[{'pbrMetallicRoughness':{'baseColorFactor':[0.25,0.5,1,1]}}],"
                     "'accessors':[{'bufferView':0,'byteOffset':1,'componentType':5120,'normalized':true,"
                     "'count':4,'type':'VEC3'}]");
        draft_view(&file, BYTES_OF(int8_t, 9, 0, 0, 0, 9, 1, 0, 0, 9, 0, 1, 0, 9, -128, 127, -64));
        draft_set(&file, "bufferViews/0", "byteStride", "4");
        draft_set(&file, "meshes/0/primitives/0", "mode", modes[i]);
        bore_model *model = draft_load(&file);
        const bore_mesh *mesh = bore_model_setup_input(model).meshes;
        assert_vec3(mesh->positions[3], -1, 1, -64.0 / 127);
        assert_int_equal(mesh->triangle_count, 2);
        assert_memory_equal(mesh->indices, expected[i], sizeof expected[i]);
        assert_vec3(bore_model_mesh_colour(model, 0), 0.25, 0.5, 1);
        bore_model_destroy(model);
    }
}

TEST(the_four_largest_of_eight_weights_stay) {
    draft file = draft_of("'nodes':[{'mesh':0,'skin':0},{},{},{},{},{},{},{}],'skins':[{'joints':[0,1,2,3,4,5,6,7]}],"
                          "'meshes':[{'primitives':[{'attributes':{'POSITION':0,'JOINTS_0':1,'WEIGHTS_0':2,"
                          "'JOINTS_1':3,'WEIGHTS_1':4}}]}]");
    draft_floats(&file, "VEC3", 0, 0, 0);
    draft_accessor(&file, "VEC4", 5121, BYTES_OF(uint8_t, 0, 1, 2, 3));
    draft_floats(&file, "VEC4", 0.05F, 0.2F, 0.05F, 0.1F);
    draft_accessor(&file, "VEC4", 5121, BYTES_OF(uint8_t, 4, 5, 6, 7));
    draft_floats(&file, "VEC4", 0.3F, 0.05F, 0.2F, 0.05F);
    bore_model *model = draft_load(&file);
    const bore_mesh *mesh = bore_model_setup_input(model).meshes;
    double missing[8] = {0, 0.25, 0, 0.125, 0.375, 0, 0.25, 0};
    for (int i = 0; i < BORE_MESH_INFLUENCES; i++) {
        missing[mesh->influences[i]] -= mesh->weights[i];
    }
    for (int i = 0; i < 8; i++) {
        assert_near(missing[i], 0, 1e-7);
    }
    bore_model_destroy(model);
}

TEST(both_versions_of_vrm_give_a_map_and_a_facing) {
    const char *extensions[] = {
        "{'VRM':{'humanoid':{'humanBones':[{'bone':'jaw','node':-1},{'bone':'leftThumbProximal','node':1}]}}}",
        "{'VRMC_vrm':{'humanoid':{'humanBones':{'leftThumbMetacarpal':{'node':1}}}}}",
    };
    for (int version = 0; version < 2; version++) {
        draft file = draft_rig();
        draft_set(&file, "", "extensions", extensions[version]);
        bore_model *model = draft_load(&file);
        bore_setup_input input = bore_model_setup_input(model);
        assert_int_equal(input.humanoid_count, 1);
        assert_string_equal(input.humanoid[0].role, "leftThumbMetacarpal");
        assert_int_equal(input.humanoid[0].joint, 1);
        assert_int_equal(input.space.forward, version ? BORE_POSITIVE_Z : BORE_NEGATIVE_Z);
        assert_int_equal(input.space.right, version ? BORE_NEGATIVE_X : BORE_POSITIVE_X);
        bore_model_destroy(model);
    }
}

TEST(clips_are_found_as_people_type_them) {
    draft file = draft_of("'nodes':[{}],'animations':[{'name':'Armature|Shoot'},{'name':'Idle'},{'name':'idle'}]");
    bore_model *model = draft_load(&file);
    bore_error error;
    assert_int_equal(bore_model_find_clip(model, "shoot", NULL), 0);
    assert_int_equal(bore_model_find_clip(model, "idle", NULL), 2);
    assert_int_equal(bore_model_find_clip(model, "#1", NULL), 1);
    assert_int_equal(bore_model_find_clip(model, "#3", NULL), -1);
    assert_int_equal(bore_model_find_clip(model, "IDLE", &error), -1);
    assert_contains(error.message, "Idle (#1), idle (#2)");
    assert_int_equal(bore_model_find_clip(model, "Shot", &error), -1);
    assert_contains(error.message, "Did you mean \"Shoot\"? The clips are: Armature|Shoot, Idle, idle.");
    bore_model_destroy(model);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(a_scrambled_hierarchy_under_a_matrix_adds_up),
        cmocka_unit_test(mirrored_flat_and_half_turned_matrices_come_back),
        cmocka_unit_test(utf16_text_reads_as_utf8_does),
        cmocka_unit_test(shear_warns),
        cmocka_unit_test(two_skins_and_a_plain_gun_follow_one_joint),
        cmocka_unit_test(sparse_values_land_on_zeros_or_on_their_base),
        cmocka_unit_test(quantised_rotations_and_cubic_keys_sample_right),
        cmocka_unit_test(strided_bytes_make_strips_and_fans),
        cmocka_unit_test(the_four_largest_of_eight_weights_stay),
        cmocka_unit_test(both_versions_of_vrm_give_a_map_and_a_facing),
        cmocka_unit_test(clips_are_found_as_people_type_them),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
