// The motion layers, on a rifleman who aims straight ahead.
#include "aim/aimed.h"
#include "boresight/gun.h"

typedef struct player {
    figure body;
    bore_aim *aim;
    bore_aim_state state;
    bore_aim_input input;
    aimed now;
} player;

static bore_motion_def no_motion(void) {
    return bore_default_aim_def().motion;
}

static bore_motion_def rifle_motion(void) {
    bore_weapon_def rifle;
    assert_true(bore_weapon_built_in(&rifle, "rifle", NULL));
    return rifle.motion;
}

static void step(player *self, double dt_s) {
    self->now = aim_pose(&self->body, self->aim, &self->state, &self->input, dt_s, &self->body.animated);
    assert_at_most(self->now.left.distance, HAND_TOLERANCE);
    self->input.motion.shots = 0;
    self->input.motion.landing_speed_mps = 0;
}

static player player_with(bore_motion_def motion, bore_space space) {
    player self = {.body = figure_rifleman((figure_options){.space = space}), .state = bore_default_aim_state()};
    self.body.def.motion = motion;
    self.body.def.mount.sights.enabled = true;
    self.aim = solver_for(&self.body);
    self.input = input_at(figure_point(&self.body, 1e5, 0.12, 1.48));
    step(&self, 0);
    return self;
}

static void player_end(player *self) {
    bore_aim_destroy(self->aim);
    figure_destroy(&self->body);
}

/// How far the muzzle is from where it was aimed, in metres along (forward, right, up).
static point offset_of(const player *self) {
    return point_sub(self->now.muzzle.origin,
                     point_from_space(&self->body.def.rig.space, point_of(self->now.result.aimed_muzzle.position)));
}

/// Plays from `start_s` to `end_s` of a scene with every layer at work, at `fps`. Shots come at 700 a minute, and the
/// other input changes on half seconds.
static void play_scene(player *self, double fps, double start_s, double end_s) {
    const double interval_s = 60.0 / 700;
    for (int frame = (int)lround(start_s * fps); frame < lround(end_s * fps); frame++) {
        double from_s = frame / fps;
        double to_s = (frame + 1) / fps;
        int half = (int)floor(from_s * 2 + 1e-9);
        int first_shot = (int)ceil(fmin(from_s, 2) / interval_s - 1e-6);
        int next_shot = (int)ceil(fmin(to_s, 2) / interval_s - 1e-6);
        bore_motion_input *motion = &self->input.motion;
        motion->speed_mps = (float)(half % 4 * 1.5);
        motion->yaw_deg_per_s = half % 3 == 1 ? 150 : 0;
        motion->airborne = half == 2;
        motion->landing_speed_mps = frame == lround(1.5 * fps) ? 6 : 0;
        motion->shots = next_shot - first_shot;
        motion->since_shot_s = (float)(to_s - (next_shot - 1) * interval_s);
        motion->shot_interval_s = (float)interval_s;
        step(self, 1 / fps);
    }
}

TEST(layers_never_change_the_aimed_muzzle_and_are_nothing_at_comfort_zero) {
    player moving = player_with(rifle_motion(), bore_space_gltf());
    player calm = player_with(rifle_motion(), bore_space_gltf());
    player plain = player_with(no_motion(), bore_space_gltf());
    calm.input.motion.comfort = (bore_comfort){0};
    calm.state = bore_default_aim_state(); // A new state starts at the scales that it is given.
    step(&calm, 0);
    for (int frame = 0; frame < 90; frame++) {
        player *const all[] = {&moving, &calm, &plain};
        for (int i = 0; i < 3; i++) {
            all[i]->input.target = figure_target(&plain.body, frame, frame / 3.0, 8);
            play_scene(all[i], 30, frame / 30.0, (frame + 1) / 30.0);
        }
        assert_memory_equal(&calm.now.posed, &plain.now.posed, sizeof(pose));
        assert_at_most(point_distance(point_of(moving.now.result.aimed_muzzle.position),
                                      point_of(plain.now.result.muzzle.position)),
                       1e-6);
        assert_at_most(point_angle_deg(point_of(moving.now.result.aimed_muzzle.forward),
                                       point_of(plain.now.result.muzzle.forward)),
                       1e-4);
        assert_at_most(moving.now.result.error_deg, AIM_TOLERANCE_DEG);
        assert_int_equal(moving.now.result.flags & (BORE_AIM_IN_MOTION | BORE_AIM_ON_TARGET | BORE_AIM_LIMITS),
                         BORE_AIM_IN_MOTION);
        assert_true(point_length(offset_of(&moving)) > 0);
    }
    player_end(&moving);
    player_end(&calm);
    player_end(&plain);
}

