// Remote players: whatever the source's clock or the link does, a proxy is back in step within a second.
#include "net/spectator.h"
#include "support/test.h"

static void make_bottomless(bore_weapon_def *weapon) {
    weapon->magazine.size = 0;
}

/// Has held the rifle's trigger for a while, over a link with 40 to 70 ms of delay.
static spectator *firing_for(double seconds) {
    spectator *self = spectator_new(make_bottomless);
    self->link.delay_s = 0.04;
    self->link.jitter_s = 0.03;
    self->input.gun.trigger = true;
    spectator_run(self, seconds);
    return self;
}

/// For two seconds, it is its delay and the link's behind, never starves, and raises the rifle's ten shots a second.
static void expect_in_step(spectator *self) {
    const double tolerance_s = 0.075; // A third of the delay, and the jitter's and a frame's rounding.
    self->starved_frames = self->raised_shots = 0;
    for (int frame = 0; frame < 120; frame++) {
        spectator_run(self, 1.0 / 60);
        double link_s = self->link.delay_s + self->link.jitter_s / 2;
        assert_near(spectator_lag_s(self), (self->proxy_input.delay_s + link_s * self->time_scale), tolerance_s);
    }
    assert_int_equal(self->starved_frames, 0);
    assert_near(self->raised_shots, 20 * self->time_scale, 1);
    assert_near(self->seen.shown.gun.burst_count, self->result.gun.burst_count - 10 * spectator_lag_s(self), 1.01);
    assert_int_equal(self->wrong_count, 0);
}

static void expect_recovery(spectator *self) {
    spectator_run(self, 1);
    expect_in_step(self);
    assert_int_equal(self->repeated_count, 0);
    spectator_free(self);
}

static void respawn(spectator *self) {
    self->state = bore_shooter_new_state(self->shooter);
}

static const double lengths_s[] = {0.1, 0.2, 0.3, 0.45, 0.6, 0.9, 1.2, 2, 3.5, 10, 120};

#define LENGTH_COUNT (sizeof lengths_s / sizeof *lengths_s)

TEST(a_new_proxy_recovers_from_a_snapshot_of_the_last_life_whenever_that_comes) {
    const double late_s[] = {0, 0.1, 0.5};
    for (size_t i = 0; i < 3 * LENGTH_COUNT; i++) {
        spectator *self = firing_for(lengths_s[i / 3]);
        bore_snapshot last = spectator_snapshot(self);
        respawn(self);
        self->proxy = bore_default_proxy_state();
        self->link.count = self->fired_count = 0;
        spectator_run(self, late_s[i % 3]);
        spectator_receive(self, last);
        spectator_run(self, 1);
        if (lengths_s[i / 3] <= late_s[i % 3] + 0.5) { // The two clocks are too near to tell the lives apart.
            self->wrong_count = 0;
        }
        expect_in_step(self);
        spectator_free(self);
    }
}

TEST(once_it_is_playing_stray_snapshots_change_nothing_that_it_shows) {
    spectator *self = firing_for(0);
    bore_snapshot strays[40];
    for (int i = 0; i < 40; i++) {
        spectator_run(self, i == 0 ? 120 : 0.05);
        strays[i] = spectator_snapshot(self);
    }
    respawn(self);
    spectator_run(self, 2);
    self->starved_frames = self->raised_shots = 0;
    for (int i = 0; i < 40; i++) {
        spectator_receive(self, strays[i]);
        spectator_run(self, 0.05);
        assert_near(spectator_lag_s(self), 0.2, 0.05);
    }
    assert_int_equal(self->starved_frames, 0);
    assert_near(self->raised_shots, 20, 1);
    expect_recovery(self);
}

TEST(it_follows_a_respawn_with_the_state_that_it_has) {
    for (size_t i = 0; i < 2 * LENGTH_COUNT; i++) {
        spectator *self = firing_for(lengths_s[i / 2]);
        double clock_s = self->state.gun.time_s;
        respawn(self);
        self->state.gun.time_s = i % 2 ? clock_s : 0;
        expect_recovery(self);
    }
}

TEST(it_follows_a_rollback) {
    for (size_t i = 0; i < LENGTH_COUNT; i++) {
        spectator *self = firing_for(2);
        bore_shooter_state saved = self->state;
        spectator_run(self, lengths_s[i]);
        self->state = saved;
        expect_recovery(self);
    }
}

TEST(a_short_rollback_raises_no_shot_again) {
    for (size_t i = 0; lengths_s[i] < 1; i++) {
        spectator *self = firing_for(2);
        bore_shooter_state saved = self->state;
        spectator_run(self, lengths_s[i]);
        self->state = saved;
        spectator_run(self, 2);
        self->input.gun.trigger = false;
        spectator_run(self, 1);
        assert_at_most(self->raised_shots, self->state.gun.shot_count);
        spectator_free(self);
    }
}

TEST(it_follows_a_clock_that_is_set) {
    const double jumps_s[] = {0.3, 0.6, 3, 100, 2047.9, 2048, 2048.1, 4095.7, 4096, 1e6};
    for (size_t i = 0; i < sizeof jumps_s / sizeof *jumps_s; i++) {
        spectator *self = firing_for(2);
        self->state.gun.time_s += jumps_s[i];
        self->input.gun.trigger = false;
        spectator_run(self, 0.1);
        self->input.gun.trigger = true;
        spectator_run(self, 0.9);
        expect_in_step(self);
        spectator_free(self);
    }
}

