// Triggers, rates, the burst count, cones and pellets.
#include "gun/range.h"

static const bore_shot *shot_number(const range *self, int nth) {
    return &range_event(self, BORE_GUN_SHOT, nth)->shot;
}

static double shot_time_s(const range *self, int nth) {
    return range_event(self, BORE_GUN_SHOT, nth)->time_s;
}

static range *held_for_ten_seconds(const char *rate, double fps, double clock_s) {
    range *self = range_with(weapon_with("fire_modes[0].rounds_per_minute", rate, "fire_modes[0].pellets", "3",
                                         "fire_modes[0].spread", "{\"cone_deg\": 2, \"growth_per_shot_deg\": 0.01}",
                                         "spray.preset", "lmg", NULL));
    self->fps = fps;
    self->state.time_s = clock_s;
    self->input.seed = 77;
    range_pull(self, 10, 1);
    return self;
}

static void check_rate(const char *rate, double rounds_per_minute, int shots) {
    const double rates[] = {0.1, 7, 24, 30, 60, 144, 250, 1000};
    range *first = held_for_ten_seconds(rate, 60, 0);
    for (int i = 0; i < 16; i++) {
        double clock_s = i < 8 ? 0 : 524288;
        range *other = held_for_ten_seconds(rate, rates[i % 8], clock_s);
        assert_int_equal(other->event_count, shots);
        for (int n = 0; n < shots; n++) {
            assert_near(shot_time_s(other, n), clock_s + n * 60 / rounds_per_minute, 0);
            assert_int_equal(other->events[n].id, n);
            bore_offset expected = bore_gun_pellet(first->gun, shot_number(first, n), 2);
            bore_offset got = bore_gun_pellet(other->gun, shot_number(other, n), 2);
            assert_memory_equal(&got, &expected, sizeof got);
        }
        range_close(other);
    }
    range_close(first);
}

TEST(shots_and_pellets_are_the_same_at_any_frame_rate_and_uptime) {
    check_rate("600", 600, 100);
    check_rate("700", 700, 117);
    check_rate("6000", 6000, 1000);
}

TEST(a_time_step_of_zero_or_a_bad_input_changes_nothing) {
    range *self = range_with(weapon_with(NULL));
    range_run(self, 1);
    bore_gun_state before = self->state;
    const double steps_s[] = {0, -1, NAN, INFINITY, 0.1, 0.1, 1e6 + 1};
    for (int i = 0; i < 7; i++) {
        self->input.trigger = self->input.reload = i > 0;
        self->input.speed_mps = i == 4 ? NAN : 0;
        self->input.weapon = i == 5;
        range_step(self, steps_s[i]);
        assert_int_equal(self->result.bad_input, i > 0);
        assert_memory_equal(&self->state, &before, sizeof before);
        assert_true(isfinite(self->result.cone_deg + self->result.reticle));
    }
    range_close(self);
}

TEST(a_semi_automatic_fires_once_a_press_and_tapping_cannot_beat_its_rate) {
    range *self =
        range_with(weapon_with("fire_modes[0].trigger", "semi", "fire_modes[0].rounds_per_minute", "120", NULL));
    range_pull(self, 2, 1);
    assert_int_equal(self->event_count, 1);
    for (int tap = 0; tap < 100; tap++) {
        range_pull(self, 0.01, 0.01);
    }
    assert_int_equal(self->event_count, 5);
    range_pull(self, 0.1, 0.1);
    range_pull(self, 1, 0);
    assert_near(shot_time_s(self, 6) - shot_time_s(self, 5), 0.5, 1e-9);
    range_close(self);
}

TEST(a_burst_finishes_after_the_trigger_is_let_go_and_then_pauses) {
    range *self =
        range_with(weapon_with("fire_modes[0].trigger", "burst", "fire_modes[0].burst_pause_s", "0.25", NULL));
    range_pull(self, 0.01, 0.04);
    range_pull(self, 2, 0);
    const double times_s[] = {0, 0.1, 0.2, 0.55, 0.65, 0.75};
    assert_int_equal(self->event_count, 6);
    for (int i = 0; i < 6; i++) {
        assert_near(shot_time_s(self, i), times_s[i], 1e-9);
    }
    range_close(self);
}

TEST(each_fire_mode_has_its_own_rate_pellets_and_spread) {
    range *self = range_with(weapon_with("fire_modes[1]",
                                         "{\"rounds_per_minute\": 120, \"pellets\": 8, \"spread\": {\"cone_deg\": 5}}",
                                         "magazine.size", "30", NULL));
    range_pull(self, 0.25, 0);
    self->input.fire_mode = 9;
    range_pull(self, 1, 0);
    assert_near(shot_time_s(self, 3), 0.3, 1e-9);
    assert_near(shot_time_s(self, 4), 0.8, 1e-9);
    assert_int_equal(shot_number(self, 4)->pellets, 8);
    assert_near(shot_number(self, 4)->cone_deg, 5, 0);
    assert_int_equal(self->result.ammo, 25);
    range_close(self);
}

#define POINTS "spray.points_deg", "[[1, 2], [3, 4], [-5, 6], [7, 8]]"

static void check_pellet(const range *self, int shot, int pellet, double yaw_deg, double pitch_deg) {
    bore_offset direction = bore_gun_pellet(self->gun, shot_number(self, shot), pellet);
    assert_near(atan2(direction.right, (double)direction.forward) / DEGREE, yaw_deg, 1e-5);
    assert_near(asin((double)direction.up) / DEGREE, pitch_deg, 1e-5);
}

