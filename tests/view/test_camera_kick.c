// The visible kick: its spring, its return, and the pull that is taken off the return.
#include "boresight/gun.h"
#include "view/views.h"

enum {
    SHOTS = 10
};

// Ten shots at 700 a minute, whose times no frame rate below shares. The change after the last ends the burst.
static double change_s(int index) {
    return 0.013 + index * 60.0 / 700;
}

static bore_angles spray_after(int index) {
    return index < 0 || index >= SHOTS ? (bore_angles){0} : (bore_angles){(float)(index % 3) - 1, (float)index + 1, 0};
}

static bore_camera_result play_burst(player *who, int frame, int rate_hz, double look_up_deg_per_s) {
    double end_s = (double)(frame + 1) / rate_hz;
    int last = -1;
    while (last < SHOTS && change_s(last + 1) < end_s) {
        last++;
    }
    who->input.spray_deg = spray_after(last);
    who->input.spray_age_s = last < 0 ? -1 : end_s - change_s(last);
    return play(who, 0, (float)(look_up_deg_per_s / rate_hz), 1.0 / rate_hz);
}

/// The spring is linear, so its pitch is the sum of a step response, 1 - (1 + x) exp(-x), for each change.
static double expected_pitch_deg(double time_s) {
    double pitch_deg = 0;
    for (int i = 0; i <= SHOTS && change_s(i) < time_s; i++) {
        double x = 1.678347 * (time_s - change_s(i)) / 0.04;
        pitch_deg += (spray_after(i).pitch - spray_after(i - 1).pitch) * (1 - (1 + x) * exp(-x));
    }
    return pitch_deg;
}

static const int rates_hz[] = {30, 60, 144, 250, 1000};

TEST(the_kick_is_half_way_after_its_half_life) {
    player who = player_in(0);
    who.input.spray_deg = (bore_angles){2, 4, -6};
    bore_angles kick = play(&who, 0, 0, who.def.kick_half_life_s).kick_deg;
    assert_near(kick.yaw, 1, 1e-4);
    assert_near(kick.pitch, 2, 1e-4);
    assert_near(kick.roll, -3, 1e-4);
}

TEST(a_half_life_of_zero_is_instant) {
    player who = player_in(0);
    who.def.kick_half_life_s = 0;
    who.input.spray_deg.pitch = 4;
    assert_near(play(&who, 0, 0, 0).kick_deg.pitch, 4, 0);
}

TEST(every_frame_rate_gives_the_same_kick_without_overshoot) {
    for (int i = 0; i < 5; i++) {
        player who = player_in(i);
        for (int frame = 0; frame < 2 * rates_hz[i]; frame++) {
            double pitch_deg = play_burst(&who, frame, rates_hz[i], 0).kick_deg.pitch;
            assert_near(pitch_deg, expected_pitch_deg((double)(frame + 1) / rates_hz[i]), 2e-4);
            assert_true(pitch_deg >= 0 && pitch_deg <= SHOTS);
        }
    }
}

TEST(a_hitch_lands_on_the_goal_and_no_time_changes_nothing) {
    player who = player_in(0);
    who.input.spray_deg.pitch = 5;
    play(&who, 0, 0, 0.02);
    bore_camera_state before = who.state;
    play(&who, 0, 0, 0);
    assert_memory_equal(&who.state, &before, sizeof before);
    assert_near(play(&who, 0, 0, 2).kick_deg.pitch, 5, 0);
    who.input.spray_deg.pitch = 0;
    assert_no_kick(play(&who, 0, 0, 1e300));
}

TEST(after_ten_kicks_and_a_pause_the_view_is_back_and_the_next_burst_is_the_same) {
    enum {
        RATE_HZ = 60,
        FRAMES = 2 * RATE_HZ
    };
    for (int absorb = 0; absorb < 2; absorb++) {
        player who = player_in(absorb);
        who.def.absorb_pull_down = absorb;
        who.input.sensitivity_deg = 0.1F;
        bore_frame start = play(&who, 123, 77, 0.01).view;
        bore_frame views[2][FRAMES];
        for (int burst = 0; burst < 2; burst++) {
            for (int frame = 0; frame < FRAMES; frame++) {
                views[burst][frame] = play_burst(&who, frame, RATE_HZ, 0).view;
            }
            assert_no_kick(play(&who, 0, 0, 0));
            assert_memory_equal(&views[burst][FRAMES - 1], &start, sizeof start);
        }
        assert_memory_equal(views[0], views[1], sizeof views[0]);
    }
}

