// The third-person boom, the rays to trace, and the distance that the pose aims at.
#include "view/views.h"

/// The boom is 2.6 m long, by 12, 5 and 13.
static player over_the_shoulder(int space_index) {
    player who = player_in(space_index);
    who.def.boom.offset_m = (bore_offset){-2.4F, 1, 0};
    who.input.position = point_to_floats(point_in_space(&who.def.space, 0, 0, 1.6));
    return who;
}

static void assert_at(const player *who, bore_vec3 position, double forward_m, double right_m, double up_m) {
    point expected = point_in_space(&who->def.space, forward_m, right_m, up_m);
    assert_at_most(point_distance(point_of(position), expected) / who->def.space.units_per_metre, 2e-5);
}

TEST(the_boom_swings_with_the_look_and_recoil_turns_the_camera_in_place) {
    for (int space = 0; space < SPACE_COUNT; space++) {
        player who = over_the_shoulder(space);
        assert_at(&who, play(&who, 0, 0, 0).view.position, -2.4, 1, 1.6);
        who.input.spray_deg.pitch = 5;
        bore_camera_result camera = play(&who, 90, -30, 1);
        assert_at(&who, camera.view.position, -1, -2.4 * sqrt(0.75), 1.6 + 1.2);
        assert_at(&who, camera.offset, -1, -2.4 * sqrt(0.75), 1.2);
        assert_memory_equal(&camera.aim.position, &camera.view.position, sizeof(bore_vec3));
        assert_at_most(off_heading_deg(&who.def.space, camera.view.forward, 90, -25), 1e-4);
        assert_at_most(off_heading_deg(&who.def.space, camera.heading.forward, 90, 0), 1e-4);
    }
}

TEST(the_sights_shift_it_a_lean_carries_it_and_a_scale_of_zero_is_first_person) {
    player who = over_the_shoulder(0);
    who.def.boom.aimed_shift_m = (bore_offset){1, -0.4F, 0.2F};
    who.input.ads_alpha = 0.5F;
    who.input.lean = who.input.shoulder = -1;
    assert_at(&who, play(&who, 0, 0, 0).view.position, -1.9, -0.8 - 0.25, 1.7 - 0.05);
    who.input.boom_scale = 0;
    bore_camera_result camera = play(&who, 0, 0, 0);
    assert_at(&who, camera.view.position, 0, -0.25, 1.55);
    assert_true(camera.boom_ray.end_m == 0 && camera.aim_ray.start_m == 0);
}

static const int rates_hz[] = {25, 100, 1000};

static bore_camera_result play_for(player *who, double seconds, int rate_hz) {
    bore_camera_result camera = {0};
    for (long frame = lround(seconds * rate_hz); frame > 0; frame--) {
        camera = play(who, 0, 0, 1.0 / rate_hz);
    }
    return camera;
}

TEST(a_change_of_shoulder_passes_behind_the_head_after_its_half_life) {
    for (int i = 0; i < 3; i++) {
        player who = over_the_shoulder(i);
        play(&who, 0, 0, 0);
        who.input.shoulder = -1;
        assert_at(&who, play_for(&who, 0.08, rates_hz[i]).view.position, -2.4, 0, 1.6);
        assert_at(&who, play_for(&who, 1, rates_hz[i]).view.position, -2.4, -1, 1.6);
    }
}

TEST(an_obstacle_brings_the_camera_in_at_once_and_lets_it_out_smoothly) {
    for (int i = 0; i < 3; i++) {
        player who = over_the_shoulder(i + 1);
        who.def.boom.out_half_life_s = 0.2F;
        play(&who, 0, 0, 0);
        who.input.boom_distance_m = 1.3F + 0.2F;
        assert_at(&who, play(&who, 0, 0, 0).view.position, -1.2, 0.5, 1.6);
        who.input.boom_distance_m = -1;
        assert_at(&who, play(&who, 0, 0, 0).view.position, -1.2, 0.5, 1.6);
        assert_at(&who, play_for(&who, 0.2, rates_hz[i]).view.position, -1.8, 0.75, 1.6);
        who.input.boom_distance_m = 0;
        assert_at(&who, play(&who, 0, 0, 0.01).view.position, 0, 0, 1.6);
        who.input.boom_distance_m = 2.8F;
        assert_at(&who, play_for(&who, 2, rates_hz[i]).view.position, -2.4, 1, 1.6);
    }
}

