// Recoil on its way back, and at the vertical: the smooth fall, what the view keeps, and a scope's sway.
#include "view/views.h"

static void assert_toward(const player *who, bore_vec3 direction, double yaw_deg, double pitch_deg) {
    assert_at_most(off_heading_deg(&who->def.space, direction, yaw_deg, pitch_deg), 2e-4);
}

/// Has settled on a spray of 8 degrees, and pulled down against it.
static player sprayed(float kick_weight, float view_keeps, float pull_deg) {
    player who = player_in(0);
    who.def.absorb_pull_down = true;
    who.input.kick_weight = kick_weight;
    who.input.view_keeps = view_keeps;
    who.input.spray_deg.pitch = 8;
    play(&who, 0, -pull_deg, 2);
    return who;
}

static bore_camera_result recover(player *who, float by_deg, double dt_s) {
    who->input.recovered_deg.pitch = by_deg;
    who->input.spray_deg.pitch -= by_deg;
    bore_camera_result camera = play(who, 0, 0, dt_s);
    who->input.recovered_deg.pitch = 0;
    return camera;
}

TEST(a_smooth_fall_passes_the_spring_by) {
    player who = sprayed(0.5F, 0, 0);
    bore_camera_result camera = recover(&who, 3, 0.001);
    assert_toward(&who, camera.view.forward, 0, 2.5);
    assert_toward(&who, camera.pose_direction, 0, 5);
    assert_no_kick(recover(&who, 5, 0.001));
}

TEST(a_shot_and_a_fall_in_one_update_smooth_only_the_shot) {
    for (int from_rest = 0; from_rest < 2; from_rest++) {
        player who = from_rest ? player_in(0) : sprayed(1, 0, 0);
        who.input.spray_deg.pitch += 4;
        who.input.spray_age_s = 0.04;
        assert_near(recover(&who, 1, 0.1).kick_deg.pitch, (from_rest ? 0 : 8) + 4 / 2.0 - 1, 1e-4);
    }
}

TEST(the_pose_takes_the_whole_spray_through_the_views_spring) {
    player who = player_in(0);
    who.input.kick_weight = 0.25F;
    who.input.spray_deg.pitch = 8;
    bore_camera_result camera = play(&who, 0, 0, 0.04);
    assert_toward(&who, camera.direction, 0, 8);
    assert_toward(&who, camera.pose_direction, 0, 4);
    assert_toward(&who, camera.view.forward, 0, 1);
}

TEST(the_look_keeps_its_share_of_a_fall_at_once_and_the_view_does_not_jump) {
    player who = player_in(0);
    who.input.view_keeps = 0.25F;
    play(&who, 10, 50, 0.01);
    who.input.spray_deg = (bore_angles){-4, 8, 0};
    bore_camera_result firing = play(&who, 0, 0, 2);
    who.input.spray_deg = (bore_angles){0};
    bore_camera_result released = play(&who, 0, 0, 0);
    assert_at_most(angle_between_deg(released.view.forward, firing.view.forward), 1e-4);
    assert_at_most(angle_between_deg(released.view.up, firing.view.up), 1e-4);
    assert_at_most(angle_between_deg(released.pose_direction, firing.pose_direction), 1e-4);
    assert_true(released.turn_deg.yaw == 0 && released.turn_deg.pitch == 0);
    assert_toward(&who, play(&who, 0, 0, 2).view.forward, 9, 52);
}

TEST(a_burst_that_ends_in_the_update_of_the_next_shot_is_still_kept) {
    player who = sprayed(1, 0.25F, 0);
    who.input.spray_deg.pitch = 1;
    who.input.spray_restarted = true;
    assert_toward(&who, play(&who, 0, 0, 2).direction, 0, 2 + 1);
}

TEST(a_smooth_fall_holds_the_view_until_the_pull_is_given_back) {
    player who = sprayed(1, 0, 5);
    const double views_deg[] = {3, 3, 2, 0};
    for (int i = 0; i < 4; i++) {
        assert_toward(&who, recover(&who, 2, 0.01).view.forward, 0, views_deg[i]);
    }
}

