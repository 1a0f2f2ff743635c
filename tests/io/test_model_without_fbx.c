// A build without assimp still knows FBX when it sees it, and says what to do.
#include "io/draft.h"

TEST(fbx_is_refused_with_both_remedies) {
    const char *starts[] = {"Kaydara FBX Binary  ", "; FBX 7.4.0 project file\n",
                            "\xEF\xBB\xBF; A comment\r\n\r\nFBXHeaderExtension: {"};
    for (size_t i = 0; i < COUNT_OF(starts); i++) {
        bore_error error;
        assert_null(bore_model_read(starts[i], strlen(starts[i]), "hero.fbx", NULL, &error));
        assert_int_equal(error.status, BORE_UNSUPPORTED);
        assert_contains(error.message, "hero.fbx: this is an FBX file");
        assert_contains(error.message, "built without assimp");
        assert_contains(error.message, "Export it as glTF");
        assert_contains(error.message, "BORESIGHT_FBX");
    }
}

TEST(gltf_that_speaks_of_fbx_still_loads) {
    draft file = draft_of("'nodes':[{'name':'; FBX FBXHeaderExtension'}]");
    bore_model *model = draft_load(&file);
    assert_string_equal(bore_skeleton_name(bore_model_skeleton(model), 0), "; FBX FBXHeaderExtension");
    bore_model_destroy(model);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(fbx_is_refused_with_both_remedies),
        cmocka_unit_test(gltf_that_speaks_of_fbx_still_loads),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
