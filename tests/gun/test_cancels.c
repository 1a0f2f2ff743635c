// No cancel gains anything that the designer didn't grant. A player who taps everything at random is judged from the
// events alone, against the weapon's settings.
#include "gun/random_weapon.h"

static const double rounding_s = 2e-6;

/// What one weapon's events so far say that it owes.
typedef struct ledger {
    const bore_weapon_def *weapon;
    const bore_gun_event *last_shot;
    int burst_shots; ///< Since the last pause.
    double cycle_start_s, reload_start_s, reloaded_s;
    double owed_cycle_s;
    int rounds;
} ledger;

/// How often each rule was put to the test.
typedef struct tally {
    int pauses, cycles, reloads, recoils;
} tally;

static const bore_fire_mode_def *mode_of(const ledger *self, const bore_gun_event *shot) {
    return &self->weapon->fire_modes[shot->shot.fire_mode];
}

/// A burst is over when its shots are spent, and also when anything cuts it short.
static void check_pause(ledger *self, const bore_gun_event *shot, bool was_cut, tally *tried) {
    const bore_fire_mode_def *mode = mode_of(self, self->last_shot);
    bool pauses = mode->trigger == BORE_TRIGGER_BURST && (was_cut || self->burst_shots == mode->burst_shots);
    double least_s = fmax(60.0 / mode->rounds_per_minute, mode->cycle_s) + (pauses ? mode->burst_pause_s : 0);
    assert_at_most(self->last_shot->time_s + least_s, shot->time_s + rounding_s);
    self->burst_shots = pauses || mode->trigger != BORE_TRIGGER_BURST ? 0 : self->burst_shots;
    tried->pauses += pauses && was_cut;
}

/// The spray climbs in a straight line here, so the count falls in step with it, by time alone.
static void check_recoil(const ledger *self, const bore_gun_event *shot, bool was_cut, tally *tried) {
    const bore_spray_def *spray = &self->weapon->spray;
    const bore_fire_mode_def *mode = mode_of(self, self->last_shot);
    double pause_s = mode->trigger == BORE_TRIGGER_BURST ? mode->burst_pause_s : 0;
    double due_s = mode->cycle_s > 0 ? 0 : 60.0 / mode->rounds_per_minute + pause_s;
    double recovering_s = shot->time_s - self->last_shot->time_s - due_s - spray->reset_s;
    double u = recovering_s < rounding_s ? 0 : fmin(recovering_s / spray->recover_s, 1);
    double left = self->last_shot->shot.burst_count * (1 - 3 * u * u + 2 * u * u * u);
    assert_near(shot->shot.burst_count - 1, left, 0.5 + 1e-4);
    tried->recoils += was_cut && left >= 1;
}

static void check_shot(ledger *self, const bore_gun_event *shot, bool was_cut, tally *tried) {
    assert_near(self->owed_cycle_s, 0, 0);
    assert_at_most(self->reloaded_s, shot->time_s + rounding_s);
    if (self->last_shot) {
        check_pause(self, shot, was_cut, tried);
        check_recoil(self, shot, was_cut, tried);
    }
    self->burst_shots++;
    self->last_shot = shot;
    self->owed_cycle_s = mode_of(self, shot)->cycle_s;
}

/// Only cancel_on_fire grants the rest of a reload.
static void check_ammunition(ledger *self, double time_s) {
    const bore_magazine_def *magazine = &self->weapon->magazine;
    double since_s = time_s - self->reload_start_s;
    if (magazine->by_round.round_s > 0) {
        assert_near(since_s, magazine->by_round.open_s + ++self->rounds * (double)magazine->by_round.round_s,
                    rounding_s);
        self->reloaded_s = time_s + magazine->by_round.close_s;
    } else {
        assert_near(since_s, (double)magazine->reload_s * magazine->commit_at, rounding_s);
        self->reloaded_s = magazine->cancel_on_fire ? time_s : self->reload_start_s + magazine->reload_s;
    }
}

