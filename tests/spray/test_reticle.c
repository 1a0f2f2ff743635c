// The reticle's size and bloom, and the cone in pixels.
#include "boresight/reticle.h"
#include "spray/spaces.h"

static const bore_reticle_def rifle = {12.5F, 75, 15, 100, 110};

TEST(movement_is_capped_and_the_sum_is_not) {
    assert_near(bore_reticle_size(&rifle, 2, 0), 25, 0);
    assert_near(bore_reticle_size(&rifle, 20, 0), 75, 0);
    assert_near(bore_reticle_size(&rifle, 20, 100), 175, 0);
}

TEST(bloom_rises_to_its_cap_and_falls_to_zero) {
    assert_near(bore_reticle_bloom_shot(&rifle, 4), 19, 0);
    assert_near(bore_reticle_bloom_shot(&rifle, 95), 100, 0);
    assert_near(bore_reticle_bloom_after(&rifle, 100, 0.5), 45, 0);
    assert_near(bore_reticle_bloom_after(&rifle, 100, 1), 0, 0);
    assert_near(bore_reticle_bloom_after(&rifle, 50, -1), 50, 0);
}

TEST(bloom_is_off_by_default) {
    bore_reticle_def reticle = bore_default_reticle_def();
    assert_near(bore_reticle_bloom_shot(&reticle, 0), 0, 0);
    bore_bloom_times times = bore_reticle_bloom_times(&reticle, 600);
    assert_true(times.to_cap_s < 0 && times.recovery_s < 0);
}

TEST(the_times_follow_from_the_net_gain_and_the_decay) {
    assert_near(bore_reticle_bloom_times(&rifle, 600).to_cap_s, 2.5, 0);
    assert_near(bore_reticle_bloom_times(&rifle, 600).recovery_s, 100.0 / 110, 1e-7);
    assert_true(bore_reticle_bloom_times(&rifle, 440).to_cap_s < 0);
    bore_reticle_def lasting = rifle;
    lasting.bloom_decay_per_s = 0;
    assert_true(bore_reticle_bloom_times(&lasting, 600).recovery_s < 0);
}

TEST(a_cone_as_wide_as_the_view_reaches_the_side_of_the_screen) {
    assert_near(bore_reticle_cone_radius_px(47.5F, 95, 1080), 960, 1e-3);
    assert_near(bore_reticle_cone_radius_px(2, 90, 1080), 960 * tan(2 * DEGREE), 1e-4);
    assert_near(bore_reticle_cone_radius_px(0, 90, 1080), 0, 0);
}

TEST(wild_settings_give_finite_results) {
    for (int i = 0; i < WILD_COUNT * WILD_COUNT; i++) {
        float a = wild_values[i / WILD_COUNT], b = wild_values[i % WILD_COUNT];
        bore_reticle_def reticle = {a, b, a, b, a};
        bore_bloom_times times = bore_reticle_bloom_times(&reticle, b);
        assert_true(isfinite(times.to_cap_s) && isfinite(times.recovery_s));
        assert_true(isfinite(bore_reticle_bloom_shot(&reticle, b) + bore_reticle_bloom_after(&reticle, a, b)));
        assert_true(isfinite(bore_reticle_size(&reticle, b, a) + bore_reticle_cone_radius_px(a, b, a)));
    }
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(movement_is_capped_and_the_sum_is_not),
        cmocka_unit_test(bloom_rises_to_its_cap_and_falls_to_zero),
        cmocka_unit_test(bloom_is_off_by_default),
        cmocka_unit_test(the_times_follow_from_the_net_gain_and_the_decay),
        cmocka_unit_test(a_cone_as_wide_as_the_view_reaches_the_side_of_the_screen),
        cmocka_unit_test(wild_settings_give_finite_results),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
