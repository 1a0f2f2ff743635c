// Trigonometry, exp and log against the C library's, in doubles.
#include "math/exp.h"
#include "math/trig.h"
#include "math/zeros.h"
#include "runtime/pose/four_angles.h"
#include "support/random.h"
#include "support/test.h"

enum {
    TRIALS = 1000000
};

static const double trig_error = 3e-7; // As trig.h promises.

TEST(sine_and_cosine_hold_to_three_thousand_radians) {
    dice random = {1};
    double worst = 0;
    for (int trial = 0; trial < TRIALS; trial++) {
        float angle = (float)(dice_between(&random, -1, 1) * (trial % 2 ? 7 : 3000));
        worst = fmax(worst, fabs(lane_sin(angle) - sin((double)angle)));
        worst = fmax(worst, fabs(lane_cos(angle) - cos((double)angle)));
    }
    print_message("worst error %.3g\n", worst);
    assert_at_most(worst, trig_error);
    assert_true(lane_sin(0) == 0 && lane_cos(0) == 1);
    assert_near(lane_tan(1), tan(1), 2 * trig_error);
}

TEST(the_arctangent_holds_all_round_at_any_scale) {
    dice random = {2};
    double worst = 0;
    for (int trial = 0; trial < TRIALS; trial++) {
        double scale = ldexp(1, dice_below(&random, 120) - 60);
        float y = (float)(dice_between(&random, -1, 1) * scale);
        float x = (float)(dice_between(&random, -1, 1) * scale);
        worst = fmax(worst, fabs(lane_atan2(y, x) - atan2((double)y, (double)x)));
    }
    print_message("worst error %.3g\n", worst);
    assert_at_most(worst, trig_error);
    assert_near(lane_atan2(0, 0), 0, 0);
    assert_near(lane_atan2(0, -1), acos(-1), trig_error);
    assert_near(lane_atan2(1e-9F, 1), 1e-9F, 0);
}

TEST(exp_is_within_a_float_step) {
    dice random = {3};
    double worst = 0;
    for (int trial = 0; trial < TRIALS; trial++) {
        float power = (float)dice_between(&random, -60, 80);
        worst = fmax(worst, fabs(lane_exp(power) / exp((double)power) - 1));
    }
    print_message("worst relative error %.3g\n", worst);
    assert_at_most(worst, FLT_EPSILON);
    assert_true(lane_exp(0) == 1 && lane_exp(-61) == 0 && lane_exp(1000) == lane_exp(80));
}

// Near 1 the quotient in the series costs a step of its own, on top of the sums'.
TEST(log_is_within_two_float_steps) {
    dice random = {4};
    double worst = 0;
    for (int trial = 0; trial < TRIALS; trial++) {
        float value = (float)exp(dice_between(&random, -1, 1) * (trial % 2 ? 1 : 69));
        worst = fmax(worst, fabs(lane_log(value) / log((double)value) - 1));
    }
    print_message("worst relative error %.3g\n", worst);
    assert_at_most(worst, 2 * FLT_EPSILON);
    assert_true(lane_log(1) == 0 && lane_log(0) == lane_log(1e-30F));
}

TEST(wrapping_takes_off_whole_turns) {
    for (int angle = -20; angle <= 20; angle++) {
        assert_near(lane_wrap_angle((float)angle), remainder(angle, 2 * acos(-1)), 20 * FLT_EPSILON);
    }
}

TEST(four_angles_at_once_get_the_bits_of_one_at_a_time) {
    dice random = {9};
    for (int trial = 0; trial < 1000; trial++) {
        float at[4];
        for (int i = 0; i < 4; i++) {
            at[i] = (float)dice_between(&random, -7, 7);
        }
        four_sines both;
        four_floats tangents, angles;
        bore_sincos_of_four(at[0], at[1], at[2], at[3], &both);
        bore_tan_of_four(at[0], at[1], at[2], at[3], &tangents);
        bore_atan2_of_two(at[0], at[1], at[2], at[3], &angles);
        for (int i = 0; i < 4; i++) {
            assert_true(both.sines.at[i] == lane_sin(at[i]) && both.cosines.at[i] == lane_cos(at[i]));
            assert_true(tangents.at[i] == lane_tan(at[i]));
        }
        assert_true(angles.at[0] == lane_atan2(at[0], at[1]) && angles.at[1] == lane_atan2(at[2], at[3]));
    }
}

TEST(zeros_have_either_sign_and_the_largest_floats_are_finite) {
    assert_true(are_zero(0, -0.0F, 0));
    assert_false(are_zero(FLT_MIN, 0, 0) || are_zero(0, -2, 0) || are_zero(0, 0, NAN));
    assert_true(ARE_FINITE(FLT_MAX, -FLT_MAX, FLT_MAX, 0));
    assert_false(ARE_FINITE(INFINITY, 0) || ARE_FINITE(1, -INFINITY) || ARE_FINITE(0, 1, NAN));
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(sine_and_cosine_hold_to_three_thousand_radians),
        cmocka_unit_test(the_arctangent_holds_all_round_at_any_scale),
        cmocka_unit_test(exp_is_within_a_float_step),
        cmocka_unit_test(log_is_within_two_float_steps),
        cmocka_unit_test(wrapping_takes_off_whole_turns),
        cmocka_unit_test(four_angles_at_once_get_the_bits_of_one_at_a_time),
        cmocka_unit_test(zeros_have_either_sign_and_the_largest_floats_are_finite),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
