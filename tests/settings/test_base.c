// Messages, suggestions and allocation.
#include "base/error.h"
#include "base/memory.h"
#include "boresight/spelling.h"
#include "support/test.h"

#include <limits.h>

TEST(conversions_read_as_printf_writes_them) {
    char text[128];
    assert_true(bore_format(text, sizeof text, "%s %.*s %c %d %u %zu 5%%", "a", 2, "bcd", 'e', INT_MIN, 7U, (size_t)9));
    assert_string_equal(text, "a bc e -2147483648 7 9 5%");
    bore_format(text, sizeof text, "%g %g %g %g %g %g %g", 0.0, -0.1F, 2 / 3.0, 9.9999996, 1e6, 1.5e-20, -INFINITY);
    assert_string_equal(text, "0 -0.1 0.666667 10 1000000 1.5e-20 -inf");
}

TEST(text_is_cut_between_characters) {
    const char *const expected[] = {"", "a", "a", "a", "a銃", "a銃b"};
    for (size_t capacity = 1; capacity <= 6; capacity++) {
        char text[6];
        assert_int_equal(bore_format(text, capacity, "a%sb", "銃"), capacity == 6);
        assert_string_equal(text, expected[capacity - 1]);
    }
}

TEST(a_caller_can_put_words_before_an_error) {
    bore_error error;
    assert_false(bore_fail(&error, BORE_NOT_FOUND, "no %s", "hand"));
    assert_false(bore_fail_within(&error, "arms[%d]: ", 1));
    assert_string_equal(error.message, "arms[1]: no hand");
    assert_int_equal(error.status, BORE_NOT_FOUND);
}

static const char *nearest(const char *typed) {
    static const char *const names[] = {"aim", "setup", "max_yaw_deg", "max_pitch_deg"};
    int32_t index = bore_nearest_name(typed, names, BORE_COUNT_OF(names));
    return index < 0 ? NULL : names[index];
}

TEST(a_slip_gets_a_suggestion_and_nonsense_gets_none) {
    assert_string_equal(nearest("AMI"), "aim");
    assert_string_equal(nearest("max_yaw"), "max_yaw_deg");
    assert_string_equal(nearest("maxPitchDeg"), "max_pitch_deg");
    assert_null(nearest("banana"));
    assert_null(nearest(""));
}

TEST(a_size_that_overflows_is_refused) {
    bore_error error;
    assert_null(bore_allocate(NULL, SIZE_MAX / 2 + 2, 2, &error));
    assert_int_equal(error.status, BORE_OUT_OF_MEMORY);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(conversions_read_as_printf_writes_them),
        cmocka_unit_test(text_is_cut_between_characters),
        cmocka_unit_test(a_caller_can_put_words_before_an_error),
        cmocka_unit_test(a_slip_gets_a_suggestion_and_nonsense_gets_none),
        cmocka_unit_test(a_size_that_overflows_is_refused),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
