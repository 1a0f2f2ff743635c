// Decimal conversion, judged by the C library's strtod, strtof and printf.
#include "base/memory.h"
#include "settings/number.h"
#include "support/random.h"
#include "support/test.h"

#include <float.h>
#include <stdio.h>
#include <stdlib.h>

static double library_read(const char *text, bore_precision precision) {
    return precision == BORE_AS_FLOAT ? strtof(text, NULL) : strtod(text, NULL);
}

static void assert_reads_as_library(const char *text, bore_precision precision) {
    double value = NAN;
    double expected = library_read(text, precision);
    assert_true(bore_number_read(text, precision, &value));
    if (value != expected || !signbit(value) != !signbit(expected)) {
        fail_msg("%s read as %a, not %a", text, value, expected);
    }
}

static const char *written(double value, bore_precision precision) {
    static char buffer[40];
    bore_text text = bore_text_in(buffer, sizeof buffer);
    bore_number_add(&text, value, precision);
    return buffer;
}

static int significant_digits(const char *text) {
    int count = 0;
    int up_to_last_nonzero = 0;
    for (; *text && *text != 'e'; text++) {
        count += bore_is_digit(*text) && (count > 0 || *text != '0');
        up_to_last_nonzero = bore_is_digit(*text) && *text != '0' ? count : up_to_last_nonzero;
    }
    return up_to_last_nonzero;
}

static void assert_shortest_round_trip(double value, bore_precision precision) {
    if (!isfinite(value)) {
        return;
    }
    const char *text = written(value, precision);
    assert_true(library_read(text, precision) == value);
    assert_reads_as_library(text, precision);
    int digits = significant_digits(text);
    if (digits > 1) {
        char shorter[400];
        snprintf(shorter, sizeof shorter, "%.*e", digits - 2, value);
        assert_true(library_read(shorter, precision) != value);
    }
}

static float random_float(dice *random) {
    uint32_t bits = dice_bits(random);
    float value = 0;
    memcpy(&value, &bits, sizeof value);
    return value;
}

static double random_double(dice *random) {
    uint32_t halves[2];
    halves[0] = dice_bits(random);
    halves[1] = dice_bits(random);
    double value = 0;
    memcpy(&value, halves, sizeof value);
    return value;
}

TEST(random_bits_survive_in_the_fewest_digits) {
    dice random = {1};
    for (int trial = 0; trial < 30000; trial++) {
        assert_shortest_round_trip(random_float(&random), BORE_AS_FLOAT);
        assert_shortest_round_trip(random_double(&random), BORE_AS_DOUBLE);
    }
}

TEST(powers_of_two_and_their_neighbours_survive) {
    for (int twos = -1074; twos <= 1024; twos++) {
        double power = ldexp(1, twos);
        assert_shortest_round_trip(power, BORE_AS_DOUBLE);
        assert_shortest_round_trip(nextafter(power, 0), BORE_AS_DOUBLE);
        assert_shortest_round_trip(ldexpf(1, twos), BORE_AS_FLOAT);
        assert_shortest_round_trip(nextafterf(ldexpf(1, twos), 0), BORE_AS_FLOAT);
    }
}

// Prints the point halfway between two neighbours in full, then again with a 1 far past its last digit.
static void assert_rounds_about(long double halfway, bore_precision precision) {
    char text[900];
    if (isfinite(halfway)) {
        snprintf(text, sizeof text, "%.850Le", halfway);
        assert_reads_as_library(text, precision);
        strchr(text, 'e')[-1] = '1';
        assert_reads_as_library(text, precision);
    }
}

TEST(ties_go_to_even_and_a_distant_digit_breaks_them) {
    dice random = {2};
    for (int trial = 0; trial < 2000; trial++) {
        float single = random_float(&random);
        double wide = trial % 10 == 0 ? dice_bits(&random) * DBL_TRUE_MIN : random_double(&random);
        assert_rounds_about(((long double)single + nextafterf(single, 0)) / 2, BORE_AS_FLOAT);
        assert_rounds_about(((long double)wide + nextafter(wide, 0)) / 2, BORE_AS_DOUBLE);
    }
}

TEST(the_ends_of_the_range_read_as_the_library_reads_them) {
    char texts[] = "-0 0e999999999999 1e999999999999 1e-999999999999 1e23 9007199254740993 2.4703282292062327e-324 "
                   "2.4703282292062328e-324 1.7976931348623158e308 1.7976931348623159e308 3.4028235e38 3.4028236e38 "
                   "7e-46 7.1e-46 2.2250738585072011e-308 000.0012E+3 5. .5";
    for (const char *text = strtok(texts, " "); text; text = strtok(NULL, " ")) {
        assert_reads_as_library(text, BORE_AS_FLOAT);
        assert_reads_as_library(text, BORE_AS_DOUBLE);
    }
}

TEST(other_text_is_no_number) {
    static const char *const texts[] = {"", "-", ".", "1e", "e1", "1.2.3", "1,5", "0x10", "inf", "nan", "1 2", "--1"};
    for (size_t i = 0; i < BORE_COUNT_OF(texts); i++) {
        double value = 0;
        assert_false(bore_number_read(texts[i], BORE_AS_DOUBLE, &value));
    }
}

TEST(everyday_numbers_have_no_exponent) {
    assert_string_equal(written(0.1F, BORE_AS_FLOAT), "0.1");
    assert_string_equal(written(6000, BORE_AS_FLOAT), "6000");
    assert_string_equal(written(-0.00025, BORE_AS_DOUBLE), "-0.00025");
    assert_string_equal(written(1.5e-9F, BORE_AS_FLOAT), "1.5e-9");
    assert_string_equal(written(1e23, BORE_AS_DOUBLE), "1e23");
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(random_bits_survive_in_the_fewest_digits),
        cmocka_unit_test(powers_of_two_and_their_neighbours_survive),
        cmocka_unit_test(ties_go_to_even_and_a_distant_digit_breaks_them),
        cmocka_unit_test(the_ends_of_the_range_read_as_the_library_reads_them),
        cmocka_unit_test(other_text_is_no_number),
        cmocka_unit_test(everyday_numbers_have_no_exponent),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
