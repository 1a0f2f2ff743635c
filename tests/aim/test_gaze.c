// Gaze, alone and in the weapon solver: where the head and eyes look, their limits, and how they get there.
#include "aim/aimed.h"
#include "boresight/gaze.h"

#define COUNT(array) (sizeof(array) / sizeof((array)[0]))
#define EYE_HEIGHT_M 1.64
#define FAR_M 1e5

/// A head turns about two joints, and is aimed as if about one between them. A far target hardly shows that.
#define HEAD_TOLERANCE_DEG 0.02

/// A rifleman with eyes, whose gaze has no lag, soft edge or saccade unless a test gives it one.
static figure watcher(figure_options options, bool with_eyes) {
    static const figure_joint joints[] = {
        {"root", NULL, 0, 0, 0},
        {"spine", "root", 0, 0, 1.1},
        {"chest", "spine", 0, 0, 1.3},
        {"neck", "chest", 0, 0, 1.5},
        {"head", "neck", 0.02, 0, 1.58},
        {"eye.r", "head", 0.09, 0.03, EYE_HEIGHT_M},
        {"eye.l", "head", 0.09, -0.03, EYE_HEIGHT_M},
        {"upper.r", "chest", -0.08, 0.17, 1.45},
        {"lower.r", "upper.r", 0.02, 0.3, 1.21},
        {"hand.r", "lower.r", 0.22, 0.13, 1.37},
        {"hand.l", "hand.r", 0.44, 0.09, 1.4},
    };
    figure body = figure_from(joints, COUNT(joints), options);
    bore_rig_def *rig = &body.def.rig;
    rig->arm_count = 1;
    rig->arms[0].upper = bore_joint_named("upper.r");
    rig->arms[0].lower = bore_joint_named("lower.r");
    rig->arms[0].hand = bore_joint_named("hand.r");
    rig->body.spine_count = 1;
    rig->body.spine[0].joint = bore_joint_named("chest");
    rig->body.look_count = 2;
    rig->body.look[0] = (bore_link_def){bore_joint_named("neck"), 0.5F, 180};
    rig->body.look[1].joint = bore_joint_named("head");
    rig->eye = (bore_eye_def){bore_joint_named("head"), figure_local(&body, "head", 0.09, 0, EYE_HEIGHT_M)};
    rig->ranges.soft_margin_deg = 0;
    rig->gaze.enabled = true;
    rig->gaze.half_life_s = rig->gaze.saccade_deg = 0;
    rig->gaze.eye_count = with_eyes ? 2 : 0;
    rig->gaze.eyes[0] = bore_joint_named("eye.r");
    rig->gaze.eyes[1] = bore_joint_named("eye.l");
    figure_set_muzzle(&body, "hand.r", 0.8, 0.12, 1.48);
    body.def.mount.sights.front_m = (bore_offset){-0.05F, 0, 0.06F};
    body.def.mount.sights.rear_m = (bore_offset){-0.45F, 0, 0};
    return body;
}

static bore_gaze *gaze_for(const figure *body) {
    bore_error error = {0};
    bore_gaze *gaze = bore_gaze_create(body->skeleton, &body->def.rig, NULL, &error);
    assert_string_equal(error.message, "");
    return gaze;
}

static bore_vec3 toward(const figure *body, double yaw_deg, double pitch_deg, double distance_m) {
    point centre = point_of(figure_point(body, 0, 0, EYE_HEIGHT_M));
    return point_to_floats(point_toward(&body->def.rig.space, centre, yaw_deg, pitch_deg, distance_m));
}

/// Where a joint has taken the rest pose's forward (x), right (y) and up (z), along those same axes.
static affine axes_of(const figure *body, const pose *posed, const char *name) {
    const bore_space *space = &body->def.rig.space;
    affine rest = judge_named(body->skeleton, bore_skeleton_rest_pose(body->skeleton), name);
    affine to_joint = affine_inverse(&rest), now = judge_named(body->skeleton, posed->joints, name);
    point axes[3];
    for (int i = 0; i < 3; i++) {
        point local = affine_vector(&to_joint, point_in_space(space, i == 0, i == 1, i == 2));
        axes[i] = point_unit(point_from_space(space, affine_vector(&now, local)));
    }
    return (affine){axes[0], axes[1], axes[2], point_from_space(space, now.origin)};
}

