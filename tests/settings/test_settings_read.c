// Settings text as people save it, and each way that it can be wrong.
#include "base/text.h"
#include "formats/text/table_text.h"
#include "sample.h"
#include "support/random.h"
#include "support/test.h"

#include <stdlib.h>
#include <uchar.h>

static const char clean[] = "{\"boresight\": 1, \"kind\": \"sample\", \"name\": \"é銃😀\", \"loop\": true,"
                            " \"modes\": [{\"trigger\": \"burst\", \"pellets\": 30, \"spread\": {\"cone_deg\": 0.1},"
                            " \"joints\": [\"a/b\", \"\"]}, {}], \"points_deg\": [[0, 0], [0.1, -0.6]]}";

static bore_error refusal(const char *bytes, size_t size) {
    sample before = sample_read(clean);
    sample settings = sample_read(clean);
    bore_error error = {0};
    assert_false(sample_read_bytes(&settings, bytes, size, &error));
    assert_memory_equal(&settings, &before, sizeof settings);
    assert_false(bore_table_read(&sample_table, &settings, bytes, size, NULL, NULL));
    return error;
}

TEST(values_land_in_their_fields_and_the_rest_are_defaults) {
    sample settings = sample_read(clean);
    assert_string_equal(settings.name, "é銃😀");
    assert_true(settings.timing.loop && settings.timing.delay_s == 0.1 && settings.offset_m.z == 1);
    assert_int_equal(settings.mode_count, 2);
    assert_true(settings.modes[0].trigger == 2 && settings.modes[0].pellets == 30);
    assert_true(settings.modes[0].spread.cone_deg == 0.1F && settings.modes[1].spread.cone_deg == 2.1F);
    assert_string_equal(settings.modes[0].joints[0].name, "a/b");
    assert_true(settings.point_count == 2 && settings.points_deg[1][1] == -0.6F);
    assert_true(bore_table_check(&sample_table, &settings, "", NULL));
}

TEST(untidy_text_reads_as_the_clean_file) {
    const char untidy[] =
        "\xEF\xBB\xBF// caf\xE9\r{\"$schema\": \"x\", /* * **/ \"NAME\": \"\\u00E9\\u9283\\ud83d\\ude00\",\r\n"
        "\"Loop\":\xC2\xA0\"True\", \"Modes\": [{\"trigger\": \"BURST\", \"pellets\": 30.0// shot\n,"
        "\"spread\": {\"cone_deg\": \" 1e-1\",}, \"joints\": [\"a\\/b\", null,]}, {},],"
        "\"points_deg\": [[0, \"0\"], [+.1, -0.6,]], \"Kind\": \"Sample\", \"Boresight\": \"1.0\",} // end";
    sample expected = sample_read(clean);
    sample settings = sample_read(untidy);
    assert_memory_equal(&settings, &expected, sizeof settings);
    assert_string_equal(sample_warnings, "");
}

TEST(utf16_is_refused_with_the_remedy) {
    const char16_t units[] = u"\uFEFF{\"name\": \"é銃😀\"}";
    size_t size = sizeof units - 2;
    for (size_t variant = 0; variant < 4; variant++) {
        char bytes[sizeof units];
        for (size_t i = 0; i < size; i++) {
            bytes[i] = (char)(units[i / 2] >> (i % 2 == variant % 2 ? 8 : 0));
        }
        size_t skipped = variant & 2;
        bore_error error = refusal(bytes + skipped, size - skipped);
        assert_contains(error.message, skipped ? "zero byte" : "this is UTF-16");
        assert_contains(error.message, "UTF-8");
    }
}

