// Server checks: honest claims pass, and each kind of lie gets its own verdict.
#include "boresight/referee.h"

#include "support/random.h"
#include "support/test.h"

enum {
    RIFLE,
    SHOTGUN,
    PISTOL,
};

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
    expect(&self, (bore_claim){.shot.index = 5}, BORE_CLAIM_OUT_OF_ORDER, "which has shots 0 to 0");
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
    edited = claim.shot, edited.spray_deg = (bore_angles){0};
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

static bore_verdict judge(server *self, bore_claim claim) {
    return bore_gun_judge(&self->events, &claim, &self->why);
}

/// Has just fired the first shot of a weapon, at a speed.
static server after_one_shot(int32_t weapon, float speed_mps) {
    server self = start();
    self.input = (bore_gun_input){.trigger = true, .weapon = weapon, .speed_mps = speed_mps, .seed = 7};
    run(&self, 0.05);
    return self;
}

static bore_claim one_pellet(bore_claim whole, int32_t index) {
    whole.pellets += index;
    whole.first_pellet = index;
    whole.pellet_count = 1;
    return whole;
}

TEST(pellets_may_be_claimed_one_at_a_time_in_any_order_and_each_only_once) {
    server self = after_one_shot(SHOTGUN, 0);
    bore_claim whole = last_claim(&self);
    const int32_t hits[] = {3, 6, 0};
    for (int i = 0; i < 3; i++) {
        assert_int_equal(judge(&self, one_pellet(whole, hits[i])), BORE_CLAIM_ACCEPTED);
    }
    for (int i = 0; i < 3; i++) {
        assert_int_equal(judge(&self, one_pellet(whole, hits[i])), BORE_CLAIM_OUT_OF_ORDER);
    }
    assert_int_equal(judge(&self, whole), BORE_CLAIM_OUT_OF_ORDER);
    assert_int_equal(judge(&self, (bore_claim){.shot = whole.shot}), BORE_CLAIM_OUT_OF_ORDER);
    assert_int_equal(judge(&self, one_pellet(whole, 7)), BORE_CLAIM_ACCEPTED);

    bore_claim lie = one_pellet(whole, 0); // The pellet that hit, under another's index.
    lie.first_pellet = 1;
    assert_int_equal(judge(&self, lie), BORE_CLAIM_WRONG_PELLET);
    assert_int_equal(judge(&self, one_pellet(whole, 1)), BORE_CLAIM_OUT_OF_ORDER);
    bore_gun_destroy(self.gun);
}

TEST(a_claim_with_no_pellets_takes_the_whole_shot) {
    server self = after_one_shot(SHOTGUN, 0);
    bore_claim whole = last_claim(&self);
    assert_int_equal(judge(&self, (bore_claim){.shot = whole.shot}), BORE_CLAIM_ACCEPTED);
    assert_int_equal(judge(&self, one_pellet(whole, 2)), BORE_CLAIM_OUT_OF_ORDER);
    bore_gun_destroy(self.gun);
}

TEST(one_claim_may_list_any_of_the_pellets_but_none_twice) {
    server self = after_one_shot(SHOTGUN, 0);
    bore_claim claim = last_claim(&self);
    bore_offset hits[] = {self.pellets[6], self.pellets[0], self.pellets[3]};
    int32_t indices[] = {6, 0, 3};
    claim.pellets = hits;
    claim.pellet_indices = indices;
    claim.pellet_count = 3;
    expect(&self, claim, BORE_CLAIM_ACCEPTED, "");
    indices[2] = 4;
    expect(&self, claim, BORE_CLAIM_WRONG_PELLET, "Pellet 4 of shot 0");
    indices[2] = 8;
    expect(&self, claim, BORE_CLAIM_WRONG_PELLET, "names pellet 8");
    indices[2] = 6, hits[2] = hits[0];
    expect(&self, claim, BORE_CLAIM_OUT_OF_ORDER, "pellet 6 of shot 0 twice");
    bore_gun_destroy(self.gun);
}

TEST(an_updates_shots_may_be_claimed_in_any_order_after_its_events_are_read) {
    const uint32_t first_indices[] = {0, UINT32_MAX - 9};
    for (int i = 0; i < 2; i++) {
        server self = start();
        self.state.shot_count = first_indices[i];
        self.state.weapons[RIFLE].ammo = 100;
        self.input.trigger = true;
        run(&self, 4);
        bore_shot shots[40];
        for (int shot = 0; shot < 40; shot++) {
            bore_gun_event event;
            assert_true(bore_gun_next_event(&self.events, &event));
            shots[shot] = event.shot;
        }
        for (int round = 0; round < 2; round++) {
            for (int shot = 39; shot >= 0; shot--) {
                bool is_open = round == 0 && shot > 39 - BORE_MAX_OPEN_SHOTS;
                assert_int_equal(judge(&self, claim_of(&self, shots[shot])),
                                 is_open ? BORE_CLAIM_ACCEPTED : BORE_CLAIM_OUT_OF_ORDER);
            }
        }
        bore_gun_destroy(self.gun);
    }
}

