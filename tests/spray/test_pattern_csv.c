// Patterns as CSV, in the forms that people save it.
#include "boresight/spray.h"
#include "support/random.h"
#include "support/test.h"

static char written[65536];

static bool read_text(bore_pattern *pattern, const char *text, bore_csv_values values, bore_error *error) {
    return bore_pattern_read_csv(pattern, text, strlen(text), values, &(bore_read_options){.file_name = "p.csv"},
                                 error);
}

static void assert_reads_as_sample(const char *text, size_t size) {
    const bore_spray_point expected[] = {{0.5F, 1.25F}, {-2, 3}};
    bore_pattern pattern;
    bore_error error;
    if (!bore_pattern_read_csv(&pattern, text, size, BORE_CSV_ABSOLUTE, NULL, &error)) {
        fail_msg("%s\n%s", text, error.message);
    }
    assert_int_equal(pattern.point_count, 2);
    assert_memory_equal(pattern.points_deg, expected, sizeof expected);
}

TEST(every_form_reads_as_the_clean_file) {
    static const char *const forms[] = {
        "0.5,1.25\n-2,3",
        "\xEF\xBB\xBFyaw,pitch\r\n0.5,1.25\r\n-2,3\r\n",
        "0,5;1,25\r-2;3\r",
        "0,5\t1,25\n\n\t\n-2\t3\n",
        "sep=;\nYaw;Pitch\n0,5;1,25\n;\n-2;3\n",
        "\"yaw\",\"pitch\"\n\"0,5\", \"1,25\"\n\"-2\",\"3\"\n",
        "Pitch (deg),Yaw (°)\n1.25,0.5°\n3 deg,−2\n",
        "Shot,Y,X,Note\n1,1.25,0.5,\"a \"\"kick\"\",\nhere\"\n2,3,-2\n",
        "Yaw, pitch of the carbine\nRounds;30;Rate;600\n\n#;pitchDeg;yawDeg\n1;1,25;0,5\n2;3;-2\n",
        "Carbine recoil\n,0.5,1.25,\n# the second shot\n,-2,3,\n",
        "# pitch,yaw\n1.25e0,+.5\n３,-2.\n",
        "yaw [\xB0],pitch [\xB0]\ndeg,deg\n0.5,1.25\n-2,3\n",
        "yaw,pitch,note\n\xB0,[\xB0]\n0.5\xB0,1.25 \xB0,caf\xE9\n-2,3,\x93kick\x94\n",
        "\"sep=|\"\n0.5|1.25\n-2|3\n",
        "\u00A00.5\u202F,\u30001.25\u200E\n\u20132,\uFEFF3\n\x1A",
        "// From the range\n#\n0.5,1.25\n-2,3\n",
        "pitch,yaw\n# yaw,pitch\n1.25,0.5\n3,-2\n",
        ",,Carbine\n0.5,1.25\n-2,3\n",
        "0.5,1.25,,,,,,,,,,,,,,,,,,,,,,,,,,,,,,,,,,,,,,,,,,,,,,,,,,,,,,,,,,,,,,,,,,,,,,,,\n-2,3\n",
        "```csv\n0.5,1.25\n-2,3\n```\n",
    };
    for (size_t i = 0; i < sizeof forms / sizeof forms[0]; i++) {
        assert_reads_as_sample(forms[i], strlen(forms[i]));
    }
}

TEST(utf16_is_refused_with_or_without_its_mark) {
    const uint16_t units[] = u"\uFEFFyaw\tpitch\r\n0,5\t1,25\r\n\u22122\t3";
    size_t size = sizeof units - 2;
    for (size_t big = 0; big < 2; big++) {
        for (size_t i = 0; i < size; i++) {
            written[i] = (char)(units[i / 2] >> (i % 2 == big ? 0 : 8));
        }
        bore_pattern pattern;
        bore_error error;
        assert_false(bore_pattern_read_csv(&pattern, written, size, BORE_CSV_ABSOLUTE, NULL, &error));
        assert_contains(error.message, "this is UTF-16; save it as UTF-8");
        assert_false(bore_pattern_read_csv(&pattern, written + 2, size - 2, BORE_CSV_ABSOLUTE, NULL, &error));
        assert_contains(error.message, "zero byte");
    }
}

