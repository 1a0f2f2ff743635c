// Weapon files, their warnings, and the built-in weapons.
#include "boresight/gun.h"
#include "support/test.h"

#include <stdio.h>

static bore_weapon_def built_in(const char *name) {
    bore_weapon_def weapon;
    assert_true(bore_weapon_built_in(&weapon, name, NULL));
    return weapon;
}

static float cone_deg(const bore_weapon_def *weapon, float speed_mps, float ads) {
    return bore_spread_cone_deg(&weapon->fire_modes[0].spread,
                                &(bore_spread_input){.speed_mps = speed_mps, .ads = ads});
}

static void check_view(const bore_weapon_def *weapon, float fov_deg, float viewmodel_fov_deg, float max_movement) {
    assert_near(weapon->ads.fov_deg, fov_deg, 0);
    assert_near(weapon->ads.viewmodel_fov_deg, viewmodel_fov_deg, 0);
    assert_true(weapon->ads.viewmodel_recedes);
    assert_near(bore_reticle_size(&weapon->reticle, 100, 0), max_movement, 0);
}

TEST(the_rifle_has_its_figures) {
    bore_weapon_def rifle = built_in("rifle");
    assert_int_equal(rifle.fire_modes[0].trigger, BORE_TRIGGER_AUTO);
    assert_near(rifle.fire_modes[0].rounds_per_minute, 600, 0);
    assert_near(cone_deg(&rifle, 0, 0), 2, 0);
    assert_near(cone_deg(&rifle, 0, 1), 1, 0);
    check_view(&rifle, 80, 80, 75);
    assert_near(bore_reticle_bloom_shot(&rifle.reticle, 0), 15, 0);
    assert_near(bore_reticle_bloom_times(&rifle.reticle, 600).to_cap_s, 2.5, 1e-6);
    assert_near(bore_reticle_bloom_times(&rifle.reticle, 600).recovery_s, 100.0 / 110, 1e-6);
}

TEST(the_shotgun_has_its_figures) {
    bore_weapon_def shotgun = built_in("Shotgun");
    assert_int_equal(shotgun.fire_modes[0].trigger, BORE_TRIGGER_SEMI);
    assert_int_equal(shotgun.fire_modes[0].pellets, 8);
    assert_near(cone_deg(&shotgun, 0, 0), 5, 0);
    assert_near(cone_deg(&shotgun, 0, 1), 4, 1e-6);
    check_view(&shotgun, 91, 70, 50);
    assert_near(bore_reticle_bloom_shot(&shotgun.reticle, 0), 0, 0);
}

TEST(the_pistol_has_its_figures) {
    bore_weapon_def pistol = built_in("pistol");
    assert_int_equal(pistol.fire_modes[0].trigger, BORE_TRIGGER_SEMI);
    for (int ads = 0; ads <= 1; ads++) {
        assert_near(cone_deg(&pistol, 0, (float)ads), 0.5, 0);
        assert_near(cone_deg(&pistol, 3, (float)ads), 1, 1e-6);
        assert_near(cone_deg(&pistol, 9, (float)ads), 1.5, 0);
    }
    check_view(&pistol, 50.9F, 60, 20);
    assert_near(bore_reticle_bloom_shot(&pistol.reticle, 0), 10, 0);
    assert_near(bore_reticle_bloom_shot(&pistol.reticle, 15), 20, 0);
    assert_near(bore_reticle_bloom_after(&pistol.reticle, 20, 0.25), 15, 0);
}

static void keep_warning(void *user, const char *message) {
    snprintf(user, sizeof(bore_error), "%s", message);
}

static const char *warning_for(const bore_weapon_def *weapon) {
    static char message[sizeof(bore_error)];
    message[0] = '\0';
    assert_true(bore_weapon_check(weapon, &(bore_warnings){keep_warning, message}, NULL));
    return message;
}

TEST(each_built_in_has_no_warning_and_reads_back_to_the_same_bits) {
    static char text[1 << 16];
    int32_t count = 0;
    for (; bore_weapon_built_in_name(count); count++) {
        static bore_weapon_def weapon;
        static bore_weapon_def read;
        assert_true(bore_weapon_built_in(&weapon, bore_weapon_built_in_name(count), NULL));
        assert_string_equal(warning_for(&weapon), "");
        assert_true(bore_weapon_read(&read, text, bore_weapon_write(&weapon, text, sizeof text), NULL, NULL));
        assert_memory_equal(&read, &weapon, sizeof read);
    }
    assert_int_equal(count, 4);
}

TEST(settings_without_effect_are_warned_of) {
    static const char *const cases[][3] = {
        {"reticle.bloom_per_shot", "10", "bloom never builds up"},
        {"fire_modes[0].spread.moving_cone_deg", "3", "moving_speed_mps"},
        {"fire_modes[0].spread.ads_multiplier", "0.5", "ads.fov_deg"},
        {"spray.max_deg", "0,5,0", "cumulative"},
        {"ads.scope_alpha", "0.9", "ads.fov_deg"},
    };
    for (size_t i = 0; i < sizeof cases / sizeof cases[0]; i++) {
        bore_weapon_def weapon = bore_default_weapon_def();
        assert_true(bore_weapon_set(&weapon, cases[i][0], cases[i][1], NULL));
        assert_contains(warning_for(&weapon), cases[i][2]);
    }
}