TEST(an_unknown_key_warns_once_with_the_nearest) {
    sample settings =
        sample_read("{\"modes\": [{\"pelets\": {\"a\": [1]}}],\n\"offset\": 1, \"\\u001b\": 2, \"loop\": true}");
    assert_true(settings.timing.loop);
    assert_string_equal(sample_warnings,
                        "gun.json:1:13: modes[0].pelets is an unknown key; did you mean \"pellets\"?\n"
                        "gun.json:2:1: offset is an unknown key; did you mean \"offset_m\"?\n"
                        "gun.json:2:14: \\u001b is an unknown key; the keys here are name, delay_s, loop, offset_m, "
                        "modes, points_deg\n");
}

TEST(warnings_stop_after_twenty) {
    char text[512];
    bore_text keys = bore_text_in(text, sizeof text);
    for (int i = 0; i < 30; i++) {
        bore_text_add(&keys, "%c\"loop%d\": 0\n", i == 0 ? '{' : ',', i);
    }
    bore_text_put(&keys, '}');
    sample_read(text);
    assert_contains(sample_warnings, "gun.json:20:2: loop19 is an unknown key");
    assert_string_equal(strstr(sample_warnings, "gun.json:21:"),
                        "gun.json:21:2: more unknown keys follow, and aren't listed\n");
}

TEST(each_fault_names_its_place_and_remedy) {
    static const struct {
        const char *text;
        bore_status status;
        const char *message;
    } faults[] = {
        {"", BORE_DAMAGED, "gun.json:1:1: expected JSON that starts {\"boresight\": 1, \"kind\": \"sample\""},
        {"{\"loop\": true,\r\n\r \"LOOP\": true}", BORE_INVALID, "gun.json:3:2: loop is given twice"},
        {"{\"kind\": \"sample\", \"Kind\": \"sample\"}", BORE_INVALID, "1:20: kind is given twice"},
        {"{\"name\": \"銃\", \"loop\": 1}", BORE_INVALID, "1:23: loop is 1; use true or false"},
        {"{\"modes\": [{}, {\"spread\": {\"cone_deg\": 46}}]}", BORE_INVALID,
         "1:40: modes[1].spread.cone_deg is 46; use a number from 0.1 to 45 (deg)"},
        {"{\"modes\": [{\"pellets\": 1.5}]}", BORE_INVALID, "pellets is 1.5; use a whole number from 1 to 64"},
        {"{\"modes\": [{\"trigger\": \"x\"}]}", BORE_INVALID, "is \"x\"; use \"semi\", \"auto\" or \"burst\""},
        {"{\"modes\": [{\"trigger\": auto}]}", BORE_INVALID, "is auto, without quotes"},
        {"{\"modes\": {}}", BORE_INVALID, "modes is a group; use a list in [ ] of up to 2 entries"},
        {"{\"modes\": [3]}", BORE_INVALID, "modes[0] is 3; use a group"},
        {"{\"modes\": [{}, {}, {}]}", BORE_TOO_LARGE, "1:20: modes has too many entries"},
        {"{\"delay_s\": NaN}", BORE_INVALID, "delay_s is NaN"},
        {"{\"delay_s\": 1e999}", BORE_INVALID, "delay_s is 1e999"},
        {"{\"delay_s\": []}", BORE_INVALID, "delay_s is a list"},
        {"{\"offset_m\": [1, 2]}", BORE_INVALID, "1:14: offset_m has too few numbers; use a list of 3 numbers"},
        {"{\"offset_m\": [1, 2, 3, 4]}", BORE_INVALID, "offset_m has too many numbers"},
        {"{\"offset_m\": [1, 6, 3]}", BORE_INVALID, "1:18: offset_m holds 6"},
        {"{\"name\": \"0123456789abcdef\"}", BORE_INVALID, "name is too long; use text of up to 15 bytes"},
        {"{\"loop\": 7, \"kind\": \"take\"}", BORE_INVALID, "kind is \"take\"; use a file whose kind is \"sample\""},
        {"{\"loop\": 7, \"boresight\": 2}", BORE_UNSUPPORTED, "update Boresight"},
        {"{\"boresight\": 0}", BORE_INVALID, "use the format version, 1"},
        {"{\"loop\": true \"name\": \"a\"}", BORE_DAMAGED, "1:15: expected a comma or '}', but found \"name\""},
        {"{\"loop\" true}", BORE_DAMAGED, "expected a colon"},
        {"{loop: true}", BORE_DAMAGED, "expected a key in double quotes"},
        {"{\"modes\": [,]}", BORE_DAMAGED, "expected a value"},
        {"{\"modes\": [{}", BORE_DAMAGED, "close the bracket at line 1, column 11 with ']'"},
        {"{} {}", BORE_DAMAGED, "1:4: expected nothing more"},
        {"{\"name\": \"a\n\"}", BORE_DAMAGED, "1:10: this string doesn't end"},
        {"{\"name\": \"C:\\guns\"}", BORE_DAMAGED, "1:13: this escape"},
        {"{\"name\": \"\\ud83d\"}", BORE_DAMAGED, "this escape"},
        {"{\"name\": \"\\u0000\"}", BORE_DAMAGED, "this escape"},
        {"{\"name\": \"caf\xE9\"}", BORE_DAMAGED, "1:14: these bytes aren't UTF-8"},
        {"{\"name\": \"\xC0\xAF\"}", BORE_DAMAGED, "aren't UTF-8"},
        {"{ /* ", BORE_DAMAGED, "1:3: this comment never ends"},
    };
    for (size_t i = 0; i < BORE_COUNT_OF(faults); i++) {
        bore_error error = refusal(faults[i].text, strlen(faults[i].text));
        assert_contains(error.message, faults[i].message);
        assert_int_equal(error.status, faults[i].status);
        char *after_line = NULL;
        assert_int_equal(error.line, strtol(error.message + strlen("gun.json:"), &after_line, 10));
        assert_int_equal(error.column, strtol(after_line + 1, NULL, 10));
    }
}

