// What a gun makes of its spray: multipliers, the random part, and recovery.
#include "gun/range.h"

/// One degree a shot, at ten shots a second.
#define CLIMB "spray", "{\"mode\": \"cumulative\", \"max_deg\": [0, 20, 0], \"max_shots\": 20}"
#define RECOVERY "spray.reset_s", "0.1", "spray.recover_s", "0.4"

static const double arc_rounding_deg = 1e-4;

static double pellet_pitch_deg(const range *self, int shot, int pellet) {
    bore_offset direction = bore_gun_pellet(self->gun, range_shot(self, shot), pellet);
    return asin((double)direction.up) / DEGREE;
}

TEST(aiming_crouching_and_the_modifier_multiply_the_spray) {
    AT_EACH_RATE(self, weapon_with(CLIMB, "spray.ads_multiplier", "0.5", "spray.crouched_multiplier", "0.8",
                                   "ads.fov_deg", "60", NULL)) {
        self->input = (bore_gun_input){.ads = true, .crouched = true};
        self->state.modifiers.recoil = 0.5F;
        range_run(self, 1);
        range_pull(self, 0.95, 0);
        assert_near(self->result.spray_deg.pitch, 10 * 0.5 * 0.8 * 1.5, arc_rounding_deg);
        assert_near(pellet_pitch_deg(self, 9, 0), 6, arc_rounding_deg);
    }
}

TEST(crouching_in_mid_burst_slows_the_climb_and_undoes_none_of_it) {
    AT_EACH_RATE(self, weapon_with(CLIMB, "spray.crouched_multiplier", "0.5", NULL)) {
        range_pull(self, 0.55, 0);
        self->input.crouched = true;
        range_pull(self, 0.4, 0);
        for (int shot = 6; shot <= 10; shot++) {
            assert_near(pellet_pitch_deg(self, shot - 1, 0), 6 + 0.5 * (shot - 6), arc_rounding_deg);
        }
    }
}

TEST(a_multiplier_moves_a_pattern_for_each_pellet_as_a_whole) {
    range *self = range_with(weapon_with("spray", "{\"points_deg\": [[0, 2], [0, -4]], \"per_pellet\": true}",
                                         "fire_modes[0].pellets", "2", NULL));
    self->state.modifiers.recoil = -0.5F;
    range_pull(self, 0.01, 0);
    assert_near(pellet_pitch_deg(self, 0, 0), 1, arc_rounding_deg);
    assert_near(pellet_pitch_deg(self, 0, 1), -5, arc_rounding_deg);
    range_close(self);
}

static range *random_burst(uint64_t seed, double fps) {
    range *self = range_with(weapon_with("spray", "{\"points_deg\": [[0, 3]], \"random_deg\": [1, 0.5]}", NULL));
    self->input.seed = seed;
    self->fps = fps;
    range_pull(self, 99.95, 0);
    return self;
}

TEST(the_random_part_fills_its_bounds_evenly_and_comes_from_the_seed_alone) {
    range *self = random_burst(1, 100), *again = random_burst(1, 7), *other = random_burst(2, 100);
    double yaw_squares = 0, pitch_squares = 0, yaw_sum = 0;
    for (int i = 0; i < 1000; i++) {
        bore_angles spray = range_shot(self, i)->spray_deg;
        assert_true(fabsf(spray.yaw) <= 1 && fabsf(spray.pitch - 3) <= 0.5F);
        assert_memory_equal(&range_shot(again, i)->spray_deg, &spray, sizeof spray);
        assert_true(range_shot(other, i)->spray_deg.yaw != spray.yaw);
        yaw_sum += spray.yaw;
        yaw_squares += pow(spray.yaw, 2);
        pitch_squares += pow(spray.pitch - 3, 2);
    }
    // Uniform within a, the mean square is a^2 / 3. Each bound is four standard errors.
    assert_near(yaw_sum / 1000, 0, 0.073);
    assert_near(yaw_squares / 1000, 1.0 / 3, 0.038);
    assert_near(pitch_squares / 1000, 0.25 / 3, 0.0095);
    assert_memory_equal(&self->result.spray_deg, &range_shot(self, 999)->spray_deg, sizeof(bore_angles));
    range_close(self);
    range_close(again);
    range_close(other);
}

// The last shot is at 0.9 and the next is due at 1, so recovery runs from 1.1 to 1.5. At u of the way, 1 - 3 u^2 + 2
// u^3 is left.
TEST(the_spray_eases_back_after_its_pause) {
    AT_EACH_RATE(self, weapon_with(CLIMB, RECOVERY, NULL)) {
        range_pull(self, 0.95, 0.15);
        assert_near(self->result.spray_deg.pitch, 10, arc_rounding_deg);
        range_step(self, 0.1);
        assert_near(self->result.spray_deg.pitch, 8.4375, arc_rounding_deg);
        assert_near(self->result.recovered_deg.pitch, 1.5625, arc_rounding_deg);
        assert_int_equal(self->result.burst_count, 8);
        range_step(self, 0.1);
        assert_near(self->result.spray_deg.pitch, 5, arc_rounding_deg);
        range_step(self, 0.3);
        assert_near(self->result.spray_deg.pitch, 0, 0);
        assert_near(self->result.recovered_deg.pitch, 5, arc_rounding_deg);
        assert_near(self->result.since_spray_s, 0.7, 1e-6);
        assert_int_equal(self->result.burst_count, 0);
    }
}

