// Ammunition, reloads, swaps and the ADS alpha.
#include "gun/range.h"

#define MAGAZINE "magazine", "{\"size\": 5, \"reserve\": 7, \"reload_s\": 1, \"reload_empty_s\": 2, \"commit_at\": 0.5}"

static double time_of(const range *self, bore_gun_event_type type, int nth) {
    return range_event(self, type, nth)->time_s;
}

TEST(an_empty_magazine_clicks_once_a_press) {
    range *self = range_with(weapon_with(MAGAZINE, NULL));
    range_pull(self, 2, 0.1);
    assert_int_equal(range_count(self, BORE_GUN_SHOT), 5);
    assert_int_equal(range_count(self, BORE_GUN_DRY_FIRE), 1);
    assert_near(time_of(self, BORE_GUN_DRY_FIRE, 0), 0.5, 1e-9);
    range_pull(self, 1, 0);
    assert_int_equal(range_count(self, BORE_GUN_DRY_FIRE), 2);
    range_close(self);
}

TEST(a_reload_moves_rounds_from_the_reserve_at_its_commit_and_blocks_firing) {
    range *self = range_with(weapon_with(MAGAZINE, NULL));
    range_reload(self, 1);
    assert_int_equal(self->event_count, 0);
    range_pull(self, 0.25, 0.75);
    self->input.trigger = true;
    range_reload(self, 0.25);
    assert_int_equal(self->result.action, BORE_GUN_RELOADING);
    assert_near(self->result.action_progress, 0.25, 1e-6);
    assert_int_equal(self->result.ammo, 2);
    range_run(self, 0.5);
    assert_int_equal(self->result.ammo, 5);
    assert_int_equal(self->result.reserve, 4);
    range_run(self, 0.3);
    assert_near(time_of(self, BORE_GUN_RELOAD_COMMIT, 0), 2.5, 1e-9);
    assert_near(time_of(self, BORE_GUN_SHOT, 3), 3, 1e-9);
    range_close(self);
}

TEST(reloading_when_empty_uses_the_longer_time_until_the_reserve_is_gone) {
    range *self = range_with(weapon_with(MAGAZINE, "magazine.reload_when_empty", "true", NULL));
    self->fps = 0.1;
    range_pull(self, 20, 0);
    assert_int_equal(range_count(self, BORE_GUN_SHOT), 12);
    assert_near(time_of(self, BORE_GUN_RELOAD_START, 0), 0.5, 1e-9);
    assert_near(time_of(self, BORE_GUN_SHOT, 5), 2.5, 1e-9);
    assert_int_equal(range_count(self, BORE_GUN_RELOAD_START), 2);
    assert_int_equal(range_count(self, BORE_GUN_DRY_FIRE), 1);
    range_close(self);
}

TEST(sprinting_firing_and_swapping_cancel_a_reload_only_where_the_weapon_says) {
    static const char *const keys[] = {"magazine.cancel_on_sprint", "magazine.cancel_on_fire",
                                       "magazine.cancel_on_swap"};
    for (int variant = 0; variant < 6; variant++) {
        int cause = variant / 2;
        bool cancels = variant % 2;
        bore_weapon_def weapons[2] = {weapon_with(MAGAZINE, keys[cause], cancels ? "true" : "false", NULL),
                                      weapon_with(NULL)};
        range *self = range_open(weapons, 2);
        range_pull(self, 0.15, 0.85);
        range_reload(self, 0.25);
        self->input.sprint = cause == 0;
        self->input.weapon = cause == 2;
        self->input.trigger = cause == 1;
        range_run(self, 0.8);
        assert_int_equal(range_count(self, BORE_GUN_RELOAD_CANCEL), cancels);
        assert_int_equal(self->state.weapons[0].reserve, cancels ? 7 : 5);
        if (cause > 0) {
            assert_near(cause == 1 ? time_of(self, BORE_GUN_SHOT, 2) : time_of(self, BORE_GUN_SWAP, 0),
                        cancels ? 1.25 : 2, 1e-9);
        }
        range_close(self);
    }
}

TEST(a_swap_holsters_then_equips_and_each_weapon_keeps_its_ammunition_and_cooldown) {
    bore_weapon_def weapons[2] = {
        weapon_with(MAGAZINE, "fire_modes[0].rounds_per_minute", "20", "equip_s", "0.5", "holster_s", "0.25", NULL),
        weapon_with("equip_s", "0.125", NULL)};
    range *self = range_open(weapons, 2);
    range_pull(self, 1, 0);
    assert_near(time_of(self, BORE_GUN_SHOT, 0), 0.5, 1e-9);
    self->input.weapon = 1;
    range_pull(self, 0.4, 0);
    assert_near(time_of(self, BORE_GUN_SWAP, 0), 1.25, 1e-9);
    assert_near(time_of(self, BORE_GUN_SHOT, 1), 1.375, 1e-9);
    assert_int_equal(range_event(self, BORE_GUN_SHOT, 1)->shot.weapon, 1);
    self->input.weapon = 0;
    range_pull(self, 3, 0);
    assert_near(time_of(self, BORE_GUN_SHOT, 2), 3.5, 1e-9);
    assert_int_equal(self->result.ammo, 3);

    self->input.weapon = BORE_NO_WEAPON;
    range_pull(self, 5, 0);
    assert_int_equal(self->result.weapon, BORE_NO_WEAPON);
    assert_int_equal(range_count(self, BORE_GUN_SHOT), 3);
    range_close(self);
}

