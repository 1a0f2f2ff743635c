// Look input, the two branches and the camera's settings.
#include "boresight/spray.h"
#include "view/views.h"

TEST(positive_look_goes_right_and_up_in_every_space) {
    for (int space = 0; space < SPACE_COUNT; space++) {
        player who = player_in(space);
        bore_camera_result camera = play(&who, 30, 20, 0.01);
        assert_at_most(off_heading_deg(&who.def.space, camera.aim.forward, 30, 20), 1e-4);
        assert_at_most(off_heading_deg(&who.def.space, camera.aim.up, 30, 110), 1e-4);
        assert_no_kick(camera);
    }
}

TEST(sensitivity_and_zoom_scale_both_axes_after_inversion) {
    for (int inverted = 0; inverted < 4; inverted++) {
        player who = player_in(0);
        who.input.sensitivity_deg = 0.125F;
        who.input.zoom_sensitivity = 0.5F;
        who.input.invert_yaw = inverted & 1;
        who.input.invert_pitch = inverted & 2;
        bore_angles look = play(&who, 160, 80, 0.01).look_deg;
        assert_near(look.yaw, inverted & 1 ? -10 : 10, 0);
        assert_near(look.pitch, inverted & 2 ? -5 : 5, 0);
    }
}

TEST(pitch_stops_at_its_limits_and_leaves_them_at_once) {
    player who = player_in(0);
    who.def.max_pitch_down_deg = 60;
    assert_near(play(&who, 0, 500, 0.01).look_deg.pitch, 89, 0);
    assert_near(play(&who, 0, -1, 0.01).look_deg.pitch, 88, 0);
    assert_near(play(&who, 0, -500, 0.01).look_deg.pitch, -60, 0);
}

TEST(yaw_stays_fine_after_a_hundred_thousand_turns) {
    player who = player_in(0);
    for (int i = 0; i < 200000; i++) {
        assert_at_most(fabsf(play(&who, i < 150000 ? 360.5F : -361.5F, 0, 0.01).look_deg.yaw), 180);
    }
    assert_near(who.state.yaw_deg, 0, 0);
    play(&who, 170, 0, 0.01);
    for (int i = 0; i < 1000; i++) {
        play(&who, 1e-6F, 0, 0.01);
    }
    assert_near(who.state.yaw_deg, 170.001, 1e-9);
}

TEST(a_game_may_set_the_look) {
    player who = player_in(0);
    who.state.yaw_deg = 450;
    who.state.pitch_deg = -120;
    bore_angles look = play(&who, 0, 0, 0).look_deg;
    assert_true(look.yaw == 90 && look.pitch == -89);
}

TEST(the_target_is_sprayed_at_the_traced_distance_or_the_default) {
    const float distances_m[][2] = {{7, 7}, {0, 100}, {-1, 100}};
    for (int i = 0; i < 3 * SPACE_COUNT; i++) {
        player who = player_in(i);
        point eye = point_in_space(&who.def.space, 1, 2, 3);
        who.input.position = point_to_floats(eye);
        who.input.spray_deg = (bore_angles){3, 8, 0};
        who.input.trace_distance_m = distances_m[i % 3][0];
        bore_camera_result camera = play(&who, 40, 0, 0.001);
        point expected = point_toward(&who.def.space, eye, 43, 8, distances_m[i % 3][1]);
        assert_at_most(point_distance(point_of(camera.target), expected) / who.def.space.units_per_metre, 1e-4);
        assert_at_most(off_heading_deg(&who.def.space, camera.aim.forward, 40, 0), 1e-4);
        assert_memory_equal(&camera.view.position, &who.input.position, sizeof(bore_vec3));
    }
}

TEST(the_view_takes_its_own_share_of_the_sprays_arc) {
    for (int i = 0; i < 5 * SPACE_COUNT; i++) {
        bore_spray_def spray = bore_default_spray_def();
        spray.pattern.point_count = 1;
        spray.pattern.points_deg[0] = (bore_spray_point){-25, 40};
        player who = player_in(i);
        who.input.spray_deg = bore_spray_offset(&spray, 1);
        who.input.kick_weight = (float)(i % 5) / 4;
        bore_camera_result camera = play(&who, 70, 35, 5);
        assert_at_most(angle_between_deg(camera.direction, bore_spray_direction(&spray, 1, &who.def.space, camera.aim)),
                       1e-4);

        spray.weight = who.input.kick_weight;
        bore_frame expected = bore_spray_camera(&spray, 1, &who.def.space, camera.aim);
        assert_at_most(angle_between_deg(camera.view.forward, expected.forward), 1e-4);
        assert_at_most(angle_between_deg(camera.view.up, expected.up), 1e-4);
    }
}

TEST(a_bad_setting_is_named_with_its_range) {
    bore_error error;
    bore_camera_def def = bore_default_camera_def();
    assert_true(bore_camera_check(&def, &error));
    def.max_pitch_up_deg = 91;
    assert_false(bore_camera_check(&def, &error));
    assert_contains(error.message, "max_pitch_up_deg");
    assert_contains(error.message, "0 to 90");

    def = bore_default_camera_def();
    def.space.up = def.space.forward;
    assert_false(bore_camera_check(&def, &error));
    assert_contains(error.message, "space");
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(positive_look_goes_right_and_up_in_every_space),
        cmocka_unit_test(sensitivity_and_zoom_scale_both_axes_after_inversion),
        cmocka_unit_test(pitch_stops_at_its_limits_and_leaves_them_at_once),
        cmocka_unit_test(yaw_stays_fine_after_a_hundred_thousand_turns),
        cmocka_unit_test(a_game_may_set_the_look),
        cmocka_unit_test(the_target_is_sprayed_at_the_traced_distance_or_the_default),
        cmocka_unit_test(the_view_takes_its_own_share_of_the_sprays_arc),
        cmocka_unit_test(a_bad_setting_is_named_with_its_range),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
