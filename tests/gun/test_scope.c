// Zoom levels, a scope's sway, and the breath.
#include "gun/range.h"

#define ZOOM "ads", "{\"fov_deg\": 90, \"in_s\": 0.2, \"out_s\": 0.1}"
#define BREATH "scope", "{\"hold_s\": 3, \"rest_s\": 6, \"held_multiplier\": 0.25, \"settle_s\": 0.4}"
#define SCOPE ZOOM, BREATH, "scope.sway_deg", "[0.4, 0.2]", "scope.sway_s", "4"

static double fov_deg(double half_width) {
    return 2 * atan(half_width) / DEGREE;
}

TEST(the_magnification_moves_evenly_from_one_level_to_the_next) {
    bore_weapon_def weapon = weapon_with(SCOPE, "ads.levels", "[{}]", "ads.level_s", "0.2", NULL);
    weapon.ads.levels[0].fov_deg = (float)fov_deg(0.25);
    AT_EACH_RATE(self, weapon) {
        self->input.ads = true;
        range_run(self, 1);
        assert_near(self->state.ads.fov_deg, 90, 0);
        self->input.zoom_level = 5;
        range_run(self, 0.1);
        assert_near(self->state.ads.fov_deg, fov_deg(0.5), 1e-4);
        range_run(self, 0.2);
        assert_near(self->state.ads.fov_deg, weapon.ads.levels[0].fov_deg, 0);

        self->input = (bore_gun_input){0};
        range_run(self, 1);
        self->input.ads = true; // From the hip it goes straight to the level that is chosen.
        range_run(self, 0.05);
        assert_near(self->state.ads.fov_deg, 90, 0);
    }
}

TEST(the_zoom_drops_for_a_reload_unless_the_weapon_keeps_it) {
    bore_weapon_def weapon =
        weapon_with(SCOPE, "magazine", "{\"size\": 5, \"reload_s\": 1}", "fire_modes[0].cycle_s", "0.5", NULL);
    for (int stays = 0; stays < 2; stays++) {
        weapon.ads.stays_in_reload = stays;
        AT_EACH_RATE(self, weapon) {
            self->input.ads = true;
            range_pull(self, 0.1, 0.3);
            assert_near(self->result.ads_alpha, 1, 0); // It stays while the bolt is worked.
            range_run(self, 0.6);
            range_reload(self, 0.05);
            assert_near(self->result.ads_alpha, stays ? 1 : 0.5, 1e-6);
            range_run(self, 1);
            assert_near(self->result.ads_alpha, stays ? 1 : 0.25, 1e-6);
        }
    }
}

TEST(the_sway_is_a_figure_of_eight_that_comes_with_the_zoom_and_carries_the_shots) {
    AT_EACH_RATE(self, weapon_with(SCOPE, NULL)) {
        range_run(self, 0.4);
        assert_near(self->result.sway_deg.yaw, 0, 0);
        self->input.ads = true;
        range_run(self, 0.1);
        assert_near(self->result.sway_deg.yaw, 0.5 * 0.4 * sqrt(0.5), 1e-6);
        assert_near(self->result.sway_deg.pitch, 0.5 * 0.2, 1e-6);
        range_run(self, 0.5);
        range_pull(self, 0.55, 0);
        bore_offset first = bore_gun_pellet(self->gun, range_shot(self, 0), 0);
        bore_offset sixth = bore_gun_pellet(self->gun, range_shot(self, 5), 0);
        assert_near(asin((double)first.right) / DEGREE, 0.4, 1e-5);
        assert_near(asin((double)sixth.up) / DEGREE, -0.2, 1e-5);
    }
}

/// Of the sway, where the figure is away from its middle.
static double multiplier(const range *self) {
    return self->result.sway_deg.yaw / (0.4 * sin(self->state.time_s * 90 * DEGREE));
}