/// The pistol's cone grows by 1 degree over 6 m/s.
TEST(a_speed_that_differs_slightly_is_allowed_for) {
    const struct {
        float client_mps, server_mps, speed_tolerance_mps, tolerance_deg;
        bool passes;
    } cases[] = {
        {3, 3.0001F, 0.01F, 0, true}, {3.0001F, 3, 0.01F, 0, true}, {0, 0.009F, 0.01F, 0, true},
        {3, 3.011F, 0.01F, 0, false}, {3.011F, 3, 0.01F, 0, false}, {3, 3.0001F, 0, 0, false},
        {3, 3.4F, 0.5F, 0, true},     {3, 3.6F, 0.5F, 0, false},    {3, 3.0001F, 0, 0.001F, true},
        {3, 3.6F, 0, 0.101F, true},   {3, 3.6F, 0, 0.099F, false},  {0, 6, 0.01F, 0.1F, false},
        {3, 3.6F, NAN, NAN, false},   {3, 3, -1, -1, true},
    };
    assert_true(bore_default_claim().speed_tolerance_mps == 0.01F);
    for (size_t i = 0; i < sizeof cases / sizeof *cases; i++) {
        server client = after_one_shot(PISTOL, cases[i].client_mps);
        server self = after_one_shot(PISTOL, cases[i].server_mps);
        bore_claim claim = last_claim(&client);
        claim.speed_tolerance_mps = cases[i].speed_tolerance_mps;
        claim.tolerance_deg = cases[i].tolerance_deg;
        expect(&self, claim, cases[i].passes ? BORE_CLAIM_ACCEPTED : BORE_CLAIM_WRONG_SPREAD, "");
        bore_gun_destroy(client.gun);
        bore_gun_destroy(self.gun);
    }
}

TEST(a_cone_within_the_tolerance_gains_a_pellet_nothing) {
    server self = after_one_shot(RIFLE, 0);
    bore_claim claim = last_claim(&self);
    claim.tolerance_deg = 0.1F;
    claim.shot.cone_deg -= 0.099F;
    expect(&self, claim, BORE_CLAIM_ACCEPTED, "");

    // This one is within the tolerance of the narrower cone's pellet, and beyond that of the true one.
    bore_offset truth = self.pellets[0];
    bore_offset narrower = bore_gun_pellet(self.gun, &claim.shot, 0);
    float gap = hypotf(narrower.right - truth.right, narrower.up - truth.up);
    float share = 1 + (float)(0.099 * acos(-1) / 180) / gap;
    self.pellets[0].right += (narrower.right - truth.right) * share;
    self.pellets[0].up += (narrower.up - truth.up) * share;
    expect(&self, claim, BORE_CLAIM_WRONG_PELLET, "claims");
    bore_gun_destroy(self.gun);
}

static float rounded(float value, float step) {
    return roundf(value / step) * step;
}

TEST(the_tolerance_covers_a_rounded_cone_spray_and_length) {
    server self = start();
    self.input = (bore_gun_input){.trigger = true, .weapon = PISTOL, .speed_mps = 1};
    run(&self, 0.16);
    self.input.trigger = false;
    run(&self, 0.01);
    self.input.trigger = true;
    run(&self, 0.01);
    bore_claim claim = last_claim(&self);
    claim.shot.cone_deg = rounded(claim.shot.cone_deg, 0.01F);
    claim.shot.spray_deg.pitch += 0.004F;
    self.pellets[0].forward += 0x1p-11F; // A half float's step, which is 0.03 degrees' worth but barely turns it.
    expect(&self, claim, BORE_CLAIM_WRONG_SPREAD, "a cone of 0.67");
    claim.tolerance_deg = 0.005F;
    expect(&self, claim, BORE_CLAIM_ACCEPTED, "");

    bore_claim lie = claim;
    lie.shot.spray_deg.pitch -= 0.01F;
    expect(&self, lie, BORE_CLAIM_WRONG_SPRAY, "claims a spray");
    bore_offset *pellet = &self.pellets[0];
    *pellet = (bore_offset){pellet->forward * 1.02F, pellet->right * 1.02F, pellet->up * 1.02F};
    expect(&self, claim, BORE_CLAIM_WRONG_PELLET, "claims");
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
                              {"viewmodel_scale", "2"},   {"spray.view_keeps", "-0"}};
    for (size_t i = 0; i < 8; i++) {
        assert_true(changes_hash(gameplay[i][0], gameplay[i][1]));
        assert_false(changes_hash(looks[i][0], looks[i][1]));
    }
    bore_weapon_def weapon = built_in("rifle");
    uint64_t before = bore_weapon_hash(&weapon);
    weapon.fire_modes[3].pellets = 9; // Past the count.
    assert_true(bore_weapon_hash(&weapon) == before);
}