static double roll_deg_of(affine axes) {
    return atan2(-axes.y.z, axes.z.z) / DEGREE;
}

/// The head's turn about the chest's up, leaving out its swing.
static double twist_deg_of(const figure *body, const pose *posed) {
    affine chest = axes_of(body, posed, "chest"), head = axes_of(body, posed, "head");
    return atan2(point_dot(head.x, chest.y) - point_dot(head.y, chest.x),
                 point_dot(head.x, chest.x) + point_dot(head.y, chest.y)) /
           DEGREE;
}

static double miss_deg_of(const figure *body, const pose *posed, const char *name, bore_vec3 target) {
    affine axes = axes_of(body, posed, name);
    return point_angle_deg(axes.x, point_sub(point_from_space(&body->def.rig.space, point_of(target)), axes.origin));
}

/// For a figure in glTF's space with no seed, whose joints' axes are the model's.
static void pose_joint(figure *body, const char *name, double yaw_deg, double pitch_deg, double roll_deg) {
    bore_quat roll = turn_about((point){0, 0, 1}, roll_deg), pitch = turn_about((point){-1, 0, 0}, pitch_deg);
    body->animated.joints[figure_index(body, name)].rotation =
        turn_then(turn_then(roll, pitch), turn_about((point){0, -1, 0}, yaw_deg));
}

static pose look_on(const figure *body, const bore_gaze *gaze, bore_gaze_state *state, bore_vec3 target, double dt_s) {
    bore_gaze_input input = bore_default_gaze_input();
    input.target = target;
    pose posed = body->animated;
    assert_int_equal(bore_gaze_update(gaze, state, &input, dt_s, posed.joints).flags, 0);
    return posed;
}

static pose look_once(const figure *body, bore_vec3 target) {
    bore_gaze *gaze = gaze_for(body);
    pose posed = look_on(body, gaze, NULL, target, FRAME_S);
    bore_gaze_destroy(gaze);
    return posed;
}

static affine head_toward(const figure *body, double yaw_deg, double pitch_deg) {
    pose posed = look_once(body, toward(body, yaw_deg, pitch_deg, FAR_M));
    return axes_of(body, &posed, "head");
}

static void assert_faces(affine head, double yaw_deg, double pitch_deg, double roll_deg) {
    assert_near(yaw_deg_of(head.x), yaw_deg, HEAD_TOLERANCE_DEG);
    assert_near(pitch_deg_of(head.x), pitch_deg, HEAD_TOLERANCE_DEG);
    assert_near(roll_deg_of(head), roll_deg, HEAD_TOLERANCE_DEG);
}

TEST(a_head_faces_its_target_and_stays_level_in_any_space_mirrored_or_scaled) {
    const bore_space spaces[] = {bore_space_gltf(), bore_space_unity(), bore_space_unreal(), bore_space_godot()};
    for (uint64_t seed = 0; seed < 60; seed++) {
        figure body = watcher((figure_options){.space = spaces[seed % 4], .seed = seed, .scaled = true}, false);
        assert_faces(head_toward(&body, 55, 45), 55, 45, 0);
        assert_faces(head_toward(&body, -40, -50), -40, -50, 0);
        figure_destroy(&body);
    }
}

TEST(a_mirrored_pose_looks_at_the_target_and_not_at_its_reflection) {
    figure body = watcher((figure_options){0}, true);
    body.animated.joints[figure_index(&body, "root")].scale = (bore_vec3){-2, 2, 2};
    bore_vec3 target = toward(&body, 40, 30, 6);
    pose posed = look_once(&body, target);
    assert_at_most(miss_deg_of(&body, &posed, "eye.r", target), AIM_TOLERANCE_DEG);
    assert_at_most(miss_deg_of(&body, &posed, "eye.l", target), AIM_TOLERANCE_DEG);
    figure_destroy(&body);
}

