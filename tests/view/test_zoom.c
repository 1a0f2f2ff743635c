// The camera's angle, the magnification and the sensitivity, from the ADS alpha.
#include "view/views.h"

TEST(magnifies_by_the_ratio_of_half_tangents) {
    const struct {
        float fov_deg;
        double magnification;
    } cases[] = {{80, 1.30}, {91, 1.07}, {50.9F, 2.29}, {70, 1.56}, {76, 1.40}};
    const bore_zoom_input input = bore_default_zoom_input();
    for (size_t i = 0; i < sizeof cases / sizeof *cases; i++) {
        bore_ads_state ads = aimed_at(1, cases[i].fov_deg);
        bore_zoom_result zoom = bore_zoom(&ads, &input);
        assert_true(zoom.fov_deg == cases[i].fov_deg);
        assert_near(zoom.magnification, cases[i].magnification, 0.005);
        assert_near(bore_fov_magnification(95, cases[i].fov_deg), half_tan(95) / half_tan(cases[i].fov_deg), 1e-6);
    }
}

TEST(the_angle_blends_linearly_from_a_base_that_may_change) {
    assert_near(zoom_from(95, aimed_at(0.25, 55)).fov_deg, 85, 1e-5);
    assert_near(zoom_from(115, aimed_at(0.25, 55)).fov_deg, 100, 1e-5);
    assert_true(zoom_from(95, aimed_at(1e-6, 55)).drives_camera);
}

TEST(at_the_hip_it_is_exactly_the_base_and_leaves_the_camera_alone) {
    dice source = {1};
    for (int i = 0; i < 5000; i++) {
        bore_ads_state ads = aimed_at(0, roll_float(&source, 1, 170));
        ads.viewmodel_fov_deg = roll_float(&source, 1, 170);
        ads.sensitivity = roll_float(&source, 0, 3);
        ads.scope_alpha = roll_float(&source, 0, 1);
        ads.viewmodel_recedes = i & 1;
        ads.match_magnification = (i >> 1) & 1;
        bore_zoom_input input = {roll_float(&source, 20, 170), 0, roll_float(&source, 0, 3), 1};
        bore_zoom_result zoom = bore_zoom(&ads, &input);
        assert_false(zoom.drives_camera || zoom.scoped || zoom.bad_input);
        assert_true(zoom.fov_deg == input.base_fov_deg && zoom.viewmodel_fov_deg == input.base_fov_deg);
        assert_true(zoom.magnification == 1 && zoom.sensitivity == 1);
        assert_true(zoom.viewmodel_size == 1 && zoom.viewmodel_stretch == 1);
    }
}

TEST(sensitivity_blends_to_the_players_multiplier_times_the_weapons) {
    bore_zoom_input input = bore_default_zoom_input();
    bore_ads_state ads = aimed_at(0.5, 40);
    assert_true(bore_zoom(&ads, &input).sensitivity == 1);
    input.ads_sensitivity = 0.5F;
    assert_near(bore_zoom(&ads, &input).sensitivity, 0.75, 1e-7);
    ads.sensitivity = 0.5F;
    assert_near(bore_zoom(&ads, &input).sensitivity, 0.625, 1e-7);
    ads.alpha = 1;
    assert_true(bore_zoom(&ads, &input).sensitivity == 0.25F);
}

TEST(matched_sensitivity_follows_the_magnification) {
    bore_ads_state ads = aimed_at(1, 30);
    ads.match_magnification = 1;
    assert_near(zoom_from(95, ads).sensitivity, 0.24553, 5e-6);
    ads.alpha = 0.5;
    assert_near(zoom_from(95, ads).sensitivity, half_tan(62.5) / half_tan(95), 1e-6);
    ads.alpha = 0;
    assert_true(zoom_from(90, ads).sensitivity == 1);
}

