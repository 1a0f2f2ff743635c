// Loading round by round, the chamber, pumps and bolts, charges, modifiers and pick-ups. Each time is worked by hand.
#include "gun/range.h"

#define SEMI "fire_modes[0].trigger", "semi"
#define TUBE "magazine", "{\"size\": 6, \"by_round\": {\"open_s\": 0.3, \"round_s\": 0.5, \"close_s\": 0.2}}"

static void start_with(range *self, int32_t ammo) {
    self->state.weapons[0].ammo = ammo;
}

TEST(rounds_arrive_one_by_one_and_the_gun_is_ready_once_it_has_closed) {
    AT_EACH_RATE(self, weapon_with(TUBE, NULL)) {
        start_with(self, 3);
        range_reload(self, 0.15);
        assert_int_equal(self->result.phase, BORE_PHASE_OPEN);
        assert_near(self->result.phase_progress, 0.5, 1e-6);
        range_run(self, 0.85);
        assert_int_equal(self->result.phase, BORE_PHASE_ROUND);
        assert_near(self->result.phase_s, 0.5, 1e-6);
        assert_near(self->result.phase_progress, 0.4, 1e-6);
        assert_near(self->result.action_progress, 0.5, 1e-6);
        range_run(self, 0.99);
        assert_int_equal(self->result.phase, BORE_PHASE_CLOSE);
        range_run(self, 0.02);
        assert_int_equal(self->result.action, BORE_GUN_READY);
        expect_times(self, BORE_GUN_RELOAD_COMMIT, 0.8, 1.3, 1.8);
        assert_int_equal(self->result.ammo, 6);
    }
}

TEST(a_press_gives_up_the_round_in_hand_and_fires_once_the_gun_has_closed) {
    AT_EACH_RATE(self, weapon_with(TUBE, "input_buffer_s", "0", NULL)) {
        start_with(self, 2);
        range_reload(self, 1.5);
        range_pull(self, 0.01, 2);
        expect_times(self, BORE_GUN_RELOAD_COMMIT, 0.8, 1.3);
        expect_times(self, BORE_GUN_RELOAD_CANCEL, 1.5);
        expect_times(self, BORE_GUN_SHOT, 1.7);
        assert_int_equal(self->result.ammo, 3);
    }
}

TEST(a_press_on_an_empty_gun_waits_for_the_first_round_and_one_as_it_closes_is_kept) {
    AT_EACH_RATE(self, weapon_with(TUBE, SEMI, "input_buffer_s", "0", NULL)) {
        start_with(self, 0);
        range_reload(self, 0.1);
        range_pull(self, 0.1, 0.1); // Let go with nothing to fire.
        range_pull(self, 0.6, 1.1);
        start_with(self, 5);
        range_reload(self, 0.85);
        range_pull(self, 0.01, 1);
        expect_times(self, BORE_GUN_RELOAD_COMMIT, 0.8, 2.8);
        expect_times(self, BORE_GUN_RELOAD_CANCEL, 0.8);
        expect_times(self, BORE_GUN_SHOT, 1, 3);
    }
}

TEST(loading_by_round_stops_where_the_reserve_does) {
    AT_EACH_RATE(self, weapon_with(TUBE, "magazine.reserve", "2", NULL)) {
        start_with(self, 1);
        range_reload(self, 1.51);
        expect_times(self, BORE_GUN_RELOAD_COMMIT, 0.8, 1.3);
        assert_int_equal(self->result.action, BORE_GUN_READY);
        assert_int_equal(self->result.ammo, 3);
        assert_int_equal(self->result.reserve, 0);
    }
}

static int32_t ammo_after_reload(bore_weapon_def weapon, int32_t ammo) {
    range *self = range_with(weapon);
    start_with(self, ammo);
    range_reload(self, 10);
    int32_t after = self->result.ammo;
    assert_int_equal(self->result.reserve, 100 - (after - ammo));
    range_close(self);
    return after;
}