TEST(a_head_without_eye_joints_looks_at_a_near_target_from_the_rigs_eye) {
    figure body = watcher((figure_options){0}, false);
    bore_vec3 target = toward(&body, 30, -20, 0.6);
    pose posed = look_once(&body, target);
    affine head = judge_named(body.skeleton, posed.joints, "head");
    point eye = affine_point(&head, point_of(body.def.rig.eye.position));
    // From the head's own joint, 6 cm lower, it would miss by 6 degrees.
    assert_at_most(point_angle_deg(head.z, point_sub(point_of(target), eye)), 0.5);
    figure_destroy(&body);
}

TEST(each_link_takes_its_weight_of_what_is_left_within_its_limit) {
    figure body = watcher((figure_options){0}, false);
    pose posed = look_once(&body, toward(&body, 50, 0, FAR_M));
    assert_faces(axes_of(&body, &posed, "neck"), 25, 0, 0);
    body.def.rig.body.look[0].max_deg = 10;
    body.def.rig.body.look[1].max_deg = 30;
    posed = look_once(&body, toward(&body, 50, 0, FAR_M));
    assert_faces(axes_of(&body, &posed, "neck"), 10, 0, 0);
    assert_faces(axes_of(&body, &posed, "head"), 40, 0, 0);
    figure_destroy(&body);
}

TEST(yaw_and_pitch_stop_at_their_limits_against_the_chest) {
    figure body = watcher((figure_options){0}, false);
    assert_faces(head_toward(&body, 100, 0), 65, 0, 0);
    assert_faces(head_toward(&body, 0, -85), 0, -60, 0);
    pose_joint(&body, "chest", 40, 0, 0);
    assert_faces(head_toward(&body, 100, 0), 100, 0, 0);
    assert_faces(head_toward(&body, -50, 0), 40 - 65, 0, 0);
    figure_destroy(&body);
}

TEST(a_soft_edge_slows_the_head_before_its_limit) {
    figure body = watcher((figure_options){0}, false);
    body.def.rig.ranges.soft_margin_deg = 12;
    assert_faces(head_toward(&body, 52, 0), 52, 0, 0);
    // x past the margin's start becomes x m / sqrt(x² + m²).
    assert_faces(head_toward(&body, 65, 0), 53 + 12 / sqrt(2), 0, 0);
    figure_destroy(&body);
}

TEST(the_limits_are_never_tighter_than_the_clip) {
    figure body = watcher((figure_options){0}, false);
    pose_joint(&body, "head", 80, 0, 0);
    assert_faces(head_toward(&body, 80, 0), 80, 0, 0);
    assert_faces(head_toward(&body, 72, 0), 72, 0, 0);
    assert_near(yaw_deg_of(head_toward(&body, 100, 0).x), 80, 0.5); // What is allowed is a chord, and not an arc.
    assert_faces(head_toward(&body, -100, 0), -65, 0, 0);
    figure_destroy(&body);
}

TEST(the_head_keeps_its_animated_roll_over_a_bladed_and_pitched_chest) {
    figure body = watcher((figure_options){0}, false);
    pose_joint(&body, "chest", 35, -25, 0);
    assert_faces(head_toward(&body, -10, 10), -10, 10, 0);
    assert_faces(head_toward(&body, 70, -30), 70, -30, 0);
    pose_joint(&body, "head", 0, 0, 12);
    assert_faces(head_toward(&body, 0, 5), 0, 5, 12);

    // A mirror reverses the roll that the clip gave it.
    body.animated.joints[figure_index(&body, "root")].scale.x = -1;
    affine head = head_toward(&body, 0, 5);
    assert_near(atan2(head.y.z, head.z.z) / DEGREE, -12, HEAD_TOLERANCE_DEG);
    figure_destroy(&body);
}

TEST(a_prone_head_lifts_to_look_ahead) {
    figure body = watcher((figure_options){0}, false);
    pose_joint(&body, "root", 0, -90, 0);
    assert_faces(head_toward(&body, 0, 5), 0, -90 + 60, 0);
    pose_joint(&body, "chest", 0, 35, 0);
    assert_faces(head_toward(&body, 20, 0), 20, 0, 0);

    // A clip that lifts the head by more than the limit keeps all of that.
    pose_joint(&body, "chest", 0, 0, 0);
    pose_joint(&body, "head", 0, 90, 0);
    assert_faces(head_toward(&body, 0, 0), 0, 0, 0);
    assert_faces(head_toward(&body, 20, 0), 20, 0, 0);
    assert_faces(head_toward(&body, 180, 0), 0, 0, 0); // Toward its feet is behind it.
    figure_destroy(&body);
}

