// Changed settings go back into their text, and all else in it stays.
#include "base/text.h"
#include "boresight/weapon.h"
#include "formats/text/table_text.h"
#include "sample.h"
#include "support/random.h"
#include "support/test.h"

static char written[1 << 15];

static const char *rewritten(const char *text, const char *key, const char *value) {
    sample settings = sample_read(text);
    assert_true(bore_table_set(&sample_table, &settings, key, value, NULL));
    size_t length = bore_table_rewrite(&sample_table, &settings, text, strlen(text), written, sizeof written, NULL);
    assert_int_equal(length, strlen(written));
    assert_int_equal(bore_table_rewrite(&sample_table, &settings, text, strlen(text), NULL, 0, NULL), length);
    return written;
}

TEST(only_the_changed_value_is_touched) {
    static const char *const cases[][4] = {
        {"// caf\xE9\n{\"NAME\": \"a\", /* why */ \"delay_s\": \".50\", \"own\": [1, {}],}", "name", "b",
         "// caf\xE9\n{\"NAME\": \"b\", /* why */ \"delay_s\": \".50\", \"own\": [1, {}],}"},
        {"{\"offset_m\": [1.0, /* up */ 2.0, 3.0]}", "offset_m[1]", "4", "{\"offset_m\": [1.0, /* up */ 4, 3.0]}"},
        {"{\"modes\": [{\"joints\": [null]}]}", "modes[0].joints[0]", "a", "{\"modes\": [{\"joints\": [\"a\"]}]}"},
        {"{\"loop\": \"True\"}", "loop", "true", "{\"loop\": \"True\"}"},
    };
    for (size_t i = 0; i < sizeof cases / sizeof cases[0]; i++) {
        assert_string_equal(rewritten(cases[i][0], cases[i][1], cases[i][2]), cases[i][3]);
    }
}

TEST(a_new_key_or_entry_follows_the_layout_of_its_neighbours) {
    static const char *const cases[][4] = {
        {"{}", "loop", "true", "{\"loop\": true}"},
        {"{\"own\": 1}", "loop", "true", "{\"own\": 1, \"loop\": true}"},
        {"{\r\n\t\"own\": 1 // mine\r\n}\r\n", "loop", "true",
         "{\r\n\t\"own\": 1, // mine\r\n\t\"loop\": true\r\n}\r\n"},
        {"{\n  \"own\": 1,\n}", "modes", "[{pellets: 3}, {}]",
         "{\n  \"own\": 1,\n  \"modes\": [{\"pellets\": 3}, {}]\n}"},
        {"{\"points_deg\": [\n [0, 1] // first\n]}", "points_deg", "[[0,1],[2,3],[4,5]]",
         "{\"points_deg\": [\n [0, 1], // first\n [2, 3],\n [4, 5]\n]}"},
        {"{// none yet\n}", "loop", "true", "{// none yet\n\"loop\": true\n}"},
    };
    for (size_t i = 0; i < sizeof cases / sizeof cases[0]; i++) {
        assert_string_equal(rewritten(cases[i][0], cases[i][1], cases[i][2]), cases[i][3]);
    }
}

TEST(entries_that_go_leave_their_comments) {
    assert_string_equal(rewritten("{\"points_deg\": [[0, 1], [2, 3], [4, 5]]}", "points_deg", "[[0,1]]"),
                        "{\"points_deg\": [[0, 1]]}");
    assert_string_equal(rewritten("{\"points_deg\": [\n [0, 1], // a\n [2, 3] // b\n]}", "points_deg", "[]"),
                        "{\"points_deg\": [ // a\n  // b\n]}");
}

TEST(a_byte_order_mark_and_a_comment_in_any_encoding_stay) {
    static const char bytes[] = "\uFEFF{\"name\": \"é\" /* 5\xB0 */}";
    sample settings = sample_read("{\"name\": \"é\", \"loop\": true}");
    bore_table_rewrite(&sample_table, &settings, bytes, strlen(bytes), written, sizeof written, NULL);
    assert_string_equal(written, "\uFEFF{\"name\": \"é\", /* 5\xB0 */ \"loop\": true}");
}

TEST(text_that_does_not_read_gives_its_error) {
    sample settings = sample_defaults();
    bore_error error;
    assert_int_equal(bore_table_rewrite(&sample_table, &settings, "{\"loop\": 7}", 11, written, sizeof written, &error),
                     0);
    assert_contains(error.message, "loop is 7");
}

