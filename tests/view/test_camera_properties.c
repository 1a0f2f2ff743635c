// What holds for the camera under any input, good or bad.
#include "view/views.h"

#include <float.h>

enum {
    PLAYERS = 100,
    UPDATES = 200
};

static player roll_player(dice *source, int space_index) {
    player who = player_in(space_index);
    who.def.max_pitch_up_deg = roll_float(source, 0, 90);
    who.def.max_pitch_down_deg = roll_float(source, 0, 90);
    who.def.kick_half_life_s = dice_below(source, 8) ? roll_float(source, 0, 0.3) : 0;
    who.def.absorb_pull_down = dice_below(source, 2);
    who.def.boom.offset_m.forward = dice_below(source, 2) ? roll_float(source, -4, 0) : 0;
    who.def.free_pitch_deg = roll_float(source, 0, 20);
    who.input.kick_weight = roll_float(source, -0.2, 1.2);
    who.input.view_keeps = dice_below(source, 2) ? roll_float(source, -0.2, 1.2) : 0;
    return who;
}

static bore_camera_result play_at_random(player *who, dice *source) {
    if (dice_below(source, 4) == 0) {
        bool firing = dice_below(source, 3);
        who->input.spray_deg.yaw = firing ? roll_float(source, -180, 180) : 0;
        who->input.spray_deg.pitch = firing ? roll_float(source, -90, 90) : 0;
    }
    who->input.recovered_deg.pitch = dice_below(source, 4) ? 0 : who->input.spray_deg.pitch / 8;
    who->input.spray_deg.pitch -= who->input.recovered_deg.pitch;
    who->input.spray_age_s = dice_between(source, -0.01, 0.05);
    float look_right = roll_float(source, -400, 400);
    float look_up = roll_float(source, -30, 30);
    return play(who, look_right, look_up, dice_below(source, 10) ? dice_between(source, 0, 0.05) : 0);
}

static void assert_square(bore_frame frame) {
    assert_near(point_length(point_of(frame.forward)), 1, 1e-5);
    assert_near(point_length(point_of(frame.up)), 1, 1e-5);
    assert_near(angle_between_deg(frame.forward, frame.up), 90, 1e-3);
}

TEST(any_input_stays_within_the_limits_and_then_comes_to_rest) {
    dice source = {4};
    for (int trial = 0; trial < PLAYERS; trial++) {
        player who = roll_player(&source, trial);
        for (int i = 0; i < UPDATES; i++) {
            bore_camera_result camera = play_at_random(&who, &source);
            assert_false(camera.bad_input);
            assert_at_most(fabsf(camera.look_deg.yaw), 180);
            assert_at_most(camera.look_deg.pitch, who.def.max_pitch_up_deg);
            assert_at_most(-camera.look_deg.pitch, who.def.max_pitch_down_deg);
            assert_square(camera.view);
        }
        who.input.spray_deg = who.input.recovered_deg = (bore_angles){0};
        who.input.free_aim = 0;
        for (int i = 0; i < 4 * 60; i++) {
            play(&who, 0, 0, 1.0 / 60);
        }
        assert_no_kick(play(&who, 0, 0, 0));
    }
}

TEST(the_kicks_weight_and_spring_never_move_the_aim) {
    dice source = {5};
    for (int trial = 0; trial < PLAYERS; trial++) {
        player who = roll_player(&source, trial);
        player calm = who;
        calm.input.kick_weight = 0;
        calm.def.kick_half_life_s = 1;
        for (int i = 0; i < UPDATES; i++) {
            dice same = source;
            bore_camera_result first = play_at_random(&who, &source);
            bore_camera_result second = play_at_random(&calm, &same);
            assert_memory_equal(&first.aim, &second.aim, sizeof first.aim);
            assert_memory_equal(&first.target, &second.target, sizeof first.target);
        }
    }
}

static void assert_refused(player who, double dt_s, bore_frame view) {
    bore_camera_state before = who.state;
    bore_camera_result camera = bore_camera_update(&who.def, &who.state, &who.input, dt_s);
    assert_true(camera.bad_input);
    assert_memory_equal(&who.state, &before, sizeof before);
    assert_at_most(angle_between_deg(camera.view.forward, view.forward), 0);
    assert_true(isfinite(point_length(point_of(camera.target))));
}

TEST(bad_input_is_flagged_and_changes_nothing) {
    player good = player_in(0);
    good.input.spray_deg.pitch = 5;
    bore_frame view = play(&good, 10, 10, 0.02).view;
    const float poisons[] = {NAN, INFINITY, -INFINITY};
    for (int i = 0; i < 3; i++) {
        player bad = good;
        bore_camera_input *in = &bad.input;
        float *fields[] = {&in->position.x,
                           &in->position.y,
                           &in->position.z,
                           &in->look_right,
                           &in->look_up,
                           &in->sensitivity_deg,
                           &in->zoom_sensitivity,
                           &in->spray_deg.yaw,
                           &in->spray_deg.pitch,
                           &in->spray_deg.roll,
                           &in->kick_weight,
                           &in->trace_distance_m,
                           &in->lean,
                           &in->recovered_deg.pitch,
                           &in->after_shot_deg.pitch,
                           &in->view_keeps,
                           &in->sway_deg.yaw,
                           &in->ads_alpha,
                           &in->flinch_deg.pitch,
                           &in->shake_deg.roll,
                           &in->roll_deg,
                           &in->up.z,
                           &in->free_aim,
                           &in->shoulder,
                           &in->boom_scale,
                           &in->boom_distance_m,
                           &in->to_character.x};
        for (size_t field = 0; field < sizeof fields / sizeof *fields; field++) {
            *fields[field] = poisons[i];
            assert_refused(bad, 0.01, view);
            bad = good;
        }
        assert_refused(good, poisons[i], view);
        bad.input.spray_age_s = poisons[i];
        assert_refused(bad, 0.01, view);
    }
    assert_refused(good, -0.01, view);
    good.input.look_right = FLT_MAX;
    assert_refused(good, 0.01, view);
}

TEST(a_look_set_to_nan_is_flagged_and_still_gives_a_view) {
    player who = player_in(0);
    bore_frame ahead = play(&who, 0, 0, 0).view;
    who.state.yaw_deg = NAN;
    assert_refused(who, 0.01, ahead);
}

TEST(a_trace_that_hit_nothing_still_gives_a_target) {
    player who = player_in(3);
    who.input.trace_distance_m = FLT_MAX;
    bore_camera_result camera = play(&who, 10, 10, 0.01);
    assert_false(camera.bad_input);
    assert_at_most(off_heading_deg(&who.def.space, camera.target, 10, 10), 1e-4);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(any_input_stays_within_the_limits_and_then_comes_to_rest),
        cmocka_unit_test(the_kicks_weight_and_spring_never_move_the_aim),
        cmocka_unit_test(bad_input_is_flagged_and_changes_nothing),
        cmocka_unit_test(a_look_set_to_nan_is_flagged_and_still_gives_a_view),
        cmocka_unit_test(a_trace_that_hit_nothing_still_gives_a_target),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