static bore_error refusal_of(const char *text) {
    static bore_weapon_def weapon;
    static bore_weapon_def before;
    bore_error error = {0};
    assert_false(
        bore_weapon_read(&weapon, text, strlen(text), &(bore_read_options){.file_name = "carbine.json"}, &error));
    assert_memory_equal(&weapon, &before, sizeof weapon);
    assert_contains(error.message, "carbine.json");
    return error;
}

TEST(a_bad_value_is_named_with_its_file_line_key_and_range) {
    bore_error error = refusal_of("{\"fire_modes\": [\n\n{\"rounds_per_minute\": 9000}]}");
    assert_int_equal(error.line, 3);
    assert_contains(error.message, "carbine.json:3:");
    assert_contains(error.message, "fire_modes[0].rounds_per_minute");
    assert_contains(error.message, "6000");
}

TEST(settings_that_contradict_each_other_are_refused) {
    bore_error error = refusal_of("{\"fire_modes\": []}");
    assert_contains(error.message, "fire_modes is empty");
    error = refusal_of("{\"spray\": {\"preset\": \"smg\", \"points_deg\": [[0, 1]]}}");
    assert_contains(error.message, "Keep one");
    error = refusal_of("{\"spray\": {\"preset\": \"sgm\"}}");
    assert_contains(error.message, "smg");

    bore_weapon_def weapon = bore_default_weapon_def();
    assert_true(bore_weapon_set(&weapon, "spray.file", "ak.csv", NULL));
    assert_null(bore_gun_create(&(bore_gun_def){.weapon_count = 1, .weapons = &weapon}, &error));
    assert_contains(error.message, "bore_weapon_load");
}

static bool read_named(bore_weapon_def *weapon, const char *text, bore_error *error) {
    return bore_weapon_read(weapon, text, strlen(text), &(bore_read_options){.file_name = "w.json"}, error);
}

TEST(a_spray_has_one_source_and_a_preset_keeps_its_loop) {
    bore_weapon_def weapon;
    bore_error error;
    assert_false(read_named(&weapon, "{\"spray\": {\"preset\": \"smg\", \"points_deg\": [[0, 0]]}}", &error));
    assert_contains(error.message, "w.json: spray has more than one of points_deg, preset and file");
    assert_true(read_named(&weapon, "{\"spray\": {\"preset\": \"smg\", \"loop\": true}}", &error));
    assert_true(weapon.spray.pattern.loop);
    int32_t point_count = weapon.spray.pattern.point_count;
    assert_false(bore_weapon_set(&weapon, "spray.preset", "smgg", &error));
    assert_contains(error.message, "spray.preset: ");
    assert_false(bore_weapon_set(&weapon, "fire_modes", "[]", &error));
    assert_int_equal(weapon.fire_mode_count, 1);
    assert_int_equal(weapon.spray.pattern.point_count, point_count);
}

TEST(a_burst_a_pattern_or_a_zoom_that_cannot_happen_is_warned_of) {
    static const char *const cases[][2] = {
        {"{\"fire_modes\": [{\"trigger\": \"burst\"}], \"magazine\": {\"size\": 2}}",
         "burst_shots is 3, but magazine.size is only 2"},
        {"{\"spray\": {\"mode\": \"cumulative\", \"preset\": \"smg\"}}", "spray.points_deg has no effect"},
        {"{\"spray\": {\"max_deg\": [0, 0, 1]}}", "spray.max_deg has no effect"},
        {"{\"ads\": {\"viewmodel_fov_deg\": 60}}", "ads has no effect"},
    };
    for (size_t i = 0; i < sizeof cases / sizeof cases[0]; i++) {
        bore_weapon_def weapon;
        assert_true(read_named(&weapon, cases[i][0], NULL));
        assert_contains(warning_for(&weapon), cases[i][1]);
    }
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(the_rifle_has_its_figures),
        cmocka_unit_test(the_shotgun_has_its_figures),
        cmocka_unit_test(the_pistol_has_its_figures),
        cmocka_unit_test(each_built_in_has_no_warning_and_reads_back_to_the_same_bits),
        cmocka_unit_test(settings_without_effect_are_warned_of),
        cmocka_unit_test(a_bad_value_is_named_with_its_file_line_key_and_range),
        cmocka_unit_test(settings_that_contradict_each_other_are_refused),
        cmocka_unit_test(a_spray_has_one_source_and_a_preset_keeps_its_loop),
        cmocka_unit_test(a_burst_a_pattern_or_a_zoom_that_cannot_happen_is_warned_of),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