TEST(any_run_of_changes_reads_back_and_keeps_every_comment) {
    static const char *const changes[][2] = {
        {"name", "a \"b\""},   {"delay_s", "0.25"},       {"loop", "true"},
        {"offset_m", "1,2,3"}, {"modes", "[]"},           {"modes", "[{joints: [a, b]}, {spread: {cone_deg: 3}}]"},
        {"modes", "[{}]"},     {"modes[0].pellets", "7"}, {"modes[0].joints[0]", "c"},
        {"points_deg", "[]"},  {"points_deg[0]", "1,2"},  {"points_deg", "[[1,2],[3,4],[5,6]]"},
    };
    static const char start[] =
        "/*1*/{//2\n\"own\": {\"name\": 3}, \"modes\": [ /*3*/ {\"pellets\": 2, //4\r\n}, {} //5\n"
        "], \"points_deg\": [[0, /*6*/ 0]/*7*/,] /*8*/}//9";
    dice source = {3};
    for (int run = 0; run < 300; run++) {
        char latest[4096];
        memcpy(latest, start, sizeof start);
        sample wanted = sample_read(latest);
        for (int step = 0; step < 6; step++) {
            for (int edits = 1 + dice_below(&source, 3); edits > 0; edits--) {
                const char *const *change = changes[dice_below(&source, sizeof changes / sizeof changes[0])];
                bore_table_set(&sample_table, &wanted, change[0], change[1], NULL);
            }
            size_t length =
                bore_table_rewrite(&sample_table, &wanted, latest, strlen(latest), written, sizeof latest, NULL);
            assert_in_range(length, 1, sizeof latest - 1);
            memcpy(latest, written, length + 1);
            sample read = sample_read(latest);
            assert_memory_equal(&read, &wanted, sizeof read);
        }
        static const char *const kept[] = {"/*1*/", "//2",   "/*3*/", "//4", "//5",
                                           "/*6*/", "/*7*/", "/*8*/", "//9", "\"own\": {\"name\": 3}"};
        for (size_t i = 0; i < sizeof kept / sizeof kept[0]; i++) {
            assert_contains(latest, kept[i]);
        }
    }
}

TEST(an_entry_that_holds_an_unknown_key_is_not_dropped) {
    static const char text[] = "{\"modes\": [{\"own\": 1},\n{\"pellets\": 2, \"spread\": {\"tracer\": true}}]}";
    sample wanted = sample_read(text);
    assert_true(bore_table_set(&sample_table, &wanted, "modes", "[{}]", NULL));
    bore_error error = {0};
    assert_int_equal(bore_table_rewrite(&sample_table, &wanted, text, strlen(text), written, sizeof written, &error),
                     0);
    assert_contains(error.message, "\"tracer\" on line 2");
}

TEST(a_weapon_goes_on_naming_a_preset_while_one_gives_its_spray) {
    static const char text[] = "{\"spray\": {\"preset\": \"Assault Rifle\"}}";
    static const char *const cases[][3] = {
        {"name", "A", "{\"spray\": {\"preset\": \"Assault Rifle\"}, \"name\": \"A\"}"},
        {"spray.preset", "smg", "{\"spray\": {\"preset\": \"smg\"}}"},
        {"spray.points_deg", "[[1,2]]", "{\"spray\": {\"preset\": \"\", \"points_deg\": [[1, 2]]}}"},
    };
    for (size_t i = 0; i < sizeof cases / sizeof cases[0]; i++) {
        bore_weapon_def weapon;
        assert_true(bore_weapon_read(&weapon, text, strlen(text), NULL, NULL));
        assert_true(bore_weapon_set(&weapon, cases[i][0], cases[i][1], NULL));
        bore_weapon_rewrite(&weapon, text, strlen(text), written, sizeof written, NULL);
        assert_string_equal(written, cases[i][2]);
    }
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(only_the_changed_value_is_touched),
        cmocka_unit_test(a_new_key_or_entry_follows_the_layout_of_its_neighbours),
        cmocka_unit_test(entries_that_go_leave_their_comments),
        cmocka_unit_test(a_byte_order_mark_and_a_comment_in_any_encoding_stay),
        cmocka_unit_test(text_that_does_not_read_gives_its_error),
        cmocka_unit_test(any_run_of_changes_reads_back_and_keeps_every_comment),
        cmocka_unit_test(an_entry_that_holds_an_unknown_key_is_not_dropped),
        cmocka_unit_test(a_weapon_goes_on_naming_a_preset_while_one_gives_its_spray),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
