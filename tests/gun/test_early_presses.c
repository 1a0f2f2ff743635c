// Presses that come before the gun can answer: the input buffer, and the wait after a sprint.
#include "gun/range.h"

#define PISTOL "fire_modes[0]", "{\"trigger\": \"semi\", \"rounds_per_minute\": 120}", "ads.fov_deg", "60"
#define MAGAZINE "magazine", "{\"size\": 9, \"reload_s\": 1}"

TEST(a_click_is_kept_only_if_it_is_no_earlier_than_the_buffer) {
    AT_EACH_RATE(self, weapon_with(PISTOL, NULL)) {
        range_pull(self, 0.01, 0.34);
        range_pull(self, 0.01, 0.48); // At 0.35, for 0.5.
        range_pull(self, 0.01, 1);    // At 0.84, for 1.
        expect_times(self, BORE_GUN_SHOT, 0, 0.5);
    }
    AT_EACH_RATE(self, weapon_with(PISTOL, "input_buffer_s", "0", NULL)) {
        range_pull(self, 0.01, 0.47);
        range_pull(self, 0.01, 1);
        expect_times(self, BORE_GUN_SHOT, 0);
    }
}

TEST(clicking_faster_never_fires_less) {
    bore_weapon_def pistol;
    assert_true(bore_weapon_built_in(&pistol, "pistol", NULL));
    pistol.magazine.size = 0;
    for (int clicks = 1; clicks <= 20; clicks++) {
        range *self = range_with(pistol);
        for (int i = 0; i < 3 * clicks; i++) {
            range_pull(self, 0.03, 1.0 / clicks - 0.03);
        }
        assert_int_equal(range_count(self, BORE_GUN_SHOT), clicks < 7 ? 3 * clicks : 20); // At 400 a minute.
        range_close(self);
    }
}

TEST(a_click_at_the_end_of_a_reload_or_an_equip_is_kept) {
    AT_EACH_RATE(self, weapon_with(PISTOL, MAGAZINE, "equip_s", "0.4", NULL)) {
        range_run(self, 0.3);
        range_pull(self, 0.01, 0.69);
        range_reload(self, 0.9);
        range_pull(self, 0.01, 1);
        expect_times(self, BORE_GUN_SHOT, 0.4, 2);
    }
}

TEST(a_reload_is_kept_through_the_end_of_a_cycle_and_no_longer) {
    AT_EACH_RATE(self, weapon_with(PISTOL, MAGAZINE, "fire_modes[0].cycle_s", "0.5", NULL)) {
        range_pull(self, 0.01, 0.33);
        range_reload(self, 0.66);
        range_pull(self, 0.01, 0.35);
        range_reload(self, 1);
        expect_times(self, BORE_GUN_RELOAD_START, 1.5);
    }
}

TEST(a_reload_of_a_full_magazine_does_not_follow_the_next_shot) {
    AT_EACH_RATE(self, weapon_with(PISTOL, MAGAZINE, NULL)) {
        range_reload(self, 0.05);
        range_pull(self, 0.01, 1);
        assert_int_equal(self->event_count, 1);
    }
}

static void sprint_for(range *self, double seconds) {
    self->input.sprint = true;
    range_run(self, seconds);
    assert_true(self->result.sprinting);
}

TEST(a_click_ends_a_sprint_and_its_shot_waits_for_the_gun) {
    AT_EACH_RATE(self, weapon_with(PISTOL, NULL)) {
        sprint_for(self, 1);
        range_pull(self, 0.01, 0);
        assert_false(self->result.sprinting);
        range_run(self, 0.88);
        expect_times(self, BORE_GUN_SHOT, 1.2);
        assert_false(self->result.sprinting); // Until 0.2 s after the next shot was due, at 1.7.
        range_run(self, 0.02);
        assert_true(self->result.sprinting);
    }
}

