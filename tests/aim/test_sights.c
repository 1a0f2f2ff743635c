// Sights, straightening and the pose override.
#include "aim/aimed.h"

typedef struct sighting {
    point eye, front, rear, target; ///< In metres along (forward, right, up).
} sighting;

static figure sighted_figure(figure_options options) {
    figure body = figure_rifleman(options);
    body.def.mount.sights.enabled = true;
    return body;
}

static bore_aim_input sighted_at(const figure *body, double yaw_deg, double pitch_deg, double distance_m) {
    bore_aim_input input = input_at(figure_target(body, yaw_deg, pitch_deg, distance_m));
    input.sights = 1;
    return input;
}

static sighting sighting_of(const figure *body, const aimed *outcome, const bore_aim_input *input) {
    const bore_rig_def *rig = &body->def.rig;
    point eye = point_of(input->replace_eye ? input->eye : rig->eye.position);
    if (!input->replace_eye && rig->eye.joint.name[0] != '\0') {
        affine head = judge_named(body->skeleton, outcome->posed.joints, rig->eye.joint.name);
        eye = affine_point(&head, eye);
    }
    return (sighting){point_from_space(&rig->space, eye), affine_point(&outcome->muzzle, (point){-0.05, 0, 0.06}),
                      affine_point(&outcome->muzzle, (point){-0.5, 0, 0.064}),
                      point_from_space(&rig->space, point_of(input->target))};
}

static void check_in_line(const figure *body, const aimed *outcome, const bore_aim_input *input) {
    sighting line = sighting_of(body, outcome, input);
    assert_no_flag(outcome->result.flags, BORE_AIM_LIMITS);
    assert_flag(outcome->result.flags, BORE_AIM_ON_TARGET);
    assert_at_most(point_off_line(line.front, line.eye, line.target), HAND_TOLERANCE);
    assert_at_most(point_off_line(line.rear, line.eye, line.target), HAND_TOLERANCE);
    assert_at_most(point_angle_deg(point_sub(line.front, line.rear), point_sub(line.target, line.front)),
                   AIM_TOLERANCE_DEG);
    assert_at_most(outcome->left.distance, HAND_TOLERANCE);
}

TEST(both_sights_lie_on_the_line_from_eye_to_target_looking_up_and_leaning) {
    static const figure_carry carries[] = {IN_HAND, ON_OWN_JOINT, AS_VIEWMODEL};
    for (uint64_t seed = 0; seed < 24; seed++) {
        figure body = sighted_figure((figure_options){.space = seed % 2 ? bore_space_unreal() : bore_space_gltf(),
                                                      .carry = carries[seed % 3],
                                                      .seed = seed,
                                                      .scaled = true});
        body.def.rig.straighten = seed % 4 < 2 ? 1 : 0;
        bore_aim *aim = solver_for(&body);
        affine hips = judge_named(body.skeleton, body.animated.joints, "hips");
        affine to_hips = affine_inverse(&hips);
        for (int roll_deg = -20; roll_deg <= 20; roll_deg += 20) {
            pose leaning = body.animated;
            bore_quat *rotation = &leaning.joints[figure_index(&body, "spine")].rotation;
            *rotation = turn_then(
                *rotation, turn_about(affine_vector(&to_hips, point_of(figure_point(&body, 1, 0, 0))), roll_deg));
            for (int i = 0; i < 7 * 11; i++) {
                int pitch_deg = i / 7 * 17 - 85;
                bore_aim_input input = sighted_at(&body, i % 7 * 30 - 90, pitch_deg, 200);
                aimed outcome = aim_pose(&body, aim, NULL, &input, FRAME_S, &leaning);
                check_in_line(&body, &outcome, &input);
            }
        }
        bore_aim_destroy(aim);
        figure_destroy(&body);
    }
}

TEST(the_blend_in_is_smooth_with_the_hands_on_the_weapon) {
    figure body = sighted_figure((figure_options){.seed = 3});
    bore_aim_input input = sighted_at(&body, -50, 25, 10);
    aimed previous = {0};
    for (int step = 0; step <= 100; step++) {
        input.sights = (float)step / 100;
        aimed outcome = aim_once(&body, input);
        assert_flag(outcome.result.flags, BORE_AIM_ON_TARGET);
        assert_at_most(outcome.left.distance, HAND_TOLERANCE);
        assert_at_most(
            step > 0 ? judge_largest_step_deg(previous.posed.joints, outcome.posed.joints, body.joint_count) : 0, 1);
        previous = outcome;
    }
    figure_destroy(&body);
}

