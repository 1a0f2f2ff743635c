// A damaged or foreign file ends in one message that names it and the fault.
#include <stdlib.h>

#include "io/draft.h"

TEST(each_fault_is_named) {
    const struct {
        const char *path, *key, *value, *words;
    } cases[] = {
        {"", "asset", NULL, "isn't a glTF model"},
        {"asset", "version", "'1.0'", "glTF 2.0"},
        {"", "extensionsRequired", "['KHR_meshopt_compression']", "KHR_meshopt_compression"},
        {"", "nodes", "[]", "no nodes"},
        {"", "nodes", "[3]", "list of objects"},
        {"", "scene", "1", "\"scene\""},
        {"scenes/0", "nodes", "[3]", "the scene"},
        {"nodes/1", "children", "[0]", "is damaged"},
        {"nodes/2", "children", "[2]", "is damaged"},
        {"nodes/2", "children", "[1]", "two parents"},
        {"nodes/2", "children", "[-1]", "node 2: \"children\""},
        {"nodes/2", "mesh", "0.5", "node 2: \"mesh\""},
        {"nodes/2", "skin", "1", "node 2: \"skin\""},
        {"nodes/0", "rotation", "[0,0,0,0]", "length of 1"},
        {"nodes/0", "scale", "[1,1,1e300]", "3 finite numbers"},
        {"nodes/0", "matrix", "[1]", "16 finite numbers"},
        {"skins/0", "joints", "[0]", "joint 1 of a skin that has 1"},
        {"skins/0", "joints", "[0,3]", "skin 0"},
        {"skins/0", "inverseBindMatrices", "0", "MAT4"},
        {"buffers/0", "byteLength", "9999", "cut short"},
        {"buffers/0", "uri", "'data:;base64,@'", "base64"},
        {"buffers/0", "uri", "'other.bin'", "other.bin"},
        {"bufferViews/0", "byteOffset", "4294967290", "buffer view 0"},
        {"bufferViews/0", "byteStride", "4", "stride"},
        {"accessors/0", "count", "4", "accessor 0"},
        {"accessors/0", "byteOffset", "4", "run past"},
        {"accessors/0", "componentType", "5124", "componentType"},
        {"accessors/0", "count", "2", "index 2 is past"},
        {"accessors/2", "count", "2", "an element a vertex"},
        {"accessors/5", "count", "1", "1 values for 2 keys"},
        {"accessors/4", "sparse",
         "{'count':1,'indices':{'bufferView':3,'byteOffset':4,'componentType':5123},'values':{'bufferView':0}}",
         "sparse index 2"},
        {"animations/0/channels/0", "sampler", "1", "animation 0: channel 0"},
        {"animations/0/channels/0/target", "node", "3", "3 nodes"},
        {"animations/0/samplers/0", "interpolation", "'SMOOTH'", "CUBICSPLINE"},
    };
    for (size_t i = 0; i < COUNT_OF(cases); i++) {
        draft file = draft_rig();
        draft_set(&file, cases[i].path, cases[i].key, cases[i].value);
        bore_error error = {0};
        assert_null(draft_try(&file, &error));
        assert_contains(error.message, "draft.glb");
        assert_contains(error.message, cases[i].words);
    }
}

// An exact copy on the heap lets a sanitizer see a read past the end.
static bool loads(const uint8_t *bytes, size_t size) {
    uint8_t *copy = memcpy(malloc(size + !size), bytes, size);
    bore_error error = {0};
    bore_model *model = bore_model_read(copy, size, "cut.glb", NULL, &error);
    bore_model_destroy(model);
    free(copy);
    if (error.status != BORE_OK) {
        assert_contains(error.message, "cut.glb");
    }
    assert_true((error.status == BORE_OK) == (model != NULL));
    return error.status == BORE_OK;
}

TEST(a_file_cut_at_any_byte_is_refused) {
    draft file = draft_rig();
    uint8_t glb[DRAFT_CAPACITY];
    uint32_t size = (uint32_t)draft_finish(&file, glb);
    assert_true(loads(glb, size));
    for (uint32_t cut = size; cut-- > 0;) {
        assert_false(loads(glb, cut));
        memcpy(glb + 8, &cut, sizeof cut); // Even where the header agrees.
        assert_false(loads(glb, cut));
    }
}

