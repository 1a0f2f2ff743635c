// One rig gives the same skeleton and clips plain, with meshopt and with Draco, before and after a rewrite.
#include <meshoptimizer.h>
#include <stdio.h>

#include "io/draft.h"

// Turns a view into one of the fallback buffer, with the packed bytes in the real one.
static void pack_view(draft *file, int view, const char *settings, const uint8_t *packed, size_t size) {
    char path[32];
    char extension[256];
    snprintf(path, sizeof path, "bufferViews/%d", view);
    snprintf(extension, sizeof extension,
             "{'EXT_meshopt_compression':{'buffer':0,'byteOffset':%zu,'byteLength':%zu,%s}}", file->size, size,
             settings);
    draft_view(file, packed, size);
    draft_set(file, path, "buffer", "1");
    draft_set(file, path, "extensions", extension);
}

static draft meshopt_rig(void) {
    draft file = draft_rig();
    json_array_append_new(find(file.root, "buffers"),
                          parse("{'byteLength':256,'extensions':{'EXT_meshopt_compression':{'fallback':true}}}"));
    uint8_t packed[512];
    const float positions[] = {0, 0, 0, 1, 0, 0, 0, 1, 0};
    pack_view(&file, 0, "'mode':'ATTRIBUTES','count':3,'byteStride':12", packed,
              meshopt_encodeVertexBuffer(packed, sizeof packed, positions, 3, 12));
    const unsigned indices[] = {0, 1, 2};
    pack_view(&file, 3, "'mode':'TRIANGLES','count':3,'byteStride':2", packed,
              meshopt_encodeIndexBuffer(packed, sizeof packed, indices, 3));
    const uint32_t keys[6] = {[4] = 0xFE000004}; // 4 times 2 to the power -2.
    pack_view(&file, 5, "'mode':'ATTRIBUTES','filter':'EXPONENTIAL','count':2,'byteStride':12", packed,
              meshopt_encodeVertexBuffer(packed, sizeof packed, keys, 2, 12));
    return file;
}

static void assert_rig_survives(bore_model *model, int32_t mesh_count) {
    const char *paths[] = {"packed.gltf", "packed.glb", "again.glb"};
    for (size_t i = 0; i < COUNT_OF(paths); i++) {
        bore_setup_input input = bore_model_setup_input(model);
        assert_int_equal(bore_skeleton_joint_count(input.skeleton), 3);
        assert_int_equal(bore_skeleton_parent(input.skeleton, 1), 0);
        bore_transform pose[3];
        bore_clip_sample(bore_model_clip(model, 0), 0.25, pose);
        assert_vec3(pose[1].translation, 0, 0.25, 0);
        assert_int_equal(input.mesh_count, mesh_count);
        if (mesh_count > 0) {
            assert_vec3(input.meshes->positions[input.meshes->indices[2]], 0, 1, 0);
        }
        bore_recording *recording = bore_recording_create(input.skeleton, 30, NULL);
        assert_true(bore_recording_add(recording, bore_skeleton_rest_pose(input.skeleton), NULL));
        assert_true(bore_model_add_animation(model, "Still", recording, 0, NULL));
        bore_recording_destroy(recording);
        model = save_and_reload(model, paths[i]);
    }
    bore_model_destroy(model);
}

TEST(plain_and_meshopt_agree) {
    draft plain = draft_rig();
    assert_rig_survives(draft_load(&plain), 1);
    draft packed = meshopt_rig();
    assert_rig_survives(draft_load(&packed), 1);
}

TEST(a_fallback_buffer_may_come_first) {
    draft file = meshopt_rig();
    put_file("data.bin", file.binary, file.size);
    draft_set(&file, "buffers/0", "uri", "'data.bin'");
    json_array_append(find(file.root, "buffers"), find(file.root, "buffers/0"));
    json_array_remove(find(file.root, "buffers"), 0);
    for (size_t i = 0; i < json_array_size(find(file.root, "bufferViews")); i++) {
        json_t *view = json_array_get(find(file.root, "bufferViews"), i);
        json_integer_set(find(view, "buffer"), 1 - json_integer_value(find(view, "buffer")));
        json_integer_set(find(view, "extensions/EXT_meshopt_compression/buffer"), 1);
    }
    json_dump_file(file.root, "first.gltf", 0);
    json_decref(file.root);
    assert_rig_survives(bore_model_load("first.gltf", NULL, NULL), 1);
}

TEST(draco_passes_through_with_a_warning) {
    draft file = draft_rig();
    draft_set(&file, "meshes/0/primitives/0", "extensions", "{'KHR_draco_mesh_compression':{'bufferView':0}}");
    draft_set(&file, "accessors/0", "bufferView", NULL);
    assert_rig_survives(draft_load(&file), 0);
    assert_contains(last_warning, "couldn't see the vertices");
}

TEST(bad_meshopt_settings_never_reach_the_decoder) {
    const char *cases[][2] = {{"byteStride", "13"},    {"byteStride", "260"}, {"count", "2"},
                              {"mode", "'TRIANGLES'"}, {"byteLength", "9"},   {"filter", "'QUATERNION'"},
                              {"count", "4000000000"}};
    for (size_t i = 0; i < COUNT_OF(cases); i++) {
        draft file = meshopt_rig();
        draft_set(&file, "bufferViews/0/extensions/EXT_meshopt_compression", cases[i][0], cases[i][1]);
        bore_error error;
        assert_null(draft_try(&file, &error));
        assert_contains(error.message, "buffer view 0");
    }
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(plain_and_meshopt_agree),
        cmocka_unit_test(a_fallback_buffer_may_come_first),
        cmocka_unit_test(draco_passes_through_with_a_warning),
        cmocka_unit_test(bad_meshopt_settings_never_reach_the_decoder),
    };
    return cmocka_run_group_tests(tests, enter_scratch_folder, leave_scratch_folder);
}
