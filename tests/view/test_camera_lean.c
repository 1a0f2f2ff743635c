// Leaning moves the eye and rolls the view, and turns no aim.
#include "view/views.h"

TEST(a_first_lean_is_settled_beside_and_below_the_eye_in_every_space) {
    for (int i = 0; i < 2 * SPACE_COUNT; i++) {
        bore_camera_def def = bore_default_camera_def();
        def.space = space_number(i);
        bore_camera_state state = {.yaw_deg = 90, .pitch_deg = 40}, upright_state = state;
        bore_camera_input input = bore_default_camera_input();
        bore_camera_result upright = bore_camera_update(&def, &upright_state, &input, 0.01);
        double side = i < SPACE_COUNT ? 1 : -1;
        input.lean = (float)(3 * side);
        bore_camera_result leaning = bore_camera_update(&def, &state, &input, 0.01);

        // Facing right, the player's right is backward.
        point eye = point_from_space(&def.space, point_of(leaning.aim.position));
        assert_at_most(point_distance(eye, (point){-0.25 * side, 0, -0.05}), 1e-6);
        assert_memory_equal(&leaning.view.position, &leaning.aim.position, sizeof(bore_vec3));
        assert_memory_equal(&leaning.aim.up, &upright.aim.up, sizeof(bore_vec3));
        assert_memory_equal(&leaning.direction, &upright.direction, sizeof(bore_vec3));
        point moved = point_from_space(&def.space, point_sub(point_of(leaning.target), point_of(upright.target)));
        assert_at_most(point_distance(moved, eye), 2e-5); // Floats, 100 m away.
        assert_at_most(point_angle_deg(point_of(leaning.view.forward), point_of(upright.view.forward)), 1e-4);
        assert_near(point_unit(point_from_space(&def.space, point_of(leaning.view.up))).x, -side * sin(12 * DEGREE),
                    1e-6);
    }
}

TEST(the_eye_is_half_way_in_a_half_life_at_any_frame_rate_and_returns_exactly) {
    bore_camera_def def = bore_default_camera_def();
    for (int steps = 1; steps <= 81; steps *= 3) {
        bore_camera_state state = bore_default_camera_state();
        bore_camera_input input = bore_default_camera_input();
        bore_camera_result upright = bore_camera_update(&def, &state, &input, 0), result = upright;
        input.lean = 1;
        for (int step = 0; step < steps; step++) {
            result = bore_camera_update(&def, &state, &input, 0.08 / steps);
        }
        assert_near(result.view.position.x, -0.125, 1e-5);
        input.lean = 0;
        result = bore_camera_update(&def, &state, &input, 1e300);
        assert_memory_equal(&result.view, &upright.view, sizeof result.view);
    }
}

TEST(a_lean_that_is_no_number_is_bad_input) {
    bore_camera_def def = bore_default_camera_def();
    bore_camera_state state = bore_default_camera_state(), before = state;
    bore_camera_input input = bore_default_camera_input();
    input.lean = NAN;
    assert_true(bore_camera_update(&def, &state, &input, 0.01).bad_input);
    assert_memory_equal(&state, &before, sizeof state);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(a_first_lean_is_settled_beside_and_below_the_eye_in_every_space),
        cmocka_unit_test(the_eye_is_half_way_in_a_half_life_at_any_frame_rate_and_returns_exactly),
        cmocka_unit_test(a_lean_that_is_no_number_is_bad_input),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
