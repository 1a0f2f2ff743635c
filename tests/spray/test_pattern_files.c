// Pattern files and presets.
#include "boresight/spray.h"
#include "support/test.h"

static bore_pattern preset(const char *name) {
    bore_pattern pattern;
    assert_true(bore_pattern_preset(&pattern, name, NULL));
    return pattern;
}

static double distance(bore_spray_point a, bore_spray_point b) {
    return hypotf(a.yaw - b.yaw, a.pitch - b.pitch);
}

TEST(a_new_pattern_is_one_centred_point) {
    bore_pattern pattern = bore_default_pattern();
    assert_true(pattern.point_count == 1 && !pattern.loop);
    assert_true(pattern.points_deg[0].yaw == 0 && pattern.points_deg[0].pitch == 0);
}

TEST(all_six_presets_come_back_from_a_file_with_the_same_bits) {
    for (int i = 0; i < 6; i++) {
        bore_pattern pattern = preset(bore_pattern_preset_name(i)), back;
        char text[4096];
        assert_true(bore_pattern_read(&back, text, bore_pattern_write(&pattern, text, sizeof text), NULL, NULL));
        assert_true(back.loop == pattern.loop && back.point_count == pattern.point_count);
        assert_memory_equal(back.points_deg, pattern.points_deg, sizeof back.points_deg);
    }
    assert_null(bore_pattern_preset_name(6));
    assert_null(bore_pattern_preset_name(-1));
}

TEST(the_shotguns_have_eight_pellets_balanced_about_the_aim) {
    bore_pattern tight = preset("Tight Shotgun"), wide = preset("WIDE-shotgun");
    assert_true(tight.point_count == 8 && wide.point_count == 8);
    bore_spray_point centre = {0, 0}, sum = centre;
    for (int i = 0; i < 8; i++) {
        assert_true(distance(tight.points_deg[i], centre) < distance(wide.points_deg[i], centre) + 0.01);
        sum.yaw += tight.points_deg[i].yaw + wide.points_deg[i].yaw;
        sum.pitch += tight.points_deg[i].pitch + wide.points_deg[i].pitch;
    }
    assert_at_most(distance(sum, centre), 0.1);
}

TEST(the_rifle_climbs_and_the_machine_gun_loops_without_a_jump) {
    bore_pattern rifle = preset("assault_rifle"), lmg = preset("lmg");
    assert_int_equal(rifle.point_count, 30);
    for (int i = 1; i < 10; i++) {
        assert_true(rifle.points_deg[i].pitch > rifle.points_deg[i - 1].pitch);
    }
    assert_true(lmg.loop);
    for (int i = 0; i < lmg.point_count; i++) {
        assert_near(distance(bore_pattern_point(&lmg, i), bore_pattern_point(&lmg, i + 1)), 0.6, 0.2);
    }
}

TEST(a_mistyped_preset_gets_a_suggestion) {
    bore_pattern pattern;
    bore_error error;
    assert_false(bore_pattern_preset(&pattern, "asault_rifle", &error));
    assert_int_equal(error.status, BORE_NOT_FOUND);
    assert_contains(error.message, "did you mean \"assault_rifle\"?");
    assert_false(bore_pattern_preset(&pattern, NULL, NULL));
}

TEST(pitch_stops_at_90_and_yaw_at_180) {
    bore_pattern pattern = bore_default_pattern();
    bore_error error;
    const char text[] = "{\"points_deg\": [[180, 90],\n[0, 91]]}";
    assert_false(bore_pattern_read(&pattern, text, strlen(text), &(bore_read_options){.file_name = "p.json"}, &error));
    assert_contains(error.message, "p.json:2:5: points_deg[1] holds 91");
    assert_contains(error.message, "pitch, from -90 to 90");
    assert_false(bore_pattern_set(&pattern, "points_deg[0][1]", "-91", NULL));
    assert_false(bore_pattern_set(&pattern, "points_deg[0][0]", "181", NULL));
    assert_true(bore_pattern_set(&pattern, "points_deg[1]", "-180, 90", NULL));
    assert_true(pattern.point_count == 2 && pattern.points_deg[1].yaw == -180);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(a_new_pattern_is_one_centred_point),
        cmocka_unit_test(all_six_presets_come_back_from_a_file_with_the_same_bits),
        cmocka_unit_test(the_shotguns_have_eight_pellets_balanced_about_the_aim),
        cmocka_unit_test(the_rifle_climbs_and_the_machine_gun_loops_without_a_jump),
        cmocka_unit_test(a_mistyped_preset_gets_a_suggestion),
        cmocka_unit_test(pitch_stops_at_90_and_yaw_at_180),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