TEST(text_cut_at_any_byte_is_refused) {
    static const char text[] = "{\"asset\":{\"version\":\"2.0\"},\"nodes\":[{\"name\":\"\xC3\xA9\\n\\ud83d\\ude00\"}],"
                               "\"extras\":[-1.5e+3,true,false,null]}";
    for (size_t size = 0; size < sizeof text; size++) {
        assert_int_equal(loads((const uint8_t *)text, size), size == strlen(text));
    }
}

TEST(a_change_to_any_byte_loads_or_is_refused) {
    draft file = draft_rig();
    uint8_t glb[DRAFT_CAPACITY];
    size_t size = draft_finish(&file, glb);
    const uint8_t changes[] = {1, 2, 4, 0x7F, 0xFF};
    size_t refused = 0;
    for (size_t i = 0; i < size * sizeof changes; i++) {
        glb[i % size] ^= changes[i / size];
        refused += !loads(glb, size);
        glb[i % size] ^= changes[i / size];
    }
    assert_true(refused > size);
}

TEST(large_counts_in_a_small_file_meet_a_limit) {
    bore_error error;
    draft file = draft_rig();
    draft_set(&file, "accessors/0", "bufferView", NULL);
    draft_set(&file, "accessors/0", "count", "2000000000");
    assert_null(draft_try(&file, &error));
    assert_int_equal(error.status, BORE_TOO_LARGE);
}

TEST(a_chain_may_have_65535_nodes_and_no_more) {
    for (int count = 65535; count <= 65536; count++) {
        draft file = draft_of("'nodes':[{}]");
        for (int i = 1; i < count; i++) {
            json_array_append_new(find(file.root, "nodes"), json_pack("{s[i]}", "children", i - 1));
        }
        char *text = json_dumps(file.root, 0);
        assert_int_equal(loads((uint8_t *)text, strlen(text)), count == 65535);
        free(text);
        json_decref(file.root);
    }
}

TEST(only_strict_json_is_read) {
    const char *cases[] = {"[1,]", "[01]", "1.", "nul", "{1:2}", "\"\\ud83d\"", "\"\xC3\"", "1}", "\"a", "1e999"};
    for (size_t i = 0; i < COUNT_OF(cases); i++) {
        char text[64];
        int size = snprintf(text, sizeof text, "{\"extras\":\n%s}", cases[i]);
        bore_error error;
        assert_null(bore_model_read(text, (size_t)size, "model.gltf", NULL, &error));
        assert_contains(error.message, "model.gltf is damaged: its JSON breaks off at line 2");
    }
}

TEST(brackets_without_end_meet_a_limit) {
    char text[100000] = "{\"a\":";
    memset(text + strlen(text), '[', sizeof text - strlen(text));
    bore_error error;
    assert_null(bore_model_read(text, sizeof text, "model.gltf", NULL, &error));
    assert_contains(error.message, "2048 levels");
}

TEST(other_formats_are_named) {
    const char *cases[][2] = {{"BLENDER-v300", "a Blender file"},
                              {"version https://git-lfs.example", "git lfs pull"},
                              {"\n<!DOCTYPE html>", "a web page"},
                              {"solid gun", "isn't a glTF"},
                              {"", "empty"},
                              {"{\n\"asset\":", "line 2"}};
    for (size_t i = 0; i < COUNT_OF(cases); i++) {
        bore_error error;
        assert_null(bore_model_read(cases[i][0], strlen(cases[i][0]), "model.glb", NULL, &error));
        assert_contains(error.message, cases[i][1]);
    }
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(each_fault_is_named),
        cmocka_unit_test(a_file_cut_at_any_byte_is_refused),
        cmocka_unit_test(text_cut_at_any_byte_is_refused),
        cmocka_unit_test(a_change_to_any_byte_loads_or_is_refused),
        cmocka_unit_test(large_counts_in_a_small_file_meet_a_limit),
        cmocka_unit_test(a_chain_may_have_65535_nodes_and_no_more),
        cmocka_unit_test(only_strict_json_is_read),
        cmocka_unit_test(brackets_without_end_meet_a_limit),
        cmocka_unit_test(other_formats_are_named),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