TEST(a_held_breath_steadies_the_sway_until_it_runs_out) {
    AT_EACH_RATE(self, weapon_with(SCOPE, NULL)) {
        self->input.ads = true;
        range_run(self, 0.5);
        self->input.hold_breath = true;
        range_run(self, 0.1);
        assert_near(multiplier(self), 0.75, 1e-5);
        range_run(self, 2.3);
        assert_near(multiplier(self), 0.25, 1e-5);
        assert_near(self->result.breath, 0.2, 1e-6);
        range_run(self, 0.8); // It ran out at 3.5.
        assert_true(self->result.winded);
        assert_near(multiplier(self), 0.75, 1e-5);
        range_run(self, 2.8);
        assert_near(multiplier(self), 2, 1e-5);
        assert_near(self->result.breath, 0.5, 1e-6);
        range_run(self, 4); // It was back at 9.5, but the button was never let go.
        assert_false(self->result.winded);
        assert_near(multiplier(self), 1, 1e-5);
        assert_near(self->result.breath, 1, 0);
    }
}

TEST(breath_comes_back_at_its_own_pace_through_a_swap_and_is_not_spent_at_the_hip) {
    AT_EACH_RATE(self, weapon_with("scope.rest_s", "0", NULL), weapon_with(SCOPE, NULL)) {
        self->input = (bore_gun_input){.weapon = 1, .hold_breath = true};
        range_run(self, 1);
        assert_near(self->result.breath, 1, 0);
        self->input.ads = true;
        range_run(self, 1.5);
        self->input.weapon = 0;
        range_run(self, 1.5);
        assert_near(self->result.breath, 0.6, 1e-6); // Spent for 1.8 s, until the sway is back, and then 1.2 s of rest.
    }
}

TEST(the_sway_modifier_eases_in) {
    AT_EACH_RATE(self, weapon_with(SCOPE, NULL)) {
        self->input.ads = true;
        range_run(self, 0.5);
        self->state.modifiers.sway = 1;
        range_run(self, 0.2);
        assert_near(multiplier(self), 1.5, 1e-5);
        range_run(self, 0.4);
        assert_near(multiplier(self), 2, 1e-5);
    }
}

TEST(tapping_the_breath_spends_it_as_holding_does) {
    AT_EACH_RATE(self, weapon_with(SCOPE, NULL)) {
        self->input = (bore_gun_input){.ads = true, .hold_breath = true};
        range_run(self, 0.5);
        for (int tap = 0; tap < 26; tap++) {
            assert_false(self->result.winded);
            self->input.hold_breath = tap % 2;
            range_run(self, 0.098);
        }
        assert_true(self->result.winded);
    }
}

TEST(a_pick_up_eases_the_old_zoom_and_its_sway_out) {
    AT_EACH_RATE(self, weapon_with(SCOPE, NULL)) {
        self->input.ads = true;
        range_run(self, 0.95);
        assert_true(bore_gun_pick_up(self->gun, &self->state, 0));
        range_run(self, 0.05);
        assert_near(self->result.ads_alpha, 0.5, 1e-6);
        assert_near(self->result.sway_deg.yaw, 0.2, 1e-6);
    }
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(the_magnification_moves_evenly_from_one_level_to_the_next),
        cmocka_unit_test(the_zoom_drops_for_a_reload_unless_the_weapon_keeps_it),
        cmocka_unit_test(the_sway_is_a_figure_of_eight_that_comes_with_the_zoom_and_carries_the_shots),
        cmocka_unit_test(a_held_breath_steadies_the_sway_until_it_runs_out),
        cmocka_unit_test(breath_comes_back_at_its_own_pace_through_a_swap_and_is_not_spent_at_the_hip),
        cmocka_unit_test(the_sway_modifier_eases_in),
        cmocka_unit_test(tapping_the_breath_spends_it_as_holding_does),
        cmocka_unit_test(a_pick_up_eases_the_old_zoom_and_its_sway_out),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
