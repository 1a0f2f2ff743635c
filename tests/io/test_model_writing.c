// A rewrite keeps everything, and a recording comes back exactly.
#include <stdlib.h>

#include "io/draft.h"

typedef void poser(int frame, bore_transform *pose);

static void record(bore_model *model, const char *name, int frames, poser *move, int32_t source_clip) {
    const bore_skeleton *skeleton = bore_model_skeleton(model);
    bore_recording *recording = bore_recording_create(skeleton, 30, NULL);
    for (int frame = 0; frame < frames; frame++) {
        bore_transform pose[3];
        memcpy(pose, bore_skeleton_rest_pose(skeleton), sizeof pose);
        if (move) {
            move(frame, pose);
        }
        assert_true(bore_recording_add(recording, pose, NULL));
    }
    assert_true(bore_model_add_animation(model, name, recording, source_clip, NULL));
    bore_recording_destroy(recording);
}

static json_t *finish(bore_model *model, uint8_t **binary) {
    bore_model_destroy(save_and_reload(model, "out.glb"));
    return read_saved("out.glb", binary);
}

// The floats of the accessor that the value at `path` names.
static const float *floats_at(json_t *root, const uint8_t *binary, const char *path) {
    json_t *accessor = json_array_get(find(root, "accessors"), (size_t)json_integer_value(find(root, path)));
    json_t *view = json_array_get(find(root, "bufferViews"), (size_t)json_integer_value(find(accessor, "bufferView")));
    return (const void *)(binary + json_integer_value(find(view, "byteOffset")));
}

TEST(a_rewrite_changes_nothing) {
    draft file = draft_rig();
    draft_set(&file, "", "extensions",
              "{'ACME_x':{'buffer':1,'n':[0.1,1e-300,-0.0,9007199254740993,2.0],'s':'\\u00e9\\\\'}}");
    draft_set(&file, "nodes/0", "matrix", "[1,0,0,0,0,1,0,0,0,0,1,0,0.30000000000000004,0,0,1]");
    draft_set(&file, "buffers/0", "extras", "{'empty':{},'none':null}");
    json_array_append_new(find(file.root, "buffers"),
                          parse("{'byteLength':4,'name':'b','uri':'data:application/octet-stream;base64,+/8zNA=='}"));
    json_t *before = json_incref(file.root);
    uint8_t *binary = NULL;
    json_t *after = finish(save_and_reload(draft_load(&file), "between.GLTF"), &binary);
    assert_true(json_equal(before, after));
    assert_memory_equal(binary, file.binary, file.size);
    json_decref(before);
    json_decref(after);
    free(binary);
}

TEST(a_whole_number_past_64_bits_loads_and_is_never_rounded_in_place) {
    static const char text[] = "{\"asset\":{\"version\":\"2.0\"},\"nodes\":[{\"children\":[1]},{}],\"scene\":0,"
                               "\"scenes\":[{\"nodes\":[0]}],\"extras\":[18446744073709551615,0.5]}";
    put_file("huge.gltf", text, strlen(text));
    bore_error error;
    bore_model *model = bore_model_load("huge.gltf", NULL, &error);
    assert_false(bore_model_save(model, "huge.gltf", &error));
    assert_contains(error.message, "lose the last digits");
    uint8_t *binary = NULL;
    json_t *saved = finish(model, &binary);
    assert_true(json_is_integer(find(saved, "scene")) && json_is_integer(find(saved, "nodes/0/children/0")));
    assert_true(json_real_value(find(saved, "extras/0")) == 0x1p64 && json_real_value(find(saved, "extras/1")) == 0.5);
    json_decref(saved);
    free(binary);
}

TEST(identifiers_and_unknown_chunks_survive) {
    static const char text[] =
        "{\"asset\":{\"version\":\"2.0\"},\"nodes\":[{}],\"extras\":[9223372036854775807,2.0,0.5]}";
    uint8_t glb[20 + 80 + 12];
    const uint32_t header[] = {0x46546C67, 2, sizeof glb, 80, 0x4E4F534A};
    const uint32_t chunk[] = {4, 0x12345678, 42};
    memset(glb, ' ', sizeof glb);
    memcpy(glb, header, sizeof header);
    memcpy(glb + 20, text, sizeof text - 1);
    memcpy(glb + 100, chunk, sizeof chunk);
    put_file("same.glb", glb, sizeof glb);
    bore_model_destroy(save_and_reload(bore_model_load("same.glb", NULL, NULL), "same.glb"));
    size_t size = 0;
    char *saved = bore_file_read("same.glb", 1000, &size, NULL);
    assert_int_equal(size, sizeof glb);
    assert_memory_equal(saved, glb, size);
    bore_file_free(saved);
}

static void spin(int frame, bore_transform *pose) {
    double sign = frame % 2 ? -1 : 1;
    pose[0].rotation = (bore_quat){0, (float)(sign * sin(frame * 0.1)), 0, (float)(sign * cos(frame * 0.1))};
    pose[1].translation.x = frame < 5 ? 0 : (float)frame / 7;
    pose[1].rotation.w = (float)sign;
    pose[1].scale.z = 3;
}

