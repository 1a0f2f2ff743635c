// Which files a model may name, and that saving it spares them.
#include <stdio.h>
#include <stdlib.h>
#include <sys/stat.h>
#include <unistd.h>

#include "io/draft.h"

static bore_model *load_naming(const char *list, const char *uri, bool allow_outside, bore_error *error) {
    char text[8192];
    snprintf(text, sizeof text,
             "\xEF\xBB\xBF {\"asset\":{\"version\":\"2.0\"},\"nodes\":[{}],\"%s\":[{\"byteLength\":4,\"uri\":\"%s\"}]}",
             list, uri);
    mkdir("in", 0777);
    put_file("in/model.gltf", text, strlen(text));
    bore_model_options options = watch_warnings();
    options.allow_outside = allow_outside;
    return bore_model_load("in/model.gltf", &options, error);
}

static bore_status open_buffer(const char *uri, bool allow_outside) {
    bore_error error = {0};
    bore_model_destroy(load_naming("buffers", uri, allow_outside, &error));
    return error.status;
}

TEST(a_missing_buffer_is_an_error_and_a_missing_texture_a_warning) {
    bore_error error;
    assert_null(load_naming("buffers", "lost%20data.bin", false, &error));
    assert_contains(error.message, "in/model.gltf");
    assert_contains(error.message, "\"lost data.bin\" is missing");
    bore_model *model = load_naming("images", "lost.png", false, NULL);
    assert_non_null(model);
    assert_contains(last_warning, "\"lost.png\" is missing");
    bore_model_destroy(model);
}

TEST(encoded_and_data_uris_open) {
    mkdir("in", 0777);
    put_file("in/a \xC3\xA9.bin", "1234", 4);
    put_file("in/100%25.bin", "1234", 4);
    const char *uris[] = {"a%20%c3%A9.bin",
                          ".\\\\a \xC3\xA9.bin",
                          "100%25.bin",
                          "../in/100%2525.bin",
                          "data:application/gltf-buffer;base64,MTIzNA==",
                          "data:,%01234"};
    for (size_t i = 0; i < COUNT_OF(uris); i++) {
        assert_int_equal(open_buffer(uris[i], false), BORE_OK);
    }
}

TEST(leaving_the_folder_needs_permission) {
    mkdir("in", 0777);
    put_file("inner.bin", "1234", 4);
    assert_int_equal(symlink("../inner.bin", "in/link.bin"), 0);
    const char *uris[] = {"../inner.bin", "%2E%2E%2Finner.bin", "link.bin"};
    for (size_t i = 0; i < COUNT_OF(uris); i++) {
        assert_int_equal(open_buffer(uris[i], false), BORE_INVALID);
        assert_int_equal(open_buffer(uris[i], true), BORE_OK);
    }
}

TEST(schemes_and_absolute_paths_never_open) {
    put_file("own.bin", "1234", 4);
    char *path = realpath("own.bin", NULL);
    const char *starts[] = {"/", "file:///", "%2F", "C:/"};
    for (size_t i = 0; i < COUNT_OF(starts); i++) {
        char uri[4200];
        snprintf(uri, sizeof uri, "%s%s", starts[i], path + 1);
        assert_int_equal(open_buffer(uri, true), BORE_UNSUPPORTED);
    }
    free(path);
}

TEST(an_embedded_texture_travels_with_the_model) {
    mkdir("in", 0777);
    put_file("in/skin.png", "\x89PNG!", 5);
    bore_model_destroy(save_and_reload(load_naming("images", "skin.png", false, NULL), "moved.glb"));
    assert_string_equal(last_warning, "");
    uint8_t *binary = NULL;
    json_t *root = read_saved("moved.glb", &binary);
    assert_string_equal(json_string_value(find(root, "images/0/mimeType")), "image/png");
    assert_null(find(root, "images/0/uri"));
    assert_memory_equal(binary, "\x89PNG!", 5);
    json_decref(root);
    free(binary);
}

TEST(a_read_names_its_limit) {
    static const char bytes[1025];
    bore_error error;
    put_file("large", bytes, sizeof bytes);
    assert_null(bore_file_read("large", 1024, NULL, &error));
    assert_contains(error.message, "limit of 1 KiB");
    assert_null(bore_file_read(".", 1024, NULL, &error));
    assert_contains(error.message, "directory");
}

TEST(a_model_is_not_saved_over_the_files_that_it_came_from) {
    mkdir("in", 0777);
    put_file("in/data", "1234", 4);
    bore_model *model = load_naming("buffers", "data", false, NULL);
    assert_contains(bore_model_file(model, 0), "/in/model.gltf");
    assert_contains(bore_model_file(model, 1), "/in/data");
    assert_null(bore_model_file(model, 2));
    bore_error error;
    assert_false(bore_model_save(model, "in/data", &error));
    assert_contains(error.message, "destroy an input");
    assert_false(bore_model_save(model, "in/model.fbx", &error));
    assert_contains(error.message, ".fbx says another format");
    assert_true(bore_model_save(model, "in/model.gltf", NULL));
    bore_model_destroy(model);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(a_missing_buffer_is_an_error_and_a_missing_texture_a_warning),
        cmocka_unit_test(encoded_and_data_uris_open),
        cmocka_unit_test(leaving_the_folder_needs_permission),
        cmocka_unit_test(schemes_and_absolute_paths_never_open),
        cmocka_unit_test(an_embedded_texture_travels_with_the_model),
        cmocka_unit_test(a_read_names_its_limit),
        cmocka_unit_test(a_model_is_not_saved_over_the_files_that_it_came_from),
    };
    return cmocka_run_group_tests(tests, enter_scratch_folder, leave_scratch_folder);
}
