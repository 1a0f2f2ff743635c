// The layout of written settings, their round trip, and the reference table.
#include "formats/text/table_text.h"
#include "sample.h"
#include "support/random.h"
#include "support/test.h"

static char text[1 << 16];

TEST(the_layout_has_a_key_or_a_point_a_line) {
    sample settings = sample_read("{\"points_deg\": [[0, -0], [0.10, 6e-1]], \"modes\": [{}], \"name\": \"a\\\"\\n\"}");
    size_t length = bore_table_write(&sample_table, &settings, text, sizeof text);
    assert_string_equal(text, "{\n"
                              "  \"boresight\": 1,\n"
                              "  \"kind\": \"sample\",\n"
                              "  \"name\": \"a\\\"\\u000a\",\n"
                              "  \"delay_s\": 0.1,\n"
                              "  \"loop\": false,\n"
                              "  \"offset_m\": [0, 0, 1],\n"
                              "  \"modes\": [\n"
                              "    {\n"
                              "      \"trigger\": \"auto\",\n"
                              "      \"pellets\": 1,\n"
                              "      \"spread\": {\n"
                              "        \"cone_deg\": 2.1\n"
                              "      },\n"
                              "      \"joints\": []\n"
                              "    }\n"
                              "  ],\n"
                              "  \"points_deg\": [\n"
                              "    [0, -0],\n"
                              "    [0.1, 0.6]\n"
                              "  ]\n"
                              "}\n");
    assert_int_equal(length, strlen(text));
    assert_int_equal(bore_table_write(&sample_table, &settings, NULL, 0), length);
    assert_int_equal(bore_table_write(&sample_table, &settings, text, 5), length);
    assert_string_equal(text, "{\n  ");
}

TEST(a_full_list_of_points_reads_back_to_the_same_bits) {
    dice random = {2};
    sample settings = sample_defaults();
    settings.timing.delay_s = 1 / 3.0;
    for (settings.point_count = 0; settings.point_count < 1024; settings.point_count++) {
        settings.points_deg[settings.point_count][0] = (float)dice_between(&random, -90, 90);
        settings.points_deg[settings.point_count][1] = (float)dice_between(&random, -1e-9, 1e-9);
    }
    assert_true(bore_table_write(&sample_table, &settings, text, sizeof text) < sizeof text);
    sample again = sample_read(text);
    assert_memory_equal(&again, &settings, sizeof settings);
}

static void assert_check_says(const sample *settings, const char *message) {
    bore_error error;
    assert_false(bore_table_check(&sample_table, settings, "gun", &error));
    assert_contains(error.message, message);
    assert_true(bore_table_write(&sample_table, settings, text, sizeof text) < sizeof text);
}

TEST(bad_fields_are_named_by_the_check_and_are_safe_to_write) {
    sample settings = sample_defaults();
    settings.point_count = 1025;
    assert_check_says(&settings, "gun.points_deg has a count of 1025");
    settings.mode_count = 2;
    settings.modes[1].trigger = 3;
    assert_check_says(&settings, "gun.modes[1].trigger is 3; use \"semi\"");
    settings.offset_m.y = nextafterf(5, 6);
    assert_check_says(&settings, "gun.offset_m holds 5.0000005;");
    settings.offset_m.y = NAN;
    assert_check_says(&settings, "gun.offset_m holds nan");
    assert_contains(text, "[0, null, 1]");
    memset(settings.name, 'x', sizeof settings.name);
    assert_check_says(&settings, "gun.name has no terminating 0");
}

TEST(the_reference_has_a_line_for_every_key) {
    bore_table_write_reference(&sample_table, text, sizeof text);
    assert_contains(text, "\n| `name` |  | `\"gun\"` | text of up to 15 bytes | Name. |\n| `delay_s` | s | `0.1` |");
    assert_contains(text, "\n| `modes[].spread.cone_deg` | deg | `2.1` | 0.1 to 45 | Wide \\| narrow. |\n");
    assert_contains(text, "\n| `points_deg` |  | empty | a list of up to 1024 | Points. |\n");
    assert_contains(text, "\n| `points_deg[]` | deg | `[0, 0]` | -90 to 90 |");
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(the_layout_has_a_key_or_a_point_a_line),
        cmocka_unit_test(a_full_list_of_points_reads_back_to_the_same_bits),
        cmocka_unit_test(bad_fields_are_named_by_the_check_and_are_safe_to_write),
        cmocka_unit_test(the_reference_has_a_line_for_every_key),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