TEST(the_wait_runs_from_the_end_of_the_sprint) {
    AT_EACH_RATE(self, weapon_with(PISTOL, "sprint_to_fire_s", "0.4", NULL)) {
        sprint_for(self, 1);
        self->input.sprint = false;
        range_run(self, 0.1);
        range_pull(self, 0.01, 0.89);
        sprint_for(self, 1);
        self->input.sprint = false;
        range_run(self, 0.5);
        range_pull(self, 0.01, 0);
        expect_times(self, BORE_GUN_SHOT, 1.4, 3.5);
    }
}

TEST(a_sprint_never_starts_while_the_trigger_is_held) {
    AT_EACH_RATE(self, weapon_with(NULL)) {
        self->input.sprint = true;
        range_pull(self, 0.25, 0);
        expect_times(self, BORE_GUN_SHOT, 0, 0.1, 0.2);
    }
}

TEST(of_sprinting_and_aiming_the_later_press_wins) {
    AT_EACH_RATE(self, weapon_with(PISTOL, NULL)) {
        sprint_for(self, 1);
        self->input.ads = true;
        range_run(self, 0.1);
        assert_true(self->result.aiming && !self->result.sprinting);
        assert_near(self->result.ads_alpha, 0.5, 1e-6);
        range_pull(self, 0.01, 0.89);
        expect_times(self, BORE_GUN_SHOT, 1.2);

        self->input.sprint = false;
        range_run(self, 0.1);
        sprint_for(self, 0.075);
        assert_false(self->result.aiming);
        assert_near(self->result.ads_alpha, 0.5, 1e-6);
    }
}

TEST(the_wait_is_that_of_the_weapon_that_fires_whatever_was_in_hand) {
    AT_EACH_RATE(self, weapon_with(PISTOL, "sprint_to_fire_s", "0.4", NULL)) {
        sprint_for(self, 1);
        self->input = (bore_gun_input){.weapon = BORE_NO_WEAPON};
        range_run(self, 0.01);
        self->input.weapon = 0;
        range_pull(self, 0.01, 1);
        expect_times(self, BORE_GUN_SHOT, 1.4);
    }
}

TEST(a_sprint_that_aiming_has_ended_stops_no_reload) {
    AT_EACH_RATE(self, weapon_with(PISTOL, MAGAZINE, "magazine.cancel_on_sprint", "true", NULL)) {
        self->state.weapons[0].ammo = 1;
        sprint_for(self, 1);
        self->input.ads = true;
        range_reload(self, 1.5);
        expect_times(self, BORE_GUN_RELOAD_COMMIT, 2);
    }
}

TEST(a_click_that_was_kept_for_one_weapon_does_not_fire_the_next) {
    AT_EACH_RATE(self, weapon_with(PISTOL, NULL), weapon_with(PISTOL, NULL)) {
        range_pull(self, 0.01, 0.39);
        range_pull(self, 0.01, 0.04);
        self->input.weapon = 1;
        range_run(self, 1);
        expect_times(self, BORE_GUN_SHOT, 0);
    }
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(a_click_is_kept_only_if_it_is_no_earlier_than_the_buffer),
        cmocka_unit_test(clicking_faster_never_fires_less),
        cmocka_unit_test(a_click_at_the_end_of_a_reload_or_an_equip_is_kept),
        cmocka_unit_test(a_reload_is_kept_through_the_end_of_a_cycle_and_no_longer),
        cmocka_unit_test(a_reload_of_a_full_magazine_does_not_follow_the_next_shot),
        cmocka_unit_test(a_click_ends_a_sprint_and_its_shot_waits_for_the_gun),
        cmocka_unit_test(the_wait_runs_from_the_end_of_the_sprint),
        cmocka_unit_test(a_sprint_never_starts_while_the_trigger_is_held),
        cmocka_unit_test(of_sprinting_and_aiming_the_later_press_wins),
        cmocka_unit_test(the_wait_is_that_of_the_weapon_that_fires_whatever_was_in_hand),
        cmocka_unit_test(a_sprint_that_aiming_has_ended_stops_no_reload),
        cmocka_unit_test(a_click_that_was_kept_for_one_weapon_does_not_fire_the_next),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
