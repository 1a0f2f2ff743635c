// Every easing curve against its usual formula in double precision.
#include "settings/easing_words.h"
#include "support/test.h"

#define TURN 6.283185307179586

static double bounce_out(double t) {
    static const double ends[] = {1, 2, 2.5, 3}, middles[] = {0, 1.5, 2.25, 2.625},
                        floors[] = {0, 0.75, 0.9375, 0.984375};
    int arc = 0;
    while (t >= ends[arc] / 2.75) {
        arc++;
    }
    return 7.5625 * pow(t - middles[arc] / 2.75, 2) + floors[arc];
}

static double curve_in(const char *word, double t) {
    static const char *const powers[] = {"quadratic", "cubic", "quartic", "quintic"};
    for (int i = 0; i < 4; i++) {
        if (strstr(word, powers[i])) {
            return pow(t, i + 2);
        }
    }
    bool both = strstr(word, "_in_out");
    if (strstr(word, "sine")) {
        return 1 - cos(t * TURN / 4);
    }
    if (strstr(word, "circular")) {
        return 1 - sqrt(1 - t * t);
    }
    if (strstr(word, "exponential")) {
        return pow(2, 10 * t - 10);
    }
    if (strstr(word, "elastic")) {
        return -pow(2, 10 * t - 10) * (both ? sin((10 * t - 11.125) * TURN / 4.5) : sin((10 * t - 10.75) * TURN / 3));
    }
    double pull = both ? 2.5949095 : 1.70158;
    return strstr(word, "back") ? (pull + 1) * t * t * t - pull * t * t : 1 - bounce_out(1 - t);
}

static double curve(const char *word, double t) {
    if (strstr(word, "_in_out")) {
        return t < 0.5 ? curve_in(word, 2 * t) / 2 : 1 - curve_in(word, 2 - 2 * t) / 2;
    }
    if (strstr(word, "_out")) {
        return 1 - curve_in(word, 1 - t);
    }
    return strstr(word, "_in") ? curve_in(word, t) : t;
}

TEST(each_curve_follows_the_formula_that_its_word_names) {
    assert_string_equal(bore_easing_words[BORE_EASE_SINE_OUT], "sine_out");
    assert_string_equal(bore_easing_words[BORE_EASE_BOUNCE_IN_OUT], "bounce_in_out");
    for (int easing = 0; bore_easing_words[easing]; easing++) {
        for (int i = 1; i < 1024; i++) {
            assert_near(bore_ease(easing, (float)i / 1024), curve(bore_easing_words[easing], i / 1024.0), 2e-6);
        }
    }
}

TEST(the_ends_are_exact_and_hold_beyond) {
    for (int easing = -1; easing <= BORE_EASE_BOUNCE_IN_OUT + 1; easing++) {
        assert_true(bore_ease(easing, 0) == 0 && bore_ease(easing, -3) == 0 && bore_ease(easing, NAN) == 0);
        assert_true(bore_ease(easing, 1) == 1 && bore_ease(easing, INFINITY) == 1);
    }
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(each_curve_follows_the_formula_that_its_word_names),
        cmocka_unit_test(the_ends_are_exact_and_hold_beyond),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