TEST(a_shot_in_mid_recovery_climbs_on_from_what_is_left) {
    AT_EACH_RATE(self, weapon_with(CLIMB, RECOVERY, NULL)) {
        range_pull(self, 0.95, 0.35);
        range_pull(self, 0.05, 0);
        assert_int_equal(range_shot(self, 10)->burst_count, 6);
        assert_near(pellet_pitch_deg(self, 10, 0), 6, arc_rounding_deg);
    }
}

TEST(a_shot_that_goes_before_its_kick_goes_where_the_view_has_come_back_to) {
    AT_EACH_RATE(self, weapon_with(CLIMB, RECOVERY, "spray.first_shot_on_aim", "true", NULL)) {
        range_pull(self, 0.95, 0.25);
        range_pull(self, 0.05, 0);
        assert_near(pellet_pitch_deg(self, 10, 0), 8.4375, arc_rounding_deg);
        assert_near(self->result.spray_deg.pitch, 9, arc_rounding_deg);
    }
}

TEST(the_rifle_takes_its_pattern_up_again_at_the_height_that_is_left) {
    bore_weapon_def rifle;
    assert_true(bore_weapon_built_in(&rifle, "rifle", NULL));
    for (int hundredths = 1; hundredths <= 60; hundredths++) {
        range *self = range_with(rifle);
        range_pull(self, 1.95, 0.05 + hundredths / 100.0);
        float before_deg = self->result.spray_deg.pitch;
        assert_true(hundredths > 15 || before_deg > 6); // A quarter of a second after the last shot.
        range_pull(self, 0.01, 0);
        assert_near(self->result.spray_deg.pitch, before_deg,
                    1.3); // Its largest step is 0.85, and it tops out at 6 to 7.
        range_close(self);
    }
}

TEST(after_a_shot_that_cycles_the_pause_counts_from_the_shot) {
    AT_EACH_RATE(self, weapon_with(CLIMB, RECOVERY, "fire_modes[0].cycle_s", "1", NULL)) {
        range_pull(self, 0.05, 0.25);
        assert_near(self->result.spray_deg.pitch, 0.5, arc_rounding_deg);
    }
}

TEST(a_weapon_recovers_at_the_same_pace_in_its_holster_and_in_a_reload) {
    AT_EACH_RATE(self, weapon_with(CLIMB, RECOVERY, "magazine.size", "30", NULL), weapon_with(NULL)) {
        range_pull(self, 0.95, 0);
        self->input.weapon = 1;
        range_pull(self, 0.25, 0);
        assert_near(self->result.spray_deg.pitch, 0, 0);
        self->input.weapon = 0;
        range_reload(self, 0.1);
        assert_int_equal(self->result.action, BORE_GUN_RELOADING);
        assert_near(self->result.spray_deg.pitch, 5, arc_rounding_deg);
    }
}

TEST(the_fall_in_a_swap_is_kept_by_the_weapon_that_climbed) {
    range *self = range_open((bore_weapon_def[]){weapon_with(CLIMB, RECOVERY, "spray.view_keeps", "0.5", NULL),
                                                 weapon_with("spray.view_keeps", "1", NULL)},
                             2);
    range_pull(self, 0.95, 0);
    self->input.weapon = 1;
    range_step(self, 0.01);
    assert_near(self->result.spray_deg.pitch, 0, 0);
    assert_near(self->result.view_keeps, 0.5, 0);
    range_step(self, 0.01);
    assert_near(self->result.view_keeps, 1, 0);
    range_close(self);
}

TEST(a_burst_of_a_hundred_shots_climbs_evenly_and_recovers_by_its_height) {
    range *self = range_with(weapon_with(
        "spray", "{\"mode\": \"cumulative\", \"max_deg\": [0, 20, 0], \"max_shots\": 100}", RECOVERY, NULL));
    range_pull(self, 9.95, 0);
    for (int shot = 1; shot <= 100; shot++) {
        assert_near(range_shot(self, shot - 1)->spray_deg.pitch, 0.2 * shot, arc_rounding_deg);
    }
    // The recovery starts 0.2 s after the last shot. A quarter of the way through, 1 - 3/16 + 2/64 is left.
    range_pull(self, 0, 0.25);
    assert_near(self->result.spray_deg.pitch, 20 * 0.84375, arc_rounding_deg);
    assert_int_equal(self->result.burst_count, 84);
    range_close(self);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(aiming_crouching_and_the_modifier_multiply_the_spray),
        cmocka_unit_test(crouching_in_mid_burst_slows_the_climb_and_undoes_none_of_it),
        cmocka_unit_test(a_multiplier_moves_a_pattern_for_each_pellet_as_a_whole),
        cmocka_unit_test(the_random_part_fills_its_bounds_evenly_and_comes_from_the_seed_alone),
        cmocka_unit_test(the_spray_eases_back_after_its_pause),
        cmocka_unit_test(a_shot_in_mid_recovery_climbs_on_from_what_is_left),
        cmocka_unit_test(a_shot_that_goes_before_its_kick_goes_where_the_view_has_come_back_to),
        cmocka_unit_test(the_rifle_takes_its_pattern_up_again_at_the_height_that_is_left),
        cmocka_unit_test(after_a_shot_that_cycles_the_pause_counts_from_the_shot),
        cmocka_unit_test(a_weapon_recovers_at_the_same_pace_in_its_holster_and_in_a_reload),
        cmocka_unit_test(the_fall_in_a_swap_is_kept_by_the_weapon_that_climbed),
        cmocka_unit_test(a_burst_of_a_hundred_shots_climbs_evenly_and_recovers_by_its_height),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
