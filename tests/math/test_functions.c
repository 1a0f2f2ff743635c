// Trigonometry, exp and log against the C library's, in doubles.
#include "math/exp.h"
#include "math/trig.h"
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

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(sine_and_cosine_hold_to_three_thousand_radians),
        cmocka_unit_test(the_arctangent_holds_all_round_at_any_scale),
        cmocka_unit_test(exp_is_within_a_float_step),
        cmocka_unit_test(log_is_within_two_float_steps),
        cmocka_unit_test(wrapping_takes_off_whole_turns),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
