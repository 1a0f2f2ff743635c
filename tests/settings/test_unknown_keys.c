// Where nothing hears warnings, a slip in a key fails, and a key of the game's own doesn't.
#include "boresight/boresight.h"
#include "support/test.h"

static void count_warning(void *count, const char *message) {
    (void)message;
    ++*(int *)count;
}

static const char *const slips[][2] = {
    {"{\"magazin\": {\"size\": 30}}", "<text>:1:2: magazin is an unknown key; did you mean \"magazine\"?"},
    {"{\"magazine\": {\"szie\": 30}}", "did you mean \"size\"?"},
    {"{\"magasin\": {}}", "did you mean \"magazine\"?"},
    {"{\"magazine\": {\"reload\": 2}}", "did you mean \"reload_s\"?"},
    {"{\"magazine\": {\"reload_ms\": 2000}}", "did you mean \"reload_s\"?"},
    {"{\"magazine\": {\"reloadTime\": 2}}", "did you mean \"reload_s\"?"},
    {"{\"fireModes\": []}", "did you mean \"fire_modes\"?"},
    {"{\"fire_modes\": [{\"rounds-per-minute\": 900}]}", "did you mean \"rounds_per_minute\"?"},
    {"{\"magazine \": {}}", "did you mean \"magazine\"?"},
    {"{\"reload_s\": 2}", "did you mean \"reload_s\" inside \"magazine\"?"},
    {"{\"magazine.size\": 30}", "did you mean \"size\" inside \"magazine\"?"},
    {"{\"magazineSize\": 30}", "did you mean \"size\" inside \"magazine\"?"},
    {"{\"magazine\": {\"magazine_size\": 30}}", "did you mean \"size\"?"},
    {"{\"magazine\": {\"mag_size\": 30}}", "did you mean \"size\"?"},
    {"{\"magazine_sise\": 30}", "did you mean \"size\" inside \"magazine\"?"},
    {"{\"mag\": {\"size\": 30}}", "did you mean \"magazine\"?"},
    {"{\"magazine\": {\"reload_time_s\": 2}}", "did you mean \"reload_s\"?"},
    {"{\"fire_modes\": [{\"rounds_per_min\": 900}]}", "did you mean \"rounds_per_minute\"?"},
    {"{\"ads\": {\"magazine\": {\"size\": 30}}}", "\"magazine\" belongs further out"},
    {"{\"rounds_per_minute\": 900}", "inside \"fire_modes\"?"},
    {"{\"fire_modes\": [{\"cone_deg\": 3}]}", "inside \"spread\"?"},
};

TEST(a_slip_fails_and_changes_nothing) {
    for (size_t i = 0; i < sizeof slips / sizeof slips[0]; i++) {
        bore_weapon_def weapon = {.name = "untouched"};
        bore_error error = {0};
        assert_false(bore_weapon_read(&weapon, slips[i][0], strlen(slips[i][0]), NULL, &error));
        assert_contains(error.message, slips[i][1]);
        assert_string_equal(weapon.name, "untouched");
    }
}

TEST(with_a_handler_it_only_warns) {
    for (size_t i = 0; i < sizeof slips / sizeof slips[0]; i++) {
        int count = 0;
        bore_weapon_def weapon;
        bore_read_options options = {.warnings = {count_warning, &count}};
        assert_true(bore_weapon_read(&weapon, slips[i][0], strlen(slips[i][0]), &options, NULL));
        assert_int_equal(count, 1);
    }
}

TEST(a_games_own_keys_are_passed_over) {
    static const char text[] = "{\"note\": 1, \"notes\": 1, \"damage\": 30, \"weight\": 3.5, \"author\": 1, \"id\": 7,"
                               "\"_magazine\": {}, \"magazine_model\": \"a.glb\", \"range_m\": 100, \"\": 0,"
                               "\"fire_modes\": [{\"name\": \"burst\"}], \"magazine\": {\"size\": 12, \"icon\": 1}}";
    bore_weapon_def weapon;
    bore_error error = {0};
    bore_weapon_read(&weapon, text, strlen(text), NULL, &error);
    assert_string_equal(error.message, "");
    assert_int_equal(weapon.magazine.size, 12);
}

TEST(a_key_beside_the_one_that_it_resembles_is_the_games_own) {
    static const char text[] = "{\"game\": \"x\", \"name\": \"y\", \"magazines\": 4, \"slots\": 2,"
                               "\"magazine\": {\"side\": \"left\", \"size\": 12}}";
    bore_weapon_def weapon;
    bore_error error = {0};
    bore_weapon_read(&weapon, text, strlen(text), NULL, &error);
    assert_string_equal(error.message, "");
    assert_int_equal(weapon.magazine.size, 12);
}

TEST(every_kind_of_file_is_guarded) {
    static bore_rig_file rig;
    bore_pattern pattern;
    assert_false(bore_rig_file_read(&rig, "{\"trackng\": {}}", 15, NULL, NULL));
    assert_false(bore_pattern_read(&pattern, "{\"points\": []}", 14, &(bore_read_options){.file_name = "p"}, NULL));
    assert_null(bore_take_read("{\"keys\": [{\"triger\": true}]}", 28, NULL, NULL));
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(a_slip_fails_and_changes_nothing),
        cmocka_unit_test(with_a_handler_it_only_warns),
        cmocka_unit_test(a_games_own_keys_are_passed_over),
        cmocka_unit_test(a_key_beside_the_one_that_it_resembles_is_the_games_own),
        cmocka_unit_test(every_kind_of_file_is_guarded),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