TEST(the_limits_are_64_levels_and_16_mib) {
    const size_t limit = (size_t)16 << 20;
    char *text = test_malloc(limit + 1);
    sample settings;
    for (size_t levels = 64; levels <= 65; levels++) {
        memset(text, ' ', limit + 1);
        memcpy(text, (char[]){'{', '"', '"', ':'}, 4);
        memset(text + 4, '[', levels - 1);
        memset(text + 100, ']', levels - 1);
        text[200] = '}';
        assert_int_equal(sample_read_bytes(&settings, text, limit, NULL), levels == 64);
    }
    assert_contains(refusal(text, 201).message, "limit of 64 levels");
    assert_contains(refusal(text, limit + 1).message, "16 MiB");
    test_free(text);
}

TEST(text_cut_short_is_refused_and_damaged_text_never_gives_bad_settings) {
    dice random = {1};
    for (size_t size = 0; size < sizeof clean - 1; size++) {
        assert_int_equal(refusal(clean, size).status, BORE_DAMAGED);
    }
    for (int trial = 0; trial < 5000; trial++) {
        char text[sizeof clean - 1];
        memcpy(text, clean, sizeof text);
        text[dice_below(&random, sizeof text)] = (char)dice_bits(&random);
        text[dice_below(&random, sizeof text)] = clean[dice_below(&random, sizeof text)];
        sample settings = sample_defaults();
        sample_read_bytes(&settings, text, sizeof text, NULL);
        assert_true(bore_table_check(&sample_table, &settings, "", NULL));
    }
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(values_land_in_their_fields_and_the_rest_are_defaults),
        cmocka_unit_test(untidy_text_reads_as_the_clean_file),
        cmocka_unit_test(utf16_is_refused_with_the_remedy),
        cmocka_unit_test(an_unknown_key_warns_once_with_the_nearest),
        cmocka_unit_test(warnings_stop_after_twenty),
        cmocka_unit_test(each_fault_names_its_place_and_remedy),
        cmocka_unit_test(the_limits_are_64_levels_and_16_mib),
        cmocka_unit_test(text_cut_short_is_refused_and_damaged_text_never_gives_bad_settings),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