TEST(a_target_that_passes_behind_is_given_up_without_a_roll_or_a_nod) {
    figure body = watcher((figure_options){0}, true);
    for (int yaw_deg = 0; yaw_deg <= 360; yaw_deg += 5) {
        affine head = head_toward(&body, yaw_deg, 0);
        assert_near(pitch_deg_of(head.x), 0, HEAD_TOLERANCE_DEG);
        assert_near(roll_deg_of(head), 0, HEAD_TOLERANCE_DEG);
    }
    assert_faces(head_toward(&body, 109, 0), 65, 0, 0);
    assert_faces(head_toward(&body, 145, 0), 65 / 2.0, 0, 0);
    pose behind = look_once(&body, toward(&body, 180, 0, FAR_M));
    assert_at_most(judge_largest_step_deg(body.animated.joints, behind.joints, body.joint_count), 0.01);
    figure_destroy(&body);
}

TEST(no_direction_makes_the_head_jump_or_twist_past_its_limit) {
    // The chest's yaw, pitch and roll, then the head's: upright, bladed, bowed, leaning back, prone twice, and supine.
    const double poses[][6] = {{0, 0, 0, 0, 0, 0},     {40, -15, 5, -40, 10, 10}, {0, -50, 0, 0, 45, 0},
                               {0, 30, 20, 0, -20, 0}, {0, -90, 0, 0, 0, 0},      {0, -80, 0, 0, 80, 0},
                               {0, 90, 0, 0, 0, 0}};
    const double step_deg = 1, fastest = 5; // Past a steep target, yaw crosses its 130 degrees in some 30.
    for (size_t i = 0; i < COUNT(poses); i++) {
        figure body = watcher((figure_options){0}, true);
        body.def.rig.ranges.soft_margin_deg = 12;
        pose_joint(&body, "chest", poses[i][0], poses[i][1], poses[i][2]);
        pose_joint(&body, "head", poses[i][3], poses[i][4], poses[i][5]);
        bore_gaze *gaze = gaze_for(&body);
        double worst = 0;
        for (int pitch = -90; pitch <= 90; pitch++) {
            for (int yaw = -180; yaw < 180; yaw += 2) {
                pose here = look_on(&body, gaze, NULL, toward(&body, yaw, pitch, 5), FRAME_S);
                pose beside = look_on(&body, gaze, NULL, toward(&body, yaw + step_deg, pitch, 5), FRAME_S);
                pose above = look_on(&body, gaze, NULL, toward(&body, yaw, pitch + step_deg, 5), FRAME_S);
                worst = fmax(worst, judge_largest_step_deg(here.joints, beside.joints, body.joint_count));
                worst = fmax(worst, judge_largest_step_deg(here.joints, above.joints, body.joint_count));
                assert_at_most(fabs(twist_deg_of(&body, &here)), 65 + HEAD_TOLERANCE_DEG);
            }
        }
        assert_at_most(worst, fastest * step_deg);
        bore_gaze_destroy(gaze);
        figure_destroy(&body);
    }
}

TEST(the_head_takes_its_share_and_the_eyes_converge_on_the_target) {
    figure body = watcher((figure_options){.seed = 7, .scaled = true}, true);
    body.def.rig.body.look_share = 0.7F;
    assert_faces(head_toward(&body, 50, 0), 35, 0, 0);
    bore_vec3 near = toward(&body, 20, -10, 0.5);
    pose posed = look_once(&body, near);
    assert_at_most(miss_deg_of(&body, &posed, "eye.r", near), AIM_TOLERANCE_DEG);
    assert_at_most(miss_deg_of(&body, &posed, "eye.l", near), AIM_TOLERANCE_DEG);
    posed = look_once(&body, toward(&body, 105, 0, FAR_M));
    assert_faces(axes_of(&body, &posed, "eye.l"), 65 + 25, 0, 0);
    figure_destroy(&body);
}