TEST(the_alpha_moves_evenly_lands_on_exactly_one_and_stays) {
    for (int fps = 10; fps <= 1000; fps *= 10) {
        range *self = range_with(weapon_with("ads", "{\"fov_deg\": 80, \"in_s\": 0.5, \"out_s\": 0.25}", NULL));
        self->fps = fps;
        self->input.ads = true;
        range_run(self, 0.2);
        assert_near(self->result.ads_alpha, 0.4, 1e-7);
        range_run(self, 0.3);
        for (int frame = 0; frame < 5 * fps; frame++) {
            assert_near(self->result.ads_alpha, 1, 0);
            range_step(self, 1.0 / fps);
        }
        self->input.ads = false;
        range_run(self, 0.1);
        assert_near(self->result.ads_alpha, 0.6, 1e-7);
        range_run(self, 0.15);
        assert_near(self->result.ads_alpha, 0, 0);
        range_close(self);
    }
}

TEST(a_duration_of_zero_is_instant_and_no_angle_ignores_the_button) {
    bore_ads_def ads = bore_default_ads_def();
    bore_ads_state state = bore_default_ads_state();
    bore_ads_update(&ads, &state, 0, true, 1);
    assert_near(state.alpha, 0, 0);
    ads = (bore_ads_def){.fov_deg = 60};
    bore_ads_update(&ads, &state, 0, true, 0.001);
    assert_near(state.alpha, 1, 0);
    bore_ads_update(&ads, &state, 0, false, NAN);
    assert_near(state.alpha, 1, 0);
    bore_ads_update(&ads, &state, 0, false, 0.001);
    assert_near(state.alpha, 0, 0);
}

TEST(a_swap_in_mid_zoom_eases_out_with_the_old_weapon_before_the_new_one_zooms) {
    bore_weapon_def weapons[2] = {weapon_with("ads", "{\"fov_deg\": 30, \"in_s\": 0.25, \"out_s\": 0.5}", NULL),
                                  weapon_with("ads", "{\"fov_deg\": 80, \"in_s\": 1}", NULL)};
    range *self = range_open(weapons, 2);
    self->input.ads = true;
    range_run(self, 0.2);
    self->input.weapon = 1;
    for (int frame = 1; frame <= 100; frame++) {
        range_step(self, 0.01);
        double time_s = frame * 0.01;
        assert_near(self->result.ads_alpha, time_s < 0.4 ? 0.8 - 2 * time_s : time_s - 0.4, 1e-6);
        assert_true(frame == 40 || self->state.ads.fov_deg == (frame < 40 ? 30 : 80));
    }
    range_close(self);
}

TEST(the_alpha_lands_on_time_for_durations_that_a_float_rounds_up) {
    for (int tenths = 1; tenths <= 30; tenths++) {
        bore_ads_def ads = bore_default_ads_def();
        ads.fov_deg = 50;
        ads.in_s = ads.out_s = (float)tenths / 10;
        bore_ads_state state = {0};
        for (int held = 1; held >= 0; held--) {
            for (int frame = 0; frame < 6 * tenths; frame++) {
                bore_ads_update(&ads, &state, 0, held, 1.0 / 60);
            }
            assert_near(state.alpha, held, 0);
        }
    }
}

TEST(the_fire_mode_and_its_cone_follow_the_input_during_a_reload) {
    bore_weapon_def weapon =
        weapon_with("magazine.size", "5", "fire_modes[1]", "{\"spread\": {\"cone_deg\": 3}}", NULL);
    bore_gun *gun = bore_gun_create(&(bore_gun_def){.weapon_count = 1, .weapons = &weapon}, NULL);
    bore_gun_state state = bore_gun_new_state(gun);
    state.weapons[0].ammo = 1;
    bore_gun_update(gun, &state, &(bore_gun_input){.reload = true}, 0.1, NULL);
    bore_gun_result result = bore_gun_update(gun, &state, &(bore_gun_input){.fire_mode = 1}, 0.1, NULL);
    assert_int_equal(result.action, BORE_GUN_RELOADING);
    assert_int_equal(result.fire_mode, 1);
    assert_near(result.cone_deg, 3, 0);
    bore_gun_destroy(gun);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(the_fire_mode_and_its_cone_follow_the_input_during_a_reload),
        cmocka_unit_test(an_empty_magazine_clicks_once_a_press),
        cmocka_unit_test(a_reload_moves_rounds_from_the_reserve_at_its_commit_and_blocks_firing),
        cmocka_unit_test(reloading_when_empty_uses_the_longer_time_until_the_reserve_is_gone),
        cmocka_unit_test(sprinting_firing_and_swapping_cancel_a_reload_only_where_the_weapon_says),
        cmocka_unit_test(a_swap_holsters_then_equips_and_each_weapon_keeps_its_ammunition_and_cooldown),
        cmocka_unit_test(the_alpha_moves_evenly_lands_on_exactly_one_and_stays),
        cmocka_unit_test(a_duration_of_zero_is_instant_and_no_angle_ignores_the_button),
        cmocka_unit_test(a_swap_in_mid_zoom_eases_out_with_the_old_weapon_before_the_new_one_zooms),
        cmocka_unit_test(the_alpha_lands_on_time_for_durations_that_a_float_rounds_up),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
