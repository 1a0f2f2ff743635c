// Rows and columns of a CSV that look like points, and aren't.
#include "boresight/spray.h"
#include "support/random.h"
#include "support/test.h"

#include <stdio.h>

static char text[1 << 14];

static int32_t count_points(const char *csv, bore_csv_values values, bore_error *error) {
    bore_pattern pattern;
    *error = (bore_error){0};
    bore_read_options options = {.file_name = "p.csv"};
    return bore_pattern_read_csv(&pattern, csv, strlen(csv), values, &options, error) ? pattern.point_count : -1;
}

static void assert_refused(const char *const (*cases)[2], size_t count) {
    for (size_t i = 0; i < count; i++) {
        bore_error error;
        if (count_points(cases[i][0], BORE_CSV_ABSOLUTE, &error) >= 0) {
            fail_msg("read as points:\n%s", cases[i][0]);
        }
        assert_contains(error.message, cases[i][1]);
    }
}

#define ROWS "a;0,5;10\nb;1,2;25,5\nc;1,5;45\n"

TEST(a_total_or_a_mean_is_told_by_its_numbers) {
    static const char *const cases[][2] = {
        {"Name;yaw;pitch\n" ROWS "Summe;3,2;80,5\n", "p.csv:5:1: this row holds the total"},
        {"Name;yaw;pitch\n" ROWS "合計;3,2;80,5\n", "p.csv:5:1: this row holds the total"},
        {"Name;yaw;pitch\n" ROWS "\xC8\xF2\xEE\xE3\xEE;3,2;80,5\n", "p.csv:5:1: this row holds the total"},
        {"Name;yaw;pitch\n" ROWS ";3,2;80,5\n", "p.csv:5:1: this row holds the total"},
        {"Name;yaw;pitch\n" ROWS "Somme;3,2;80,5\nMoyenne;1,07;26,83\n", "p.csv:5:1: this row holds the total"},
        {"Name;yaw;pitch\n" ROWS "Mittelwert;1,07;26,83\n", "p.csv:5:1: this row holds the mean"},
        {"Name;yaw;pitch\nSumme;3,2;80,5\n" ROWS, "p.csv:2:1: this row holds the total"},
        {"yaw,pitch,note\n1,2,\n2,4,\n3,6,Suma\n", "p.csv:4:1: this row holds the total"},
        {"0,0.5\n0,1\n0,1.5\n0,2\n0,5\n", "p.csv:5:1: this row holds the total"},
        {"yaw,pitch\n0.1,30.1\n0.2,40.2\n0.2,50.2\n0.6,120.6\n", "p.csv:5:1: this row holds the total"},
        {"yaw,pitch\n0.1,1\n0.4,2\n0.2,4\n0.2333,2.3333\n", "p.csv:5:1: this row holds the mean"},
        {"shot,yaw,pitch\n1,0.1,1\n2,0.4,2\n3,0.2,3\n6,0.7,6\n", "p.csv:5:1: this row holds the total"},
    };
    assert_refused(cases, sizeof cases / sizeof cases[0]);
}

TEST(a_total_under_any_preset_is_refused_even_in_the_writers_own_form) {
    static const char *const names[] = {"smg", "assault_rifle", "lmg"};
    for (size_t i = 0; i < sizeof names / sizeof names[0]; i++) {
        bore_pattern pattern;
        assert_true(bore_pattern_preset(&pattern, names[i], NULL));
        double yaw = 0, pitch = 0;
        for (int32_t k = 0; k < pattern.point_count; k++) {
            yaw += pattern.points_deg[k].yaw;
            pitch += pattern.points_deg[k].pitch;
        }
        size_t length = bore_pattern_write_csv(&pattern, BORE_CSV_ABSOLUTE, text, sizeof text);
        snprintf(text + length, sizeof text - length, "%.2f,%.2f\n", yaw, pitch);
        bore_error error;
        assert_int_equal(count_points(text, BORE_CSV_ABSOLUTE, &error), -1);
        assert_contains(error.message, "holds the total");
    }
}

