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

#define WHOLE "S1;0;1\nS2;1;3\nS3;1;4\nS4;2;6\nS5;1;7\n"
#define NOTES "0.1,1\n0.4,2.5\n-0.2,4\n0.3,4.5\n"

TEST(several_summary_rows_are_refused_below_or_above_the_points) {
    static const char *const cases[][2] = {
        {"Name;yaw;pitch\n" ROWS "Mittelwert;1,07;26,83\nSumme;3,2;80,5\n", "p.csv:5:1: this row holds the mean"},
        {"Name;yaw;pitch\nMittelwert;1,07;26,83\nSumme;3,2;80,5\n" ROWS, "p.csv:2:1: this row holds the mean"},
        {"Name;yaw;pitch\n" WHOLE "Anzahl;5;5\nMax;2;7\nStabw;0,71;2,39\nSumme;5;21\n", "p.csv:7:1: this row holds"},
        {"Name;yaw;pitch\nVarianz;0,5;5,7\nSumme;5;21\n" WHOLE, "p.csv:3:1: this row holds the total"},
        {"Name;yaw;pitch\nAnzahl;5;5\n" WHOLE "Summe;5;21\n", "this row holds the"},
        {"yaw,pitch,note\n" NOTES "-0.2,1,najmniej\n0.4,4.5,najwięcej\n", "p.csv:6:1: this row holds the minimum"},
        {"yaw,pitch\n" NOTES "0.15,3\n0.6,12\n", "p.csv:6:1: this row holds the mean"},
        {"Name;yaw;pitch\n" WHOLE "Teil;5;21\nS6;1;8\nS7;0;9\n", "p.csv:7:1: this row holds the total"},
    };
    assert_refused(cases, sizeof cases / sizeof cases[0]);
}

TEST(any_common_statistic_is_refused_where_it_breaks_a_series) {
    static const char *const cases[][2] = {
        {"Name;yaw;pitch\n" WHOLE "Anzahl;5;5\n", "holds the count"},
        {"Name;yaw;pitch\n" WHOLE "最大;2;7\n", "holds the maximum"},
        {"Name;yaw;pitch\n" WHOLE "Stabw;0,71;2,39\n", "holds the standard deviation"},
        {"Schuss;yaw;pitch\n1;0,1;1\n2;0,2;2\n3;0,9;9\nMedian;0,2;2\n", "holds the median"},
    };
    assert_refused(cases, sizeof cases / sizeof cases[0]);
}

TEST(a_summary_of_values_shown_as_whole_numbers_is_refused) {
    static const char *const cases[][2] = {
        {"Name;yaw;pitch\n" WHOLE "Summe;6;22\n", "p.csv:7:1: this row holds the total"},
        {"Name;yaw;pitch\n" WHOLE "Summe;3;19\n", "p.csv:7:1: this row holds the total"},
        {"Name;yaw;pitch\nSumme;7;23\n" WHOLE, "p.csv:2:1: this row holds the total"},
        {"Name;yaw;pitch\n" WHOLE "Mittelwert;1;4\n", "p.csv:7:1: this row holds the mean"},
        {"yaw,pitch,note\n" NOTES "1,12,Suma\n", "p.csv:6:1: this row holds the total"},
    };
    assert_refused(cases, sizeof cases / sizeof cases[0]);
}