TEST(what_would_take_a_guess_is_refused_with_its_place_and_a_remedy) {
    static const char *const cases[][2] = {
        {"", "p.csv:1:1: there are no points"},
        {"0.1,O.5\n1,2", "p.csv:1:5: pitch is \"O.5\"; use a number from -90 to 90"},
        {"0.1 0.5\n1,2", "p.csv:1:1: the row that starts \"0.1 0.5\""},
        {"1,2\n#N/A,3", "p.csv:2:1: yaw is \"#N/A\""},
        {"1,2\n3", "p.csv:2:2: pitch is empty"},
        {"1,2\r\n181,0", "p.csv:2:1: yaw is \"181\"; use a number from -180 to 180"},
        {"1,2\n3,4,,,,,,,,,,,,,,,,,,,,,,,,,,,,,,,,,,,,,,,,,,,,,,,,,,,,,,,,,,,,,,,5", "past the limit of 64 columns"},
        {"1,0.5,2", "nothing says which are yaw and pitch"},
        {"yaw,pitch\n0,5,1,25", "p.csv:2:5: \"1\" is past the last column"},
        {"Neigung;Gieren\n1;2", "put a row that names the columns"},
        {"# pitch yaw\n1,2", "put a row that names the columns"},
        {"yaw_rad,pitch_rad\n1,1", "\"yaw_rad\" may not be in degrees"},
        {"yaw,pitch (down)\n1,1", "p.csv:1:5: the column \"pitch (down)\""},
        {"yaw,pitch\nrad,rad\n1,1", "p.csv:2:1: yaw is \"rad\""},
        {"dx,dy\n1,1", "read the file as deltas"},
        {"yaw,pitch,x\n1,2,3", "keep one"},
        {"name,yaw,pitch\na,1,2\nTotal,1,2", "p.csv:3:1: \"Total\" marks a row that isn't a point"},
        {"shot,yaw,pitch\n2,1,2\n1,1,2", "p.csv:3:1: the row numbered \"1\" follows number 2"},
        {"yaw,pitch\n1,2,\"note\n3,4", "p.csv:2:5: this quote never ends"},
    };
    for (size_t i = 0; i < sizeof cases / sizeof cases[0]; i++) {
        bore_pattern pattern = {.point_count = 77};
        bore_error error;
        assert_false(read_text(&pattern, cases[i][0], BORE_CSV_ABSOLUTE, &error));
        assert_contains(error.message, cases[i][1]);
        assert_int_equal(pattern.point_count, 77);
    }
}

TEST(a_full_pattern_comes_back_with_the_same_bits_and_one_more_point_is_refused) {
    bore_pattern pattern = {.point_count = BORE_MAX_SPRAY_POINTS}, back;
    dice source = {1};
    for (int i = 0; i < pattern.point_count; i++) {
        pattern.points_deg[i] =
            (bore_spray_point){(float)dice_between(&source, -180, 180), (float)dice_between(&source, -90, 90)};
    }
    for (int values = BORE_CSV_ABSOLUTE; values <= BORE_CSV_DELTAS; values++) {
        size_t length = bore_pattern_write_csv(&pattern, values, written, sizeof written);
        assert_int_equal(bore_pattern_write_csv(&pattern, values, NULL, 0), length);
        assert_true(read_text(&back, written, values, NULL));
        assert_memory_equal(back.points_deg, pattern.points_deg, sizeof back.points_deg);
        bore_error error;
        memcpy(written + length, "0,0", 4);
        assert_false(read_text(&back, written, values, &error));
        assert_contains(error.message, "p.csv:1026:1: a pattern's limit is 1024 points");
    }
}

TEST(steps_add_up_as_they_do_on_paper) {
    const char steps[] = "yaw_step_deg,pitch_step_deg\n0.1,0.7\n0.2,0.1\n-0.3,0.1\n";
    const bore_spray_point sums[] = {{0.1F, 0.7F}, {0.3F, 0.8F}, {0, 0.9F}};
    bore_pattern pattern;
    bore_error error;
    assert_true(read_text(&pattern, steps, BORE_CSV_DELTAS, NULL));
    assert_memory_equal(pattern.points_deg, sums, sizeof sums);
    bore_pattern_write_csv(&pattern, BORE_CSV_DELTAS, written, sizeof written);
    assert_string_equal(written, steps);
    assert_false(read_text(&pattern, "0,60\n0,60", BORE_CSV_DELTAS, &error));
    assert_contains(error.message, "p.csv:2:3: the step \"60\" takes pitch to 120");
}

TEST(damaged_text_gives_points_in_range_or_an_error_with_a_line) {
    const char sample[] = "Title\nshot;\"yaw (°)\";pitch\n1;0,5;1,25\n2;-2;3\n";
    dice source = {2};
    for (int i = 0; i < 3000; i++) {
        char text[sizeof sample];
        memcpy(text, sample, sizeof text);
        text[dice_below(&source, sizeof text)] = (char)dice_bits(&source);
        bore_pattern pattern;
        bore_error error;
        if (bore_pattern_read_csv(&pattern, text, dice_below(&source, sizeof text), i % 2, NULL, &error)) {
            assert_in_range(pattern.point_count, 0, 2);
            assert_at_most(fabsf(pattern.points_deg[0].pitch), 90);
        } else {
            assert_true(error.line > 0);
        }
    }
}

TEST(a_heading_that_says_absolute_is_not_read_as_steps) {
    bore_pattern pattern;
    bore_error error;
    assert_false(read_text(&pattern, "abs yaw,abs pitch\n1,2\n", BORE_CSV_DELTAS, &error));
    assert_contains(error.message, "p.csv:1:1: the column \"abs yaw\" holds absolute offsets");
    assert_true(read_text(&pattern, "abs yaw,abs pitch\n1,2\n", BORE_CSV_ABSOLUTE, &error));
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(every_form_reads_as_the_clean_file),
        cmocka_unit_test(utf16_is_refused_with_or_without_its_mark),
        cmocka_unit_test(what_would_take_a_guess_is_refused_with_its_place_and_a_remedy),
        cmocka_unit_test(a_full_pattern_comes_back_with_the_same_bits_and_one_more_point_is_refused),
        cmocka_unit_test(steps_add_up_as_they_do_on_paper),
        cmocka_unit_test(damaged_text_gives_points_in_range_or_an_error_with_a_line),
        cmocka_unit_test(a_heading_that_says_absolute_is_not_read_as_steps),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
