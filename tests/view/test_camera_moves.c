// Flinch, shake, roll, a changing up direction and free aim.
#include "view/views.h"

static void assert_along(const player *who, bore_vec3 direction, double forward, double right, double up) {
    assert_at_most(point_angle_deg(point_of(direction), point_in_space(&who->def.space, forward, right, up)), 1e-3);
}

static void set_up_direction(player *who, double forward, double right, double up) {
    who->input.up = point_to_floats(point_in_space(&who->def.space, forward, right, up));
}

// At twice the time of its height, it is 2 / e of that.
TEST(a_flinch_throws_the_aim_the_shots_and_the_view_and_comes_back_at_any_frame_rate) {
    const int steps_to_height[] = {1, 3, 60};
    for (int i = 0; i < 3; i++) {
        player who = player_in(i);
        who.input.kick_weight = 0;
        who.input.flinch_deg = (bore_angles){-2, 4, 0};
        for (int heights = 1; heights <= 2; heights++) {
            bore_camera_result camera = {0};
            for (int step = 0; step < steps_to_height[i]; step++) {
                camera = play(&who, 0, 0, 0.06 / steps_to_height[i]);
                who.input.flinch_deg = (bore_angles){0};
            }
            double share = heights == 1 ? 1 : 0.7357589;
            const bore_vec3 thrown[] = {camera.aim.forward, camera.direction, camera.pose_direction,
                                        camera.view.forward};
            for (int k = 0; k < 4; k++) {
                assert_at_most(off_heading_deg(&who.def.space, thrown[k], -2 * share, 4 * share), 1e-4);
            }
            assert_true(camera.look_deg.yaw == 0 && camera.look_deg.pitch == 0);
        }
        assert_near(off_heading_deg(&who.def.space, play(&who, 0, 0, 1).aim.forward, 0, 0), 0, 0);
    }
}

TEST(shake_and_roll_move_the_view_alone) {
    for (int space = 0; space < SPACE_COUNT; space++) {
        player who = player_in(space);
        bore_camera_result still = play(&who, 0, 0, 0.01);
        who.input.roll_deg = 30;
        assert_along(&who, play(&who, 0, 0, 0.01).view.up, 0, 1, sqrt(3));
        who.input.roll_deg = 0;
        who.input.shake_deg = (bore_angles){1, -2, 3};
        bore_camera_result camera = play(&who, 0, 0, 0.01);
        assert_at_most(off_heading_deg(&who.def.space, camera.view.forward, 1, -2), 1e-4);
        assert_memory_equal(&camera.aim, &still.aim, sizeof still.aim);
        assert_memory_equal(&camera.target, &still.target, sizeof still.target);
        assert_memory_equal(&camera.pose_target, &still.pose_target, sizeof still.pose_target);
    }
}

TEST(on_a_wall_the_look_the_lean_and_the_boom_go_by_the_walls_up) {
    for (int space = 0; space < SPACE_COUNT; space++) {
        player who = player_in(space);
        who.def.boom.offset_m.forward = -2;
        who.input.lean = 1;
        set_up_direction(&who, 0, 5, 0); // Standing on a wall to the left, right is down.
        bore_camera_result camera = play(&who, 0, 0, 0.01);
        assert_along(&who, camera.aim.forward, 1, 0, 0);
        assert_along(&who, camera.heading.up, 0, 1, 0);
        assert_along(&who, camera.offset, -2, -0.05, -0.25);
        assert_along(&who, play(&who, 90, 45, 0.01).aim.forward, 0, 1, -1);
    }
}

TEST(walking_round_a_planet_never_spins_the_look) {
    const int steps[] = {4, 3000};
    for (int i = 0; i < 2; i++) {
        player who = player_in(i + 2);
        for (int step = 1; step <= steps[i]; step++) {
            double round = 360 * DEGREE * step / steps[i];
            set_up_direction(&who, sin(round), 0, cos(round));
            bore_camera_result camera = play(&who, 0, 0, 0.01);
            assert_along(&who, camera.aim.forward, cos(round), 0, -sin(round));
            assert_false(camera.teleported);
        }
    }
}