TEST(the_eyes_lead_and_the_head_is_half_way_after_a_half_life_at_any_frame_rate) {
    figure body = watcher((figure_options){0}, true);
    body.def.rig.gaze.half_life_s = 0.1F;
    bore_gaze *gaze = gaze_for(&body);
    bore_vec3 target = toward(&body, 20, 0, FAR_M);
    for (int steps = 1; steps <= 100; steps *= 10) {
        bore_gaze_state state = bore_default_gaze_state();
        pose posed = look_on(&body, gaze, &state, toward(&body, 0, 0, FAR_M), FRAME_S);
        for (int i = 0; i < steps; i++) {
            posed = look_on(&body, gaze, &state, target, 0.1 / steps);
            assert_at_most(miss_deg_of(&body, &posed, "eye.r", target), AIM_TOLERANCE_DEG);
        }
        assert_faces(axes_of(&body, &posed, "head"), 20 * 0.9 / 2, 0, 0);
    }
    bore_gaze_destroy(gaze);
    figure_destroy(&body);
}

TEST(a_flinch_in_the_clip_shows_and_is_then_corrected) {
    figure body = watcher((figure_options){0}, false);
    body.def.rig.gaze.half_life_s = 0.08F;
    bore_gaze *gaze = gaze_for(&body);
    bore_gaze_state state = bore_default_gaze_state();
    bore_vec3 target = toward(&body, 0, 0, FAR_M);
    look_on(&body, gaze, &state, target, FRAME_S);
    pose_joint(&body, "head", 0, 20, 0);
    pose posed = look_on(&body, gaze, &state, target, 0.08);
    assert_faces(axes_of(&body, &posed, "head"), 0, 10, 0);
    posed = look_on(&body, gaze, &state, target, 2);
    assert_faces(axes_of(&body, &posed, "head"), 0, 0, 0);
    bore_gaze_destroy(gaze);
    figure_destroy(&body);
}

static point eye_after(const figure *body, const bore_gaze *gaze, bore_gaze_state *state, uint32_t seed, int steps,
                       double seconds) {
    bore_gaze_input input = {toward(body, 0, 0, FAR_M), 1, seed};
    pose posed = body->animated;
    for (int i = 0; i < steps; i++) {
        posed = body->animated;
        bore_gaze_update(gaze, state, &input, seconds / steps, posed.joints);
    }
    return axes_of(body, &posed, "eye.r").x;
}

TEST(saccades_depend_on_the_seed_and_the_time_but_not_on_the_frame_rate) {
    figure body = watcher((figure_options){0}, true);
    body.def.rig.gaze.saccade_deg = 1.5F;
    bore_gaze *gaze = gaze_for(&body);
    bore_gaze_state slow = bore_default_gaze_state(), fast = slow, other = slow;
    point last = eye_after(&body, gaze, &slow, 1, 1, 0);
    int darts = 0, apart = 0;
    bool was_moving = false;
    for (int frame = 0; frame < 80 * 30; frame++) {
        point eye = eye_after(&body, gaze, &slow, 1, 1, FRAME_S);
        assert_at_most(point_angle_deg(eye, eye_after(&body, gaze, &fast, 1, 7, FRAME_S)), 0.01);
        assert_at_most(point_angle_deg(eye, (point){1, 0, 0}), 1.5 + HEAD_TOLERANCE_DEG);
        apart += point_angle_deg(eye, eye_after(&body, gaze, &other, 2, 1, FRAME_S)) > 0.1;
        bool moving = point_angle_deg(eye, last) > AIM_TOLERANCE_DEG;
        darts += moving && !was_moving;
        was_moving = moving, last = eye;
    }
    assert_in_range(darts, 95, 100); // One in each 0.8 s; now and then two run together.
    assert_true(apart > 70 * 30);
    bore_gaze_destroy(gaze);
    figure_destroy(&body);
}

