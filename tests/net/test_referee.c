// Server checks: honest claims pass, and each kind of lie gets its own verdict.
#include "boresight/referee.h"

#include "support/random.h"
#include "support/test.h"

typedef struct server {
    bore_gun *gun;
    bore_gun_state state;
    bore_gun_input input;
    bore_gun_events events;
    bore_offset pellets[BORE_MAX_PELLETS];
    bore_error why;
} server;

static bore_weapon_def built_in(const char *name) {
    bore_weapon_def weapon;
    assert_true(bore_weapon_built_in(&weapon, name, NULL));
    return weapon;
}

static server start(void) {
    bore_weapon_def weapons[] = {built_in("rifle"), built_in("shotgun"), built_in("pistol")};
    weapons[0].magazine.reload_when_empty = false;
    server self = {.gun = bore_gun_create(&(bore_gun_def){.weapon_count = 3, .weapons = weapons}, NULL)};
    self.state = bore_gun_new_state(self.gun);
    self.input.seed = 7;
    return self;
}

static void run(server *self, double dt_s) {
    bore_gun_update(self->gun, &self->state, &self->input, dt_s, &self->events);
    self->input.reload = false;
}

static bore_claim claim_of(server *self, bore_shot shot) {
    for (int i = 0; i < shot.pellets; i++) {
        self->pellets[i] = bore_gun_pellet(self->gun, &shot, i);
    }
    bore_claim claim = bore_default_claim();
    claim.shot = shot;
    claim.pellet_count = shot.pellets;
    claim.pellets = self->pellets;
    return claim;
}

/// The honest claim to the update's last shot.
static bore_claim last_claim(server *self) {
    bore_gun_events events = self->events;
    bore_shot shot = {0};
    for (bore_gun_event event; bore_gun_next_event(&events, &event);) {
        shot = event.type == BORE_GUN_SHOT ? event.shot : shot;
    }
    assert_true(shot.pellets > 0);
    return claim_of(self, shot);
}

static void expect(server *self, bore_claim claim, bore_verdict verdict, const char *words) {
    bore_gun_events events = self->events;
    self->why.message[0] = '\0';
    assert_string_equal(bore_verdict_name(bore_gun_judge(&events, &claim, &self->why)), bore_verdict_name(verdict));
    assert_contains(self->why.message, words);
}

TEST(every_honest_shot_is_accepted_once) {
    server self = start();
    dice luck = {1};
    int shots = 0;
    for (int tick = 0; tick < 20000; tick++) {
        self.input.trigger = dice_below(&luck, 3) > 0;
        self.input.ads ^= dice_below(&luck, 20) == 0;
        self.input.reload = dice_below(&luck, 100) == 0;
        self.input.speed_mps = (float)dice_between(&luck, 0, 6);
        self.input.weapon = dice_below(&luck, 100) == 0 ? dice_below(&luck, 4) - 1 : self.input.weapon;
        run(&self, dice_between(&luck, 0, 0.25));
        bore_gun_events client = self.events;
        for (bore_gun_event event; bore_gun_next_event(&client, &event);) {
            if (event.type == BORE_GUN_SHOT) {
                bore_claim claim = claim_of(&self, event.shot);
                assert_int_equal(bore_gun_judge(&self.events, &claim, NULL), BORE_CLAIM_ACCEPTED);
                assert_int_equal(bore_gun_judge(&self.events, &claim, NULL), BORE_CLAIM_OUT_OF_ORDER);
                shots++;
            }
        }
    }
    assert_true(shots > 2000);
    bore_gun_destroy(self.gun);
}

TEST(a_shot_that_was_not_possible_gets_the_reason) {
    server self = start();
    run(&self, 0.01);
    expect(&self, (bore_claim){0}, BORE_CLAIM_NO_TRIGGER, "no pull");
    expect(&self, (bore_claim){.shot.weapon = 1}, BORE_CLAIM_WRONG_WEAPON, "isn't in hand");
    self.input.trigger = true;
    run(&self, 0.01);
    expect(&self, (bore_claim){.shot.index = 5}, BORE_CLAIM_OUT_OF_ORDER, "whose next is 0");
    run(&self, 0.05);
    expect(&self, (bore_claim){.shot.index = 0}, BORE_CLAIM_OUT_OF_ORDER, "is past");
    expect(&self, (bore_claim){.shot.index = 1}, BORE_CLAIM_TOO_FAST, "600 rounds a minute, the next is due at 0.11 s");
    run(&self, 0);
    expect(&self, (bore_claim){.shot.index = 1}, BORE_CLAIM_TOO_FAST, "too soon");
    self.input.reload = true;
    run(&self, 0.5);
    expect(&self, (bore_claim){.shot.index = 1}, BORE_CLAIM_BUSY, "1.5 s before the end of a reload");
    run(&self, 10);
    run(&self, 0.1);
    expect(&self, (bore_claim){.shot.index = 31}, BORE_CLAIM_NO_AMMO, "empty magazine");
    bore_gun_destroy(self.gun);
}