// Three quarter turns round an eighth of a sphere leave a quarter turn of yaw.
TEST(back_on_level_ground_the_yaw_counts_from_the_spaces_forward) {
    player who = player_in(0);
    set_up_direction(&who, 1, 0, 0);
    play(&who, 0, 0, 0.01);
    set_up_direction(&who, 0, 1, 0);
    play(&who, 0, 0, 0.01);
    set_up_direction(&who, 0, 0, 0);
    bore_camera_result camera = play(&who, 0, 0, 0.01);
    assert_along(&who, camera.aim.forward, 0, 1, 0);
    assert_near(camera.look_deg.yaw, 90, 1e-4);
    assert_false(play(&who, 0, 0, 0.01).teleported);
}

TEST(when_gravity_flips_the_player_rolls_over_and_faces_the_same_way) {
    player who = player_in(0);
    play(&who, 45, 0, 0.01);
    for (int flip = -1; flip <= 1; flip += 2) {
        set_up_direction(&who, 0, 0, flip);
        bore_frame view = play(&who, 0, 0, 0.01).view;
        assert_along(&who, view.forward, 1, 1, 0);
        assert_along(&who, view.up, 0, 0, flip);
    }
}

static player aiming_freely(void) {
    player who = player_in(0);
    who.def.free_yaw_deg = 10;
    who.def.free_pitch_deg = 5;
    return who;
}

static void assert_aim_and_view(const player *who, bore_camera_result camera, bore_angles aim, bore_angles view) {
    assert_at_most(off_heading_deg(&who->def.space, camera.aim.forward, aim.yaw, aim.pitch), 1e-4);
    assert_at_most(off_heading_deg(&who->def.space, camera.pose_direction, aim.yaw, aim.pitch), 1e-4);
    assert_at_most(off_heading_deg(&who->def.space, camera.view.forward, view.yaw, view.pitch), 1e-4);
    assert_near(camera.free_aim_deg.yaw, aim.yaw - view.yaw, 1e-4);
}

TEST(in_free_aim_the_gun_crosses_its_zone_before_the_view_follows) {
    for (int steps = 1; steps <= 64; steps *= 8) {
        player who = aiming_freely();
        assert_aim_and_view(&who, play(&who, 8, -4, 0.01), (bore_angles){8, -4, 0}, (bore_angles){0});
        for (int step = 0; step < steps; step++) {
            play(&who, 16 / (float)steps, -16 / (float)steps, 0.5 / steps);
        }
        assert_aim_and_view(&who, play(&who, -18, 0, 0.01), (bore_angles){6, -20, 0}, (bore_angles){14, -15, 0});
    }
}

TEST(the_sights_bring_the_view_to_the_gun_and_a_comfort_setting_never_moves_the_gun) {
    player who = aiming_freely();
    const bore_angles aim = {8, 4, 0};
    play(&who, 8, 4, 0.01);
    who.input.ads_alpha = 0.5F;
    assert_aim_and_view(&who, play(&who, 0, 0, 0.01), aim, (bore_angles){3, 1.5F, 0});
    who.input.free_aim = 0;
    assert_aim_and_view(&who, play(&who, 0, 0, 0.01), aim, aim);
}

TEST(a_look_that_the_game_sets_is_centred_and_is_no_turn) {
    player who = aiming_freely();
    bore_angles turn_deg = play(&who, 8, 100, 0.01).turn_deg;
    assert_true(turn_deg.yaw == 8 && turn_deg.pitch == 89);
    who.state.yaw_deg = 140;
    who.state.pitch_deg = 0;
    bore_camera_result camera = play(&who, 2, 0, 0.01);
    assert_true(camera.turn_deg.yaw == 2 && camera.turn_deg.pitch == 0);
    assert_aim_and_view(&who, camera, (bore_angles){142, 0, 0}, (bore_angles){140, 0, 0});
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(a_flinch_throws_the_aim_the_shots_and_the_view_and_comes_back_at_any_frame_rate),
        cmocka_unit_test(shake_and_roll_move_the_view_alone),
        cmocka_unit_test(on_a_wall_the_look_the_lean_and_the_boom_go_by_the_walls_up),
        cmocka_unit_test(walking_round_a_planet_never_spins_the_look),
        cmocka_unit_test(back_on_level_ground_the_yaw_counts_from_the_spaces_forward),
        cmocka_unit_test(when_gravity_flips_the_player_rolls_over_and_faces_the_same_way),
        cmocka_unit_test(in_free_aim_the_gun_crosses_its_zone_before_the_view_follows),
        cmocka_unit_test(the_sights_bring_the_view_to_the_gun_and_a_comfort_setting_never_moves_the_gun),
        cmocka_unit_test(a_look_that_the_game_sets_is_centred_and_is_no_turn),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
