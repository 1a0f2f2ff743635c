// How a shooter raises its sights, and keeps its weapon steady through fire.
#include "shooter/soldier.h"

static double climb_deg(const soldier *self) {
    return asin(soldier_bore(self).z) / DEGREE;
}

static soldier *settled(soldier *self) {
    soldier_start(self);
    soldier_run(self, 1);
    return self;
}

// A quarter of the way through, sine in-out has gone (1 - cos 45) / 2, and quadratic in 1 / 16.
TEST(the_sights_rise_by_the_weapons_easing_and_the_alpha_stays_linear) {
    const bore_easing easings[] = {BORE_EASE_SINE_IN_OUT, BORE_EASE_QUADRATIC_IN, BORE_EASE_LINEAR, BORE_EASE_BACK_IN};
    const double expected[] = {0.146447, 0.0625, 0.25, 0};
    for (int i = 0; i < 4; i++) {
        soldier *self = soldier_new(IN_HAND);
        self->weapons[RIFLE].ads.easing = easings[i];
        settled(self)->input.gun.ads = true;
        soldier_run(self, 0.05);
        assert_near(self->result.gun.ads_alpha, 0.25, 1e-6);
        assert_near(self->result.sights, expected[i], 1e-5);
        soldier_run(self, 0.2);
        assert_true(self->result.sights == 1);
        soldier_free(self);
    }
}

// The fire clip lasts 0.3 s, and shots come every 0.1 s.
TEST(automatic_fire_has_the_bore_back_for_each_shot_and_within_two_degrees_between) {
    for (int i = 0; i < 4; i++) {
        soldier *self = soldier_new(i % 2 ? AS_VIEWMODEL : IN_HAND);
        self->body.def.rig.lock = i < 2 ? BORE_LOCK_FOLLOW : BORE_LOCK_HOLD;
        settled(self)->input.gun.trigger = true;
        soldier_run(self, 0.1);
        for (int shot = 1; shot < 6; shot++) {
            assert_near(climb_deg(self), 0, 0.01);
            soldier_step(self, 0.025);
            assert_near(climb_deg(self), 2, 0.01);
            soldier_step(self, 0.0375); // Half of the way back.
            assert_near(climb_deg(self), 1, 0.01);
            soldier_step(self, 0.0375);
        }
        self->input.gun.trigger = false;
        for (int frame = 0; frame < 40; frame++) { // The rest of the last clip doesn't throw it up either.
            soldier_step(self, 0.01);
            assert_near(climb_deg(self), 0, 0.01);
        }
        soldier_free(self);
    }
}

TEST(a_tap_or_a_single_shot_weapon_keeps_the_whole_clip_and_its_shot_still_hits) {
    for (int is_held = 0; is_held < 2; is_held++) {
        soldier *self = soldier_new(IN_HAND);
        self->weapons[RIFLE].fire_modes[0].trigger = is_held ? BORE_TRIGGER_SEMI : BORE_TRIGGER_AUTO;
        settled(self)->input.gun.trigger = true;
        soldier_step(self, 0.02);
        self->input.gun.trigger = is_held;
        soldier_step(self, 0.03);
        assert_near(climb_deg(self), CLIMB_DEG, 0.01);
        const bore_frame *shot = &self->result.aim.shot;
        point to_target = point_sub(point_of(self->result.target), point_of(shot->position));
        assert_at_most(point_angle_deg(point_of(shot->forward), to_target), AIM_TOLERANCE_DEG);
        soldier_free(self);
    }
}

TEST(a_faster_rate_brings_the_bore_back_sooner) {
    soldier *self = settled(soldier_new(IN_HAND));
    self->input.modifiers.rate = 1;
    self->input.gun.trigger = true;
    soldier_run(self, 0.25);
    assert_near(climb_deg(self), 0, 0.01);
    soldier_free(self);
}

static soldier *with_layers(void) {
    soldier *self = soldier_new(AS_VIEWMODEL);
    self->def.clip_count = 1;
    bore_motion_def *motion = &self->weapons[RIFLE].motion;
    motion->kick.angles_deg.pitch = 4;
    motion->kick.kick_s = 0.05F;
    motion->sway.breath_m.up = 0.01F;
    return self;
}

TEST(the_recoil_modifier_scales_the_kick) {
    soldier *self = settled(with_layers());
    self->input.comfort.kick = 0.5F;
    self->input.modifiers.recoil = 0.5F;
    soldier_run(self, 0.1);
    self->input.gun.trigger = true;
    soldier_run(self, 0.05);
    assert_near(climb_deg(self), 4 * 0.5 * 1.5, 0.01);
    soldier_free(self);
}

// The breath is at its top, 10 mm up, after 1 s. An eighth of a second later it is at sin(101.25 degrees).
TEST(the_sway_modifier_scales_the_sway_at_the_pace_of_a_comfort_scale) {
    soldier *self = settled(with_layers());
    const bore_aim_result *aim = &self->result.aim;
    self->input.modifiers.sway = -1;
    soldier_step(self, 0.125);
    assert_near(aim->muzzle.position.y - aim->aimed_muzzle.position.y, 0.5 * 0.0098079, 1e-6);
    soldier_step(self, 0.125);
    assert_int_equal(aim->flags & BORE_AIM_IN_MOTION, 0);
    soldier_free(self);
}

static double first_kick_deg(uint64_t seed) {
    soldier *self = with_layers();
    self->weapons[RIFLE].motion.kick.variation = 0.5F;
    settled(self)->input.gun.seed = seed;
    self->input.gun.trigger = true;
    soldier_run(self, 0.05);
    double kick_deg = climb_deg(self);
    soldier_free(self);
    return kick_deg;
}

TEST(the_guns_seed_picks_the_kick) {
    assert_true(first_kick_deg(7) == first_kick_deg(7));
    assert_true(first_kick_deg(7) != first_kick_deg(8));
}

// The clip is half over at 0.15 s. At 0.2 s, it has 0.4 of its climb.
TEST(quick_clicks_are_reined_in_too_and_slower_ones_are_not) {
    const double gaps_s[] = {0.12, 0.2}, climbs_deg[] = {0, 0.4 * CLIMB_DEG};
    for (int i = 0; i < 2; i++) {
        soldier *self = soldier_new(IN_HAND);
        self->weapons[RIFLE].fire_modes[0].trigger = BORE_TRIGGER_SEMI;
        settled(self);
        for (int shot = 0; shot < 3; shot++) {
            self->input.gun.trigger = true;
            soldier_run(self, 0.02);
            self->input.gun.trigger = false;
            soldier_run(self, gaps_s[i] - 0.02);
        }
        assert_near(climb_deg(self), climbs_deg[i], 0.01);
        soldier_free(self);
    }
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(the_sights_rise_by_the_weapons_easing_and_the_alpha_stays_linear),
        cmocka_unit_test(automatic_fire_has_the_bore_back_for_each_shot_and_within_two_degrees_between),
        cmocka_unit_test(a_tap_or_a_single_shot_weapon_keeps_the_whole_clip_and_its_shot_still_hits),
        cmocka_unit_test(a_faster_rate_brings_the_bore_back_sooner),
        cmocka_unit_test(the_recoil_modifier_scales_the_kick),
        cmocka_unit_test(the_sway_modifier_scales_the_sway_at_the_pace_of_a_comfort_scale),
        cmocka_unit_test(the_guns_seed_picks_the_kick),
        cmocka_unit_test(quick_clicks_are_reined_in_too_and_slower_ones_are_not),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
