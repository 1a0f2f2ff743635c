// Quaternions and matrices against Rodrigues' formula, in doubles.
#include "math/matrix.h"
#include "support/random.h"
#include "support/test.h"

enum {
    TRIALS = 20000
};

// For a unit vector, after the dozen or so roundings of a few products.
static const double tolerance = 16 * FLT_EPSILON;

static dice source = {1};

static float between(double low, double high) {
    return (float)dice_between(&source, low, high);
}

static vec3 any_direction(void) {
    double z = between(-1, 1);
    double turn = between(-PI, PI);
    return (vec3){(float)(sqrt(1 - z * z) * cos(turn)), (float)(sqrt(1 - z * z) * sin(turn)), (float)z};
}

static quat any_rotation(void) {
    vec3 axis = any_direction();
    return quat_about(axis, between(-2 * PI, 2 * PI));
}

static vec3 turned(vec3 v, vec3 axis, double angle) {
    const double a[] = {axis.x, axis.y, axis.z};
    const double p[] = {v.x, v.y, v.z};
    double along = (a[0] * p[0] + a[1] * p[1] + a[2] * p[2]) * (1 - cos(angle));
    float out[3];
    for (int i = 0; i < 3; i++) {
        double across = a[(i + 1) % 3] * p[(i + 2) % 3] - a[(i + 2) % 3] * p[(i + 1) % 3];
        out[i] = (float)(p[i] * cos(angle) + across * sin(angle) + a[i] * along);
    }
    return (vec3){out[0], out[1], out[2]};
}

#define assert_same(a, b) assert_at_most(vec3_distance(a, b), tolerance)

TEST(rotations_compose_right_to_left_and_undo) {
    for (int trial = 0; trial < TRIALS; trial++) {
        vec3 v = any_direction();
        vec3 axis = any_direction();
        float angle = between(-PI, PI);
        quat first = any_rotation();
        quat both = quat_mul(quat_about(axis, angle), first);
        assert_same(quat_rotate(both, v), turned(quat_rotate(first, v), axis, angle));
        assert_same(quat_unrotate(quat_about(axis, angle), v), turned(v, axis, -angle));
    }
}

TEST(the_rotation_between_two_directions_takes_one_to_the_other) {
    for (int trial = 0; trial < TRIALS; trial++) {
        vec3 from = any_direction();
        float angle = between(0, 3);
        vec3 to = turned(from, vec3_perpendicular(from), angle);
        assert_same(quat_rotate(quat_between(from, to), from), to);
        assert_near(vec3_angle(from, to), angle, tolerance);
        assert_same(quat_rotate(quat_between(from, vec3_negate(from)), from), vec3_negate(from));
    }
}

TEST(it_stays_exact_as_they_come_near_to_opposite) {
    double worst = 0;
    for (int trial = 0; trial < TRIALS; trial++) {
        vec3 from = any_direction();
        vec3 to = turned(from, vec3_perpendicular(from), acos(-1) - pow(10, between(-8, -1)));
        worst = fmax(worst, vec3_distance(quat_rotate(quat_between(from, to), from), to));
    }
    assert_at_most(worst, tolerance);
}

TEST(a_vector_is_carried_as_the_shortest_arc_turns_it) {
    for (int trial = 0; trial < TRIALS; trial++) {
        vec3 from = any_direction(), axis = vec3_perpendicular(from), v = any_direction();
        float angle = between(0, 2);
        assert_same(vec3_carried(v, from, turned(from, axis, angle)), turned(v, axis, angle));
        assert_same(vec3_carried(v, from, vec3_negate(from)), turned(v, axis, acos(-1)));
    }
}

TEST(slerp_takes_the_short_arc_at_an_even_rate) {
    for (int trial = 0; trial < TRIALS; trial++) {
        vec3 v = any_direction();
        vec3 axis = any_direction();
        float angle = between(-3, 3);
        float fraction = between(0, 1);
        quat from = any_rotation();
        quat to = quat_scale(quat_mul(quat_about(axis, angle), from), trial % 2 ? 1 : -1);
        assert_same(quat_rotate(quat_slerp(from, to, fraction), v),
                    turned(quat_rotate(from, v), axis, angle * fraction));
    }
}

TEST(a_rotation_comes_back_from_its_axes_and_its_twist_from_under_a_swing) {
    for (int trial = 0; trial < TRIALS; trial++) {
        vec3 v = any_direction();
        vec3 axis = any_direction();
        float angle = between(-3.1, 3.1);
        quat rebuilt = quat_from_axes(turned((vec3){1, 0, 0}, axis, angle), turned((vec3){0, 1, 0}, axis, angle),
                                      turned((vec3){0, 0, 1}, axis, angle));
        assert_same(quat_rotate(rebuilt, v), turned(v, axis, angle));
        quat swung = quat_mul(quat_about(vec3_perpendicular(axis), between(-2, 2)), quat_about(axis, angle));
        assert_near(quat_twist_angle(swung, axis), angle, tolerance);
    }
}

TEST(a_matrix_scales_then_turns_then_moves_and_its_inverse_undoes_it) {
    for (int trial = 0; trial < TRIALS; trial++) {
        vec3 v = any_direction();
        vec3 axis = any_direction();
        float angle = between(-PI, PI);
        bore_transform transform = {any_direction(), quat_about(axis, angle), {0.5F, -1, 1.25F}};
        bore_matrix matrix = matrix_from_transform(&transform);
        bore_matrix inverse = matrix_inverse(&matrix);
        vec3 moved = matrix_point(&matrix, v);
        assert_same(moved, vec3_add(turned(vec3_mul(v, transform.scale), axis, angle), transform.translation));
        assert_same(matrix_point(&inverse, moved), v);
    }
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(rotations_compose_right_to_left_and_undo),
        cmocka_unit_test(the_rotation_between_two_directions_takes_one_to_the_other),
        cmocka_unit_test(it_stays_exact_as_they_come_near_to_opposite),
        cmocka_unit_test(a_vector_is_carried_as_the_shortest_arc_turns_it),
        cmocka_unit_test(slerp_takes_the_short_arc_at_an_even_rate),
        cmocka_unit_test(a_rotation_comes_back_from_its_axes_and_its_twist_from_under_a_swing),
        cmocka_unit_test(a_matrix_scales_then_turns_then_moves_and_its_inverse_undoes_it),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
