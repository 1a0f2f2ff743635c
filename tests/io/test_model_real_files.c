// Every real model loads, takes an animation and is rewritten with all that it held.
#include <ftw.h>
#include <stdlib.h>
#include <unistd.h>

#include "io/draft.h"

static int model_count;

// Lists may grow, buffers and images move inside, and all else stays equal.
static void assert_kept(json_t *before, json_t *after) {
    for (void *at = json_object_iter(before); at; at = json_object_iter_next(before, at)) {
        const char *key = json_object_iter_key(at);
        json_t *old = json_object_iter_value(at);
        json_t *kept = json_object_get(after, key);
        bool moves = strcmp(key, "buffers") == 0 || strcmp(key, "images") == 0;
        assert_true(json_is_array(old) ? json_array_size(kept) >= json_array_size(old) : json_equal(old, kept));
        for (size_t i = 0; !moves && i < json_array_size(old); i++) {
            json_t *item = json_array_get(old, i);
            bool rewritten = find(item, "matrix") && find(json_array_get(kept, i), "rotation");
            assert_true(rewritten || json_equal(item, json_array_get(kept, i)));
        }
    }
}

static void assert_same_meshes(bore_setup_input a, bore_setup_input b) {
    assert_int_equal(a.mesh_count, b.mesh_count);
    for (int32_t i = 0; i < a.mesh_count; i++) {
        assert_int_equal(a.meshes[i].vertex_count, b.meshes[i].vertex_count);
        assert_memory_equal(a.meshes[i].positions, b.meshes[i].positions,
                            (size_t)a.meshes[i].vertex_count * sizeof(bore_vec3));
    }
}

static void rewrite(const char *path) {
    bore_error error = {0};
    bore_model *model = bore_model_load(path, NULL, &error);
    assert_string_equal(error.message, "");
    const bore_skeleton *skeleton = bore_model_skeleton(model);
    int32_t clip_count = bore_model_clip_count(model);
    size_t size = (size_t)bore_skeleton_joint_count(skeleton) * sizeof(bore_transform);
    bore_transform *pose = memcpy(malloc(size), bore_skeleton_rest_pose(skeleton), size);
    bore_transform *played = memcpy(malloc(size), pose, size);
    bore_recording *recording = bore_recording_create(skeleton, 30, NULL);
    for (int frame = 0; frame <= 15; frame++) {
        if (clip_count > 0) {
            bore_clip_sample(bore_model_clip(model, 0), frame / 30.0, pose);
        }
        assert_true(bore_recording_add(recording, pose, NULL));
    }
    assert_true(bore_model_add_animation(model, "Again", recording, clip_count > 0 ? 0 : -1, NULL));
    assert_true(bore_model_save(model, "out.glb", NULL));

    bore_model_options options = watch_warnings();
    bore_model *again = bore_model_load("out.glb", &options, NULL);
    assert_non_null(again);
    assert_null(strstr(last_warning, "texture"));
    assert_same_meshes(bore_model_setup_input(model), bore_model_setup_input(again));
    bore_clip_sample(bore_model_clip(again, clip_count), 0.5, played);
    for (int32_t i = 0; i < bore_skeleton_joint_count(skeleton); i++) {
        assert_near(played[i].translation.y, pose[i].translation.y, 0);
        assert_near(fabsf(played[i].rotation.x), fabsf(pose[i].rotation.x), 0);
    }
    free(pose);
    free(played);
    bore_recording_destroy(recording);
    bore_model_destroy(model);
    bore_model_destroy(again);
}

static int visit(const char *path, const struct stat *status, int kind, struct FTW *place) {
    (void)status;
    const char *extension = strrchr(path + place->base, '.');
    if (kind == FTW_F && extension && (strncmp(extension, ".gl", 3) == 0 || strcmp(extension, ".vrm") == 0)) {
        print_message("%s\n", path + place->base);
        rewrite(path);
        json_t *before = read_saved(path, NULL);
        json_t *after = read_saved("out.glb", NULL);
        assert_kept(before, after);
        json_decref(before);
        json_decref(after);
        model_count++;
    }
    return 0;
}

TEST(every_model_survives_a_rewrite) {
    assert_int_equal(nftw(BORE_TEST_RIGS, visit, 8, 0), 0);
    assert_true(model_count > 0);
}

int main(void) {
    if (access(BORE_TEST_RIGS, R_OK) != 0) {
        return EXIT_SKIPPED;
    }
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(every_model_survives_a_rewrite),
    };
    return cmocka_run_group_tests(tests, enter_scratch_folder, leave_scratch_folder);
}