TEST(a_wall_behind_leaves_the_camera_beside_the_head_by_side_m) {
    for (int space = 0; space < SPACE_COUNT; space++) {
        player who = over_the_shoulder(space);
        who.def.boom.side_m = 0.3F;
        assert_at(&who, play(&who, 0, 0, 0).view.position, -2.4, 1.3, 1.6);
        who.input.boom_distance_m = 0.2F;
        bore_camera_result camera = play(&who, 90, 0, 0);
        assert_at(&who, camera.boom_ray.origin, -0.3, 0, 1.6);
        assert_at(&who, camera.view.position, -0.3, 0, 1.6);
        who.input.shoulder = -1;
        who.input.boom_scale = 3;
        assert_at(&who, play(&who, 0, 0, 10).view.position, 0.3, 0, 1.6);
        who.input.boom_scale = 0;
        assert_at(&who, play(&who, 0, 0, 0).view.position, 0, 0, 1.6);
    }
}

TEST(the_camera_is_never_past_the_hit_whatever_the_boom_is_doing) {
    dice source = {3};
    player who = over_the_shoulder(0);
    who.def.boom.aimed_shift_m.forward = -2;
    for (int i = 0; i < 5000; i++) {
        who.input.shoulder = i % 40 < 20 ? 1 : -1;
        who.input.ads_alpha = roll_float(&source, 0, 1);
        who.input.boom_distance_m = i % 9 ? who.input.boom_distance_m : roll_float(&source, 0.2, 6);
        double out_m = point_length(point_of(play(&who, 3, 0, dice_between(&source, 0, 0.05)).offset));
        assert_at_most(out_m, who.input.boom_distance_m - 0.2 + 1e-5);
    }
}

TEST(a_preview_has_this_frames_rays_and_is_what_the_update_returns) {
    for (int space = 0; space < SPACE_COUNT; space++) {
        player who = over_the_shoulder(space);
        play(&who, 0, 0, 0.01);
        who.input.look_right = 90;
        bore_camera_ray boom = bore_camera_preview(&who.def, &who.state, &who.input, 0.01).boom_ray;
        assert_at(&who, boom.origin, 0, 0, 1.6);
        assert_at_most(point_angle_deg(point_of(boom.direction), point_in_space(&who.def.space, -5, -12, 0)), 1e-4);
        assert_near(boom.end_m, 2.8, 1e-6);

        who.input.boom_distance_m = 1.5F;
        bore_camera_result ahead = bore_camera_preview(&who.def, &who.state, &who.input, 0.01);
        assert_at(&who, ahead.aim_ray.origin, -0.5, -1.2, 1.6);
        assert_at_most(off_heading_deg(&who.def.space, ahead.aim_ray.direction, 90, 0), 1e-4);
        assert_near(ahead.aim_ray.start_m, 1.2, 1e-6);
        assert_near(ahead.aim_ray.end_m, 100, 0);

        who.input.trace_distance_m = 6.2F;
        bore_camera_result camera = play(&who, 90, 0, 0.01);
        assert_memory_equal(&camera.aim_ray, &ahead.aim_ray, sizeof camera.aim_ray);
        assert_at(&who, camera.target, -0.5, 5, 1.6);
    }
}

