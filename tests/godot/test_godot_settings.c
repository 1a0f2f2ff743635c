// Weapons, patterns and rigs, read, changed and written by a script.
#include "scene.h"

static void assert_bytes(const variant *actual, const char *expected) {
    assert_int_equal(actual->array.count, strlen(expected));
    assert_memory_equal(actual->array.items, expected, strlen(expected));
}

static const char *string_at(const variant *strings, int64_t index) {
    return engine_text(engine_packed_string_array_operator_index_const((const gd_array *)&strings->array, index));
}

TEST(a_change_keeps_the_rest_of_a_file_byte_for_byte) {
    variant *weapon = new_settings("weapon", NULL);
    variant *file = bytes("{\n  // Caf\xE9, in Latin-1.\n  \"version\": 1,\n  \"name\": \"old\"\n}\n");
    assert_true(call(weapon, "read", file, text("a.json"))->flag);
    assert_string_equal(text_of(call(weapon, "get_json", text("name"))), "\"old\"");
    assert_true(call(weapon, "set_json", string_name("name"), text("\"винтовка\""))->flag);
    assert_bytes(call(weapon, "write", file),
                 "{\n  // Caf\xE9, in Latin-1.\n  \"version\": 1,\n  \"name\": \"винтовка\"\n}\n");
}

TEST(each_built_in_weapon_is_written_as_the_library_writes_it) {
    static char expected[1 << 16];
    const variant *names = call(new_settings("weapon", NULL), "get_built_in_names");
    assert_null(bore_weapon_built_in_name((int32_t)names->array.count));
    for (int32_t i = 0; bore_weapon_built_in_name(i); i++) {
        bore_weapon_def weapon;
        assert_true(bore_weapon_built_in(&weapon, bore_weapon_built_in_name(i), NULL));
        assert_in_range(bore_weapon_write(&weapon, expected, sizeof expected), 1, sizeof expected - 1);
        assert_bytes(call(new_settings("weapon", string_at(names, i)), "write", bytes("")), expected);
    }
}

TEST(a_refused_value_changes_nothing_and_names_its_setting) {
    variant *weapon = new_settings("weapon", NULL), *key = text("fire_modes.0.pellets");
    assert_false(call(weapon, "set_json", key, text("65"))->flag);
    assert_contains(text_of(call(weapon, "get_error")), "pellets");
    assert_string_equal(text_of(call(weapon, "get_json", key)), "1");
    assert_string_equal(text_of(call(weapon, "get_json", text("nonsense"))), "");
    assert_contains(text_of(call(weapon, "get_error")), "nonsense");
}

TEST(each_reading_has_its_own_error_and_warnings) {
    variant *rig = new_settings("rig", NULL);
    assert_false(call(rig, "read", bytes("{\n  \"rig\": ["), text("guard.json"))->flag);
    assert_contains(text_of(call(rig, "get_error")), "guard.json:2");
    assert_true(call(rig, "read", bytes("{\"trakcing\": {}}"), text("guard.json"))->flag);
    assert_string_equal(text_of(call(rig, "get_error")), "");
    assert_contains(string_at(call(rig, "get_warnings"), 0), "trakcing");
    assert_true(call(rig, "read", bytes("{}"), text("guard.json"))->flag);
    assert_int_equal(call(rig, "get_warnings")->array.count, 0);
}

TEST(a_csv_file_makes_a_pattern_of_any_kind_of_settings) {
    variant *settings = new_settings("rig", NULL);
    assert_contains(text_of(call(settings, "get_schema")), "\"tracking\"");
    assert_true(call(settings, "read_csv", bytes("yaw_deg,pitch_deg\n0,1.5\n0.5,2\n"), text("climb.csv"))->flag);
    assert_string_equal(text_of(call(settings, "get_json", text("points_deg.1"))), "[0.5, 2]");
    assert_contains(text_of(call(settings, "get_schema")), "\"points_deg\"");

    add_weapon(new_object("BoresightOutfit"), settings, null());
    assert_complaint("another kind");
    call(settings, "reset", text("gun"));
    assert_complaint("The kind is");
}

int main(void) {
    const struct CMUnitTest tests[] = {
        SCRIPT_TEST(a_change_keeps_the_rest_of_a_file_byte_for_byte),
        SCRIPT_TEST(each_built_in_weapon_is_written_as_the_library_writes_it),
        SCRIPT_TEST(a_refused_value_changes_nothing_and_names_its_setting),
        SCRIPT_TEST(each_reading_has_its_own_error_and_warnings),
        SCRIPT_TEST(a_csv_file_makes_a_pattern_of_any_kind_of_settings),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