TEST(a_chambered_round_adds_one_to_a_reload_that_did_not_start_empty) {
    bore_weapon_def weapon = weapon_with("magazine", "{\"size\": 6, \"reserve\": 100, \"chamber\": true}", NULL);
    for (int by_round = 0; by_round < 2; by_round++) {
        weapon.magazine.by_round.round_s = by_round ? 0.5F : 0;
        assert_int_equal(ammo_after_reload(weapon, 0), 6);
        assert_int_equal(ammo_after_reload(weapon, 1), 7);
        assert_int_equal(ammo_after_reload(weapon, 6), 7);
        assert_int_equal(ammo_after_reload(weapon, 7), 7);
    }
}

#define PUMP "fire_modes[0].cycle_s", "0.5", "magazine", "{\"size\": 2, \"reload_when_empty\": true}"

TEST(a_pump_works_after_each_shot_and_before_the_reload) {
    AT_EACH_RATE(self, weapon_with(PUMP, NULL)) {
        range_pull(self, 0.25, 0);
        assert_int_equal(self->result.action, BORE_GUN_CYCLING);
        assert_near(self->result.action_progress, 0.5, 1e-6);
        range_pull(self, 1, 0);
        expect_times(self, BORE_GUN_SHOT, 0, 0.5);
        expect_times(self, BORE_GUN_CYCLE_START, 0, 0.5);
        expect_times(self, BORE_GUN_CYCLE_END, 0.5, 1);
        expect_times(self, BORE_GUN_RELOAD_START, 1);
    }
}

TEST(a_rate_that_is_slower_than_the_pump_still_holds) {
    AT_EACH_RATE(self, weapon_with(PUMP, "fire_modes[0].rounds_per_minute", "75", NULL)) {
        range_pull(self, 1, 0);
        expect_times(self, BORE_GUN_SHOT, 0, 0.8);
        expect_times(self, BORE_GUN_CYCLE_END, 0.5);
    }
}

TEST(a_swap_may_cut_a_cycle_short_and_then_it_starts_again) {
    AT_EACH_RATE(self, weapon_with(PUMP, NULL), weapon_with(NULL)) {
        range_pull(self, 0.1, 0.3);
        self->input.weapon = 1;
        range_run(self, 1);
        self->input.weapon = 0;
        range_pull(self, 0.6, 0);
        expect_times(self, BORE_GUN_SWAP, 0.4, 1.4);
        expect_times(self, BORE_GUN_CYCLE_START, 0, 1.4, 1.9);
        expect_times(self, BORE_GUN_SHOT, 0, 1.9);
    }
}

#define BOW "fire_modes[0]", "{\"trigger\": \"charge\", \"charge_s\": 0.8, \"rounds_per_minute\": 120}"

TEST(a_charge_fires_on_release_with_the_share_that_it_was_held_for) {
    AT_EACH_RATE(self, weapon_with(BOW, NULL)) {
        range_pull(self, 0.2, 0);
        assert_int_equal(self->result.action, BORE_GUN_CHARGING);
        assert_near(self->result.charge, 0.25, 1e-6);
        range_run(self, 0.1);
        range_pull(self, 0.8, 1); // Pressed at 0.3, and ready to charge at 0.7.
        range_pull(self, 3, 0.4);
        range_pull(self, 0.01, 1); // Over before the weapon is ready, and kept.
        expect_times(self, BORE_GUN_SHOT, 0.2, 1.1, 5.1, 5.6);
        const double charges[] = {0.25, 0.5, 1, 0};
        for (int i = 0; i < 4; i++) {
            assert_near(range_shot(self, i)->charge, charges[i], 1e-6);
        }
    }
}

TEST(a_release_in_a_step_of_0_fires_the_charge) {
    range *self = range_with(weapon_with(BOW, NULL));
    range_pull(self, 0.4, 0);
    range_step(self, 0);
    range_pull(self, 0.1, 0);
    expect_times(self, BORE_GUN_SHOT, 0.4);
    range_close(self);
}

