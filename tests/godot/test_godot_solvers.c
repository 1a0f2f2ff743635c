// The extension's three solvers on the mannequin, judged by the bones that they leave in the stand-in engine.
#include "scene.h"

static const bore_vec3 targets[] = {{0, 1.5F, 10}, {4, 3, 6}, {-3, 0.2F, 5}};

static variant *start_solver(const char *class_name, variant *outfit, variant *pose) {
    variant *solver = new_object(class_name);
    call(solver, "start", outfit, pose);
    return solver;
}

static void aim_at(const variant *solver, bore_vec3 target, double influence) {
    set(call(solver, "get_input"), "target", vector(target));
    call(solver, "reset");
    call(solver, "update", real(FRAME_S), real(influence), flag(false), flag(true));
}

static bool is_on_target(const variant *aim_result) {
    return get(aim_result, "flags")->whole & engine_constant("AIM_ON_TARGET");
}

static void assert_at_rest(const character *who) {
    assert_memory_equal(who->skeleton->object->bones, bore_skeleton_rest_pose(who->source),
                        (size_t)bore_skeleton_joint_count(who->source) * sizeof(bore_transform));
}

/// Hangs the rifle on the hand as the hold says, and follows its own "muzzle" mark, which faces +Z.
static double rifle_error_deg(const character *who, const variant *hold, bore_vec3 target) {
    const bore_skeleton *rifle = models.guns[RIFLE].skeleton;
    affine mark = judge_named(rifle, bore_skeleton_rest_pose(rifle), "muzzle");
    affine hand = judge_joint(who->source, who->skeleton->object->bones, (int32_t)get(hold, "attach_joint")->whole);
    const gd_transform *local = get(hold, "attach_local")->transform;
    const float(*rows)[3] = local->rows;
    affine gun = {{rows[0][0], rows[1][0], rows[2][0]},
                  {rows[0][1], rows[1][1], rows[2][1]},
                  {rows[0][2], rows[1][2], rows[2][2]},
                  {local->origin[0], local->origin[1], local->origin[2]}};
    point muzzle = affine_point(&hand, affine_point(&gun, mark.origin));
    return point_angle_deg(affine_vector(&hand, affine_vector(&gun, mark.z)), point_sub(point_of(target), muzzle));
}

TEST(a_separate_rifle_is_held_and_aimed) {
    bore_outfit_def def = unarmed_def();
    character who = new_character(&def.character, true);
    variant *outfit = set_up_with_rifle(&who), *hold = call(outfit, "get_hold", whole(0));
    assert_true(is_null(call(outfit, "get_hold", whole(1))));
    assert_int_equal(call(outfit, "get_preset_names", whole(0))->array.count, get(hold, "preset_count")->whole);
    variant *solver = start_solver("BoresightAimSolver", outfit, who.pose);
    drop(outfit);
    drop(who.model);
    for (size_t i = 0; i < sizeof targets / sizeof *targets; i++) {
        undo_modifiers(&who);
        aim_at(solver, targets[i], 1);
        assert_at_most(rifle_error_deg(&who, hold, targets[i]), AIM_TOLERANCE_DEG);
        assert_true(is_on_target(call(solver, "get_result")));
    }

    // Godot blends these bones by the influence, so they get the whole pose.
    undo_modifiers(&who);
    aim_at(solver, targets[0], 0.5);
    assert_at_most(rifle_error_deg(&who, hold, targets[0]), AIM_TOLERANCE_DEG);
    assert_false(is_on_target(call(solver, "get_result")));

    call(solver, "set_debugging", flag(true));
    aim_at(solver, targets[0], 1);
    assert_false(is_null(call(solver, "get_debug_shape", whole(0))));
    call(solver, "set_debugging", flag(false));
    assert_true(is_null(call(solver, "get_debug_shape", whole(0))));
}

TEST(a_saved_rig_aims_without_meshes) {
    character who = new_unarmed(true);
    variant *outfit = outfit_with_rifle(&who, false);
    aim_at(start_solver("BoresightAimSolver", outfit, who.pose), targets[1], 1);
    assert_at_most(rifle_error_deg(&who, call(outfit, "get_hold", whole(0)), targets[1]), AIM_TOLERANCE_DEG);
}

