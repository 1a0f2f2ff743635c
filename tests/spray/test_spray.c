// Spray offsets by burst count, and what they turn.
#include "boresight/spray.h"
#include "spray/spaces.h"

static bore_spray_def three_points(void) {
    bore_spray_def spray = bore_default_spray_def();
    spray.pattern = (bore_pattern){.point_count = 3, .points_deg = {{0.1F, 0.7F}, {30, 20}, {-179.9F, -90}}};
    return spray;
}

static bore_spray_def climbing_to(bore_angles most) {
    bore_spray_def spray = bore_default_spray_def();
    spray.mode = BORE_SPRAY_CUMULATIVE;
    spray.max_deg = most;
    return spray;
}

static void assert_offset(const bore_spray_def *spray, int32_t count, bore_angles expected, double tolerance) {
    bore_angles offset = bore_spray_offset(spray, count);
    assert_near(offset.yaw, expected.yaw, tolerance);
    assert_near(offset.pitch, expected.pitch, tolerance);
    assert_near(offset.roll, expected.roll, tolerance);
}

static const bore_angles no_offset = {0, 0, 0};

TEST(there_is_no_offset_without_shots_weight_or_points) {
    bore_spray_def sprays[] = {three_points(), climbing_to((bore_angles){5, 6, 7})};
    for (int i = 0; i < 2; i++) {
        assert_offset(&sprays[i], 0, no_offset, 0);
        assert_offset(&sprays[i], INT32_MIN, no_offset, 0);
        sprays[i].weight = 1e-6F;
        assert_offset(&sprays[i], 2, no_offset, 0);
        sprays[i].weight = 1;
        sprays[i].mode = BORE_SPRAY_NONE;
        assert_offset(&sprays[i], 2, no_offset, 0);
    }
    bore_spray_def unset = bore_default_spray_def();
    assert_int_equal(unset.pattern.point_count, 0);
    assert_offset(&unset, 5, no_offset, 0);
}

TEST(a_count_takes_its_point_exactly_and_then_stays_or_loops) {
    bore_spray_def spray = three_points();
    for (int count = 1; count < 12; count++) {
        bore_spray_point staying = spray.pattern.points_deg[count < 3 ? count - 1 : 2];
        bore_spray_point looping = spray.pattern.points_deg[(count - 1) % 3];
        spray.pattern.loop = false;
        assert_offset(&spray, count, (bore_angles){staying.yaw, staying.pitch, 0}, 0);
        spray.pattern.loop = true;
        assert_offset(&spray, count, (bore_angles){looping.yaw, looping.pitch, 0}, 0);
    }
    assert_true(bore_pattern_point(&spray.pattern, -2).yaw == 0.1F);
    assert_true(bore_pattern_point(&spray.pattern, 1).yaw == 30);
}

TEST(a_cumulative_spray_eases_to_its_maximum_and_stays) {
    bore_spray_def spray = climbing_to((bore_angles){0, 8, 0});
    assert_offset(&spray, 5, (bore_angles){0, 4, 0}, 1e-5);
    spray.easing = BORE_EASE_QUADRATIC_IN;
    assert_offset(&spray, 5, (bore_angles){0, 2, 0}, 1e-5);
    assert_offset(&spray, 10, spray.max_deg, 0);
    assert_offset(&spray, INT32_MAX, spray.max_deg, 0);
    spray.max_shots = -4;
    assert_offset(&spray, 1, spray.max_deg, 0);
    spray.weight = 0.25F;
    assert_offset(&spray, 1, (bore_angles){0, 2, 0}, 1e-5);
}

// Scaling each angle would fail this: the turns about different axes don't commute.
TEST(a_third_of_the_arc_three_times_is_the_whole_turn) {
    bore_spray_def sprays[] = {three_points(), climbing_to((bore_angles){70, 50, -40}),
                               climbing_to((bore_angles){170, -80, 160})};
    const bore_angles wholes[] = {{30, 20, 0}, sprays[1].max_deg, sprays[2].max_deg};
    sprays[0].weight = 1 / 3.0F;
    sprays[1].max_shots = sprays[2].max_shots = 6;
    bore_space space = bore_space_unreal();
    for (int i = 0; i < 3; i++) {
        bore_frame whole = bore_frame_at(&space, (bore_vec3){0}, wholes[i]);
        bore_frame frame = bore_frame_at(&space, (bore_vec3){0}, no_offset);
        assert_at_most(0.5,
                       bore_spray_direction(&sprays[i], 2, &space, frame).x); // The shorter way: 60 degrees at most.
        for (int third = 0; third < 3; third++) {
            frame = bore_spray_camera(&sprays[i], 2, &space, frame);
        }
        assert_along(engines[3], frame.forward, whole.forward.x, whole.forward.y, whole.forward.z, 2e-6);
        assert_along(engines[3], frame.up, whole.up.x, whole.up.y, whole.up.z, 2e-6);
    }
}