TEST(a_reload_or_a_swap_drops_a_charge_and_an_empty_weapon_starts_none) {
    AT_EACH_RATE(self, weapon_with(BOW, "magazine", "{\"size\": 2, \"reload_s\": 0.1}", NULL)) {
        start_with(self, 1);
        self->input.trigger = true;
        range_run(self, 0.5);
        range_reload(self, 0.5);
        range_pull(self, 0, 0.5);
        range_pull(self, 0.5, 0);
        self->input.weapon = BORE_NO_WEAPON;
        range_run(self, 0.5);
        self->input.weapon = 0;
        start_with(self, 0);
        range_pull(self, 0.5, 0.5);
        assert_int_equal(range_count(self, BORE_GUN_SHOT), 0);
        expect_times(self, BORE_GUN_DRY_FIRE, 2.5);
    }
}

TEST(modifiers_change_the_rate_the_cycle_and_a_reload_from_its_start) {
    AT_EACH_RATE(self, weapon_with("magazine", "{\"size\": 4, \"reload_s\": 2}", NULL), weapon_with(PUMP, NULL)) {
        self->state.modifiers = (bore_modifiers){.rate = 0.25F, .reload_time = -0.5F};
        range_pull(self, 0.2, 0.8);
        range_reload(self, 0.5);
        self->state.modifiers.reload_time = 3;
        range_run(self, 1.5);
        self->input.weapon = 1;
        range_pull(self, 0.45, 0);
        expect_times(self, BORE_GUN_SHOT, 0, 0.08, 0.16, 3, 3.4);
        expect_times(self, BORE_GUN_RELOAD_COMMIT, 2);
    }
    AT_EACH_RATE(self, weapon_with(TUBE, NULL)) {
        self->state.modifiers.reload_time = 1;
        start_with(self, 4);
        range_reload(self, 4);
        expect_times(self, BORE_GUN_RELOAD_COMMIT, 1.6, 2.6);
    }
}

TEST(modifiers_change_the_cone_the_aim_time_and_the_zoom) {
    AT_EACH_RATE(self, weapon_with("fire_modes[0].spread.cone_deg", "2", "ads.fov_deg", "90", NULL)) {
        self->state.modifiers = (bore_modifiers){.spread = -0.25F, .aim_time = 1, .zoom = 1};
        self->input.ads = true;
        range_pull(self, 0.1, 0);
        assert_near(range_shot(self, 0)->cone_deg, 1.5, 0);
        assert_near(self->result.ads_alpha, 0.25, 1e-6);
        assert_near(self->state.ads.fov_deg, 2 * atan(0.5) / DEGREE, 1e-4);
    }
}

TEST(a_modifier_is_held_to_its_range_and_one_that_is_not_finite_is_refused) {
    range *self = range_with(weapon_with("fire_modes[0].spread.cone_deg", "2", NULL));
    self->state.modifiers = (bore_modifiers){.rate = 1e30F, .spread = -5};
    range_pull(self, 0.995, 0);
    assert_int_equal(range_count(self, BORE_GUN_SHOT), 100);
    assert_near(self->result.cone_deg, 0, 0);
    self->state.modifiers.sway = NAN;
    bore_gun_state before = self->state;
    range_step(self, 1);
    assert_true(self->result.bad_input);
    assert_memory_equal(&self->state, &before, sizeof before);
    range_close(self);
}

TEST(a_weapon_picked_up_into_the_hand_has_its_own_ammunition_and_is_equipped) {
    bore_weapon_def found = weapon_with("magazine", "{\"size\": 40, \"reserve\": 80}", "equip_s", "0.3", NULL);
    AT_EACH_RATE(self, weapon_with(TUBE, "fire_modes[0].rounds_per_minute", "6", "holster_s", "1", NULL)) {
        range_pull(self, 0.1, 0);
        range_reload(self, 0.4);
        bore_gun_destroy(self->gun);
        self->gun = bore_gun_create(&(bore_gun_def){.weapon_count = 1, .weapons = &found}, NULL);
        assert_true(bore_gun_pick_up(self->gun, &self->state, 0));
        range_pull(self, 0.35, 0);
        expect_times(self, BORE_GUN_RELOAD_CANCEL, 0.5);
        expect_times(self, BORE_GUN_SWAP, 0.5);
        expect_times(self, BORE_GUN_SHOT, 0, 0.8);
        assert_int_equal(self->result.ammo, 39);
        assert_int_equal(self->result.reserve, 80);
    }
}