TEST(a_characters_own_gun_is_aimed_in_its_clip) {
    bore_outfit_def def = armed_def();
    character who = new_character(&def.character, true);
    hand_over_clip(who.model, def.clips[0]);
    variant *outfit = new_object("BoresightOutfit");
    add_weapon(outfit, null(), null());
    assert_true(call(outfit, "create", who.model, null(), text(""), null())->flag);
    assert_int_equal(get(call(outfit, "get_hold", whole(0)), "clip")->whole, 0);

    bore_transform *bones = who.skeleton->object->bones;
    bore_clip_sample(def.clips[0], 0, bones);
    const variant *held = call(outfit, "get_held_joint_to_model", whole(0), text("muzzle"));
    assert_same_transform(held->transform, judge_named(who.source, bones, "muzzle"), 0.02); // The clip breathes.

    bore_muzzle_def muzzle = muzzle_of(outfit);
    aim_at(start_solver("BoresightAimSolver", outfit, who.pose), targets[1], 1);
    assert_at_most(judge_aim_error_deg(who.source, bones, &muzzle, targets[1]), AIM_TOLERANCE_DEG);
}

TEST(bones_that_godot_doesnt_undo_are_blended_and_restored) {
    character who = new_unarmed(false);
    variant *outfit = outfit_with_rifle(&who, false), *solver = start_solver("BoresightAimSolver", outfit, who.pose);
    const bore_transform *bones = who.skeleton->object->bones, *rest = bore_skeleton_rest_pose(who.source);
    int32_t count = bore_skeleton_joint_count(who.source);
    aim_at(solver, targets[1], 1);
    double whole_deg = judge_largest_step_deg(rest, bones, count);
    assert_true(whole_deg > 30);

    // The pose that was written isn't taken for animation.
    int writes = who.skeleton->object->change_count;
    aim_at(solver, targets[1], 1);
    assert_int_equal(who.skeleton->object->change_count, writes);

    aim_at(solver, targets[1], 0.25);
    assert_near(judge_largest_step_deg(rest, bones, count), whole_deg / 4, 0.01);
    call(who.pose, "restore");
    assert_at_rest(&who);
    aim_at(solver, targets[1], 0);
    assert_at_rest(&who);
}

/// Runs for that long, and counts the events of one type.
static int count_events(const variant *solver, double duration_s, const char *type) {
    int count = 0;
    for (long frame = 0; frame < lround(duration_s / FRAME_S); frame++) {
        int mark = mark_values();
        call(solver, "update", real(FRAME_S), real(1));
        for (variant *event = call(solver, "next_event"); !is_null(event); event = call(solver, "next_event")) {
            count += get(event, "type")->whole == engine_constant(type);
        }
        drop_values_since(mark);
    }
    return count;
}

TEST(a_shooter_fires_at_its_rate_and_reloads_once) {
    const bore_weapon_def *rifle = &models.weapons[RIFLE];
    variant *solver = start_solver("BoresightShooterSolver", bodiless_outfit("rifle"), null());
    variant *input = call(solver, "get_input"), *result = call(solver, "get_result");
    assert_int_equal(count_events(solver, 2, "GUN_SHOT"), 0);
    int64_t full = get(result, "gun.ammo")->whole;
    set(input, "gun.trigger", flag(true));
    int shots = count_events(solver, 0.95, "GUN_SHOT");
    assert_int_equal(shots, (int)ceil(0.95 * rifle->fire_modes[0].rounds_per_minute / 60));
    assert_int_equal(get(result, "gun.ammo")->whole, full - shots);

    set(input, "gun.trigger", flag(false));
    set(input, "gun.reload", flag(true));
    assert_int_equal(count_events(solver, 4, "GUN_RELOAD_COMMIT"), 1);
    assert_false(get(input, "gun.reload")->flag);
    assert_int_equal(get(result, "gun.ammo")->whole, full);
}

TEST(pellets_leave_along_the_look_in_godots_axes) {
    variant *solver = start_solver("BoresightShooterSolver", bodiless_outfit("shotgun"), null());
    call(solver, "set_look", real(90 + 720), real(0));
    count_events(solver, 2, "GUN_SHOT");
    set(call(solver, "get_input"), "gun.trigger", flag(true));
    call(solver, "update", real(FRAME_S), real(1));
    variant *shot = get(call(solver, "next_event"), "shot");
    assert_true(get(shot, "pellets")->whole > 1);
    for (int64_t pellet = 0; pellet < get(shot, "pellets")->whole; pellet++) {
        point direction = point_of(call(solver, "get_pellet_direction", shot, whole(pellet))->vector);
        assert_near(point_length(direction), 1, 1e-6);
        assert_at_most(point_angle_deg(direction, (point){1, 0, 0}), get(shot, "cone_deg")->real + 1e-3);
    }
}