TEST(a_scope_takes_over_from_its_alpha) {
    bore_ads_state ads = aimed_at(1, 20);
    assert_false(zoom_from(95, ads).scoped);
    ads.scope_alpha = 1;
    assert_true(zoom_from(95, ads).scoped);
    ads.scope_alpha = 0.75F;
    ads.alpha = 0.74;
    assert_false(zoom_from(95, ads).scoped);
    ads.alpha = 0.75;
    assert_true(zoom_from(95, ads).scoped);
}

TEST(a_wider_screen_sees_more) {
    assert_near(bore_fov_vertical(90), 58.716, 5e-4);
    assert_near(bore_fov_at_aspect(90, 32.0F / 9), 126.870, 5e-4);
    assert_near(bore_fov_at_aspect(90, 4.0F / 3), 73.740, 5e-4);
    assert_true(bore_fov_at_aspect(95, 16.0F / 9) == 95);
    assert_true(bore_fov_at_aspect(95, 0) == 95 && bore_fov_at_aspect(95, NAN) == 95);
}

TEST(conversions_between_angles_go_both_ways) {
    dice source = {2};
    for (int i = 0; i < 2000; i++) {
        float fov_deg = roll_float(&source, 2, 160);
        float aspect = roll_float(&source, 0.4, 5.4);
        float shown_deg = bore_fov_at_aspect(fov_deg, aspect);
        assert_near(half_tan(shown_deg) / half_tan(bore_fov_vertical(fov_deg)) / aspect, 1, 2e-5);
        assert_near(bore_fov_from_aspect(shown_deg, aspect), fov_deg, 2e-4);
        assert_near(bore_fov_from_vertical(bore_fov_vertical(fov_deg)), fov_deg, 2e-4);
    }
}

TEST(a_weapon_without_an_angle_ignores_the_aim_button) {
    const bore_ads_def none = bore_default_ads_def();
    bore_ads_state ads = {0};
    bore_ads_update(&none, &ads, 0, true, 1);
    assert_false(zoom_from(95, ads).drives_camera);
    assert_true(zoom_from(95, ads).fov_deg == 95);
}

TEST(a_swap_in_mid_zoom_never_jumps) {
    const double dt_s = 0.001;
    bore_ads_def weapons[2] = {bore_default_ads_def(), bore_default_ads_def()};
    weapons[0].fov_deg = 30;
    weapons[1].fov_deg = 80;
    bore_ads_state ads = {0};
    double last_deg = 95;
    for (int step = 0; step < 1000; step++) {
        int32_t in_hand = step >= 150;
        bore_ads_update(&weapons[in_hand], &ads, in_hand, true, dt_s);
        double fov_deg = zoom_from(95, ads).fov_deg;
        assert_near(fov_deg, last_deg, (95 - 30) * dt_s / weapons[0].out_s + 1e-4);
        last_deg = fov_deg;
    }
    assert_true(last_deg == 80);
}

TEST(numbers_that_are_not_finite_are_flagged_and_give_the_hip) {
    for (int field = 0; field < 8; field++) {
        bore_ads_state ads = aimed_at(1, 30);
        bore_zoom_input input = bore_default_zoom_input();
        float *fields[] = {
            &input.base_fov_deg, &input.viewmodel_fov_deg, &input.ads_sensitivity, &input.obstruction_ratio,
            &ads.fov_deg,        &ads.viewmodel_fov_deg,   &ads.sensitivity,       &ads.scope_alpha};
        *fields[field] = field & 1 ? INFINITY : NAN;
        bore_zoom_result zoom = bore_zoom(&ads, &input);
        assert_true(zoom.bad_input && !zoom.drives_camera && zoom.fov_deg == 95 && zoom.sensitivity == 1);
    }
    assert_true(zoom_from(95, aimed_at(NAN, 30)).bad_input);
}