TEST(layers_agree_across_frame_rates_and_spaces) {
    const double rates[] = {2, 30, 144, 1000};
    const bore_space spaces[] = {bore_space_godot(), bore_space_unity(), bore_space_unreal(), bore_space_gltf()};
    for (int i = 0; i < 4; i++) {
        player usual = player_with(rifle_motion(), bore_space_gltf());
        player other = player_with(rifle_motion(), spaces[i]);
        for (int half = 0; half < 12; half++) {
            play_scene(&usual, 60, half / 2.0, (half + 1) / 2.0);
            play_scene(&other, rates[i], half / 2.0, (half + 1) / 2.0);
            assert_at_most(point_distance(other.now.muzzle.origin, usual.now.muzzle.origin), 1e-5);
            assert_at_most(point_angle_deg(other.now.muzzle.x, usual.now.muzzle.x), 0.001);
            assert_at_most(point_angle_deg(other.now.muzzle.z, usual.now.muzzle.z), 0.001);
        }
        player_end(&usual);
        player_end(&other);
    }
}

static bore_motion_def linear_kick(void) {
    bore_motion_def motion = no_motion();
    motion.kick = (bore_kick_def){.offset_m = {-0.04F, 0, 0},
                                  .angles_deg = {2, 4, 0},
                                  .kick_s = 0.05F,
                                  .kick_easing = BORE_EASE_LINEAR,
                                  .recover_s = 0.2F,
                                  .recover_easing = BORE_EASE_LINEAR,
                                  .sighted = 0.25F};
    return motion;
}

static void shoot(player *self, double dt_s) {
    self->input.motion.shots = 1;
    self->input.motion.since_shot_s = (float)dt_s;
    step(self, dt_s);
}

TEST(a_kick_goes_out_and_back_and_a_new_one_starts_from_where_it_is) {
    player self = player_with(linear_kick(), bore_space_unreal());
    shoot(&self, 0.025);
    assert_near(offset_of(&self).x, -0.02, 1e-6);
    assert_near(yaw_deg_of(self.now.muzzle.x), 1, 1e-4);
    assert_near(pitch_deg_of(self.now.muzzle.x), 2, 1e-4);
    step(&self, 0.125);
    assert_near(offset_of(&self).x, -0.02, 1e-6);
    shoot(&self, 0.025);
    assert_near(offset_of(&self).x, -0.03, 1e-6);
    self.input.sights = 1;
    step(&self, 0);
    assert_near(point_length(offset_of(&self)), 0.03 * 0.25, 1e-6);
    step(&self, 2);
    assert_no_flag(self.now.result.flags, BORE_AIM_IN_MOTION);
    player_end(&self);
}

TEST(a_kick_never_snaps_at_600_rounds_a_minute) {
    player self = player_with(linear_kick(), bore_space_gltf());
    for (int ms = 0; ms < 2000; ms++) {
        point before = offset_of(&self);
        self.input.motion.shots = ms % 100 == 0;
        self.input.motion.since_shot_s = 0.001F;
        step(&self, 0.001);
        assert_at_most(point_distance(offset_of(&self), before), 0.04 / 50 + 1e-6);
    }
    player_end(&self);
}

TEST(bob_is_a_figure_of_eight_that_follows_distance_and_fades_in_the_air) {
    bore_motion_def motion = no_motion();
    motion.bob = (bore_bob_def){.offset_m = {0, 0.02F, 0.01F}, .stride_m = 2, .full_speed_mps = 4};
    player self = player_with(motion, bore_space_godot());
    self.input.motion.speed_mps = 2;
    step(&self, 524288);
    for (int frame = 1; frame <= 60; frame++) {
        step(&self, 1.0 / 60);
        assert_near(offset_of(&self).y, 0.01 * sin(frame * 6 * DEGREE), 1e-6);
        assert_near(offset_of(&self).z, 0.005 * sin(frame * 12 * DEGREE), 1e-6);
    }
    self.input.motion.airborne = true;
    step(&self, 0.1);
    assert_no_flag(self.now.result.flags, BORE_AIM_IN_MOTION);
    player_end(&self);
}

