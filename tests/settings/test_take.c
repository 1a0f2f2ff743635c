// Reading, replaying and writing takes.
#include "boresight/take.h"
#include "formats/take/keys.h"
#include "formats/text/table_text.h"
#include "rationed_memory.h"
#include "support/test.h"

#include <stdio.h>

static const char shuffled[] = "{\"boresight\": 1, \"kind\": \"take\", \"keys\": ["
                               "{\"at_s\": 2, \"trigger\": false, \"reload\": true},"
                               "{\"at_s\": 3, \"target\": [4, 2, 8], \"reload\": false},"
                               "{\"at_s\": 1, \"target\": [0, 1, 10], \"trigger\": true},"
                               "{\"at_s\": 2, \"weight\": 0.5, \"ads\": true}]}";

static bore_take *take_from(const char *text) {
    bore_take *take = bore_take_read(text, strlen(text), NULL, NULL);
    assert_non_null(take);
    return take;
}

TEST(the_target_glides_past_keys_that_leave_it_out_and_rests_at_the_ends) {
    bore_take *take = take_from(shuffled);
    for (int step = 0; step <= 16; step++) {
        double fraction = fmin(fmax((step / 4.0 - 1) / 2, 0), 1);
        bore_take_input input = bore_take_sample(take, -1, step / 4.0);
        assert_true(input.has_target);
        assert_near(input.target.x, 4 * fraction, 0);
        assert_near(input.target.z, 10 - 2 * fraction, 0);
    }
    bore_take_destroy(take);
}

TEST(inputs_hold_and_events_happen_once_at_any_frame_rate) {
    bore_take *take = take_from(shuffled);
    for (int fps = 1; fps <= 144; fps++) {
        double previous_s = -1;
        double time_s = 0; // Summed, so that it drifts to either side of the keys.
        for (int frame = 0; frame < 4 * fps; frame++) {
            bore_take_input input = bore_take_sample(take, previous_s, time_s);
            assert_int_equal(input.trigger, frame >= fps && frame < 2 * fps);
            assert_int_equal(input.reload, frame == 2 * fps);
            assert_near(input.weight, frame < 2 * fps ? 1 : 0.5, 0);
            previous_s = time_s;
            time_s += 1.0 / fps;
        }
    }
    assert_true(bore_take_sample(take, 0.5, 10).reload);
    bore_take_destroy(take);
}

TEST(two_targets_at_one_time_make_a_jump) {
    bore_take *take = take_from("{\"keys\": [{\"target\": [0, 0, 0], \"inspect\": true},"
                                "{\"at_s\": 1, \"target\": [2, 0, 0]}, {\"at_s\": 1, \"target\": [9, 0, 0]}]}");
    assert_true(bore_take_sample(take, -1e-9, 0).inspect);
    assert_near(bore_take_sample(take, 0, 0.5).target.x, 1, 0);
    assert_near(bore_take_sample(take, 0.5, 1).target.x, 9, 0);
    bore_take_destroy(take);
}

TEST(a_take_without_keys_gives_the_defaults) {
    bore_take *take = take_from("{\"duration_s\": 2.5}");
    bore_take_input input = bore_take_sample(take, -1, 0);
    assert_true(!input.has_target && input.weight == 1 && !input.trigger);
    assert_near(bore_take_duration_s(take), 2.5, 0);
    bore_take_destroy(take);
}

TEST(writing_gives_sorted_keys_with_only_what_each_set) {
    bore_take *take = take_from(shuffled);
    assert_near(bore_take_duration_s(take), 3, 0);
    char text[512];
    bore_take_write(take, text, sizeof text);
    assert_string_equal(text, "{\n  \"boresight\": 1,\n  \"kind\": \"take\",\n  \"keys\": [\n"
                              "    {\"at_s\": 1, \"target\": [0, 1, 10], \"trigger\": true},\n"
                              "    {\"at_s\": 2, \"trigger\": false, \"reload\": true},\n"
                              "    {\"at_s\": 2, \"weight\": 0.5, \"ads\": true},\n"
                              "    {\"at_s\": 3, \"target\": [4, 2, 8], \"reload\": false}\n  ]\n}\n");
    bore_take_destroy(take);
}

TEST(of_many_keys_at_one_time_the_last_written_wins) {
    enum {
        TIMES = 10007, // A prime, so that a stride visits each.
        PASSES = 10,
        KEY_BYTES = 40,
    };
    char *text = test_malloc((size_t)TIMES * PASSES * KEY_BYTES);
    char *end = text + sprintf(text, "{\"keys\": [");
    for (int i = 0; i < TIMES * PASSES; i++) {
        int at_s = i * 7919 % TIMES;
        end += sprintf(end, "{\"at_s\": %d, \"speed_mps\": %d},", at_s, at_s % 900 + i / TIMES);
    }
    sprintf(end, "]}");
    bore_take *take = take_from(text);
    for (int at_s = 0; at_s < TIMES; at_s++) {
        assert_near(bore_take_sample(take, -1, at_s).speed_mps, at_s % 900 + PASSES - 1, 0);
    }
    bore_take_destroy(take);
    test_free(text);
}

