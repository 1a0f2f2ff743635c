// A gun merges into a model with every index moved, and the model's own left alone.
#include <math.h>
#include <stdlib.h>

#include "io/draft.h"

static const bore_transform in_hand = {{0, 0, 5}, {0, 0, 0, 1}, {2, 2, 2}};

// The rig with one of everything else, so that merged with itself each list's indices must move.
static draft furnished(void) {
    draft file = draft_rig();
    draft_view(&file, "\x89PNG", 4);
    char images[64];
    snprintf(images, sizeof images, "[{'bufferView':%zu,'mimeType':'image/png'}]",
             json_array_size(find(file.root, "bufferViews")) - 1);
    draft_set(&file, "", "images", images);
    draft_set(&file, "", "samplers", "[{}]");
    draft_set(&file, "", "cameras", "[{'type':'perspective'}]");
    draft_set(&file, "", "textures", "[{'source':0,'sampler':0.0,'extensions':{'EXT_texture_webp':{'source':0}}}]");
    draft_set(&file, "", "materials",
              "[{'normalTexture':{'index':0},'pbrMetallicRoughness':{'baseColorTexture':{'index':0,'texCoord':0}},"
              "'extensions':{'KHR_materials_sheen':{'sheenColorTexture':{'index':0}}},'extras':{'index':0}}]");
    draft_set(&file, "", "extensions",
              "{'KHR_lights_punctual':{'lights':[{'type':'spot'}]},'KHR_materials_variants':{'variants':[{}]}}");
    draft_set(&file, "", "extensionsUsed", "['KHR_lights_punctual']");
    draft_set(&file, "nodes/1", "camera", "0");
    draft_set(&file, "nodes/1", "extensions", "{'KHR_lights_punctual':{'light':0}}");
    draft_set(&file, "meshes/0/primitives/0", "material", "0");
    draft_set(&file, "meshes/0/primitives/0", "extensions",
              "{'KHR_materials_variants':{'mappings':[{'material':0,'variants':[0]}]}}");
    return file;
}

static bore_model *merge(draft *body, draft *gun_file) {
    bore_model *model = draft_load(body);
    bore_model *gun = draft_load(gun_file);
    assert_true(bore_model_attach(model, gun, 1, in_hand, "Gun", NULL));
    bore_model_destroy(gun);
    return model;
}

static json_t *saved(bore_model *model, uint8_t **binary) {
    bore_model_destroy(save_and_reload(model, "out.glb"));
    return read_saved("out.glb", binary);
}

static void assert_json(json_t *root, const char *path, const char *expected) {
    json_t *wanted = parse(expected);
    if (!json_equal(find(root, path), wanted)) {
        fail_msg("%s isn't %s", path, expected);
    }
    json_decref(wanted);
}

TEST(the_gun_hangs_from_a_new_last_node_and_its_skin_follows) {
    draft body = draft_rig(), gun = draft_rig();
    bore_model *model = merge(&body, &gun);
    bore_setup_input input = bore_model_setup_input(model);
    const int32_t parents[] = {BORE_NO_JOINT, 0, BORE_NO_JOINT, 6, 3, 6, 1};
    assert_int_equal(bore_skeleton_joint_count(input.skeleton), COUNT_OF(parents));
    for (int32_t i = 0; i < (int32_t)COUNT_OF(parents); i++) {
        assert_int_equal(bore_skeleton_parent(input.skeleton, i), parents[i]);
    }
    assert_memory_equal(&bore_skeleton_rest_pose(input.skeleton)[6], &in_hand, sizeof in_hand);
    assert_int_equal(bore_model_clip_count(model), 1);
    assert_int_equal(input.mesh_count, 2);
    assert_int_equal(input.meshes[1].joint, 5);
    assert_int_equal(input.meshes[1].skin_joints[1], input.meshes[0].skin_joints[1] + 3);
    assert_memory_equal(input.meshes[1].positions, input.meshes[0].positions, 3 * sizeof(bore_vec3));
    bore_model_destroy(model);
}