TEST(sway_breathes_at_rest_and_fades_with_speed) {
    bore_motion_def motion = no_motion();
    motion.sway.breath_m.up = 0.01F;
    motion.sway.drift_deg.yaw = 1;
    player self = player_with(motion, bore_space_gltf());
    double widest_deg = 0;
    for (int second = 1; second <= 29; second++) {
        step(&self, 1);
        assert_near(offset_of(&self).z, 0.01 * sin(second * 90 * DEGREE), 1e-6);
        widest_deg = fmax(widest_deg, fabs(yaw_deg_of(self.now.muzzle.x)));
    }
    assert_near(widest_deg, 0.85, 0.15);
    self.input.motion.speed_mps = 2;
    step(&self, 0.25);
    assert_near(offset_of(&self).z, 0.005 * sin(29.25 * 90 * DEGREE), 1e-6);
    step(&self, 5);
    assert_no_flag(self.now.result.flags, BORE_AIM_IN_MOTION);
    player_end(&self);
}

TEST(a_landing_dips_by_the_speed_of_the_fall_up_to_a_cap_and_never_overshoots) {
    bore_motion_def motion = no_motion();
    motion.dip.depth_m_per_mps = 0.01F;
    for (int speed_mps = 3; speed_mps <= 30; speed_mps *= 10) {
        player self = player_with(motion, bore_space_gltf());
        self.input.motion.landing_speed_mps = (float)speed_mps;
        step(&self, 0.08);
        assert_near(offset_of(&self).z, -fmin(0.01 * speed_mps, 0.08), 1e-6);
        for (int frame = 0; frame < 20; frame++) {
            double before = offset_of(&self).z;
            step(&self, frame == 5 ? 2 : 0.05);
            assert_at_most(before, offset_of(&self).z + 1e-6);
            assert_at_most(offset_of(&self).z, 1e-6);
        }
        assert_no_flag(self.now.result.flags, BORE_AIM_IN_MOTION);
        player_end(&self);
    }
}

TEST(the_weapon_trails_a_turn_up_to_a_limit) {
    bore_motion_def motion = no_motion();
    motion.lag.trail_s = 0.02F;
    player self = player_with(motion, bore_space_unity());
    self.input.motion.yaw_deg_per_s = 100;
    self.input.motion.pitch_deg_per_s = -1000;
    step(&self, 0.06);
    assert_near(yaw_deg_of(self.now.muzzle.x), -1, 1e-4);
    step(&self, 2);
    assert_near(yaw_deg_of(self.now.muzzle.x), -2, 1e-4);
    assert_near(pitch_deg_of(self.now.muzzle.x), 4, 1e-4);
    assert_near(offset_of(&self).y, -0.006, 1e-6);
    player_end(&self);
}

TEST(a_time_step_of_zero_changes_nothing) {
    player self = player_with(rifle_motion(), bore_space_gltf());
    play_scene(&self, 60, 0, 1.6);
    player before = self;
    step(&self, 0);
    assert_memory_equal(&self.state, &before.state, sizeof self.state);
    assert_memory_equal(&self.now.posed, &before.now.posed, sizeof(pose));
    player_end(&self);
}

TEST(sustained_fire_keeps_the_kick_within_twice_its_size_with_any_easing) {
    for (int easing = 0; easing <= BORE_EASE_BOUNCE_IN_OUT; easing++) {
        bore_motion_def motion = no_motion();
        motion.kick.offset_m.forward = -0.02F;
        motion.kick.kick_s = 0.3F;
        motion.kick.kick_easing = (bore_easing)easing;
        player self = player_with(motion, bore_space_gltf());
        self.input.motion.since_shot_s = 0.1F;
        for (int shot = 0; shot < 100; shot++) {
            self.input.motion.shots = 1;
            step(&self, 0.1);
            assert_at_most(point_length(offset_of(&self)), 0.04);
        }
        player_end(&self);
    }
}

// The kick is 40 mm at its height, 0.05 s in, and then falls by 2 mm in each 0.01 s. The scale falls by 0.04 in each.
TEST(a_comfort_scale_changes_at_four_a_second_and_not_at_all_in_a_pause) {
    player self = player_with(linear_kick(), bore_space_gltf());
    shoot(&self, 0.05);
    self.input.motion.comfort.kick = 0;
    step(&self, 0);
    assert_near(offset_of(&self).x, -0.04, 1e-6);
    step(&self, 0.01);
    assert_near(offset_of(&self).x, -0.038 * 0.96, 1e-6);
    step(&self, 0.09);
    assert_near(offset_of(&self).x, -0.02 * 0.6, 1e-6);
    step(&self, 0.11);
    shoot(&self, 0.05);
    assert_no_flag(self.now.result.flags, BORE_AIM_IN_MOTION);
    player_end(&self);
}