TEST(a_hit_behind_the_character_is_ignored_and_one_beside_it_turns_the_pose_30_degrees) {
    for (int own_boom = 0; own_boom < 2; own_boom++) {
        player who = over_the_shoulder(3);
        if (own_boom) {
            who.def.boom.offset_m = (bore_offset){0};
            who.input.position = point_to_floats(point_in_space(&who.def.space, -2.4, 1, 1.6));
            who.input.to_character = point_to_floats(point_in_space(&who.def.space, 2.4, -1, 0));
        }
        who.input.trace_distance_m = 2.3F;
        bore_camera_result camera = play(&who, 0, 0, 0);
        assert_true(camera.distance_m == 100 && camera.pose_distance_m == 100);
        who.input.trace_distance_m = 2.5F;
        camera = play(&who, 0, 0, 2);
        assert_at(&who, camera.target, 0.1, 1, 1.6);
        assert_at(&who, camera.pose_target, sqrt(3), 1, 1.6);
    }
}

// From 19 m beyond the character to 4, one over the depth and a metre goes from 1/20 to 1/5. Half way is 1/8.
TEST(the_pose_eases_to_a_new_distance_while_the_shots_have_it_at_once) {
    for (int i = 0; i < 3; i++) {
        player who = over_the_shoulder(i);
        who.def.focus_half_life_s = 0.08F;
        who.input.trace_distance_m = 2.4F + 19;
        play(&who, 0, 0, 0);
        who.input.trace_distance_m = 2.4F + 4;
        bore_camera_result camera = play(&who, 0, 0, 0);
        assert_at(&who, camera.target, 4, 1, 1.6);
        assert_at(&who, camera.pose_target, 19, 1, 1.6);
        assert_near(play_for(&who, 0.08, rates_hz[i]).pose_distance_m, 2.4 + 7, 1e-4);
        camera = play_for(&who, 1, rates_hz[i]);
        assert_memory_equal(&camera.pose_target, &camera.target, sizeof camera.target);
    }
}

TEST(after_a_teleport_nothing_eases_in_from_the_old_place) {
    for (int says_so = 0; says_so < 2; says_so++) {
        player who = over_the_shoulder(0);
        who.input.boom_distance_m = 0;
        play(&who, 0, 0, 0.01);
        who.input.boom_distance_m = -1;
        who.input.shoulder = -1;
        who.input.trace_distance_m = 7.4F;
        who.input.teleported = says_so;
        who.state.yaw_deg = says_so ? 0 : 180;
        double facing = says_so ? 1 : -1;
        bore_camera_result camera = play(&who, 0, 0, 0.01);
        assert_true(camera.teleported && camera.turn_deg.yaw == 0);
        assert_at(&who, camera.view.position, -2.4 * facing, -facing, 1.6);
        assert_at(&who, camera.pose_target, 5 * facing, -facing, 1.6);
    }
}

TEST(a_bad_boom_is_named) {
    bore_error error;
    player who = over_the_shoulder(0);
    who.def.boom.margin_m = -1;
    assert_false(bore_camera_check(&who.def, &error));
    assert_contains(error.message, "boom.margin_m");
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(the_boom_swings_with_the_look_and_recoil_turns_the_camera_in_place),
        cmocka_unit_test(the_sights_shift_it_a_lean_carries_it_and_a_scale_of_zero_is_first_person),
        cmocka_unit_test(a_change_of_shoulder_passes_behind_the_head_after_its_half_life),
        cmocka_unit_test(an_obstacle_brings_the_camera_in_at_once_and_lets_it_out_smoothly),
        cmocka_unit_test(a_wall_behind_leaves_the_camera_beside_the_head_by_side_m),
        cmocka_unit_test(the_camera_is_never_past_the_hit_whatever_the_boom_is_doing),
        cmocka_unit_test(a_preview_has_this_frames_rays_and_is_what_the_update_returns),
        cmocka_unit_test(a_hit_behind_the_character_is_ignored_and_one_beside_it_turns_the_pose_30_degrees),
        cmocka_unit_test(the_pose_eases_to_a_new_distance_while_the_shots_have_it_at_once),
        cmocka_unit_test(after_a_teleport_nothing_eases_in_from_the_old_place),
        cmocka_unit_test(a_bad_boom_is_named),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