TEST(a_pick_up_into_another_slot_holsters_first_and_the_game_may_set_its_ammunition) {
    AT_EACH_RATE(self, weapon_with("holster_s", "0.25", NULL), weapon_with(TUBE, NULL)) {
        range_run(self, 1);
        self->state.weapons[1].ammo = 0;
        assert_false(bore_gun_pick_up(self->gun, &self->state, 2));
        assert_true(bore_gun_pick_up(self->gun, &self->state, 1));
        self->input.weapon = 1;
        assert_int_equal(self->state.weapons[1].ammo, 6);
        self->state.weapons[1].ammo = 4;
        range_run(self, 1);
        expect_times(self, BORE_GUN_SWAP, 1.25);
        assert_int_equal(self->result.ammo, 4);
    }
}

TEST(a_tap_of_reload_as_the_gun_closes_does_not_take_its_shot) {
    AT_EACH_RATE(self, weapon_with(TUBE, NULL)) {
        start_with(self, 2);
        range_reload(self, 1);
        range_pull(self, 0.01, 0.09);
        range_reload(self, 1);
        expect_times(self, BORE_GUN_SHOT, 1.2);
        expect_times(self, BORE_GUN_RELOAD_START, 0);
    }
}

TEST(a_weapon_that_starts_ready_takes_its_time_only_in_a_swap) {
    bore_weapon_def weapon = weapon_with(SEMI, "equip_s", "0.4", "starts_ready", "true", NULL);
    AT_EACH_RATE(self, weapon, weapon) {
        range_pull(self, 0.5, 0.5);
        self->input.weapon = 1;
        range_pull(self, 1, 0);
        expect_times(self, BORE_GUN_SHOT, 0, 1.4);
    }
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(rounds_arrive_one_by_one_and_the_gun_is_ready_once_it_has_closed),
        cmocka_unit_test(a_press_gives_up_the_round_in_hand_and_fires_once_the_gun_has_closed),
        cmocka_unit_test(a_press_on_an_empty_gun_waits_for_the_first_round_and_one_as_it_closes_is_kept),
        cmocka_unit_test(loading_by_round_stops_where_the_reserve_does),
        cmocka_unit_test(a_chambered_round_adds_one_to_a_reload_that_did_not_start_empty),
        cmocka_unit_test(a_pump_works_after_each_shot_and_before_the_reload),
        cmocka_unit_test(a_rate_that_is_slower_than_the_pump_still_holds),
        cmocka_unit_test(a_swap_may_cut_a_cycle_short_and_then_it_starts_again),
        cmocka_unit_test(a_charge_fires_on_release_with_the_share_that_it_was_held_for),
        cmocka_unit_test(a_release_in_a_step_of_0_fires_the_charge),
        cmocka_unit_test(a_reload_or_a_swap_drops_a_charge_and_an_empty_weapon_starts_none),
        cmocka_unit_test(modifiers_change_the_rate_the_cycle_and_a_reload_from_its_start),
        cmocka_unit_test(modifiers_change_the_cone_the_aim_time_and_the_zoom),
        cmocka_unit_test(a_modifier_is_held_to_its_range_and_one_that_is_not_finite_is_refused),
        cmocka_unit_test(a_weapon_picked_up_into_the_hand_has_its_own_ammunition_and_is_equipped),
        cmocka_unit_test(a_pick_up_into_another_slot_holsters_first_and_the_game_may_set_its_ammunition),
        cmocka_unit_test(a_tap_of_reload_as_the_gun_closes_does_not_take_its_shot),
        cmocka_unit_test(a_weapon_that_starts_ready_takes_its_time_only_in_a_swap),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