TEST(half_a_turn_keeps_its_side) {
    for (int side = -1; side <= 1; side += 2) {
        bore_spray_def spray = climbing_to((bore_angles){(float)side * 180, 0, 0});
        assert_offset(&spray, 5, (bore_angles){(float)side * 90, 0, 0}, 1e-4);
    }
}

TEST(every_helper_goes_right_and_up_in_every_space) {
    bore_spray_def spray = three_points();
    double ahead = cos(30 * DEGREE) * cos(20 * DEGREE), across = 0.5 * cos(20 * DEGREE), above = sin(20 * DEGREE);
    for (int i = 0; i < ENGINE_COUNT; i++) {
        bore_space space = engines[i].space();
        bore_frame aim = {bore_space_to_model(&space, (bore_offset){1, 2, 3}), engines[i].forward, engines[i].up};
        bore_vec3 target = bore_space_to_model(&space, (bore_offset){11, 2, 3});
        assert_along(engines[i], bore_spray_direction(&spray, 2, &space, aim), ahead, across, above, 3e-7);
        bore_frame camera = bore_spray_camera(&spray, 2, &space, aim);
        assert_along(engines[i], camera.forward, ahead, across, above, 3e-7);
        assert_along(engines[i], camera.position, 1, 2, 3, 0);
        bore_vec3 sprayed = bore_spray_target(&spray, 2, &space, aim, target);
        assert_along(engines[i], sprayed, 1 + 10 * ahead, 2 + 10 * across, 3 + 10 * above, 3e-6);
        bore_vec3 by_index = bore_pattern_target(&spray.pattern, 1, 1, &space, aim, target);
        assert_memory_equal(&by_index, &sprayed, sizeof sprayed);
        assert_along(engines[i], bore_pattern_target(&spray.pattern, 1, 0, &space, aim, target), 11, 2, 3, 0);
    }
}

TEST(a_target_off_the_aim_keeps_its_distance) {
    bore_spray_def spray = climbing_to((bore_angles){90, 0, 0});
    bore_space space = bore_space_unreal();
    bore_frame aim = bore_frame_at(&space, (bore_vec3){0}, no_offset);
    assert_along(engines[3], bore_spray_target(&spray, 10, &space, aim, (bore_vec3){3, 4, 12}), -4, 3, 12, 3e-6);
}

TEST(wild_settings_give_finite_results) {
    const int32_t counts[] = {INT32_MIN, -1, 1, 1025, INT32_MAX};
    bore_space space = bore_space_godot();
    for (int i = 0; i < WILD_COUNT * WILD_COUNT * 50; i++) {
        float a = wild_values[i % WILD_COUNT], b = wild_values[i / WILD_COUNT % WILD_COUNT];
        int rest = i / (WILD_COUNT * WILD_COUNT);
        int32_t count = counts[rest % 5], size = counts[rest / 5 % 5];
        bore_spray_def spray = {.mode = rest / 25,
                                .weight = a,
                                .pattern = {i & 1, size, {{b, b}}},
                                .max_deg = {b, a, b},
                                .max_shots = size,
                                .easing = i % 40};
        bore_frame aim = {{b, 0, 0}, {a, b, 1}, {0, a, 0}};
        bore_vec3 direction = bore_spray_direction(&spray, count, &space, aim);
        bore_vec3 target = bore_spray_target(&spray, count, &space, aim, (bore_vec3){a, b, 1});
        bore_angles offset = bore_spray_offset(&spray, count);
        assert_near(dot(direction, direction), 1, 2e-6);
        assert_false(isnan(dot(target, target)));
        assert_true(isfinite(offset.yaw + offset.pitch + offset.roll));
    }
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(there_is_no_offset_without_shots_weight_or_points),
        cmocka_unit_test(a_count_takes_its_point_exactly_and_then_stays_or_loops),
        cmocka_unit_test(a_cumulative_spray_eases_to_its_maximum_and_stays),
        cmocka_unit_test(a_third_of_the_arc_three_times_is_the_whole_turn),
        cmocka_unit_test(half_a_turn_keeps_its_side),
        cmocka_unit_test(every_helper_goes_right_and_up_in_every_space),
        cmocka_unit_test(a_target_off_the_aim_keeps_its_distance),
        cmocka_unit_test(wild_settings_give_finite_results),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