static server start_with(bore_weapon_def weapon) {
    server self = {.gun = bore_gun_create(&(bore_gun_def){.weapon_count = 1, .weapons = &weapon}, NULL)};
    self.state = bore_gun_new_state(self.gun);
    return self;
}

TEST(a_scoped_shot_has_its_sway_and_none_comes_in_a_cycle_or_straight_from_a_sprint) {
    server self = start_with(built_in("sniper"));
    self.input.ads = true;
    run(&self, 1);
    self.input.trigger = true;
    run(&self, 0.1);
    bore_claim claim = last_claim(&self);
    expect(&self, claim, BORE_CLAIM_ACCEPTED, "");
    bore_shot steady = claim.shot;
    steady.spray_deg = (bore_angles){0};
    expect(&self, claim_of(&self, steady), BORE_CLAIM_WRONG_SPRAY, "claims a spray of (0, 0)");

    claim.shot.index++;
    run(&self, 0.5);
    expect(&self, claim, BORE_CLAIM_BUSY, "0.5 s before the end of a cycle");
    self.input = (bore_gun_input){.sprint = true};
    run(&self, 2);
    self.input.trigger = true;
    run(&self, 0.1);
    expect(&self, claim, BORE_CLAIM_BUSY, "0.25 s before the gun was up from a sprint");
    bore_gun_destroy(self.gun);
}

TEST(a_charge_is_no_more_than_the_trigger_was_held_for) {
    bore_weapon_def bow = bore_default_weapon_def();
    bow.fire_modes[0].trigger = BORE_TRIGGER_CHARGE;
    server self = start_with(bow);
    self.input.trigger = true;
    run(&self, 0.25);
    expect(&self, bore_default_claim(), BORE_CLAIM_NO_TRIGGER, "still charging");
    self.input.trigger = false;
    run(&self, 0.1);
    bore_claim claim = last_claim(&self);
    expect(&self, claim, BORE_CLAIM_ACCEPTED, "");
    claim.shot.charge = 0.26F;
    expect(&self, claim, BORE_CLAIM_WRONG_CHARGE, "claims a charge of 0.26. It is 0.25.");
    claim.charge_tolerance = 0.011F;
    expect(&self, claim, BORE_CLAIM_ACCEPTED, "");
    bore_gun_destroy(self.gun);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(every_honest_shot_is_accepted_once),
        cmocka_unit_test(a_shot_that_was_not_possible_gets_the_reason),
        cmocka_unit_test(a_shot_that_is_misdescribed_gets_the_reason),
        cmocka_unit_test(a_pellet_is_the_one_that_seed_spray_and_cone_give),
        cmocka_unit_test(a_claim_may_name_some_of_the_pellets_but_none_that_does_not_exist),
        cmocka_unit_test(pellets_may_be_claimed_one_at_a_time_in_any_order_and_each_only_once),
        cmocka_unit_test(a_claim_with_no_pellets_takes_the_whole_shot),
        cmocka_unit_test(one_claim_may_list_any_of_the_pellets_but_none_twice),
        cmocka_unit_test(an_updates_shots_may_be_claimed_in_any_order_after_its_events_are_read),
        cmocka_unit_test(a_speed_that_differs_slightly_is_allowed_for),
        cmocka_unit_test(a_cone_within_the_tolerance_gains_a_pellet_nothing),
        cmocka_unit_test(the_tolerance_covers_a_rounded_cone_spray_and_length),
        cmocka_unit_test(a_weapons_hash_covers_gameplay_and_nothing_else),
        cmocka_unit_test(a_scoped_shot_has_its_sway_and_none_comes_in_a_cycle_or_straight_from_a_sprint),
        cmocka_unit_test(a_charge_is_no_more_than_the_trigger_was_held_for),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