TEST(a_fall_ends_in_the_same_place_in_any_number_of_steps_and_at_any_weight) {
    // What the view keeps counts toward the pull, and no more than the spray's 8 degrees comes back.
    const struct {
        float keeps, pull_deg, rests_deg;
    } cases[] = {{0, 5, 0}, {0, 11, -3}, {0.5F, 0, 4}, {0.5F, 3, 1}, {0.5F, 5, 0}, {0.5F, 11, -3}, {1, 2, 6}};
    for (size_t i = 0; i < sizeof cases / sizeof *cases; i++) {
        for (int steps = 0; steps <= 64; steps = steps ? 4 * steps : 1) {
            player who = sprayed(steps == 4 ? 0 : 1, cases[i].keeps, cases[i].pull_deg);
            for (int step = 0; step < steps; step++) {
                recover(&who, 8 / (float)steps, 0.5 / steps);
            }
            who.input.spray_deg.pitch = 0;
            bore_camera_result camera = play(&who, 0, 0, 2);
            assert_no_kick(camera);
            assert_near(camera.look_deg.pitch, cases[i].rests_deg, 1e-5);
        }
    }
}

TEST(sway_turns_the_shots_and_the_view_at_once_and_not_the_aim) {
    player who = player_in(0);
    who.input.kick_weight = 0;
    who.input.spray_deg.pitch = 3;
    who.input.sway_deg = (bore_angles){0.5F, -0.25F, 0};
    bore_camera_result camera = play(&who, 20, 0, 0);
    assert_toward(&who, camera.aim.forward, 20, 0);
    assert_toward(&who, camera.direction, 20.5, 2.75);
    assert_toward(&who, camera.target, 20.5, 2.75);
    assert_toward(&who, camera.view.forward, 20.5, -0.25);
    assert_toward(&who, camera.pose_direction, 20.5, -0.25);
}

TEST(at_the_vertical_the_aim_dips_so_that_shots_stop_where_the_view_does) {
    for (int side = -1; side <= 1; side += 2) {
        player who = player_in(0);
        who.input.spray_deg.pitch = 7 * (float)side;
        bore_camera_result camera = play(&who, 30, 87 * (float)side, 2);
        assert_toward(&who, camera.aim.forward, 30, 82.9 * side);
        assert_toward(&who, camera.direction, 30, 89.9 * side);
        assert_toward(&who, camera.view.forward, 30, 89.9 * side);
        who.input.spray_deg.pitch = 0;
        assert_toward(&who, play(&who, 0, 0, 2).view.forward, 30, 87 * side);
    }
}

TEST(no_spray_sway_or_flinch_turns_the_view_upside_down) {
    dice source = {6};
    player who = player_in(0);
    for (int i = 0; i < 5000; i++) {
        who.input.spray_deg = (bore_angles){roll_float(&source, -40, 40), roll_float(&source, -40, 40), 0};
        who.input.sway_deg.pitch = roll_float(&source, -1, 1);
        who.input.flinch_deg.pitch = roll_float(&source, -9, 9);
        bore_camera_result camera = play(&who, 0, roll_float(&source, -60, 60), dice_between(&source, 0, 0.1));
        assert_true(camera.view.up.y > 0);
    }
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(a_smooth_fall_passes_the_spring_by),
        cmocka_unit_test(a_shot_and_a_fall_in_one_update_smooth_only_the_shot),
        cmocka_unit_test(the_pose_takes_the_whole_spray_through_the_views_spring),
        cmocka_unit_test(the_look_keeps_its_share_of_a_fall_at_once_and_the_view_does_not_jump),
        cmocka_unit_test(a_burst_that_ends_in_the_update_of_the_next_shot_is_still_kept),
        cmocka_unit_test(a_smooth_fall_holds_the_view_until_the_pull_is_given_back),
        cmocka_unit_test(a_fall_ends_in_the_same_place_in_any_number_of_steps_and_at_any_weight),
        cmocka_unit_test(sway_turns_the_shots_and_the_view_at_once_and_not_the_aim),
        cmocka_unit_test(at_the_vertical_the_aim_dips_so_that_shots_stop_where_the_view_does),
        cmocka_unit_test(no_spray_sway_or_flinch_turns_the_view_upside_down),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
