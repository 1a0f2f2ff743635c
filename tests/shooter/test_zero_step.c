// Input that lasts for one update isn't lost when that update has no length.
#include "shooter/soldier.h"

/// No time, and too little to hold an event.
static const double short_steps_s[] = {0, 1e-7};

/// Standing still, with the built-in rifle or pistol, and one round fired.
static soldier *armed_with(int32_t weapon) {
    soldier *self = soldier_new(IN_HAND);
    assert_true(bore_weapon_built_in(&self->weapons[RIFLE], "rifle", NULL));
    assert_true(bore_weapon_built_in(&self->weapons[PISTOL], "pistol", NULL));
    self->weapons[RIFLE].fire_modes[1] = self->weapons[RIFLE].fire_modes[0];
    self->weapons[RIFLE].fire_mode_count = 2;
    soldier_start(self);
    self->input.gun.weapon = weapon;
    self->input.gun.trigger = true;
    soldier_step(self, 0.01);
    self->input.gun.trigger = false;
    soldier_run(self, 1);
    return self;
}

static void ask_reload(bore_shooter_input *input) {
    input->gun.reload = true;
}

static void ask_inspect(bore_shooter_input *input) {
    input->inspect = true;
}

static void pull_trigger(bore_shooter_input *input) {
    input->gun.trigger = true;
}

static void land(bore_shooter_input *input) {
    input->landing_speed_mps = 6;
}

static void turn(bore_shooter_input *input) {
    input->camera.look_right = 2;
}

static void swap(bore_shooter_input *input) {
    input->gun.weapon = !input->gun.weapon;
}

static void change_mode(bore_shooter_input *input) {
    input->gun.fire_mode = 1;
}

/// The weapon and the fire mode are held, so they stay.
static void let_go(soldier *self) {
    self->input.gun.trigger = false;
    self->input.landing_speed_mps = 0;
}

static void expect_same_outcome(const soldier *a, const soldier *b) {
    assert_int_equal(a->result.gun.event_count, b->result.gun.event_count);
    assert_int_equal(a->result.gun.action, b->result.gun.action);
    assert_int_equal(a->result.gun.fire_mode, b->result.gun.fire_mode);
    assert_int_equal(a->result.gun.ammo, b->result.gun.ammo);
    assert_int_equal(a->result.animation.state, b->result.animation.state);
    assert_at_most(point_distance(point_of(a->result.aim.muzzle.position), point_of(b->result.aim.muzzle.position)),
                   1e-5);
}

TEST(an_input_in_a_step_of_0_does_what_it_would_in_the_next_step) {
    void (*const inputs[])(bore_shooter_input *) = {ask_reload, ask_inspect, pull_trigger, land,
                                                    turn,       swap,        change_mode};
    for (size_t i = 0; i < sizeof inputs / sizeof *inputs; i++) {
        for (int32_t weapon = RIFLE; weapon <= PISTOL; weapon++) {
            soldier *paused = armed_with(weapon);
            soldier *running = armed_with(weapon);
            inputs[i](&paused->input);
            soldier_step(paused, 0);
            let_go(paused);
            soldier_step(paused, 0);
            inputs[i](&running->input);
            for (int frame = 0; frame < 50; frame++) {
                soldier_step(paused, 0.01);
                soldier_step(running, 0.01);
                let_go(running);
                expect_same_outcome(paused, running);
            }
            soldier_free(paused);
            soldier_free(running);
        }
    }
}

static uint32_t shots_in(soldier *self, bool trigger, double dt_s) {
    self->input.gun.trigger = trigger;
    soldier_step(self, dt_s);
    return self->result.gun.shot_count;
}

TEST(a_press_or_a_release_in_a_short_step_counts_once) {
    for (int i = 0; i < 2; i++) {
        soldier *self = armed_with(PISTOL);
        assert_int_equal(shots_in(self, true, short_steps_s[i]), 0);
        assert_int_equal(shots_in(self, false, 1), 1);
        assert_int_equal(shots_in(self, true, short_steps_s[i]), 0);
        assert_int_equal(shots_in(self, true, 1), 1);
        assert_int_equal(shots_in(self, false, short_steps_s[i]), 0);
        assert_int_equal(shots_in(self, true, 0.01), 1);

        // As any tap is, one that comes before the weapon is ready waits for it.
        assert_int_equal(shots_in(self, false, 0.01), 0);
        assert_int_equal(shots_in(self, true, short_steps_s[i]), 0);
        assert_int_equal(shots_in(self, false, 1), 1);
        soldier_free(self);
    }
}

TEST(a_tap_in_a_step_of_0_on_an_empty_magazine_is_one_dry_fire) {
    soldier *self = armed_with(RIFLE);
    self->state.gun.weapons[RIFLE].ammo = self->state.gun.weapons[RIFLE].reserve = 0;
    shots_in(self, true, 0);
    assert_int_equal(shots_in(self, false, 1), 0);
    assert_int_equal(self->result.gun.event_count, 1);
    soldier_free(self);
}

TEST(a_first_step_of_0_leaves_the_choice_of_weapon_to_the_next) {
    soldier *self = soldier_new(IN_HAND);
    soldier_start(self);
    soldier_step(self, 0);
    self->input.gun.weapon = PISTOL;
    soldier_step(self, 0.01);
    assert_int_equal(self->result.gun.event_count, 0);
    assert_int_equal(self->result.posed_weapon, PISTOL);
    assert_false(self->result.aim.flags & BORE_AIM_SETTLING);
    soldier_free(self);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(an_input_in_a_step_of_0_does_what_it_would_in_the_next_step),
        cmocka_unit_test(a_press_or_a_release_in_a_short_step_counts_once),
        cmocka_unit_test(a_tap_in_a_step_of_0_on_an_empty_magazine_is_one_dry_fire),
        cmocka_unit_test(a_first_step_of_0_leaves_the_choice_of_weapon_to_the_next),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
