// The engines' axes.
#include "runtime/pose/space.h"
#include "support/test.h"

static void assert_space(bore_space space, bore_vec3 expected, float handedness) {
    bore_vec3 vector = bore_space_to_model(&space, (bore_offset){.forward = 1, .right = 2, .up = 3});
    assert_true(vector.x == expected.x && vector.y == expected.y && vector.z == expected.z);
    bore_offset back = bore_space_from_model(&space, vector);
    assert_true(back.forward == 1 && back.right == 2 && back.up == 3);
    assert_near(bore_space_handedness(&space), handedness, 0);
    assert_true(bore_space_check(&space, NULL));
}

TEST(each_engine_has_its_own_axes) {
    assert_space(bore_space_gltf(), (bore_vec3){-2, 3, 1}, 1);
    assert_space(bore_space_godot(), (bore_vec3){2, 3, -1}, 1);
    assert_space(bore_space_unity(), (bore_vec3){2, 3, 1}, -1);
    assert_space(bore_space_unreal(), (bore_vec3){1, 2, 3}, -1);
}

TEST(the_default_is_gltf) {
    bore_space space;
    bore_space gltf = bore_space_gltf();
    bore_table_defaults(&bore_space_table, &space);
    assert_memory_equal(&space, &gltf, sizeof space);
}

TEST(a_repeated_axis_or_a_zero_unit_is_refused) {
    bore_error error;
    assert_false(bore_space_check(&(bore_space){BORE_POSITIVE_Z, BORE_NEGATIVE_Z, BORE_POSITIVE_Y, 1}, &error));
    assert_contains(error.message, "forward +z, right -z and up +y");
    assert_false(bore_space_check(&(bore_space){BORE_POSITIVE_Z, BORE_NEGATIVE_X, BORE_POSITIVE_Y, 0}, &error));
    assert_contains(error.message, "space.units_per_metre is 0");
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(each_engine_has_its_own_axes),
        cmocka_unit_test(the_default_is_gltf),
        cmocka_unit_test(a_repeated_axis_or_a_zero_unit_is_refused),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
