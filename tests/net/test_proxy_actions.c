// Remote players: the phases of an action, a charge, the zoom's level and the spray's recovery.
#include "net/spectator.h"
#include "support/test.h"

enum {
    RIFLE,
    SHOTGUN,
    PISTOL,
    SNIPER,
};

static const double frame_s = 1.0 / 60;

/// It has had that weapon in hand for a while, at a time of 1 s.
static spectator *holding(int32_t weapon, void (*change)(bore_weapon_def *weapon)) {
    spectator *self = spectator_new(change);
    self->input.gun.weapon = weapon;
    spectator_run(self, 1);
    return self;
}

// At one and a half times its length, it opens until 0.45 s, and each round takes 0.75 s. The press at 1.5 s has it
// closed by 1.8 s.
TEST(a_reload_by_the_round_keeps_its_phases_and_their_pace) {
    const struct {
        double start_s, length_s;
        bore_gun_action action;
        bore_gun_phase phase;
    } phases[] = {{0, 0.45, BORE_GUN_RELOADING, BORE_PHASE_OPEN},    {0.45, 0.75, BORE_GUN_RELOADING, BORE_PHASE_ROUND},
                  {1.2, 0.75, BORE_GUN_RELOADING, BORE_PHASE_ROUND}, {1.5, 0.3, BORE_GUN_RELOADING, BORE_PHASE_CLOSE},
                  {1.8, 0.7, BORE_GUN_CYCLING, BORE_PHASE_WHOLE},    {2.5, 0, BORE_GUN_READY, BORE_PHASE_WHOLE}};
    const double rounding_s = 0.005; // A length is sent to within 0.8%.
    spectator *self = holding(SHOTGUN, NULL);
    self->state.gun.weapons[SHOTGUN].ammo = 1;
    self->input.modifiers.reload_time = 0.5F;
    self->input.gun.reload = true;
    int last = 0;
    for (int frame = 0; frame < 180; frame++) {
        self->input.gun.trigger = frame == 90;
        spectator_run(self, frame_s);
        double time_s = self->seen.time_s - 1;
        while (last < 5 && time_s > phases[last + 1].start_s - rounding_s) {
            last++;
        }
        const bore_gun_result *shown = &self->seen.shown.gun;
        if (time_s > phases[last].start_s + rounding_s) {
            assert_int_equal(shown->action, phases[last].action);
            assert_int_equal(shown->phase, phases[last].phase);
            assert_near(shown->phase_s, phases[last].length_s, rounding_s);
            assert_near(shown->phase_progress * shown->phase_s, last < 5 ? time_s - phases[last].start_s : 0,
                        rounding_s);
        }
    }
    assert_int_equal(last, 5);
    assert_int_equal(self->raised_count, self->fired_count);
    spectator_free(self);
}

static void make_charged(bore_weapon_def *weapon) {
    weapon->fire_modes[0].trigger = BORE_TRIGGER_CHARGE;
    weapon->fire_modes[0].charge_s = 2;
}

TEST(a_charge_shows_as_it_builds_and_comes_with_its_shot) {
    spectator *self = holding(PISTOL, make_charged);
    self->input.gun.trigger = true;
    spectator_run(self, 1.2);
    assert_near(self->seen.shown.gun.charge, (self->seen.time_s - 1) / 2, 0.001);
    self->input.gun.trigger = false;
    spectator_run(self, 1);
    assert_int_equal(self->raised_shots, 1);
    assert_int_equal(self->wrong_count, 0);
    assert_near(self->seen.shown.gun.charge, 0, 0);
    spectator_free(self);
}

TEST(a_spectator_has_the_zoom_level_and_its_modifier) {
    spectator *self = holding(SNIPER, NULL);
    self->input.gun = (bore_gun_input){.weapon = SNIPER, .ads = true, .zoom_level = 1};
    self->input.modifiers.zoom = 0.5F;
    spectator_run(self, 1);
    assert_near(self->result.zoom.magnification, 12, 0.1);
    assert_near(self->seen.shown.zoom.magnification, self->result.zoom.magnification, 0.004 * 12);
    assert_true(self->seen.shown.zoom.scoped && self->seen.shown.gun.aiming);
    spectator_free(self);
}

// The tenth shot, at 1.9 s, is 5.5 degrees up in the pattern. Recovery runs from 2.1 s to 2.45 s.
TEST(the_spray_has_its_multiplier_and_eases_back_in_step) {
    spectator *self = holding(RIFLE, NULL);
    self->input.modifiers.recoil = -0.4F;
    self->input.gun.trigger = true;
    spectator_run(self, 0.95);
    self->input.gun.trigger = false;
    spectator_run(self, 0.15);
    double recovered_deg = 0;
    for (int frame = 0; frame < 45; frame++) {
        spectator_run(self, frame_s);
        double u = fmin(fmax((self->seen.time_s - 2.1) / 0.35, 0), 1);
        // It falls at up to 14 degrees a second, and a shot's time is sent to within 1 ms.
        assert_near(self->seen.shown.gun.spray_deg.pitch, 0.6 * 5.5 * (1 - 3 * u * u + 2 * u * u * u), 0.015);
        recovered_deg += self->seen.shown.gun.recovered_deg.pitch;
    }
    assert_near(recovered_deg, 0.6 * 5.5, 1e-4);
    spectator_free(self);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(a_reload_by_the_round_keeps_its_phases_and_their_pace),
        cmocka_unit_test(a_charge_shows_as_it_builds_and_comes_with_its_shot),
        cmocka_unit_test(a_spectator_has_the_zoom_level_and_its_modifier),
        cmocka_unit_test(the_spray_has_its_multiplier_and_eases_back_in_step),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
