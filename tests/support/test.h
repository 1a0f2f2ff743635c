// cmocka, with the headers that it needs before it and the assertions that it lacks.
#ifndef TEST_SUPPORT_TEST_H
#define TEST_SUPPORT_TEST_H

#include <math.h>
#include <setjmp.h>
#include <stdarg.h>
#include <stddef.h>
#include <stdint.h>
#include <string.h>

#include <cmocka.h>

enum {
    EXIT_SKIPPED = 77
};

#define TEST(name) static void name(void **unused_state __attribute__((unused)))

// Each of these fails on a NaN.
#define assert_at_most(value, limit) check_at_most((value), (limit), #value, __FILE__, __LINE__)
#define assert_near(value, expected, tolerance) check_near((value), (expected), (tolerance), #value, __FILE__, __LINE__)
#define assert_contains(text, part) check_contains((text), (part), __FILE__, __LINE__)

static inline void check_at_most(double value, double limit, const char *what, const char *file, int line) {
    if (!(value <= limit)) {
        print_error("%s is %.9g, over %.9g\n", what, value, limit);
        _fail(file, line);
    }
}

static inline void check_near(double value, double expected, double tolerance, const char *what, const char *file,
                              int line) {
    if (!(fabs(value - expected) <= tolerance)) {
        print_error("%s is %.9g, not %.9g within %.3g\n", what, value, expected, tolerance);
        _fail(file, line);
    }
}

static inline void check_contains(const char *text, const char *part, const char *file, int line) {
    if (!strstr(text, part)) {
        print_error("\"%s\" isn't in \"%s\"\n", part, text);
        _fail(file, line);
    }
}

#endif
