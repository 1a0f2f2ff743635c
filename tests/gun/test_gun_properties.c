// What holds for any weapon under any input, over seeded random runs.
#include "gun/range.h"
#include "support/random.h"

#include <stdlib.h>

enum {
    WEAPONS = 3,
    SEGMENTS = 120
};

static bool one_in(dice *source, int count) {
    return dice_below(source, count) == 0;
}

static float seconds_or_none(dice *source, double most_s) {
    return one_in(source, 3) ? 0 : (float)dice_between(source, 0, most_s);
}

static bore_weapon_def random_weapon(dice *source) {
    bore_weapon_def weapon = weapon_with("spray.preset", "smg", "reticle.bloom_per_shot", "20", NULL);
    weapon.fire_mode_count = 2;
    for (int i = 0; i < 2; i++) {
        weapon.fire_modes[i].trigger = (bore_trigger)dice_below(source, 3);
        weapon.fire_modes[i].rounds_per_minute = (float)(60 * (1 + dice_below(source, 20)));
        weapon.fire_modes[i].burst_pause_s = seconds_or_none(source, 0.3);
        weapon.fire_modes[i].spread.cone_deg = 2;
    }
    weapon.magazine.size = dice_below(source, 8);
    weapon.magazine.reserve = dice_below(source, 60);
    weapon.magazine.reload_s = seconds_or_none(source, 1);
    weapon.magazine.commit_at = seconds_or_none(source, 1);
    weapon.magazine.reload_when_empty = one_in(source, 2);
    weapon.magazine.cancel_on_sprint = one_in(source, 2);
    weapon.magazine.cancel_on_fire = one_in(source, 2);
    weapon.magazine.cancel_on_swap = one_in(source, 2);
    weapon.equip_s = seconds_or_none(source, 0.4);
    weapon.holster_s = seconds_or_none(source, 0.4);
    weapon.spray.reset_s = seconds_or_none(source, 0.3);
    weapon.ads.fov_deg = one_in(source, 4) ? 0 : 60;
    weapon.ads.in_s = seconds_or_none(source, 0.4);
    return weapon;
}

/// Input changes on tenths of a second, which every frame rate used here shares.
static range *random_run(int seed, double fps) {
    dice source = {(uint64_t)seed};
    bore_weapon_def *weapons = calloc(WEAPONS, sizeof *weapons);
    for (int i = 0; i < WEAPONS; i++) {
        weapons[i] = random_weapon(&source);
    }
    range *self = range_open(weapons, WEAPONS);
    free(weapons);
    self->fps = fps;
    bore_gun_input *input = &self->input;
    for (int segment = 0; segment < SEGMENTS; segment++) {
        input->trigger ^= one_in(&source, 2);
        input->ads ^= one_in(&source, 4);
        input->sprint = one_in(&source, 6);
        input->reload = one_in(&source, 6);
        input->fire_mode ^= one_in(&source, 8);
        input->weapon = one_in(&source, 10) ? dice_below(&source, WEAPONS + 1) - 1 : input->weapon;
        range_run(self, 0.1 * (1 + dice_below(&source, 4)));
    }
    return self;
}

static void check_weapon_history(const range *self, int32_t index) {
    const bore_weapon_def *weapon = bore_gun_weapon(self->gun, index);
    int shots = 0;
    double ready_s = 0;
    bool reloading = false;
    for (const bore_gun_event *event = self->events; event < self->events + self->event_count; event++) {
        if (event->weapon != index) {
            continue;
        }
        if (event->type == BORE_GUN_SHOT) {
            assert_false(reloading);
            assert_at_most(ready_s, event->time_s + 1e-9);
            ready_s = event->time_s + 60.0 / weapon->fire_modes[event->shot.fire_mode].rounds_per_minute;
            shots++;
        }
        reloading = event->type == BORE_GUN_RELOAD_START;
    }
    const bore_weapon_state *left = &self->state.weapons[index];
    assert_in_range(left->ammo, 0, weapon->magazine.size);
    assert_in_range(left->reserve, 0, weapon->magazine.reserve);
    if (weapon->magazine.size > 0) {
        assert_int_equal(shots + left->ammo + left->reserve, weapon->magazine.size + weapon->magazine.reserve);
    }
}

TEST(ammunition_is_conserved_and_the_rate_is_never_beaten) {
    int shots = 0;
    for (int seed = 1; seed <= 400; seed++) {
        range *self = random_run(seed, 60);
        for (int32_t i = 0; i < WEAPONS; i++) {
            check_weapon_history(self, i);
        }
        shots += range_count(self, BORE_GUN_SHOT);
        range_close(self);
    }
    assert_true(shots > 10000);
}

TEST(nothing_gets_stuck) {
    for (int seed = 1; seed <= 400; seed++) {
        range *self = random_run(seed, 30);
        self->input = (bore_gun_input){.weapon = seed % WEAPONS};
        range_run(self, 8);
        assert_int_equal(self->result.action, BORE_GUN_READY);
        assert_int_equal(self->result.weapon, seed % WEAPONS);
        assert_int_equal(self->result.burst_count, 0);
        assert_near(self->result.ads_alpha + self->result.reticle, 0, 0);
        range_pull(self, 0.01, 0);
        assert_int_equal(self->result.event_count, 1);
        range_close(self);
    }
}

TEST(every_frame_rate_gives_the_same_events) {
    for (int seed = 1; seed <= 200; seed++) {
        range *slow = random_run(seed, 10);
        range *fast = random_run(seed, seed % 2 ? 250 : 60);
        assert_int_equal(fast->event_count, slow->event_count);
        for (int i = 0; i < slow->event_count; i++) {
            assert_int_equal(fast->events[i].type, slow->events[i].type);
            assert_int_equal(fast->events[i].id, i);
            assert_int_equal(fast->events[i].shot.burst_count, slow->events[i].shot.burst_count);
            assert_near(fast->events[i].time_s, slow->events[i].time_s, 1e-9);
        }
        assert_near(fast->result.ads_alpha, slow->result.ads_alpha, 1e-6);
        assert_near(fast->result.reticle, slow->result.reticle, 1e-4);
        range_close(slow);
        range_close(fast);
    }
}

static void *allocate_once(void *user, size_t size) {
    assert_int_equal((*(int *)user)++, 0);
    return malloc(size);
}

static void release(void *user, void *memory) {
    (void)user;
    free(memory);
}

TEST(only_creation_allocates) {
    int allocations = 0;
    bore_weapon_def weapon = weapon_with(NULL);
    range *self = range_with(weapon);
    bore_gun_destroy(self->gun);
    self->gun = bore_gun_create(&(bore_gun_def){1, &weapon, {allocate_once, release, &allocations}}, NULL);
    range_pull(self, 5, 1);
    assert_int_equal(allocations, 1);
    range_close(self);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(ammunition_is_conserved_and_the_rate_is_never_beaten),
        cmocka_unit_test(nothing_gets_stuck),
        cmocka_unit_test(every_frame_rate_gives_the_same_events),
        cmocka_unit_test(only_creation_allocates),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