TEST(a_recording_keeps_its_floats_and_one_hemisphere) {
    draft file = draft_rig();
    draft_set(&file, "nodes/0", "matrix", "[-2,0,0,0,0,2,0,0,0,0,2,0,0.1,0,0,1]");
    bore_model *model = draft_load(&file);
    record(model, "Spin", 100, spin, -1);
    uint8_t *binary = NULL;
    json_t *root = finish(model, &binary);
    assert_int_equal(json_array_size(find(root, "animations/1/channels")), 3);
    const float *times = floats_at(root, binary, "animations/1/samplers/0/input");
    const float *rotations = floats_at(root, binary, "animations/1/samplers/0/output");
    const float *translations = floats_at(root, binary, "animations/1/samplers/1/output");
    for (size_t k = 0; k < 100; k++) {
        assert_near(times[k], (float)((double)k / 30), 0);
        assert_near(rotations[4 * k + 1], (float)sin((double)k * 0.1), 0);
        assert_near(translations[3 * k], k < 5 ? 0 : (float)k / 7, 0);
    }
    assert_near(json_number_value(find(root, "accessors/7/max/0")), times[99], 0);
    assert_near(floats_at(root, binary, "animations/1/samplers/2/input")[1], times[99], 0);
    json_t *node = parse("{'name':'hips','children':[1],'translation':[0.1,0.0,0.0],'rotation':[0.0,0.0,0.0,1.0],"
                         "'scale':[-2.0,2.0,2.0]}");
    assert_true(json_equal(node, find(root, "nodes/0")));
    json_decref(node);
    json_decref(root);
    free(binary);
}

TEST(stillness_keeps_its_length_and_names_get_numbers) {
    draft file = draft_rig();
    bore_model *model = draft_load(&file);
    record(model, "Wave", 1, NULL, -1);
    record(model, "Wave", 61, NULL, -1);
    model = save_and_reload(model, "still.gltf");
    assert_near(bore_clip_duration_s(bore_model_clip(model, 1)), 0, 0);
    assert_near(bore_clip_duration_s(bore_model_clip(model, 2)), 2, 0);
    assert_string_equal(bore_clip_name(bore_model_clip(model, 2)), "Wave 3");
    json_t *root = finish(model, NULL);
    assert_int_equal(json_array_size(find(root, "animations/1/channels")), 1);
    json_decref(root);
}

TEST(morph_weights_loop_under_a_longer_recording) {
    draft file = draft_rig();
    draft_floats(&file, "SCALAR", 0, 1, 1, 0);
    draft_set(&file, "animations/0/samplers/0", "output", "6");
    draft_set(&file, "animations/0/channels/0", "target", "{'node':2,'path':'weights'}");
    bore_model *model = draft_load(&file);
    record(model, "Loop", 50, NULL, 0);
    uint8_t *binary = NULL;
    json_t *root = finish(model, &binary);
    assert_string_equal(json_string_value(find(root, "animations/1/channels/0/target/path")), "weights");
    const float *weights = floats_at(root, binary, "animations/1/samplers/0/output");
    for (size_t k = 0; k < 50; k++) {
        double phase = (double)(k > 30 ? k - 30 : k) / 30;
        assert_near(weights[2 * k], phase, 1e-7);
        assert_near(weights[2 * k + 1], 1 - phase, 1e-7);
    }
    json_decref(root);
    free(binary);
}

TEST(a_bad_frame_is_left_out_whole) {
    draft file = draft_rig();
    bore_model *model = draft_load(&file);
    assert_null(bore_recording_create(bore_model_skeleton(model), 0, NULL));
    bore_recording *recording = bore_recording_create(bore_model_skeleton(model), 30, NULL);
    bore_transform pose[3] = {{.rotation.w = 1}, {.rotation.w = 1}, {.rotation.w = 1, .scale.x = NAN}};
    bore_error error;
    assert_false(bore_recording_add(recording, pose, &error));
    assert_contains(error.message, "joint 2");
    assert_false(bore_model_add_animation(model, "None", recording, -1, &error));
    assert_contains(error.message, "empty");
    bore_recording_destroy(recording);
    bore_model_destroy(model);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(a_rewrite_changes_nothing),
        cmocka_unit_test(a_whole_number_past_64_bits_loads_and_is_never_rounded_in_place),
        cmocka_unit_test(identifiers_and_unknown_chunks_survive),
        cmocka_unit_test(a_recording_keeps_its_floats_and_one_hemisphere),
        cmocka_unit_test(stillness_keeps_its_length_and_names_get_numbers),
        cmocka_unit_test(morph_weights_loop_under_a_longer_recording),
        cmocka_unit_test(a_bad_frame_is_left_out_whole),
    };
    return cmocka_run_group_tests(tests, enter_scratch_folder, leave_scratch_folder);
}