static void check_weapon(const range *played, int32_t index, tally *tried) {
    ledger self = {.weapon = bore_gun_weapon(played->gun, index)};
    bool was_cut = false;
    for (const bore_gun_event *event = played->events; event < played->events + played->event_count; event++) {
        switch (event->weapon == index ? event->type : BORE_GUN_SWAP) {
        case BORE_GUN_SHOT:
            check_shot(&self, event, was_cut, tried);
            was_cut = false;
            break;
        case BORE_GUN_CYCLE_START:
            self.cycle_start_s = event->time_s;
            tried->cycles += was_cut;
            break;
        case BORE_GUN_CYCLE_END:
            assert_near(event->time_s - self.cycle_start_s, self.owed_cycle_s, rounding_s);
            self.owed_cycle_s = 0;
            break;
        case BORE_GUN_RELOAD_START:
            assert_near(self.owed_cycle_s, 0, 0);
            self.reload_start_s = event->time_s;
            self.rounds = 0;
            was_cut = true;
            break;
        case BORE_GUN_RELOAD_COMMIT:
            check_ammunition(&self, event->time_s);
            break;
        default:
            tried->reloads += event->type == BORE_GUN_RELOAD_CANCEL && event->time_s < self.reloaded_s;
            was_cut = true;
        }
    }
}

static range *play_with_taps(uint64_t seed) {
    static bore_weapon_def weapons[2];
    dice source = {seed};
    for (int i = 0; i < 2; i++) {
        weapons[i] = random_weapon(&source);
        weapons[i].magazine.reserve = BORE_ENDLESS;
        weapons[i].holster_s = 0; // So that each swap has an event, however soon it is taken back.
        weapons[i].spray.mode = BORE_SPRAY_CUMULATIVE;
        weapons[i].spray.max_shots = 1000;
    }
    range *self = range_open(weapons, 2);
    for (int frame = 0; frame < 1500; frame++) {
        self->input.trigger ^= one_in(&source, 3);
        self->input.reload = one_in(&source, 15);
        self->input.sprint = one_in(&source, 30);
        self->input.weapon ^= one_in(&source, self->input.weapon ? 3 : 20);
        self->input.fire_mode ^= one_in(&source, 40);
        range_step(self, one_in(&source, 10) ? 0 : dice_between(&source, 0.002, 0.04));
    }
    return self;
}

TEST(no_tap_skips_a_pause_a_cycle_or_the_rest_of_a_reload_or_clears_recoil) {
    tally tried = {0};
    for (uint64_t seed = 1; seed <= 300; seed++) {
        range *self = play_with_taps(seed);
        check_weapon(self, 0, &tried);
        check_weapon(self, 1, &tried);
        range_close(self);
    }
    assert_true(tried.pauses > 300 && tried.cycles > 300 && tried.reloads > 300 && tried.recoils > 300);
}

// Shots at 0, 1/15 and 2/15. The next was due at 0.2, and the pause comes on top.
TEST(a_burst_that_a_reload_or_a_swap_cuts_short_still_pauses) {
    bore_weapon_def weapon =
        weapon_with("fire_modes[0]",
                    "{\"trigger\": \"burst\", \"rounds_per_minute\": 900, \"burst_shots\": 4, \"burst_pause_s\": 0.5}",
                    "magazine", "{\"size\": 60, \"cancel_on_fire\": true}", NULL);
    for (int swaps = 0; swaps < 2; swaps++) {
        AT_EACH_RATE(self, weapon, weapon) {
            range_pull(self, 0.03, 0.12);
            self->input = (bore_gun_input){.reload = !swaps, .weapon = swaps};
            range_run(self, 0.01);
            self->input.weapon = 0;
            range_pull(self, 0.55, 0);
            expect_times(self, BORE_GUN_SHOT, 0, 1 / 15.0, 2 / 15.0, 0.7);
        }
    }
}

TEST(a_swap_after_the_ammunition_has_arrived_saves_no_time) {
    AT_EACH_RATE(self, weapon_with("magazine", "{\"size\": 1, \"reload_s\": 2, \"commit_at\": 0.5}", NULL),
                 weapon_with(NULL)) {
        range_pull(self, 0.05, 0.95);
        range_reload(self, 1.1);
        self->input.weapon = 1;
        range_run(self, 0.01);
        self->input.weapon = 0;
        range_pull(self, 0.95, 0);
        expect_times(self, BORE_GUN_RELOAD_CANCEL, 2.1);
        expect_times(self, BORE_GUN_SHOT, 0, 3);
    }
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(no_tap_skips_a_pause_a_cycle_or_the_rest_of_a_reload_or_clears_recoil),
        cmocka_unit_test(a_burst_that_a_reload_or_a_swap_cuts_short_still_pauses),
        cmocka_unit_test(a_swap_after_the_ammunition_has_arrived_saves_no_time),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