static double relief_of(const figure *body, bore_aim_input input) {
    aimed outcome = aim_once(body, input);
    check_in_line(body, &outcome, &input);
    sighting line = sighting_of(body, &outcome, &input);
    return point_distance(line.rear, line.eye);
}

TEST(eye_relief_is_as_animated_unless_set_and_gives_way_to_reach_and_walls) {
    figure body = sighted_figure((figure_options){.carry = AS_VIEWMODEL});
    bore_aim_input input = sighted_at(&body, 40, 10, 10);
    assert_near(relief_of(&body, input), 0.3 - 0.08, 0.001);
    body.def.mount.sights.eye_relief_m = 0.6F;
    assert_near(relief_of(&body, input), 0.6, 1e-6);
    body.def.mount.sights.eye_relief_m = 0;
    input.wall_distance_m = 0.7F;
    assert_near(relief_of(&body, input), 0.7 - 0.02 - 0.5, 0.002);
    figure_destroy(&body);

    body = sighted_figure((figure_options){0});
    body.def.mount.sights.eye_relief_m = 0.6F;
    input.wall_distance_m = 0;
    assert_at_most(relief_of(&body, input), 0.4);
    assert_flag(aim_once(&body, input).result.flags, BORE_AIM_REACH_SHIFTED);
    figure_destroy(&body);
}

TEST(the_game_may_give_the_eye_and_one_out_of_reach_is_flagged) {
    figure body = sighted_figure((figure_options){.seed = 5});
    bore_aim_input input = sighted_at(&body, 10, 0, 10);
    input.replace_eye = true;
    input.eye = figure_point(&body, 0, 0.1, 1.55);
    assert_true(relief_of(&body, input) > 0.1);

    input.eye = figure_point(&body, 0, 1.2, 1.55);
    aimed outcome = aim_once(&body, input);
    sighting line = sighting_of(&body, &outcome, &input);
    assert_flag(outcome.result.flags, BORE_AIM_OFF_SIGHTS);
    assert_near(outcome.result.sights_error_m, point_off_line(line.rear, line.eye, line.target), 1e-5);
    assert_at_most(outcome.left.distance, HAND_TOLERANCE);
    figure_destroy(&body);
}

TEST(converging_makes_the_bore_hit_and_keeps_the_front_sight_on_the_line) {
    figure body = sighted_figure((figure_options){.seed = 7});
    bore_aim_input input = sighted_at(&body, 0, 20, 5);
    assert_true(aim_once(&body, input).error_deg > 0.1);
    body.def.mount.sights.converge = true;
    for (int yaw_deg = -90; yaw_deg <= 90; yaw_deg += 30) {
        input = sighted_at(&body, yaw_deg, 20, 5);
        body.def.mount.sights.eye_relief_m = yaw_deg > 0 ? 0.5F : 0;
        aimed outcome = aim_once(&body, input);
        sighting line = sighting_of(&body, &outcome, &input);
        assert_exact(outcome);
        assert_at_most(point_off_line(line.front, line.eye, line.target), HAND_TOLERANCE);
        assert_in_range(point_off_line(line.rear, line.eye, line.target) * 1e4, 1, 150);
    }
    figure_destroy(&body);
}

TEST(the_added_rotation_has_a_spring) {
    figure body = sighted_figure((figure_options){0});
    body.def.mount.sights.half_life_s = 0.05F;
    bore_aim *aim = solver_for(&body);
    bore_aim_state state = bore_default_aim_state();
    bore_aim_input input = sighted_at(&body, 0, 0, 3);
    double sighted_deg = pitch_deg_of(aim_once(&body, input).muzzle.x);
    input.sights = 0;
    double hip_deg = pitch_deg_of(aim_pose(&body, aim, &state, &input, FRAME_S, &body.animated).muzzle.x);
    input.sights = 1;
    aimed outcome = aim_pose(&body, aim, &state, &input, 0.05, &body.animated);
    assert_flag(outcome.result.flags, BORE_AIM_SETTLING);
    assert_near(pitch_deg_of(outcome.muzzle.x), (hip_deg + sighted_deg) / 2, 0.01);
    outcome = aim_pose(&body, aim, &state, &input, 1, &body.animated);
    check_in_line(&body, &outcome, &input);
    bore_aim_destroy(aim);
    figure_destroy(&body);
}

static double cant_deg_of(const aimed *outcome) {
    return fabs(atan2(outcome->muzzle.y.z, outcome->muzzle.z.z)) / DEGREE;
}