TEST(a_bad_key_is_named) {
    const char text[] = "{\"keys\": [{}, {\"at_s\": -1}]}";
    bore_error error;
    assert_null(bore_take_read(text, sizeof text - 1, &(bore_read_options){.file_name = "t.json"}, &error));
    assert_string_equal(error.message, "t.json:1:24: keys[1].at_s is -1; use a number from 0 to 1000000 (s)");
}

TEST(the_manual_lists_the_rows_as_they_are) {
    static char manual[1 << 16];
    char reference[8192];
    FILE *file = fopen(FILE_FORMATS_PAGE, "r");
    assert_non_null(file);
    assert_true(fread(manual, 1, sizeof manual - 1, file) > 0);
    fclose(file);
    assert_true(bore_table_write_reference(&bore_take_table, reference, sizeof reference) < sizeof reference);
    assert_contains(manual, reference);
}

TEST(each_allocation_may_fail_without_a_leak) {
    bore_take *take = NULL;
    for (int refused = 0; !take; refused++) {
        ration memory = {.refused = refused};
        bore_read_options options = {.allocator = ration_allocator(&memory)};
        bore_error error = {0};
        take = bore_take_read(shuffled, sizeof shuffled - 1, &options, &error);
        assert_int_equal(error.status, memory.requests > memory.refused ? BORE_OUT_OF_MEMORY : BORE_OK);
        assert_true(memory.requests > 0);
        bore_take_destroy(take);
        assert_int_equal(memory.live, 0);
    }
}

TEST(the_look_glides_where_it_is_keyed_and_the_lean_wall_and_sight_hold) {
    bore_take *take =
        take_from("{\"keys\": [{\"at_s\": 1, \"look_at\": [0, 1, 4], \"lean\": -1, \"wall_contact\": true,"
                  "\"wall_normal\": [0, 0.6, -0.8], \"layer_weight\": 0.25, \"sight\": 2},"
                  "{\"at_s\": 3, \"look_at\": [2, 1, 4], \"lean\": 1, \"wall_normal\": [1, 0, 0]}]}");
    bore_take_input before = bore_take_sample(take, -1, 0), between = bore_take_sample(take, -1, 2);
    assert_true(before.has_look_at && !before.has_target && !before.wall_contact && between.wall_contact);
    assert_near(before.layer_weight, 1, 0);
    assert_near(between.layer_weight, 0.25, 0);
    assert_near(between.look_at.x, 1, 0);
    assert_near(between.lean, -1, 0);
    assert_true(before.sight == 0 && between.sight == 2);
    assert_near(between.wall_normal.y, 0.6F, 0);
    bore_take_destroy(take);
    take = take_from(shuffled);
    assert_false(bore_take_sample(take, -1, 2).has_look_at);
    bore_take_destroy(take);
}

TEST(a_key_replaces_all_the_modifiers_and_a_pick_up_happens_once) {
    const char text[] = "{\"keys\": [{\"at_s\": 1, \"modifiers\": {\"rate\": 0.5, \"zoom\": 1}, \"pick_up\": true},"
                        "{\"at_s\": 2, \"modifiers\": {\"sway\": -1}}, {\"at_s\": 3, \"trigger\": true}]}";
    char written[2048];
    bore_take *first = bore_take_read(text, sizeof text - 1, NULL, NULL);
    bore_take *take = bore_take_read(written, bore_take_write(first, written, sizeof written), NULL, NULL);
    assert_near(bore_take_sample(take, -1, 0).modifiers.rate, 0, 0);
    assert_true(bore_take_sample(take, 0.5, 1).pick_up);
    assert_false(bore_take_sample(take, 1, 1.5).pick_up);
    assert_near(bore_take_sample(take, 1, 1.5).modifiers.rate, 0.5, 0);
    assert_near(bore_take_sample(take, 3, 4).modifiers.rate, 0, 0);
    assert_near(bore_take_sample(take, 3, 4).modifiers.sway, -1, 0);
    bore_take_destroy(first);
    bore_take_destroy(take);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(the_target_glides_past_keys_that_leave_it_out_and_rests_at_the_ends),
        cmocka_unit_test(inputs_hold_and_events_happen_once_at_any_frame_rate),
        cmocka_unit_test(two_targets_at_one_time_make_a_jump),
        cmocka_unit_test(a_take_without_keys_gives_the_defaults),
        cmocka_unit_test(writing_gives_sorted_keys_with_only_what_each_set),
        cmocka_unit_test(of_many_keys_at_one_time_the_last_written_wins),
        cmocka_unit_test(a_bad_key_is_named),
        cmocka_unit_test(the_manual_lists_the_rows_as_they_are),
        cmocka_unit_test(each_allocation_may_fail_without_a_leak),
        cmocka_unit_test(the_look_glides_where_it_is_keyed_and_the_lean_wall_and_sight_hold),
        cmocka_unit_test(a_key_replaces_all_the_modifiers_and_a_pick_up_happens_once),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
