// The size of the cone, and how pellets fill it.
#include "boresight/spread.h"
#include "spray/spaces.h"

enum {
    PELLETS = 100000,
    SECTORS = 12,
};

#define CONE(...) bore_spread_cone_deg(&spread, &(bore_spread_input){__VA_ARGS__})

static double degrees_off(bore_offset pellet) {
    return atan2(hypot((double)pellet.right, pellet.up), pellet.forward) / DEGREE;
}

// Four standard deviations of a share of the pellets.
static double chance(double share) {
    return 4 * sqrt(share * (1 - share) / PELLETS);
}

static double share_within_half(float cone_deg, float exponent) {
    bore_spread_def spread = {.exponent = exponent};
    int inner = 0;
    for (int i = 0; i < PELLETS; i++) {
        bore_offset pellet = bore_spread_direction(&spread, cone_deg, 7, i / 8, i % 8);
        assert_at_most(degrees_off(pellet), cone_deg);
        assert_at_most(acos((double)pellet.forward) / DEGREE, cone_deg);
        assert_near(hypot(pellet.forward, hypot((double)pellet.right, pellet.up)), 1, 3e-7);
        inner += degrees_off(pellet) < cone_deg / 2;
    }
    return (double)inner / PELLETS;
}

TEST(speed_blends_toward_a_larger_moving_cone) {
    bore_spread_def spread = bore_default_spread_def();
    spread.cone_deg = 0.5F;
    spread.moving_cone_deg = 1.5F;
    assert_near(CONE(.speed_mps = 3), 0.5, 0);
    spread.moving_speed_mps = 6;
    assert_near(CONE(.speed_mps = 0), 0.5, 0);
    assert_near(CONE(.speed_mps = 3), 1, 0);
    assert_near(CONE(.speed_mps = 60), 1.5, 0);
    spread.moving_cone_deg = 0.25F;
    assert_near(CONE(.speed_mps = 3), 0.5, 0);
}

TEST(by_default_only_the_cone_counts_and_zero_stays_zero) {
    bore_spread_def spread = bore_default_spread_def();
    spread.cone_deg = 1.7F;
    assert_true(CONE(5, 20, true, true, 0.3F) == 1.7F);
    spread.cone_deg = 0;
    spread.ads_multiplier = 3;
    assert_true(CONE(5, 20, true, true, 1) == 0);
    assert_memory_equal(&((bore_offset){1, 0, 0}), (bore_offset[]){bore_spread_direction(&spread, 0, 1, 2, 3)},
                        sizeof(bore_offset));
}

TEST(growth_and_stance_come_next_and_aiming_last) {
    bore_spread_def spread = {.cone_deg = 2,
                              .moving_cone_deg = 4,
                              .moving_speed_mps = 6,
                              .growth_per_shot_deg = 0.5F,
                              .max_growth_deg = 2,
                              .airborne_multiplier = 3,
                              .crouched_multiplier = 0.75F,
                              .ads_multiplier = 0.5F};
    assert_near(CONE(.earlier_shots = 2), 3, 0);
    assert_near(CONE(.earlier_shots = INT32_MAX), 4, 0);
    assert_near(CONE(.earlier_shots = -5), 2, 0);
    assert_near(CONE(.crouched = true), 1.5, 0);
    assert_near(CONE(.ads = 1), 1, 0);
    assert_near(CONE(.ads = 0.5F), 1.5, 0);
    assert_near(CONE(.speed_mps = 6, .ads = 1), 2, 0);
    assert_near(CONE(.speed_mps = 6, .earlier_shots = 2, .airborne = true, .ads = 1), (4 + 1) * 3 * 0.5, 0);
}

TEST(pellets_fill_the_solid_angle_evenly_and_never_leave_it) {
    const float cones_deg[] = {0.05F, 5, 90};
    for (int i = 0; i < 3; i++) {
        double expected = (1 - cos(cones_deg[i] / 2 * DEGREE)) / (1 - cos(cones_deg[i] * DEGREE));
        assert_near(share_within_half(cones_deg[i], 0.5F), expected, chance(expected));
    }
}

TEST(an_exponent_of_one_puts_half_within_half_the_angle) {
    assert_near(share_within_half(5, 1), 0.5, chance(0.5));
}

TEST(sectors_fill_evenly_along_seeds_shots_and_pellets) {
    bore_spread_def spread = bore_default_spread_def();
    for (int varied = 0; varied < 3; varied++) {
        int counts[SECTORS] = {0};
        int repeats = 0, previous = 0;
        for (int i = 0; i < PELLETS; i++) {
            bore_offset pellet =
                bore_spread_direction(&spread, 5, varied == 0 ? i : 0, varied == 1 ? i : 0, varied == 2 ? i : 0);
            int sector = (int)((atan2((double)pellet.up, pellet.right) / DEGREE + 360) * SECTORS / 360) % SECTORS;
            counts[sector]++;
            repeats += sector == previous;
            previous = sector;
        }
        for (int i = 0; i < SECTORS; i++) {
            assert_near((double)counts[i] / PELLETS, 1.0 / SECTORS, chance(1.0 / SECTORS));
        }
        assert_near((double)repeats / PELLETS, 1.0 / SECTORS, chance(1.0 / SECTORS));
    }
}

TEST(a_pellet_can_be_recomputed_and_keeps_its_offset_at_any_pitch) {
    bore_spread_def spread = bore_default_spread_def();
    bore_space space = bore_space_unreal();
    const float pitches_deg[] = {0, 60, 90, -90};
    for (int i = 0; i < 400; i++) {
        bore_offset first = bore_spread_direction(&spread, 5, 42, i / 4, 0);
        double pitch = pitches_deg[i % 4] * DEGREE;
        bore_frame aim = bore_frame_at(&space, (bore_vec3){0}, (bore_angles){0, pitches_deg[i % 4], 0});
        bore_vec3 again = bore_frame_to_model(&space, aim, bore_spread_direction(&spread, 5, 42, i / 4, 0));
        assert_near(again.y, first.right, 3e-7);
        assert_near(again.z * cos(pitch) - again.x * sin(pitch), first.up, 3e-7);
    }
}

TEST(wild_settings_give_a_cone_and_a_direction) {
    for (int i = 0; i < WILD_COUNT * WILD_COUNT; i++) {
        float a = wild_values[i / WILD_COUNT], b = wild_values[i % WILD_COUNT];
        bore_spread_def spread = {a, b, a, b, a, b, a, b, false, a};
        assert_near(CONE(b, INT32_MAX, true, true, a), 45, 45);
        bore_offset pellet = bore_spread_direction(&spread, b, UINT64_MAX, UINT32_MAX, INT32_MIN);
        assert_near(hypot(pellet.forward, hypot((double)pellet.right, pellet.up)), 1, 3e-7);
    }
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(speed_blends_toward_a_larger_moving_cone),
        cmocka_unit_test(by_default_only_the_cone_counts_and_zero_stays_zero),
        cmocka_unit_test(growth_and_stance_come_next_and_aiming_last),
        cmocka_unit_test(pellets_fill_the_solid_angle_evenly_and_never_leave_it),
        cmocka_unit_test(an_exponent_of_one_puts_half_within_half_the_angle),
        cmocka_unit_test(sectors_fill_evenly_along_seeds_shots_and_pellets),
        cmocka_unit_test(a_pellet_can_be_recomputed_and_keeps_its_offset_at_any_pitch),
        cmocka_unit_test(wild_settings_give_a_cone_and_a_direction),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