TEST(it_recovers_from_a_stall_whether_or_not_the_source_goes_on_sending) {
    for (size_t i = 0; i < 2 * LENGTH_COUNT; i++) {
        spectator *self = firing_for(2);
        self->time_scale = 0;
        self->link.lost_share = (double)(i % 2);
        spectator_run(self, lengths_s[i / 2]);
        self->time_scale = 1;
        self->link.lost_share = 0;
        spectator_run(self, 1);
        int unraised = self->fired_shots - self->raised_shots;
        assert_at_most(unraised, 4); // The first is from before it joined, and up to three are yet to be shown.
        expect_in_step(self);
        assert_int_equal(self->repeated_count, 0);
        spectator_free(self);
    }
}

TEST(it_recovers_from_an_outage) {
    for (size_t i = 0; i < LENGTH_COUNT; i++) {
        spectator *self = firing_for(2);
        self->link.lost_share = 1;
        spectator_run(self, lengths_s[i]);
        self->link.lost_share = 0;
        expect_recovery(self);
    }
}

TEST(it_recovers_from_an_outage_or_a_stall_of_hours) {
    const double waits_s[] = {2047, 2049, 4096, 10000};
    for (size_t i = 0; i < 8; i++) {
        spectator *self = firing_for(2);
        self->link.count = 0;
        bore_proxy_update(self->shooter, &self->proxy, &self->proxy_input, waits_s[i / 2], NULL, NULL);
        bore_shooter_update(self->shooter, &self->state, &self->input, i % 2 ? waits_s[i / 2] : 0, NULL, NULL, NULL);
        spectator_run(self, 1);
        self->wrong_count = 0; // The shots of that step weren't noted.
        expect_in_step(self);
        spectator_free(self);
    }
}

TEST(it_recovers_from_packets_that_are_held_and_then_come_at_once) {
    for (size_t i = 0; lengths_s[i] < 3; i++) {
        spectator *self = firing_for(2);
        for (long left = lround(lengths_s[i] * 60); left > 0; left--) {
            self->link.delay_s = (double)left / 60;
            spectator_run(self, 1.0 / 60);
        }
        self->link.delay_s = 0.04;
        expect_recovery(self);
    }
}

TEST(it_follows_a_rise_and_a_fall_of_the_links_delay) {
    for (size_t i = 0; lengths_s[i] < 3; i++) {
        spectator *self = firing_for(2);
        self->link.delay_s += lengths_s[i];
        spectator_run(self, lengths_s[i] + 1); // Nothing arrives for that long.
        expect_in_step(self);
        self->link.delay_s -= lengths_s[i];
        expect_recovery(self);
    }
}

TEST(it_recovers_from_a_hitch_or_a_pause_of_its_own_machine) {
    for (size_t i = 0; i < 2 * LENGTH_COUNT; i++) {
        spectator *self = firing_for(2);
        self->frames_per_update = INT32_MAX;
        spectator_run(self, lengths_s[i / 2]);
        bore_proxy_update(self->shooter, &self->proxy, &self->proxy_input, i % 2 ? lengths_s[i / 2] : 0, NULL, NULL);
        self->frames_per_update = 1;
        expect_recovery(self);
    }
}

TEST(it_keeps_up_with_a_source_in_slow_or_fast_motion) {
    const double scales[] = {0.5, 0.9, 1.1, 2};
    for (int i = 0; i < 4; i++) {
        spectator *self = firing_for(2);
        self->time_scale = scales[i];
        spectator_run(self, 1);
        self->starved_frames = self->raised_shots = 0;
        spectator_run(self, 10);
        assert_int_equal(self->starved_frames, 0);
        assert_near(self->raised_shots, 100 * scales[i], 1);
        assert_at_most(spectator_lag_s(self), 0.5);
        assert_int_equal(self->wrong_count + self->repeated_count, 0);
        spectator_free(self);
    }
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(a_new_proxy_recovers_from_a_snapshot_of_the_last_life_whenever_that_comes),
        cmocka_unit_test(once_it_is_playing_stray_snapshots_change_nothing_that_it_shows),
        cmocka_unit_test(it_follows_a_respawn_with_the_state_that_it_has),
        cmocka_unit_test(it_follows_a_rollback),
        cmocka_unit_test(a_short_rollback_raises_no_shot_again),
        cmocka_unit_test(it_follows_a_clock_that_is_set),
        cmocka_unit_test(it_recovers_from_a_stall_whether_or_not_the_source_goes_on_sending),
        cmocka_unit_test(it_recovers_from_an_outage),
        cmocka_unit_test(it_recovers_from_an_outage_or_a_stall_of_hours),
        cmocka_unit_test(it_recovers_from_packets_that_are_held_and_then_come_at_once),
        cmocka_unit_test(it_follows_a_rise_and_a_fall_of_the_links_delay),
        cmocka_unit_test(it_recovers_from_a_hitch_or_a_pause_of_its_own_machine),
        cmocka_unit_test(it_keeps_up_with_a_source_in_slow_or_fast_motion),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
