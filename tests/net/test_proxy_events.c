// Remote players: each event that a proxy raises is one of its source's, with every value right.
#include "net/spectator.h"
#include "support/test.h"

#include <stdio.h>

/// Plays, waits for the proxy, and returns how many events it dropped.
static int play_match(spectator *self, uint64_t seed, double seconds) {
    dice luck = {seed};
    spectator_run(self, 0.5);
    spectator_play(self, &luck, seconds);
    self->input.gun.trigger = false;
    spectator_run(self, 6);
    int dropped = self->fired_count - self->raised_count;
    printf("Of %d events, %d of them shots: %d wrong, %d repeated, %d dropped.\n", self->fired_count, self->fired_shots,
           self->wrong_count, self->repeated_count, dropped);
    assert_true(self->fired_shots > seconds);
    assert_int_equal(self->wrong_count, 0);
    assert_int_equal(self->repeated_count, 0);
    return dropped;
}

TEST(over_a_bad_link_none_is_wrong_and_hardly_any_is_dropped) {
    spectator *self = spectator_new(NULL);
    spectator_spoil_link(self, 1);
    int dropped = play_match(self, 1, 3600);
    assert_at_most(dropped, 1e-4 * self->fired_count);
    spectator_free(self);
}

/// Every shot has a cone of its own, and a swap takes no time.
static void make_hard_to_predict(bore_weapon_def *weapon) {
    bore_fire_mode_def *modes = weapon->fire_modes;
    modes[0].rounds_per_minute = 1100;
    modes[0].spread.growth_per_shot_deg = 0.13F;
    modes[0].spread.crouched_multiplier = 0.6F;
    modes[0].spread.ads_follows_zoom = true;
    modes[1] = modes[0];
    modes[1].trigger = BORE_TRIGGER_BURST;
    modes[1].rounds_per_minute = 800;
    modes[1].burst_pause_s = 0.07F;
    weapon->fire_mode_count = 2;
    weapon->holster_s = 0;
    weapon->spray.reset_s = 0.03F;
    weapon->magazine.size = 50;
    weapon->magazine.reload_when_empty = false;
}

static void make_minigun(bore_weapon_def *weapon) {
    weapon->fire_modes[0].trigger = BORE_TRIGGER_AUTO;
    weapon->fire_modes[0].rounds_per_minute = 6000;
    weapon->magazine.size = 0;
}

TEST(over_a_perfect_link_none_is_dropped_whatever_the_weapon) {
    void (*const changes[])(bore_weapon_def *) = {NULL, make_hard_to_predict, make_minigun};
    for (int i = 0; i < 3; i++) {
        spectator *self = spectator_new(changes[i]);
        self->state.gun.time_s = 4096 - 100; // The snapshots' clock wraps.
        assert_int_equal(play_match(self, i, 600), 0);
        spectator_free(self);
    }
}

TEST(with_few_snapshots_or_a_long_delay_or_few_updates_none_is_wrong) {
    const struct {
        int frames_per_snapshot, frames_per_update;
        float delay_s;
        double lost_share, most_dropped;
    } cases[] = {{3, 1, 0.15F, 0.1, 0.01},  {6, 1, 0.3F, 0.1, 0.01}, {1, 1, 2, 0.1, 0.01},
                 {3, 30, 0.15F, 0.1, 0.01}, {3, 1, 0, 0.1, 0.01},    {3, 1, 0.15F, 0.8, 0.25}};
    for (size_t i = 0; i < sizeof cases / sizeof *cases; i++) {
        spectator *self = spectator_new(make_hard_to_predict);
        spectator_spoil_link(self, i);
        self->frames_per_snapshot = cases[i].frames_per_snapshot;
        self->frames_per_update = cases[i].frames_per_update;
        self->proxy_input.delay_s = cases[i].delay_s;
        self->link.lost_share = cases[i].lost_share;
        int dropped = play_match(self, i, 600);
        assert_at_most(dropped, cases[i].most_dropped * self->fired_count);
        spectator_free(self);
    }
}

TEST(after_a_gap_it_raises_only_the_last_half_second) {
    const double gaps_s[] = {1, 3, 60};
    for (int i = 0; i < 3; i++) {
        spectator *self = spectator_new(make_minigun);
        self->input.gun.trigger = true;
        spectator_run(self, 1);
        self->link.lost_share = 1;
        spectator_run(self, gaps_s[i]);
        self->link.lost_share = 0;
        self->raised_shots = 0;
        spectator_run(self, 1);
        assert_in_range(self->raised_shots, 100, 150); // At 100 a second.
        assert_at_most(self->latest_event_s, 0.5 + 1.1 / 60);
        assert_int_equal(self->wrong_count + self->repeated_count, 0);
        assert_near(self->seen.shown.gun.burst_count, 100 * self->seen.time_s, 1.1);
        spectator_free(self);
    }
}

TEST(after_a_gap_it_shows_the_weapon_and_zoom_whose_events_it_dropped) {
    spectator *self = spectator_new(NULL);
    self->input.gun.trigger = self->input.gun.ads = true;
    spectator_run(self, 1);
    self->link.lost_share = 1;
    self->input.gun.weapon = 2;
    self->input.gun.trigger = false;
    spectator_run(self, 5);
    self->link.lost_share = 0;
    self->raised_count = 0;
    spectator_run(self, 1);
    assert_int_equal(self->raised_count, 0);
    assert_int_equal(self->seen.shown.gun.weapon, 2);
    assert_int_equal(self->seen.shown.gun.burst_count, 0);
    assert_near(self->seen.shown.zoom.fov_deg, self->result.zoom.fov_deg, 1e-3);
    spectator_free(self);
}

TEST(events_from_before_a_guns_state_was_replaced_are_not_sent) {
    spectator *self = spectator_new(NULL);
    spectator_run(self, 1);
    bore_gun_state before_firing = self->state.gun;
    self->link.lost_share = 1;
    self->input.gun.trigger = true;
    spectator_run(self, 0.05);
    self->state.gun = before_firing;
    self->input.gun.trigger = false;
    self->link.lost_share = 0;
    spectator_run(self, 1);
    assert_int_equal(self->raised_count, 0);
    spectator_free(self);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(over_a_bad_link_none_is_wrong_and_hardly_any_is_dropped),
        cmocka_unit_test(over_a_perfect_link_none_is_dropped_whatever_the_weapon),
        cmocka_unit_test(with_few_snapshots_or_a_long_delay_or_few_updates_none_is_wrong),
        cmocka_unit_test(after_a_gap_it_raises_only_the_last_half_second),
        cmocka_unit_test(after_a_gap_it_shows_the_weapon_and_zoom_whose_events_it_dropped),
        cmocka_unit_test(events_from_before_a_guns_state_was_replaced_are_not_sent),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