/// The pitch at which the view rests after a spray of 8 degrees, during which the player moved by `look_up_deg`.
static double resting_pitch_deg(bool absorb, float look_up_deg, float kick_weight) {
    player who = player_in(0);
    who.def.absorb_pull_down = absorb;
    who.input.kick_weight = kick_weight;
    play(&who, 0, 20, 0.01);
    who.input.spray_deg = (bore_angles){3, 8, 0};
    bore_frame firing = play(&who, 0, look_up_deg, 1).view;
    who.input.spray_deg = (bore_angles){0};
    bore_frame released = play(&who, 0, 0, 0).view;
    assert_at_most(angle_between_deg(firing.forward, released.forward), 1e-4);
    assert_at_most(angle_between_deg(firing.up, released.up), 1e-4);
    bore_camera_result rest = play(&who, 0, 0, 1);
    assert_no_kick(rest);
    return rest.look_deg.pitch;
}

TEST(by_default_a_pull_leaves_the_view_below_where_it_began) {
    assert_near(resting_pitch_deg(false, -5, 1), 15, 1e-5);
}

TEST(an_absorbed_pull_ends_where_the_burst_began_with_no_jump) {
    assert_near(resting_pitch_deg(true, -5, 1), 20, 1e-5);
    assert_near(resting_pitch_deg(true, -8, 1), 20, 1e-5);
    assert_near(resting_pitch_deg(true, -8, 0.25F), 20, 1e-5);
}

TEST(aiming_elsewhere_during_a_burst_is_kept) {
    assert_near(resting_pitch_deg(true, -11, 1), 17, 1e-5);
    assert_near(resting_pitch_deg(true, 4, 1), 24, 1e-5);
}

TEST(every_frame_rate_absorbs_the_same_pull) {
    const double pull_deg_per_s = 6;
    double kicks_deg[5];
    for (int i = 0; i < 5; i++) {
        player who = player_in(i);
        who.def.absorb_pull_down = true;
        for (int frame = 0; frame < rates_hz[i]; frame++) {
            kicks_deg[i] = play_burst(&who, frame, rates_hz[i], -pull_deg_per_s).kick_deg.pitch;
        }
        assert_near(who.state.pitch_deg, -pull_deg_per_s * (1 - (change_s(SHOTS) - change_s(0))), 1e-5);
        assert_near(kicks_deg[i], kicks_deg[0], 2e-4);
    }
}

TEST(a_rifle_burst_and_its_return_look_the_same_at_every_frame_rate) {
    enum {
        SIXTHS = 24
    };
    const int shared_rates_hz[] = {30, 144, 960};
    bore_weapon_def rifle;
    assert_true(bore_weapon_built_in(&rifle, "rifle", NULL));
    rifle.fire_modes[0].rounds_per_minute = 700;
    bore_gun *gun = bore_gun_create(&(bore_gun_def){.weapon_count = 1, .weapons = &rifle}, NULL);
    bore_frame views[3][SIXTHS];
    for (int i = 0; i < 3; i++) {
        player who = player_in(0);
        bore_gun_state state = bore_gun_new_state(gun);
        for (int frame = 0; frame < 4 * shared_rates_hz[i]; frame++) {
            double dt_s = 1.0 / shared_rates_hz[i];
            bore_gun_input buttons = {.trigger = frame / shared_rates_hz[i] == 1};
            bore_gun_result fired = bore_gun_update(gun, &state, &buttons, dt_s, NULL);
            who.input.spray_deg = fired.spray_deg;
            who.input.spray_age_s = fired.since_spray_s;
            who.input.recovered_deg = fired.recovered_deg;
            views[i][6 * frame / shared_rates_hz[i]] = play(&who, 0, 0, dt_s).view;
        }
        for (int sixth = 0; sixth < SIXTHS; sixth++) {
            assert_at_most(angle_between_deg(views[i][sixth].forward, views[0][sixth].forward), 2e-4);
        }
        assert_true(angle_between_deg(views[i][11].forward, views[i][0].forward) > 1);
        assert_no_kick(play(&who, 0, 0, 0));
    }
    bore_gun_destroy(gun);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(the_kick_is_half_way_after_its_half_life),
        cmocka_unit_test(a_half_life_of_zero_is_instant),
        cmocka_unit_test(every_frame_rate_gives_the_same_kick_without_overshoot),
        cmocka_unit_test(a_hitch_lands_on_the_goal_and_no_time_changes_nothing),
        cmocka_unit_test(after_ten_kicks_and_a_pause_the_view_is_back_and_the_next_burst_is_the_same),
        cmocka_unit_test(by_default_a_pull_leaves_the_view_below_where_it_began),
        cmocka_unit_test(an_absorbed_pull_ends_where_the_burst_began_with_no_jump),
        cmocka_unit_test(aiming_elsewhere_during_a_burst_is_kept),
        cmocka_unit_test(every_frame_rate_absorbs_the_same_pull),
        cmocka_unit_test(a_rifle_burst_and_its_return_look_the_same_at_every_frame_rate),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