TEST(weight_fades_the_turn_and_the_result_describes_the_pose) {
    figure body = watcher((figure_options){0}, false);
    bore_gaze *gaze = gaze_for(&body);
    bore_gaze_input input = {toward(&body, 60, 0, FAR_M), 0, 0};
    pose posed = body.animated;
    bore_gaze_update(gaze, NULL, &input, FRAME_S, posed.joints);
    assert_memory_equal(&posed, &body.animated, sizeof posed);

    input.weight = 0.25F;
    bore_gaze_result result = bore_gaze_update(gaze, NULL, &input, FRAME_S, posed.joints);
    affine head = judge_named(body.skeleton, posed.joints, "head");
    assert_faces(axes_of(&body, &posed, "head"), 15, 0, 0);
    assert_near(result.error_deg, 45, HEAD_TOLERANCE_DEG);
    assert_near(result.attention, 1, 0);
    assert_at_most(point_angle_deg(point_of(result.forward), head.z), AIM_TOLERANCE_DEG);
    assert_at_most(point_distance(point_of(result.eye), affine_point(&head, point_of(body.def.rig.eye.position))),
                   HAND_TOLERANCE);
    assert_int_equal(bore_gaze_reads(gaze).count, 5);
    assert_int_equal(bore_gaze_writes(gaze).count, 2);
    bore_gaze_destroy(gaze);
    figure_destroy(&body);
}

TEST(bad_input_leaves_the_pose_and_the_state_alone) {
    figure body = watcher((figure_options){0}, true);
    bore_gaze *gaze = gaze_for(&body);
    bore_gaze_state state = bore_default_gaze_state();
    look_on(&body, gaze, &state, figure_point(&body, 0.01, 0, 1.54), FRAME_S); // Inside the neck is no error.
    look_on(&body, gaze, &state, (bore_vec3){3e38F, 0, 3e38F}, 1e300);
    for (int fault = 0; fault < 5; fault++) {
        bore_gaze_input input = {{fault == 0 ? NAN : 1, 1, 1}, fault == 1 ? INFINITY : 1, 0};
        pose given = body.animated;
        given.joints[figure_index(&body, "eye.l")].rotation.x = fault == 2 ? NAN : 0;
        pose posed = given;
        bore_gaze_state kept = state;
        double dt_s = fault == 3 ? -1 : fault == 4 ? (double)NAN : FRAME_S;
        assert_int_equal(bore_gaze_update(gaze, &kept, &input, dt_s, posed.joints).flags, BORE_AIM_BAD_INPUT);
        assert_memory_equal(&posed, &given, sizeof posed);
        assert_memory_equal(&kept, &state, sizeof state);
    }
    bore_aim_input input = input_at(toward(&body, 0, 0, 10));
    input.look_at.y = NAN;
    assert_no_flag(aim_once(&body, input).result.flags, BORE_AIM_BAD_INPUT);
    input.replace_look = true;
    assert_flag(aim_once(&body, input).result.flags, BORE_AIM_BAD_INPUT);
    bore_gaze_destroy(gaze);
    figure_destroy(&body);
}

TEST(joints_that_make_no_head_with_eyes_are_refused) {
    figure body = watcher((figure_options){0}, true);
    bore_rig_def *rig = &body.def.rig;
    rig->gaze.eyes[1] = bore_joint_named("neck");
    assert_contains(refusal_of(&body).message, "gaze.eyes[1]: \"neck\" isn't under the head");
    rig->gaze.eyes[1] = rig->gaze.eyes[0];
    assert_contains(refusal_of(&body).message, "is the same eye");
    rig->gaze.eye_count = 1;
    body.def.mount.muzzle.joint = rig->gaze.eyes[0];
    assert_contains(refusal_of(&body).message, "carries the muzzle");
    rig->body.look[0].joint = bore_joint_named("upper.r");
    assert_contains(refusal_of(&body).message, "isn't above the head");
    bore_error error = {0};
    rig->body.look_count = 0;
    assert_null(bore_gaze_create(body.skeleton, rig, NULL, &error));
    assert_contains(error.message, "body.look is empty");
    assert_null(bore_gaze_create(NULL, rig, NULL, &error));
    figure_destroy(&body);
}