TEST(indices_move_inside_known_extensions_too) {
    draft body = furnished(), gun = furnished();
    draft_set(&gun, "", "extensionsUsed", "['KHR_lights_punctual','KHR_animation_pointer','EXT_texture_webp']");
    draft_set(&gun, "", "extensionsRequired", "['EXT_texture_webp']");
    uint8_t *binary = NULL;
    json_t *root = saved(merge(&body, &gun), &binary);
    assert_json(root, "textures",
                "[{'source':0,'sampler':0.0,'extensions':{'EXT_texture_webp':{'source':0}}},"
                "{'source':1,'sampler':1.0,'extensions':{'EXT_texture_webp':{'source':1}}}]");
    assert_json(root, "materials/1",
                "{'normalTexture':{'index':1},'pbrMetallicRoughness':{'baseColorTexture':{'index':1,'texCoord':0}},"
                "'extensions':{'KHR_materials_sheen':{'sheenColorTexture':{'index':1}}},'extras':{'index':0}}");
    assert_json(root, "meshes/1/primitives/0/material", "1");
    assert_json(root, "meshes/1/primitives/0/extensions/KHR_materials_variants/mappings",
                "[{'material':1,'variants':[1]}]");
    assert_json(root, "nodes/4/camera", "1");
    assert_json(root, "nodes/4/extensions/KHR_lights_punctual/light", "1");
    assert_json(root, "extensions/KHR_lights_punctual/lights/1", "{'type':'spot'}");
    assert_json(root, "extensionsUsed", "['KHR_lights_punctual','EXT_texture_webp']");
    assert_json(root, "extensionsRequired", "['EXT_texture_webp']");
    assert_int_equal(json_array_size(find(root, "buffers")), 1);
    json_t *view =
        json_array_get(find(root, "bufferViews"), (size_t)json_integer_value(find(root, "images/1/bufferView")));
    assert_int_equal(json_integer_value(find(view, "byteOffset")), body.size + gun.size - 4);
    assert_memory_equal(binary + body.size + gun.size - 4, "\x89PNG", 4);
    json_decref(root);
    free(binary);
}

TEST(a_node_constraint_follows_its_source) {
    draft body = draft_rig(), gun = draft_of("'nodes':[{},{},{}]");
    draft_set(&gun, "nodes/1", "extensions", "{'VRMC_node_constraint':{'constraint':{'aim':{'source':2,'weight':1}}}}");
    json_t *root = saved(merge(&body, &gun), NULL);
    assert_json(root, "nodes/4/extensions/VRMC_node_constraint/constraint/aim", "{'source':5,'weight':1}");
    json_decref(root);
}

static draft gun_with_unknown_extensions(void) {
    return draft_of("'nodes':[{'extensions':{'OWN_follow':{'nodes':[1]},'OWN_stats':{'damage':30,'mass':0.5}}},{}],"
                    "'extensions':{'OWN_sounds':{}},'extensionsUsed':['OWN_follow','OWN_stats','OWN_sounds']");
}

TEST(an_unknown_extension_stays_only_where_it_can_hold_no_index) {
    draft body = draft_rig(), gun_file = gun_with_unknown_extensions();
    json_t *root = saved(merge(&body, &gun_file), NULL);
    assert_json(root, "nodes/3/extensions", "{'OWN_stats':{'damage':30,'mass':0.5}}");
    assert_json(root, "extensionsUsed", "['OWN_stats']");
    json_decref(root);

    gun_file = gun_with_unknown_extensions();
    bore_model *gun = draft_load(&gun_file);
    bore_warnings warnings = watch_warnings().warnings;
    assert_true(bore_model_check_attachable(gun, &warnings, NULL));
    assert_contains(last_warning, "OWN_sounds is left out");
    bore_model_destroy(gun);
}

TEST(a_gun_that_requires_such_an_extension_is_refused) {
    draft body = draft_rig(), gun_file = gun_with_unknown_extensions();
    draft_set(&gun_file, "", "extensionsRequired", "['OWN_follow']");
    bore_model *model = draft_load(&body), *gun = draft_load(&gun_file);
    bore_error error;
    assert_false(bore_model_attach(model, gun, 1, in_hand, NULL, &error));
    assert_contains(error.message, "requires the extension OWN_follow");
    bore_model_destroy(model);
    bore_model_destroy(gun);
}