TEST(shot_k_lands_on_point_k_with_yaw_right_and_pitch_up) {
    range *self = range_with(weapon_with(POINTS, NULL));
    range_pull(self, 0.55, 0);
    check_pellet(self, 0, 0, 1, 2);
    check_pellet(self, 2, 0, -5, 6);
    check_pellet(self, 5, 0, 7, 8);
    assert_int_equal(shot_number(self, 5)->burst_count, 6);
    assert_near(shot_number(self, 2)->spray_deg.yaw, -5, 0);
    range_close(self);

    self = range_with(weapon_with(POINTS, "spray.first_shot_on_aim", "true", NULL));
    range_pull(self, 0.15, 0);
    check_pellet(self, 0, 0, 0, 0);
    check_pellet(self, 1, 0, 1, 2);
    range_close(self);

    self = range_with(weapon_with(POINTS, "spray.per_pellet", "true", "fire_modes[0].pellets", "2", NULL));
    range_pull(self, 0.15, 0);
    check_pellet(self, 0, 1, 3, 4);
    check_pellet(self, 1, 0, -5, 6);
    range_close(self);
}

TEST(the_pattern_starts_again_after_a_pause_and_each_weapon_has_its_own) {
    bore_weapon_def weapons[2] = {
        weapon_with(POINTS, "spray.reset_s", "0.5", "magazine", "{\"size\": 30, \"reload_s\": 0.1}", NULL),
        weapon_with(POINTS, NULL)};
    range *self = range_open(weapons, 2);
    range_pull(self, 1, 0.4);
    assert_int_equal(self->result.burst_count, 10);
    range_pull(self, 0.05, 0.6);
    assert_int_equal(shot_number(self, 10)->burst_count, 11);
    assert_int_equal(self->result.burst_count, 0);
    assert_near(self->result.spray_deg.pitch, 0, 0);
    assert_near(self->result.since_spray_s, 0.05, 1e-9);

    range_pull(self, 0.25, 0);
    self->input.reload = true;
    range_pull(self, 0.15, 0);
    assert_int_equal(shot_number(self, 14)->burst_count, 4); // The reload was shorter than the pause.
    self->input.weapon = 1;
    range_pull(self, 0.05, 0);
    assert_int_equal(shot_number(self, 15)->burst_count, 1);
    range_close(self);
}

static float aimed_cone_deg(bore_weapon_def weapon, int shot) {
    range *self = range_with(weapon);
    self->input.ads = true;
    range_pull(self, 0.5, 0);
    float cone_deg = shot_number(self, shot)->cone_deg;
    range_close(self);
    return cone_deg;
}

#define HALVED "fire_modes[0].spread", "{\"cone_deg\": 2, \"ads_multiplier\": 0.5}"

TEST(aiming_narrows_the_cone_at_once_or_with_the_zoom) {
    assert_near(aimed_cone_deg(weapon_with(HALVED, "ads.fov_deg", "80", NULL), 0), 1, 0);
    bore_weapon_def follows =
        weapon_with(HALVED, "ads.fov_deg", "80", "fire_modes[0].spread.ads_follows_zoom", "true", NULL);
    assert_near(aimed_cone_deg(follows, 0), 2, 0);
    assert_near(aimed_cone_deg(follows, 1), 1.5, 1e-6);
    assert_near(aimed_cone_deg(follows, 3), 1, 0);
}

TEST(the_edge_cases_that_look_like_bugs_are_not) {
    assert_near(aimed_cone_deg(weapon_with("fire_modes[0].spread.cone_deg", "2", "ads.fov_deg", "80", NULL), 3), 2, 0);
    assert_near(aimed_cone_deg(weapon_with("fire_modes[0].spread.ads_multiplier", "3", "ads.fov_deg", "80", NULL), 3),
                0, 0);
    assert_near(aimed_cone_deg(weapon_with(HALVED, NULL), 3), 2, 0);
    assert_near(aimed_cone_deg(weapon_with(HALVED, "reticle.bloom_per_shot", "50", NULL), 4), 2, 0);
}

TEST(bloom_rises_with_each_shot_and_decays_between_them) {
    bore_weapon_def rifle;
    assert_true(bore_weapon_built_in(&rifle, "rifle", NULL));
    for (int fps = 7; fps <= 1000; fps *= 5) {
        range *self = range_with(rifle);
        self->fps = fps;
        self->input.speed_mps = 100;
        range_pull(self, 1, 0);
        assert_near(self->result.bloom, 10 * 15 - 110, 1e-4);
        assert_near(self->result.reticle, 75 + 40, 1e-4);
        range_run(self, 1);
        assert_near(self->result.bloom, 0, 0);
        assert_near(self->result.since_shot_s, 1.1, 1e-9);
        range_close(self);
    }
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(shots_and_pellets_are_the_same_at_any_frame_rate_and_uptime),
        cmocka_unit_test(a_time_step_of_zero_or_a_bad_input_changes_nothing),
        cmocka_unit_test(a_semi_automatic_fires_once_a_press_and_tapping_cannot_beat_its_rate),
        cmocka_unit_test(a_burst_finishes_after_the_trigger_is_let_go_and_then_pauses),
        cmocka_unit_test(each_fire_mode_has_its_own_rate_pellets_and_spread),
        cmocka_unit_test(shot_k_lands_on_point_k_with_yaw_right_and_pitch_up),
        cmocka_unit_test(the_pattern_starts_again_after_a_pause_and_each_weapon_has_its_own),
        cmocka_unit_test(aiming_narrows_the_cone_at_once_or_with_the_zoom),
        cmocka_unit_test(the_edge_cases_that_look_like_bugs_are_not),
        cmocka_unit_test(bloom_rises_with_each_shot_and_decays_between_them),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