// In a millisecond a scale moves by 0.004, so each layer keeps 99.6% of what it had.
TEST(no_layer_jumps_when_its_comfort_scale_does) {
    player steady = player_with(rifle_motion(), bore_space_gltf());
    play_scene(&steady, 60, 0, 1.6);
    steady.input.motion.yaw_deg_per_s = 150;
    steady.input.motion.speed_mps = 1;
    step(&steady, 0.03);
    player changed = steady;
    changed.input.motion.comfort = (bore_comfort){0};
    step(&steady, 0.001);
    step(&changed, 0.001);
    assert_at_most(0.02, point_length(offset_of(&steady)));
    assert_at_most(point_distance(offset_of(&changed), point_scale(offset_of(&steady), 0.996)), 1e-5);
    player_end(&steady);
}

static bore_motion_def varied_kick(void) {
    bore_motion_def motion = linear_kick();
    motion.kick.offset_m.forward = motion.kick.angles_deg.yaw = 0;
    motion.kick.variation = 0.25F;
    motion.kick.sideways_deg.yaw = 2;
    return motion;
}

// Of 200 even draws, the chance that none falls in a given twentieth of the range is 0.004%. Their mean has a standard
// deviation of 4% of the half-range.
TEST(kicks_fill_their_range_and_keep_their_mean) {
    player self = player_with(varied_kick(), bore_space_gltf());
    const int count = 200;
    double least[2] = {INFINITY, INFINITY}, most[2] = {-INFINITY, -INFINITY}, mean[2] = {0};
    for (int shot = 0; shot < count; shot++) {
        shoot(&self, 0.05);
        const double drawn[2] = {pitch_deg_of(self.now.muzzle.x) - 4, yaw_deg_of(self.now.muzzle.x) / 2};
        for (int i = 0; i < 2; i++) {
            least[i] = fmin(least[i], drawn[i]);
            most[i] = fmax(most[i], drawn[i]);
            mean[i] += drawn[i] / count;
        }
    }
    for (int i = 0; i < 2; i++) {
        assert_near(least[i], -0.95, 0.05);
        assert_near(most[i], 0.95, 0.05);
        assert_near(mean[i], 0, 3 * 0.04);
    }
    player_end(&self);
}

TEST(a_shots_number_picks_its_kick_however_the_shots_fall_into_updates) {
    player each = player_with(varied_kick(), bore_space_gltf());
    player together = each;
    for (uint32_t number = 1023; number <= 1025; number++) {
        each.input.motion.shot_number = number;
        shoot(&each, 0.02);
    }
    together.input.motion = each.input.motion;
    together.input.motion.shots = 3;
    together.input.motion.shot_interval_s = 0.02F;
    step(&together, 0.06);
    assert_at_most(point_angle_deg(together.now.muzzle.x, each.now.muzzle.x), 1e-4);

    together.input.motion.shot_number = 77; // With no shot, it changes nothing.
    step(&each, 0.01);
    step(&together, 0.01);
    assert_at_most(point_angle_deg(together.now.muzzle.x, each.now.muzzle.x), 1e-4);
    player_end(&each);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(layers_never_change_the_aimed_muzzle_and_are_nothing_at_comfort_zero),
        cmocka_unit_test(layers_agree_across_frame_rates_and_spaces),
        cmocka_unit_test(a_kick_goes_out_and_back_and_a_new_one_starts_from_where_it_is),
        cmocka_unit_test(a_kick_never_snaps_at_600_rounds_a_minute),
        cmocka_unit_test(bob_is_a_figure_of_eight_that_follows_distance_and_fades_in_the_air),
        cmocka_unit_test(sway_breathes_at_rest_and_fades_with_speed),
        cmocka_unit_test(a_landing_dips_by_the_speed_of_the_fall_up_to_a_cap_and_never_overshoots),
        cmocka_unit_test(the_weapon_trails_a_turn_up_to_a_limit),
        cmocka_unit_test(a_time_step_of_zero_changes_nothing),
        cmocka_unit_test(sustained_fire_keeps_the_kick_within_twice_its_size_with_any_easing),
        cmocka_unit_test(a_comfort_scale_changes_at_four_a_second_and_not_at_all_in_a_pause),
        cmocka_unit_test(no_layer_jumps_when_its_comfort_scale_does),
        cmocka_unit_test(kicks_fill_their_range_and_keep_their_mean),
        cmocka_unit_test(a_shots_number_picks_its_kick_however_the_shots_fall_into_updates),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