TEST(a_point_that_matches_a_sum_by_chance_is_kept) {
    static const char *const cases[] = {
        "yaw,pitch\n0,0\n0,1\n0,2\n0,3\n",
        "yaw,pitch\n0.5,0.5\n0.5,0.5\n1,1\n2.5,2\n",
        "name,yaw,pitch\nShot 1,0,0\nShot 2,1,1\nShot 3,2,2\nShot 4,3,3\n",
        "name,yaw,pitch\nleft,-1,0\nright,1,0\nup,0,1\ncentre,0,0\n",
        "name,yaw,pitch\none,0,1\ntwo,0,2\nthree,0,3\nfour,0,4\n",
        "shot,yaw,pitch\n1,1,1\n2,2,2\n3,3,3\n4,6,6\n",
        "yaw_deg,pitch_deg\n1,1\n2,2\n3,3\n6,6\n",
    };
    for (size_t i = 0; i < sizeof cases / sizeof cases[0]; i++) {
        bore_error error;
        int32_t count = count_points(cases[i], BORE_CSV_ABSOLUTE, &error);
        assert_string_equal(error.message, "");
        assert_int_equal(count, 4);
    }
}

TEST(what_the_writer_gives_for_round_numbers_always_reads_back) {
    dice source = {4};
    for (int run = 0; run < 20000; run++) {
        bore_pattern pattern = {.point_count = 2 + dice_below(&source, 14)};
        bool climbs = run % 2;
        for (int32_t i = 0; i < pattern.point_count; i++) {
            bore_spray_point from = climbs && i > 0 ? pattern.points_deg[i - 1] : (bore_spray_point){0, 0};
            pattern.points_deg[i] = (bore_spray_point){from.yaw + 0.5F * (float)(dice_below(&source, 5) - 2),
                                                       from.pitch + 0.5F * (float)dice_below(&source, 4)};
        }
        bore_csv_values values = run % 4 < 2 ? BORE_CSV_ABSOLUTE : BORE_CSV_DELTAS;
        bore_pattern_write_csv(&pattern, values, text, sizeof text);
        bore_error error;
        int32_t count = count_points(text, values, &error);
        assert_string_equal(error.message, "");
        assert_int_equal(count, pattern.point_count);
    }
}

TEST(two_bare_columns_that_could_be_something_else_need_a_header) {
    static const char *const cases[][2] = {
        {"0,5\n1,25\n", "p.csv:1:1: each row may be two whole numbers, or one number with a decimal comma"},
        {"Pitch\r\n-0,50\r\n1,05\r\n", "p.csv:2:1: each row may be"},
        {"0,5°\n1,25°\n", "each row may be"},
        {"1;0,5\n2;1,25\n3;2\n4;2,5\n5;3\n", "p.csv:1:1: the first column counts up by 1"},
    };
    assert_refused(cases, sizeof cases / sizeof cases[0]);
    static const char *const pairs[] = {"yaw,pitch\n0,5\n1,25\n", "0, 5\n1, 25\n", "0,5\n1,-25\n",
                                        "0,5\n1,2.5\n",           "0;5\n1;25\n",   "sep=,\n0,5\n1,25\n"};
    for (size_t i = 0; i < sizeof pairs / sizeof pairs[0]; i++) {
        bore_error error;
        assert_int_equal(count_points(pairs[i], BORE_CSV_ABSOLUTE, &error), 2);
    }
}

TEST(the_writers_heading_for_offsets_is_not_read_as_steps) {
    static const char *const cases[] = {"yaw_deg,pitch_deg\n1,2\n", "Shot;PITCH_DEG;Yaw_deg\r\n1;2;3\r\n"};
    for (size_t i = 0; i < sizeof cases / sizeof cases[0]; i++) {
        bore_error error;
        assert_int_equal(count_points(cases[i], BORE_CSV_DELTAS, &error), -1);
        assert_contains(error.message, "holds absolute offsets");
        assert_int_equal(count_points(cases[i], BORE_CSV_ABSOLUTE, &error), 1);
    }
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(a_total_or_a_mean_is_told_by_its_numbers),
        cmocka_unit_test(a_total_under_any_preset_is_refused_even_in_the_writers_own_form),
        cmocka_unit_test(a_point_that_matches_a_sum_by_chance_is_kept),
        cmocka_unit_test(what_the_writer_gives_for_round_numbers_always_reads_back),
        cmocka_unit_test(two_bare_columns_that_could_be_something_else_need_a_header),
        cmocka_unit_test(the_writers_heading_for_offsets_is_not_read_as_steps),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