TEST(a_meshopt_fallback_stays_a_buffer_of_its_own) {
    draft body = draft_rig(), gun = draft_of("'nodes':[{}]");
    draft_view(&gun, "packed!!", 8);
    json_array_append_new(find(gun.root, "buffers"),
                          parse("{'byteLength':12,'extensions':{'EXT_meshopt_compression':{'fallback':true}}}"));
    draft_set(&gun, "", "bufferViews",
              "[{'buffer':1,'byteLength':12,'extensions':{'EXT_meshopt_compression':{'buffer':0,'byteLength':8}}}]");
    json_t *root = saved(merge(&body, &gun), NULL);
    json_t *view = json_array_get(find(root, "bufferViews"), json_array_size(find(root, "bufferViews")) - 1);
    assert_json(root, "buffers/1/byteLength", "12");
    assert_json(view, "buffer", "1");
    assert_json(view, "extensions/EXT_meshopt_compression/buffer", "0");
    assert_int_equal(json_integer_value(find(view, "extensions/EXT_meshopt_compression/byteOffset")), body.size);
    json_decref(root);
}

TEST(the_models_names_still_find_its_own_nodes) {
    draft body = draft_of("'nodes':[{'name':'Root','children':[1]},{'name':'hand.R'},{'name':'gun'},"
                          "{'name':'attached_Root'}]");
    draft gun = draft_of("'nodes':[{'name':'Root'},{'name':'Hand_r'},{'name':'#1'},{'name':'Root/hand.R'},"
                         "{'name':'muzzle'}]");
    bore_model *model = merge(&body, &gun);
    const struct {
        const char *name;
        int32_t joint;
    } cases[] = {{"Root", 0},        {"HAND_R", 1},        {"Hand_r", 1}, {"#1", 1},          {"Gun", 2},
                 {"Root/hand.R", 1}, {"attached_Root", 3}, {"muzzle", 8}, {"attached_Gun", 9}};
    for (size_t i = 0; i < COUNT_OF(cases); i++) {
        assert_int_equal(bore_skeleton_find(bore_model_skeleton(model), cases[i].name, NULL), cases[i].joint);
    }
    bore_model_destroy(model);
}

TEST(only_the_guns_default_scene_is_hung) {
    draft body = draft_rig(), gun = draft_of("'nodes':[{},{}],'scene':1,'scenes':[{'nodes':[0]},{'nodes':[1]}]");
    json_t *root = saved(merge(&body, &gun), NULL);
    assert_json(root, "nodes/5/children", "[4]");
    json_decref(root);
}

TEST(a_failure_leaves_the_model_as_it_was) {
    draft body = draft_rig(), gun_file = furnished();
    draft_set(&body, "", "textures", "7");
    bore_model *model = draft_load(&body), *gun = draft_load(&gun_file);
    const bore_skeleton *skeleton = bore_model_skeleton(model);
    bore_transform nowhere = in_hand, unturned = in_hand;
    nowhere.translation.x = NAN;
    unturned.rotation.w = 0;
    const struct {
        int32_t parent;
        bore_transform local;
        const char *word;
    } cases[] = {{3, in_hand, "parent"}, {1, nowhere, "finite"}, {1, unturned, "rotation"}, {1, in_hand, "textures"}};
    for (size_t i = 0; i < COUNT_OF(cases); i++) {
        bore_error error = {0};
        assert_false(bore_model_attach(model, gun, cases[i].parent, cases[i].local, NULL, &error));
        assert_non_null(strstr(error.message, cases[i].word));
        assert_ptr_equal(bore_model_skeleton(model), skeleton);
    }
    json_t *root = saved(model, NULL);
    assert_int_equal(json_array_size(find(root, "nodes")), 3);
    json_decref(root);
    bore_model_destroy(gun);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(the_gun_hangs_from_a_new_last_node_and_its_skin_follows),
        cmocka_unit_test(indices_move_inside_known_extensions_too),
        cmocka_unit_test(a_node_constraint_follows_its_source),
        cmocka_unit_test(an_unknown_extension_stays_only_where_it_can_hold_no_index),
        cmocka_unit_test(a_gun_that_requires_such_an_extension_is_refused),
        cmocka_unit_test(a_meshopt_fallback_stays_a_buffer_of_its_own),
        cmocka_unit_test(the_models_names_still_find_its_own_nodes),
        cmocka_unit_test(only_the_guns_default_scene_is_hung),
        cmocka_unit_test(a_failure_leaves_the_model_as_it_was),
    };
    return cmocka_run_group_tests(tests, enter_scratch_folder, leave_scratch_folder);
}