TEST(a_shot_that_is_misdescribed_gets_the_reason) {
    server self = start();
    self.input.trigger = true;
    run(&self, 0.55);
    bore_claim honest = last_claim(&self);
    expect(&self, honest, BORE_CLAIM_ACCEPTED, "");

    bore_claim lie = honest;
    lie.shot.cone_deg /= 2; // As if it were aiming down the sights.
    expect(&self, lie, BORE_CLAIM_WRONG_SPREAD, "a cone of 1 degrees. It is 2, at an ADS alpha of 0");
    lie = honest, lie.shot.cone_deg = NAN;
    expect(&self, lie, BORE_CLAIM_WRONG_SPREAD, "It is 2");
    lie = honest, lie.shot.burst_count = 1;
    expect(&self, lie, BORE_CLAIM_WRONG_SPRAY, "at count 6");
    lie = honest, lie.shot.seed++;
    expect(&self, lie, BORE_CLAIM_WRONG_SEED, "seed");
    lie = honest, lie.shot.pellets = 8;
    expect(&self, lie, BORE_CLAIM_WRONG_WEAPON, "pellet count of 1");
    bore_gun_destroy(self.gun);
}

TEST(a_pellet_is_the_one_that_seed_spray_and_cone_give) {
    server self = start();
    self.input.trigger = true;
    run(&self, 0.55);
    bore_claim claim = last_claim(&self);
    bore_offset truth = self.pellets[0];
    bore_shot edited = claim.shot;

    edited.cone_deg = 0;
    self.pellets[0] = bore_gun_pellet(self.gun, &edited, 0);
    expect(&self, claim, BORE_CLAIM_WRONG_SPREAD, "has no spread");
    edited = claim.shot, edited.burst_count = 0;
    self.pellets[0] = bore_gun_pellet(self.gun, &edited, 0);
    expect(&self, claim, BORE_CLAIM_WRONG_SPRAY, "has no recoil");

    self.pellets[0] = truth;
    self.pellets[0].right += 0.001F; // 0.0573 degrees.
    expect(&self, claim, BORE_CLAIM_WRONG_PELLET, "Pellet 0 of shot 5");
    claim.tolerance_deg = 0.057F;
    expect(&self, claim, BORE_CLAIM_WRONG_PELLET, "claims");
    claim.tolerance_deg = 0.058F;
    expect(&self, claim, BORE_CLAIM_ACCEPTED, "");
    self.pellets[0].up = NAN;
    expect(&self, claim, BORE_CLAIM_WRONG_PELLET, "claims");
    bore_gun_destroy(self.gun);
}

TEST(a_claim_may_name_some_of_the_pellets_but_none_that_does_not_exist) {
    server self = start();
    self.input.trigger = true;
    self.input.weapon = 1;
    run(&self, 0.1);
    bore_claim claim = last_claim(&self);
    claim.pellets += 5;
    claim.first_pellet = 5;
    claim.pellet_count = 3;
    expect(&self, claim, BORE_CLAIM_ACCEPTED, "");
    const int32_t spans[][2] = {{5, 4}, {-1, 1}, {0, -1}, {INT32_MAX, INT32_MAX}, {INT32_MIN, 1}};
    for (size_t i = 0; i < sizeof spans / sizeof *spans; i++) {
        claim.first_pellet = spans[i][0];
        claim.pellet_count = spans[i][1];
        expect(&self, claim, BORE_CLAIM_WRONG_PELLET, "has pellets 0 to 7");
    }
    bore_gun_destroy(self.gun);
}

static bool changes_hash(const char *key, const char *value) {
    bore_weapon_def weapon = built_in("rifle");
    uint64_t before = bore_weapon_hash(&weapon);
    assert_true(bore_weapon_set(&weapon, key, value, NULL));
    return bore_weapon_hash(&weapon) != before;
}

TEST(a_weapons_hash_covers_gameplay_and_nothing_else) {
    const char *gameplay[][2] = {{"fire_modes[0].rounds_per_minute", "600.0001"},
                                 {"fire_modes[0].spread.exponent", "1"},
                                 {"fire_modes[1]", "{}"},
                                 {"magazine.cancel_on_fire", "true"},
                                 {"equip_s", "0.1"},
                                 {"spray.points_deg[7]", "0,0"},
                                 {"ads.in_s", "0"},
                                 {"ads.fov_deg", "20"}};
    const char *looks[][2] = {{"name", "Other"},          {"reticle.bloom_max", "1"}, {"ads.viewmodel_fov_deg", "50"},
                              {"ads.sensitivity", "0.5"}, {"kick.kick_s", "1"},       {"animation.speed", "2"},
                              {"viewmodel_scale", "2"},   {"equip_s", "-0"}};
    for (size_t i = 0; i < 8; i++) {
        assert_true(changes_hash(gameplay[i][0], gameplay[i][1]));
        assert_false(changes_hash(looks[i][0], looks[i][1]));
    }
    bore_weapon_def weapon = built_in("rifle");
    uint64_t before = bore_weapon_hash(&weapon);
    weapon.fire_modes[3].pellets = 9; // Past the count.
    assert_true(bore_weapon_hash(&weapon) == before);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(every_honest_shot_is_accepted_once),
        cmocka_unit_test(a_shot_that_was_not_possible_gets_the_reason),
        cmocka_unit_test(a_shot_that_is_misdescribed_gets_the_reason),
        cmocka_unit_test(a_pellet_is_the_one_that_seed_spray_and_cone_give),
        cmocka_unit_test(a_claim_may_name_some_of_the_pellets_but_none_that_does_not_exist),
        cmocka_unit_test(a_weapons_hash_covers_gameplay_and_nothing_else),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