TEST(an_armed_head_looks_at_its_own_point_until_the_sights_rise) {
    figure body = watcher((figure_options){0}, false);
    body.def.mount.sights.enabled = true;
    bore_aim_input input = input_at(toward(&body, 80, 50, FAR_M));
    aimed outcome = aim_once(&body, input);
    assert_faces(axes_of(&body, &outcome.posed, "head"), 80, 50, 0);

    input.target = toward(&body, 20, 0, FAR_M);
    input.replace_look = true;
    input.look_at = toward(&body, -40, 0, FAR_M / 2);
    for (int halves = 0; halves <= 2; halves++) {
        input.sights = (float)halves / 2;
        outcome = aim_once(&body, input);
        assert_faces(axes_of(&body, &outcome.posed, "head"), -40 + 30 * halves, 0, 0);
        assert_flag(outcome.result.flags, BORE_AIM_ON_TARGET);
    }
    figure_destroy(&body);
}

TEST(a_change_of_look_point_neither_pops_the_head_nor_raises_a_flag) {
    figure body = watcher((figure_options){0}, false);
    body.def.rig.gaze.half_life_s = 0.08F;
    bore_aim *aim = solver_for(&body);
    bore_aim_state state = bore_default_aim_state();
    bore_aim_input input = input_at(toward(&body, 0, 0, FAR_M));
    input.look_at = toward(&body, 60, 0, FAR_M);
    double yaw_deg = 0;
    for (int frame = 0; frame < 240; frame++) {
        aimed outcome = aim_pose(&body, aim, &state, &input, 1.0 / 120, &body.animated);
        double now_deg = yaw_deg_of(axes_of(&body, &outcome.posed, "head").x);
        // A critically damped spring's top speed is its distance times its rate over e.
        assert_at_most(fabs(now_deg - yaw_deg), 60 * (1.67835 / 0.08) / exp(1) / 120 + HEAD_TOLERANCE_DEG);
        assert_int_equal(outcome.result.flags, BORE_AIM_ON_TARGET);
        yaw_deg = now_deg;
        input.replace_look = true;
    }
    assert_near(yaw_deg, 60, HEAD_TOLERANCE_DEG);
    bore_aim_destroy(aim);
    figure_destroy(&body);
}

TEST(a_sighted_eye_stays_on_the_sight_line_whether_at_its_joint_or_off_it) {
    for (int off_joint = 0; off_joint < 2; off_joint++) {
        figure body = watcher((figure_options){0}, true);
        body.def.rig.gaze.saccade_deg = 5;
        body.def.rig.eye = (bore_eye_def){bore_joint_named("eye.r"), {0, 0, off_joint ? 0.012F : 0}};
        body.def.mount.sights.enabled = true;
        bore_aim_input input = input_at(toward(&body, 45, 15, 8));
        input.sights = 1;
        aimed outcome = aim_once(&body, input);
        affine joint = judge_named(body.skeleton, outcome.posed.joints, "eye.r");
        point eye = affine_point(&joint, point_of(body.def.rig.eye.position));
        assert_at_most(point_off_line(eye, point_of(outcome.result.rear_sight), point_of(input.target)),
                       HAND_TOLERANCE);
        assert_at_most(point_distance(eye, point_of(outcome.result.eye)), HAND_TOLERANCE);
        assert_no_flag(outcome.result.flags, BORE_AIM_LIMITS);
        if (!off_joint) {
            assert_at_most(miss_deg_of(&body, &outcome.posed, "eye.r", input.target), AIM_TOLERANCE_DEG);
        }
        figure_destroy(&body);
    }
}

TEST(a_viewmodel_ignores_gaze) {
    figure body = figure_rifleman((figure_options){.carry = AS_VIEWMODEL});
    bore_aim_input input = input_at(figure_target(&body, 30, 10, 10));
    aimed without = aim_once(&body, input);
    body.def.rig.gaze.enabled = true;
    aimed with = aim_once(&body, input);
    assert_memory_equal(&with.posed, &without.posed, sizeof with.posed);
    figure_destroy(&body);
}

enum {
    CROWD = 19
};

