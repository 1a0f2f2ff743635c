// Changing and reading one setting by its path.
#include "boresight/boresight.h"
#include "formats/text/table_text.h"
#include "sample.h"
#include "support/test.h"

TEST(each_change_does_what_the_same_text_would) {
    static const char *const changes[][3] = {
        {"LOOP", "true", "{\"loop\": true}"},
        {"name", "a: b, //c", "{\"name\": \"a: b, //c\"}"},
        {"name", "\"\\u0041\"", "{\"name\": \"A\"}"},
        {"name", "", "{\"name\": \"\"}"},
        {"offset_m", "1,2, -3", "{\"offset_m\": [1, 2, -3]}"},
        {"offset_m", "[1,2,3]", "{\"offset_m\": [1, 2, 3]}"},
        {"offset_m[1]", "4", "{\"offset_m\": [0, 4, 1]}"},
        {"modes[0].trigger", "Semi", "{\"modes\": [{\"trigger\": \"semi\"}]}"},
        {"modes.0.spread.cone_deg", "3", "{\"modes\": [{\"spread\": {\"cone_deg\": 3}}]}"},
        {"modes[0].joints[0]", "rig:Arm/#1", "{\"modes\": [{\"joints\": [\"rig:Arm/#1\"]}]}"},
        {"modes", "[{}, {pellets: 8}]", "{\"modes\": [{}, {\"pellets\": 8}]}"},
        {"points_deg[0]", "1,2", "{\"points_deg\": [[1, 2]]}"},
    };
    for (size_t i = 0; i < BORE_COUNT_OF(changes); i++) {
        sample settings = sample_defaults();
        sample expected = sample_read(changes[i][2]);
        assert_true(bore_table_set(&sample_table, &settings, changes[i][0], changes[i][1], NULL));
        assert_memory_equal(&settings, &expected, sizeof settings);
    }
}

TEST(a_group_keeps_its_other_keys_and_a_list_is_replaced) {
    sample settings = sample_read("{\"modes\": [{\"pellets\": 8}, {}]}");
    assert_true(bore_table_set(&sample_table, &settings, "modes[0]", "{\"trigger\": \"burst\"}", NULL));
    assert_true(settings.mode_count == 2 && settings.modes[0].pellets == 8 && settings.modes[0].trigger == 2);
    assert_true(bore_table_set(&sample_table, &settings, "modes", "[{}]", NULL));
    assert_true(settings.mode_count == 1 && settings.modes[0].pellets == 1);
}

TEST(a_refused_change_changes_nothing) {
    static const struct {
        const char *key, *value;
        bore_status status;
        const char *message;
    } faults[] = {
        {"lop", "true", BORE_NOT_FOUND, "lop is an unknown key; did you mean \"loop\"?"},
        {"modes[0]", "{\"pellets\": 2, \"triger\": 1}", BORE_NOT_FOUND, "modes[0].triger is an unknown key"},
        {"modes[1].pellets", "65", BORE_INVALID, "modes[1].pellets is 65; use a whole number from 1 to 64"},
        {"modes[2].pellets", "2", BORE_NOT_FOUND, "modes has no entry \"2\"; use an index from [0] to [1]"},
        {"modes[0].joints[2]", "c", BORE_NOT_FOUND, "from [0] to [1]"},
        {"modes[1].joints[1]", "c", BORE_NOT_FOUND, "from [0] to [0]"},
        {"modes[99999999999999999999]", "{}", BORE_NOT_FOUND, "has no entry"},
        {"modes[0", "{}", BORE_NOT_FOUND, "has no entry"},
        {"modes.pellets", "2", BORE_NOT_FOUND, "has no entry \"pellets\""},
        {"loop.x", "2", BORE_NOT_FOUND, "use it as a whole"},
        {"offset_m", "1,2,9", BORE_INVALID, "offset_m holds 9"},
        {"offset_m", "1,2", BORE_INVALID, "too few"},
        {"delay_s", "", BORE_INVALID, "delay_s is empty"},
        {"delay_s", "1,5", BORE_DAMAGED, "delay_s: expected nothing more"},
        {"", "1", BORE_INVALID, "needs a key"},
    };
    const char *start = "{\"modes\": [{\"joints\": [\"a\", \"b\"]}]}";
    sample before = sample_read(start);
    sample settings = sample_read(start);
    for (size_t i = 0; i < BORE_COUNT_OF(faults); i++) {
        bore_error error;
        assert_false(bore_table_set(&sample_table, &settings, faults[i].key, faults[i].value, &error));
        assert_contains(error.message, faults[i].message);
        assert_int_equal(error.status, faults[i].status);
        assert_memory_equal(&settings, &before, sizeof settings);
    }
}