TEST(angles_that_no_lens_has_are_held_to_ones_that_draw) {
    const float angles_deg[] = {-1e30F, 0, 1e-20F, 180, 1e30F};
    for (int i = 0; i < 25; i++) {
        bore_ads_state ads = aimed_at(1, angles_deg[i / 5]);
        ads.viewmodel_fov_deg = ads.fov_deg;
        ads.viewmodel_recedes = 1;
        bore_zoom_result zoom = zoom_from(angles_deg[i % 5], ads);
        assert_true(zoom.fov_deg > 0 && zoom.fov_deg < 180);
        assert_true(zoom.viewmodel_fov_deg > 0 && zoom.viewmodel_fov_deg < 180);
        assert_true(isfinite(zoom.magnification) && isfinite(zoom.viewmodel_stretch) && zoom.viewmodel_size > 0);
    }
}

// tan 35 x tan 40 / tan 47.5 = 0.53838, which is tan 28.297.
TEST(from_a_narrower_base_it_magnifies_as_much_as_from_95) {
    bore_zoom_result zoom = zoom_from(70, aimed_at(1, 80));
    assert_near(zoom.fov_deg, 56.59, 0.005);
    assert_near(zoom.magnification, 1.3006, 1e-4);
    assert_near(zoom_from(70, aimed_at(0.5, 80)).fov_deg, 63.297, 0.001);
    assert_true(zoom_from(110, aimed_at(1, 80)).fov_deg == 80);
    assert_true(zoom_from(110, aimed_at(1, 100)).fov_deg == 100);
    assert_true(zoom_from(70, aimed_at(1, 100)).fov_deg == 70);
}

TEST(so_does_the_viewmodel_and_an_angle_of_its_own_is_only_kept_from_widening) {
    bore_ads_state ads = aimed_at(1, 80);
    ads.viewmodel_fov_deg = 80;
    assert_near(zoom_from(70, ads).viewmodel_size, 1.3006, 1e-4);
    ads.viewmodel_recedes = true;
    assert_near(zoom_from(70, ads).viewmodel_size, 1 / 1.3006, 1e-4);
    assert_near(bore_zoom(&ads, &(bore_zoom_input){110, 60, 1, 1}).viewmodel_size, 1, 1e-6);
}

TEST(aiming_never_zooms_out_or_quickens_the_look) {
    dice source = {5};
    for (int i = 0; i < 5000; i++) {
        bore_ads_state ads = aimed_at(dice_between(&source, 0, 1), roll_float(&source, 1, 179));
        ads.match_magnification = true;
        float base_deg = roll_float(&source, 1, 179);
        bore_zoom_result zoom = zoom_from(base_deg, ads);
        assert_at_most(zoom.fov_deg, base_deg);
        assert_at_most(zoom.sensitivity, 1);
    }
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(magnifies_by_the_ratio_of_half_tangents),
        cmocka_unit_test(the_angle_blends_linearly_from_a_base_that_may_change),
        cmocka_unit_test(at_the_hip_it_is_exactly_the_base_and_leaves_the_camera_alone),
        cmocka_unit_test(sensitivity_blends_to_the_players_multiplier_times_the_weapons),
        cmocka_unit_test(matched_sensitivity_follows_the_magnification),
        cmocka_unit_test(a_scope_takes_over_from_its_alpha),
        cmocka_unit_test(a_wider_screen_sees_more),
        cmocka_unit_test(conversions_between_angles_go_both_ways),
        cmocka_unit_test(a_weapon_without_an_angle_ignores_the_aim_button),
        cmocka_unit_test(a_swap_in_mid_zoom_never_jumps),
        cmocka_unit_test(numbers_that_are_not_finite_are_flagged_and_give_the_hip),
        cmocka_unit_test(angles_that_no_lens_has_are_held_to_ones_that_draw),
        cmocka_unit_test(from_a_narrower_base_it_magnifies_as_much_as_from_95),
        cmocka_unit_test(so_does_the_viewmodel_and_an_angle_of_its_own_is_only_kept_from_widening),
        cmocka_unit_test(aiming_never_zooms_out_or_quickens_the_look),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
