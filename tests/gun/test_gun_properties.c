// What holds for any weapon under any input, over seeded random runs.
#include "gun/random_weapon.h"

#include <stdlib.h>

enum {
    WEAPONS = 3,
    SEGMENTS = 120
};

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
        input->hold_breath ^= one_in(&source, 6);
        input->crouched ^= one_in(&source, 6);
        input->zoom_level ^= one_in(&source, 6);
        self->state.modifiers.reload_time = one_in(&source, 10) ? 0.5F : 0;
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
    assert_in_range(left->ammo, 0, weapon->magazine.size + weapon->magazine.chamber);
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
        range_run(self, 12);
        assert_int_equal(self->result.action, BORE_GUN_READY);
        assert_int_equal(self->result.weapon, seed % WEAPONS);
        assert_int_equal(self->result.burst_count, 0);
        assert_near(self->result.ads_alpha + self->result.reticle, 0, 0);
        assert_near(self->result.breath, 1, 0);
        int answers = range_count(self, BORE_GUN_SHOT) + range_count(self, BORE_GUN_DRY_FIRE);
        range_pull(self, 0.01, 0.01);
        assert_int_equal(range_count(self, BORE_GUN_SHOT) + range_count(self, BORE_GUN_DRY_FIRE), answers + 1);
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
            assert_near(fast->events[i].shot.charge, slow->events[i].shot.charge, 1e-6);
            assert_near(fast->events[i].shot.spray_deg.pitch, slow->events[i].shot.spray_deg.pitch, 1e-5);
            assert_near(fast->events[i].sway_deg.yaw, slow->events[i].sway_deg.yaw, 1e-5);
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