typedef struct crowd {
    pose poses[CROWD];
    bore_aim_state states[CROWD];
} crowd;

static void run_crowd(figure *body, int32_t width, crowd *all) {
    body->def.max_width = width;
    bore_aim *aim = solver_for(body);
    dice source = {5};
    memset(all, 0, sizeof *all);
    for (int frame = 0; frame < 40; frame++) {
        bore_aim_input inputs[CROWD];
        bore_aim_job jobs[CROWD];
        for (int i = 0; i < CROWD; i++) {
            inputs[i] = input_at(point_to_floats(point_scale(random_direction(&source), 9)));
            inputs[i].look_at = point_to_floats(point_scale(random_direction(&source), 4));
            inputs[i].replace_look = dice_below(&source, 2) == 0;
            inputs[i].sights = (float)dice_below(&source, 3) / 2;
            inputs[i].seed = UINT32_MAX - (uint32_t)i;
            all->poses[i] = figure_shaken(body, &source, 40);
            jobs[i] = (bore_aim_job){aim, &all->states[i], &inputs[i], all->poses[i].joints, NULL};
        }
        bore_aim_update_batch(jobs, CROWD, FRAME_S);
    }
    bore_aim_destroy(aim);
}

TEST(every_width_gives_the_same_bits) {
    static crowd single, wide;
    figure body = watcher((figure_options){.seed = 3, .scaled = true}, true);
    body.def.rig.gaze.half_life_s = 0.08F;
    body.def.rig.gaze.saccade_deg = 1.5F;
    body.def.rig.ranges.soft_margin_deg = 12;
    body.def.mount.sights.enabled = true;
    run_crowd(&body, 1, &single);
    for (int32_t width = 4; width <= 16; width *= 2) {
        run_crowd(&body, width, &wide);
        assert_memory_equal(&single, &wide, sizeof single);
    }
    figure_destroy(&body);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(a_head_faces_its_target_and_stays_level_in_any_space_mirrored_or_scaled),
        cmocka_unit_test(a_mirrored_pose_looks_at_the_target_and_not_at_its_reflection),
        cmocka_unit_test(a_head_without_eye_joints_looks_at_a_near_target_from_the_rigs_eye),
        cmocka_unit_test(each_link_takes_its_weight_of_what_is_left_within_its_limit),
        cmocka_unit_test(yaw_and_pitch_stop_at_their_limits_against_the_chest),
        cmocka_unit_test(a_soft_edge_slows_the_head_before_its_limit),
        cmocka_unit_test(the_limits_are_never_tighter_than_the_clip),
        cmocka_unit_test(the_head_keeps_its_animated_roll_over_a_bladed_and_pitched_chest),
        cmocka_unit_test(a_prone_head_lifts_to_look_ahead),
        cmocka_unit_test(a_target_that_passes_behind_is_given_up_without_a_roll_or_a_nod),
        cmocka_unit_test(no_direction_makes_the_head_jump_or_twist_past_its_limit),
        cmocka_unit_test(the_head_takes_its_share_and_the_eyes_converge_on_the_target),
        cmocka_unit_test(the_eyes_lead_and_the_head_is_half_way_after_a_half_life_at_any_frame_rate),
        cmocka_unit_test(a_flinch_in_the_clip_shows_and_is_then_corrected),
        cmocka_unit_test(saccades_depend_on_the_seed_and_the_time_but_not_on_the_frame_rate),
        cmocka_unit_test(weight_fades_the_turn_and_the_result_describes_the_pose),
        cmocka_unit_test(bad_input_leaves_the_pose_and_the_state_alone),
        cmocka_unit_test(joints_that_make_no_head_with_eyes_are_refused),
        cmocka_unit_test(an_armed_head_looks_at_its_own_point_until_the_sights_rise),
        cmocka_unit_test(a_change_of_look_point_neither_pops_the_head_nor_raises_a_flag),
        cmocka_unit_test(a_sighted_eye_stays_on_the_sight_line_whether_at_its_joint_or_off_it),
        cmocka_unit_test(a_viewmodel_ignores_gaze),
        cmocka_unit_test(every_width_gives_the_same_bits),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