TEST(another_outfit_ends_the_last_ones_events_and_play_goes_on) {
    variant *old = bodiless_outfit("rifle"), *solver = start_solver("BoresightShooterSolver", old, null());
    drop(old);
    count_events(solver, 2, "GUN_SHOT");
    set(call(solver, "get_input"), "gun.trigger", flag(true));
    call(solver, "update", real(0.5), real(1));
    int64_t ammo = get(call(solver, "get_result"), "gun.ammo")->whole;
    assert_true(call(solver, "start", bodiless_outfit("rifle"), null())->flag);
    assert_true(is_null(call(solver, "next_event")));
    set(call(solver, "get_input"), "gun.trigger", flag(false));
    call(solver, "update", real(FRAME_S), real(1));
    assert_int_equal(get(call(solver, "get_result"), "gun.ammo")->whole, ammo);
}

TEST(a_shooter_with_a_body_aims_it) {
    character who = new_unarmed(true);
    variant *outfit = outfit_with_rifle(&who, true), *solver = start_solver("BoresightShooterSolver", outfit, who.pose);
    variant *input = call(solver, "get_input");
    set(input, "replace_target", flag(true));
    set(input, "target", vector(targets[1]));
    set(input, "comfort.sway", real(0));
    for (int step = 0; step < 20; step++) {
        undo_modifiers(&who);
        call(solver, "update", real(0.25), real(1));
    }
    assert_at_most(rifle_error_deg(&who, call(outfit, "get_hold", whole(0)), targets[1]), AIM_TOLERANCE_DEG);

    undo_modifiers(&who);
    call(solver, "update", real(NAN), real(1));
    assert_true(get(call(solver, "get_result"), "bad_input")->flag);
    assert_at_rest(&who);
}

TEST(gaze_turns_the_head_to_its_target) {
    character who = new_unarmed(true);
    variant *solver = new_object("BoresightGazeSolver");
    variant *rig = call(who.model, "propose_gaze");
    assert_true(call(rig, "set_json", text("body.look_share"), text("1"))->flag);
    assert_true(call(solver, "start", rig, who.pose)->flag);
    const bore_vec3 target = {3, 1.7F, 8};
    set(call(solver, "get_input"), "target", vector(target));
    for (int step = 0; step < 20; step++) {
        undo_modifiers(&who);
        call(solver, "update", real(0.25), real(1), real(1));
    }
    affine rest = judge_named(who.source, bore_skeleton_rest_pose(who.source), "head"), unposed = affine_inverse(&rest);
    affine head = judge_named(who.source, who.skeleton->object->bones, "head");
    point facing = affine_vector(&head, affine_vector(&unposed, (point){0, 0, 1}));
    variant *result = call(solver, "get_result");
    assert_at_most(point_angle_deg(facing, point_of(get(result, "forward")->vector)), AIM_TOLERANCE_DEG);
    point to_target = point_sub(point_of(target), point_of(get(result, "eye")->vector));
    assert_at_most(point_angle_deg(facing, to_target), AIM_TOLERANCE_DEG);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        // Set-up is slow, so these two share out the ways of calling.
        TYPED_TEST(a_separate_rifle_is_held_and_aimed),
        UNTYPED_TEST(a_characters_own_gun_is_aimed_in_its_clip),
        SCRIPT_TEST(a_saved_rig_aims_without_meshes),
        SCRIPT_TEST(bones_that_godot_doesnt_undo_are_blended_and_restored),
        SCRIPT_TEST(a_shooter_fires_at_its_rate_and_reloads_once),
        SCRIPT_TEST(pellets_leave_along_the_look_in_godots_axes),
        SCRIPT_TEST(another_outfit_ends_the_last_ones_events_and_play_goes_on),
        SCRIPT_TEST(a_shooter_with_a_body_aims_it),
        SCRIPT_TEST(gaze_turns_the_head_to_its_target),
    };
    return cmocka_run_group_tests(tests, load_models, unload_models);
}