TEST(straightening_rolls_about_the_bore_toward_the_given_up) {
    figure body = figure_rifleman((figure_options){0});
    body.def.mount.muzzle.up = figure_point(&body, 0, sin(30 * DEGREE), cos(30 * DEGREE));
    body.def.rig.body.spine_count = 0;
    body.def.rig.reach.enabled = false;
    body.def.rig.straighten = 1;
    bore_aim_input input = input_at(figure_target(&body, -20, 0, 1000));
    for (int half = 0; half <= 2; half++) {
        input.straighten = (float)half / 2;
        aimed outcome = aim_once(&body, input);
        assert_exact(outcome);
        assert_near(cant_deg_of(&outcome), 30 - 15 * half, 0.001);
    }
    input = input_at(figure_target(&body, 0, 0, 1e5));
    input.up = figure_point(&body, 0, 3, 3);
    aimed outcome = aim_once(&body, input);
    assert_near(cant_deg_of(&outcome), 45, 0.001);

    aimed previous = {0};
    for (int pitch_deg = 60; pitch_deg <= 90; pitch_deg++) {
        outcome = aim_once(&body, input_at(figure_target(&body, 0, pitch_deg, 1000)));
        assert_at_most(pitch_deg > 60 ? point_angle_deg(previous.muzzle.z, outcome.muzzle.z) : 0, 4);
        previous = outcome;
    }
    figure_destroy(&body);
}

TEST(the_override_places_the_muzzle_by_its_weight_before_aiming) {
    for (int by_joint = 0; by_joint < 2; by_joint++) {
        figure body = figure_rifleman((figure_options){.seed = 9, .scaled = true});
        bore_override_def *place = &body.def.mount.pose_override;
        bore_muzzle_def muzzle = body.def.mount.muzzle;
        figure_set_muzzle(&body, "head", 0.7, 0.02, 1.4);
        *place = (bore_override_def){1, body.def.mount.muzzle.joint, body.def.mount.muzzle.position,
                                     body.def.mount.muzzle.forward, body.def.mount.muzzle.up};
        if (!by_joint) {
            *place = (bore_override_def){1,
                                         {""},
                                         figure_point(&body, 0.7, 0.02, 1.4),
                                         figure_point(&body, 1, 0, 0),
                                         figure_point(&body, 0, 0, 1)};
        }
        body.def.mount.muzzle = muzzle;
        bore_aim_input input = input_at(figure_target(&body, 0, 0, 1e6));
        for (int half = 1; half <= 2; half++) {
            input.pose_override = (float)half / 2;
            aimed outcome = aim_once(&body, input);
            assert_exact(outcome);
            assert_at_most(point_distance(outcome.muzzle.origin,
                                          (point){0.8 - 0.05 * half, 0.12 - 0.05 * half, 1.48 - 0.04 * half}),
                           1e-5);
        }
        figure_destroy(&body);
    }
}

TEST(an_eye_that_moves_with_the_weapon_is_reported_off_the_sights) {
    figure body = figure_rifleman((figure_options){.carry = AS_VIEWMODEL});
    body.def.rig.eye = (bore_eye_def){bore_joint_named("head"), figure_local(&body, "head", 0.08, 0.04, 1.64)};
    body.def.rig.viewmodel.root_count = 1;
    body.def.rig.viewmodel.roots[0] = bore_joint_named("root");
    body.def.mount.sights.enabled = true;
    bore_aim_input input = input_at(figure_target(&body, 20, 10, 20));
    input.sights = 1;
    aimed outcome = aim_once(&body, input);
    affine head = judge_named(body.skeleton, outcome.posed.joints, "head");
    point eye = affine_point(&head, point_of(body.def.rig.eye.position));
    double off_m = point_off_line(point_of(outcome.result.rear_sight), eye, point_of(input.target));
    assert_true(off_m > 0.1);
    assert_near(outcome.result.sights_error_m, off_m, 1e-5);
    assert_flag(outcome.result.flags, BORE_AIM_OFF_SIGHTS);
    figure_destroy(&body);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(both_sights_lie_on_the_line_from_eye_to_target_looking_up_and_leaning),
        cmocka_unit_test(the_blend_in_is_smooth_with_the_hands_on_the_weapon),
        cmocka_unit_test(eye_relief_is_as_animated_unless_set_and_gives_way_to_reach_and_walls),
        cmocka_unit_test(the_game_may_give_the_eye_and_one_out_of_reach_is_flagged),
        cmocka_unit_test(converging_makes_the_bore_hit_and_keeps_the_front_sight_on_the_line),
        cmocka_unit_test(the_added_rotation_has_a_spring),
        cmocka_unit_test(straightening_rolls_about_the_bore_toward_the_given_up),
        cmocka_unit_test(the_override_places_the_muzzle_by_its_weight_before_aiming),
        cmocka_unit_test(an_eye_that_moves_with_the_weapon_is_reported_off_the_sights),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