TEST(a_key_gives_a_leaf_a_group_or_a_list_as_json) {
    static const char *const values[][2] = {
        {"LOOP", "true"},          {"name", "\"a \\\"b\\\"\""},        {"offset_m", "[0.1, 2, -3]"},
        {"offset_m[2]", "-3"},     {"modes[1].trigger", "\"burst\""},  {"modes.1.spread", "{\"cone_deg\": 3}"},
        {"modes[0].joints", "[]"}, {"points_deg", "[[1, 2], [3, 4]]"}, {"points_deg[1][0]", "3"},
    };
    sample settings = sample_read("{\"loop\": true, \"name\": \"a \\\"b\\\"\", \"offset_m\": [0.1, 2, -3], \"modes\": "
                                  "[{}, {\"trigger\": \"burst\", \"spread\": {\"cone_deg\": 3}}], "
                                  "\"points_deg\": [[1, 2], [3, 4]]}");
    for (size_t i = 0; i < BORE_COUNT_OF(values); i++) {
        char text[64];
        size_t length = bore_table_get(&sample_table, &settings, values[i][0], text, sizeof text, NULL);
        assert_string_equal(text, values[i][1]);
        assert_int_equal(length, strlen(values[i][1]));
    }
    char cut[4];
    assert_int_equal(bore_table_get(&sample_table, &settings, "loop", NULL, 0, NULL), 4);
    assert_int_equal(bore_table_get(&sample_table, &settings, "loop", cut, sizeof cut, NULL), 4);
    assert_string_equal(cut, "tru");
}

TEST(a_key_that_is_not_there_gives_no_text) {
    static const char *const keys[] = {"lop", "modes[1]", "modes[0].joints[0]", "offset_m[3]", "loop.x", "modes[0"};
    sample settings = sample_read("{\"modes\": [{}]}");
    bore_error error;
    for (size_t i = 0; i < BORE_COUNT_OF(keys); i++) {
        char text[] = "stale";
        error.status = BORE_OK;
        assert_int_equal(bore_table_get(&sample_table, &settings, keys[i], text, sizeof text, &error), 0);
        assert_int_equal(error.status, BORE_NOT_FOUND);
        assert_string_equal(text, "");
    }
    assert_int_equal(bore_table_get(&sample_table, &settings, NULL, NULL, 0, &error), 0);
    assert_int_equal(error.status, BORE_INVALID);
}

TEST(each_kind_of_settings_gives_back_what_was_set) {
    char text[2048];
    static bore_rig_file file;
    file = bore_default_rig_file();
    assert_true(bore_rig_file_set(&file, "mounts[0].muzzle.position", "0,0,0.4", NULL));
    bore_rig_file_get(&file, "mounts[0].muzzle.position", text, sizeof text, NULL);
    assert_string_equal(text, "[0, 0, 0.4]");

    bore_pattern pattern = bore_default_pattern();
    bore_pattern_get(&pattern, "points_deg", text, sizeof text, NULL);
    assert_string_equal(text, "[[0, 0]]");

    bore_attach_def attach = {.forward = BORE_HINT_NEGATIVE_Z};
    bore_attach_get(&attach, "forward", text, sizeof text, NULL);
    assert_string_equal(text, "\"-z\"");

    bore_weapon_def shotgun;
    bore_weapon_def copy = bore_default_weapon_def();
    assert_true(bore_weapon_built_in(&shotgun, "shotgun", NULL));
    assert_in_range(bore_weapon_get(&shotgun, "fire_modes", text, sizeof text, NULL), 1, sizeof text - 1);
    assert_true(bore_weapon_set(&copy, "fire_modes", text, NULL));
    assert_memory_equal(copy.fire_modes, shotgun.fire_modes, sizeof copy.fire_modes);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(each_change_does_what_the_same_text_would),
        cmocka_unit_test(a_group_keeps_its_other_keys_and_a_list_is_replaced),
        cmocka_unit_test(a_refused_change_changes_nothing),
        cmocka_unit_test(a_key_gives_a_leaf_a_group_or_a_list_as_json),
        cmocka_unit_test(a_key_that_is_not_there_gives_no_text),
        cmocka_unit_test(each_kind_of_settings_gives_back_what_was_set),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