TEST(a_note_or_a_name_does_not_make_a_point_a_summary) {
    static const char *const cases[] = {
        "0,0\n0,0.5\n0,1\n0,1.5,top of climb\n",
        "yaw,pitch,note\n0,0\n0.1,0.5\n0.2,1\n0.3,1.5,top of climb\n",
        "note,yaw,pitch\n,0,0\n,0,0.5\n,0,1\ntop of climb,0,1.5\n",
        "name,yaw,pitch\nleft,-1,1\nright,1,1\nup,0,2\ndown,0,0\ncentre,0,1\n",
        "name,yaw,pitch\ncentre,0,1\nleft,-1,1\nright,1,1\nup,0,2\ndown,0,0\n",
        "name,yaw,pitch\nleft,-1,0\nright,1,0\nup,0,2\ndown,0,-1\ncentre,0,1\n",
        "name,yaw,pitch\nP1,-1,0\nP2,1,0\nP3,0,1\nP4,0,-1\ncentre,0,0\n",
        "name,yaw,pitch\none,0,0\ntwo,0,1\nthree,0,2\nfour,0,3\nfive,0,4\nsix,0,5\nseven,0,6\n",
        "shot,name,yaw,pitch\n1,S1,1,1\n2,S2,2,2\n3,S3,3,3\n4,last,6,6\n",
    };
    for (size_t i = 0; i < sizeof cases / sizeof cases[0]; i++) {
        bore_error error;
        if (count_points(cases[i], BORE_CSV_ABSOLUTE, &error) < 0) {
            fail_msg("%s\n%s", error.message, cases[i]);
        }
    }
}

typedef enum sheet_style {
    BARE,
    SERIES,
    NAMED,
    LAST_NOTED,
    LAST_RENAMED,
    STYLES
} sheet_style;

// 4 to 30 points on a grid, as a climb or as a shotgun's scatter.
static void write_honest_sheet(dice *source, sheet_style style, double grid_deg, bool climbs) {
    int count = 4 + dice_below(source, 27), reach = (int)(1 / grid_deg + 0.5), yaw = 0, pitch = 0;
    int length = snprintf(text, sizeof text, "name,yaw,pitch\n");
    for (int i = 0; i < count; i++) {
        char name[16] = "";
        if (style == NAMED || (style >= LAST_NOTED && i == count - 1)) {
            snprintf(name, sizeof name, "at %c%c", 'a' + i / 26, 'a' + i % 26);
        } else if (style == SERIES || style == LAST_RENAMED) {
            snprintf(name, sizeof name, "S%d", i + 1);
        }
        yaw = climbs ? yaw + dice_below(source, 2 * reach + 1) - reach : dice_below(source, 6 * reach + 1) - 3 * reach;
        pitch = climbs ? pitch + dice_below(source, 2 * reach + 1) : dice_below(source, 6 * reach + 1) - 3 * reach;
        length +=
            snprintf(text + length, sizeof text - (size_t)length, "%s,%g,%g\n", name, yaw * grid_deg, pitch * grid_deg);
    }
}

TEST(random_honest_patterns_are_seldom_refused) {
    enum {
        RUNS = 1200
    };
    static const double grids_deg[] = {1, 0.5, 0.1, 0.01};
    dice source = {7};
    for (sheet_style style = BARE; style < STYLES; style++) {
        int refused = 0;
        for (int run = 0; run < RUNS; run++) {
            write_honest_sheet(&source, style, grids_deg[run % 4], run % 8 < 4);
            bore_error error;
            refused += count_points(text, BORE_CSV_ABSOLUTE, &error) < 0;
        }
        // A last row that breaks a series is refused for any statistic that it equals.
        assert_in_range(refused, 0, style == LAST_RENAMED ? RUNS / 20 : RUNS / 100);
    }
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
        cmocka_unit_test(several_summary_rows_are_refused_below_or_above_the_points),
        cmocka_unit_test(any_common_statistic_is_refused_where_it_breaks_a_series),
        cmocka_unit_test(a_summary_of_values_shown_as_whole_numbers_is_refused),
        cmocka_unit_test(a_note_or_a_name_does_not_make_a_point_a_summary),
        cmocka_unit_test(random_honest_patterns_are_seldom_refused),
        cmocka_unit_test(a_total_under_any_preset_is_refused_even_in_the_writers_own_form),
        cmocka_unit_test(a_point_that_matches_a_sum_by_chance_is_kept),
        cmocka_unit_test(what_the_writer_gives_for_round_numbers_always_reads_back),
        cmocka_unit_test(two_bare_columns_that_could_be_something_else_need_a_header),
        cmocka_unit_test(the_writers_heading_for_offsets_is_not_read_as_steps),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
