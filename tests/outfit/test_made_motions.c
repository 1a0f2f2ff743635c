// Made motions, on the mannequin without its clips: how far the hands and the gun go, and when.
#include "models.h"
#include "support/judge.h"
#include "support/test.h"

#include <stdio.h>

static const double FRAME_S = 1.0 / 60;

typedef struct actor {
    bore_weapon_def weapons[2];
    bore_outfit_def def;
    int weapon;
    void (*edit)(bore_rig_file *file);
    bore_outfit *outfit;
    const bore_shooter *shooter;
    bore_shooter_state state;
    bore_shooter_input input;
    bore_shooter_result result;
    bore_transform pose[MOST_JOINTS], scratch[4 * MOST_JOINTS];
    const char *support_hand;
} actor;

static actor hero;

/// With the pistol as its second weapon. Breathing and kick are off, so that all that moves is made.
static void cast(bore_outfit_def def, int weapon, bool attaches) {
    hero = (actor){.def = def,
                   .weapon = weapon,
                   .support_hand = "hand_l",
                   .weapons = {models.weapons[weapon], models.weapons[PISTOL]}};
    carry(&hero.def, weapon, attaches ? &models.guns[weapon] : NULL)->weapon = &hero.weapons[0];
    carry(&hero.def, PISTOL, attaches ? &models.guns[PISTOL] : NULL)->weapon = &hero.weapons[1];
    hero.input = bore_default_shooter_input();
    hero.input.comfort = (bore_comfort){0};
    hero.input.replace_target = true;
    hero.input.target = (bore_vec3){0, 1.5F, 100};
}

static void step(double dt_s) {
    pose_at_rest(hero.def.character.skeleton, hero.pose);
    hero.result = bore_shooter_update(hero.shooter, &hero.state, &hero.input, dt_s, hero.pose, hero.scratch, NULL);
    hero.input.gun.reload = hero.input.inspect = hero.input.gun.trigger = false;
}

/// By the weapon, whether its gun is separate, and whether it is held left-handed. Set-up runs once for each.
static bore_outfit *set_ups[GUN_COUNT][2][2];

/// From a rig file alone, with no mesh.
static void start(void) {
    static bore_rig_file file;
    bore_outfit **set_up =
        &set_ups[hero.weapon][hero.def.weapons[0].gun != NULL][hero.def.weapons[0].attach.left_handed];
    *set_up = *set_up ? *set_up : must_outfit(&hero.def);
    file = *bore_outfit_rig_file(*set_up);
    if (hero.edit) {
        hero.edit(&file);
    }
    bore_outfit_def def = hero.def;
    def.rig_file = &file;
    def.character.mesh_count = 0;
    hero.outfit = must_outfit(&def);
    hero.shooter = bore_outfit_shooter(hero.outfit);
    hero.state = bore_shooter_new_state(hero.shooter);
    step(FRAME_S);
}

static int finish(void **state) {
    (void)state;
    bore_outfit_destroy(hero.outfit);
    hero.outfit = NULL;
    return 0;
}

static void run(double seconds) {
    for (long frame = lround(seconds / FRAME_S); frame > 0; frame--) {
        step(FRAME_S);
    }
}

static point place_of(const char *joint) {
    return judge_named(hero.def.character.skeleton, hero.pose, joint).origin;
}

static affine muzzle(void) {
    const bore_outfit_hold *hold = bore_outfit_weapon_hold(hero.outfit, hero.result.posed_weapon);
    return judge_muzzle(hero.def.character.skeleton, hero.pose,
                        &bore_outfit_rig_file(hero.outfit)->mounts[hold->mount].muzzle);
}

/// The support wrist from the muzzle: forward, left and up.
static point hand_on_gun(void) {
    affine gun = muzzle(), to_gun = affine_inverse(&gun);
    return affine_point(&to_gun, place_of(hero.support_hand));
}

static double pitch_deg(void) {
    return asin(muzzle().x.y) / DEGREE;
}

/// The belt is at 1 m, and a wrist is a hand's breadth above what it reaches down for. On the gun it is over 1.25 m.
static bool is_at_belt(void) {
    return place_of(hero.support_hand).y < 1.15;
}

static void expect_on_aim(point grip) {
    assert_at_most(point_angle_deg(muzzle().x, point_sub(point_of(hero.result.target), muzzle().origin)),
                   AIM_TOLERANCE_DEG);
    assert_at_most(point_distance(hand_on_gun(), grip), 0.001);
    assert_false(hero.result.aim.flags & BORE_AIM_LOCKED);
    assert_near(hero.result.let_go, 0, 0);
}

static void reload_with(int32_t ammo) {
    hero.state.gun.weapons[0].ammo = ammo;
    hero.input.gun.reload = true;
}

/// The rifle's magazine hangs from 0.36 to 0.49 m behind the muzzle, down to 0.21 m under the bore.
static void expect_hand_at_magazine(void) {
    assert_at_most(point_distance(hand_on_gun(), (point){-0.43, 0, -0.19}), 0.12);
}

TEST(a_reload_takes_the_hand_to_the_magazine_the_belt_and_back_on_either_side) {
    for (int left_handed = 0; left_handed < 2; left_handed++) {
        cast(unarmed_def(), RIFLE, true);
        hero.def.weapons[0].attach.left_handed = hero.def.weapons[1].attach.left_handed = left_handed;
        hero.support_hand = left_handed ? "hand_r" : "hand_l";
        start();
        point grip = hand_on_gun(), began = place_of(hero.support_hand);
        reload_with(5);
        run(22 * FRAME_S);
        expect_hand_at_magazine();
        run(0.5);
        assert_true(is_at_belt());
        assert_near(hero.result.let_go, 1, 1e-6);
        assert_true(place_of(hero.support_hand).x * (left_handed ? -1 : 1) > 0.05);
        assert_true(point_distance(place_of(hero.support_hand), began) > 0.4);
        run(38 * FRAME_S); // To 1.5 s, when the rounds arrive.
        expect_hand_at_magazine();
        run(0.5 + 0.3);
        expect_on_aim(grip);
        finish(NULL);
    }
}

/// Takes the rifle's magazine from ahead of the trigger, and hangs one under its stock.
static void make_bullpup(bore_rig_file *file) {
    bore_mount_def *mount = &file->mounts[0];
    float wrist_m = mount->grips[0].position_m.forward;
    mount->solid_count = 3;
    mount->solids[0] = (bore_solid_def){{wrist_m - 0.2F, -0.02F, -0.12F}, {wrist_m - 0.12F, 0.02F, 0.02F}};
    mount->solids[1] = (bore_solid_def){{wrist_m - 0.12F, -0.02F, -0.2F}, {wrist_m - 0.04F, 0.02F, 0.02F}};
    mount->solids[2] = (bore_solid_def){{wrist_m - 0.04F, -0.02F, -0.12F}, {0, 0.02F, 0.02F}};
}

TEST(a_bullpup_is_loaded_behind_its_trigger_hand_and_clear_of_the_ribs) {
    cast(unarmed_def(), RIFLE, true);
    hero.edit = make_bullpup;
    start();
    double wrist_m = bore_outfit_rig_file(hero.outfit)->mounts[0].grips[0].position_m.forward;
    reload_with(5);
    run(22 * FRAME_S);
    assert_at_most(point_distance(hand_on_gun(), (point){wrist_m - 0.08, 0, -0.19}), 0.12);
    point between = point_scale(point_add(place_of("hand_l"), place_of("forearm_l")), 0.5);
    point from_spine = point_sub(between, place_of("spine_02"));
    assert_true(hypot(from_spine.x, from_spine.z) > 0.18); // The belly is 0.12 m deep, and the forearm 0.04.
}

TEST(the_result_describes_the_pose_throughout) {
    cast(unarmed_def(), RIFLE, true);
    start();
    reload_with(0);
    for (int frame = 0; frame < 150; frame++) {
        step(FRAME_S);
        affine gun = muzzle();
        assert_at_most(point_distance(gun.origin, point_of(hero.result.aim.muzzle.position)), 1e-5);
        assert_at_most(point_angle_deg(gun.z, point_of(hero.result.aim.muzzle.up)), 1e-3);
        assert_near(hero.result.aim.error_deg,
                    point_angle_deg(gun.x, point_sub(point_of(hero.result.target), gun.origin)), 1e-2);
        assert_int_equal(hero.result.aim.flags & (BORE_AIM_ON_TARGET | BORE_AIM_LOCKED), BORE_AIM_LOCKED);
    }
}

/// With 2 of 6, rounds arrive at 0.8 and 1.3 s. A press at 1.5 s fires at 1.7 s.
TEST(a_reload_by_rounds_fetches_each_one_and_closes_early_for_a_press) {
    cast(unarmed_def(), SHOTGUN, true);
    start();
    point grip = hand_on_gun();
    reload_with(2);
    run(0.3);
    point port = hand_on_gun();
    for (int round = 0; round < 2; round++) {
        run(13 * FRAME_S);
        assert_true(is_at_belt());
        run(17 * FRAME_S);
        assert_at_most(point_distance(hand_on_gun(), port), 0.005);
    }
    run(0.2);
    assert_true(is_at_belt());
    hero.input.gun.trigger = true;
    run(0.2);
    assert_at_most(point_distance(hand_on_gun(), grip), 0.001);
    assert_at_most(fabs(pitch_deg()), 0.5);
    step(FRAME_S);
    assert_int_equal(hero.result.gun.shot_count, 1);
    assert_int_equal(hero.result.gun.ammo, 3);
}

TEST(a_reload_clip_that_a_weapon_names_plays_once_for_each_round) {
    cast(armed_def(), SHOTGUN, false);
    hero.weapons[0].animation.slots[BORE_SLOT_RELOAD] = (bore_slot_def){"Shotgun|WeaponReload", 0};
    start();
    const double ends_s[] = {0.8, 1.3, 1.8},
                 clip_s = bore_clip_duration_s(bore_shooter_clip(hero.shooter, 0, BORE_SLOT_RELOAD));
    reload_with(3);
    for (int frame = 1; frame <= 108; frame++) {
        step(FRAME_S);
        int round = frame <= 48 ? 0 : (frame - 19) / 30;
        double start_s = round > 0 ? ends_s[round - 1] : 0;
        const bore_states_result *states = &hero.result.animation;
        assert_near(states->fades[states->fade_count - 1].time_s,
                    clip_s * (frame * FRAME_S - start_s) / (ends_s[round] - start_s), 1e-4);
    }
}

TEST(a_pump_runs_back_along_the_bore_and_a_bolt_takes_the_hand_off_it_with_the_sights_up) {
    for (int bolt = 0; bolt < 2; bolt++) {
        cast(unarmed_def(), SHOTGUN, true);
        hero.weapons[0].animation.cycle_motion = bolt ? BORE_CYCLE_BOLT : BORE_CYCLE_AUTO;
        hero.weapons[0].spray.weight = 0;
        hero.input.gun.ads = true;
        start();
        run(0.5);
        point grip = hand_on_gun();
        hero.input.gun.trigger = true;
        run(23 * FRAME_S); // 55% of 0.7 s.
        assert_int_equal(hero.result.animation.state, BORE_SLOT_CYCLE);
        assert_near(hero.result.sights, 1, 0);
        assert_at_most(hero.result.aim.error_deg, 1);
        if (bolt) {
            assert_true(grip.x - hand_on_gun().x > 0.15);
        } else {
            assert_at_most(point_distance(hand_on_gun(), point_add(grip, (point){-0.09, 0, 0})), 0.002);
        }
        run(19 * FRAME_S);
        assert_at_most(point_distance(hand_on_gun(), grip), 0.001);
        finish(NULL);
    }
}

static void empty_every_slot(bore_weapon_def *weapon) {
    memset(weapon->animation.slots, 0, sizeof weapon->animation.slots);
}

/// The gun changes in frame `expected`, with both below the chest and pointing down.
static void expect_swap(int expected) {
    hero.input.gun.weapon = 1;
    for (int frame = 1; frame <= 60; frame++) {
        point before = place_of("hand_r");
        step(FRAME_S);
        assert_int_equal(hero.result.posed_weapon, frame >= expected);
        assert_at_most(point_distance(place_of("hand_r"), before), 0.09); // 0.6 m in 0.18 s, at the eased peak.
        if (frame == expected - 1 || frame == expected) {
            assert_at_most(pitch_deg(), -35);
            assert_at_most(place_of("hand_r").y, 1.3);
        }
    }
    assert_true(hero.result.aim.flags & BORE_AIM_ON_TARGET);
}

TEST(in_a_swap_one_gun_goes_down_before_the_other_comes_up_even_with_no_time_for_it) {
    for (int instant = 0; instant < 2; instant++) {
        cast(unarmed_def(), RIFLE, true);
        empty_every_slot(&hero.weapons[0]);
        hero.weapons[0].holster_s = instant ? 0 : 0.29F;
        start();
        expect_swap(instant ? 11 : 18); // 0.18 s is the least.
        assert_int_equal(bore_outfit_gun_in_hand(hero.outfit, &hero.result), 1);
        finish(NULL);
    }
}

TEST(guns_that_clips_hide_by_scale_are_whole_or_hidden_and_never_both_shown) {
    cast(armed_def(), RIFLE, false);
    start();
    hero.input.gun.weapon = 1;
    for (int frame = 0; frame < 45; frame++) {
        step(FRAME_S);
        const bore_skeleton *skeleton = hero.def.character.skeleton;
        assert_near(point_length(judge_named(skeleton, hero.pose, "muzzle").x), hero.result.posed_weapon == 0, 1e-4);
        assert_near(point_length(judge_named(skeleton, hero.pose, "pistol_muzzle").x), hero.result.posed_weapon == 1,
                    1e-4);
    }
    assert_int_equal(hero.result.posed_weapon, 1);
}

static double off_aim_deg(void) {
    return point_angle_deg(muzzle().x, point_sub(point_of(hero.result.target), muzzle().origin));
}

/// In the frame of the shot, and in those that follow it.
static void expect_shot_along_the_bore(void) {
    hero.input.gun.trigger = true;
    step(FRAME_S);
    assert_int_equal(hero.result.gun.shot_count, 1);
    assert_int_equal(hero.result.posed_weapon, hero.result.gun.weapon);
    for (int frame = 0; frame < 6; frame++) {
        assert_at_most(off_aim_deg(), 0.01);
        step(FRAME_S);
    }
}

TEST(a_shot_in_an_inspect_is_drawn_on_the_aim_even_with_no_fire_slot) {
    for (int i = 0; i < 4; i++) {
        cast(unarmed_def(), i % 2 ? SHOTGUN : PISTOL, true);
        hero.weapons[0].spray.weight = 0;
        if (i / 2) {
            empty_every_slot(&hero.weapons[0]);
        }
        start();
        hero.input.inspect = true;
        run(0.7);
        assert_true(off_aim_deg() > 20);
        expect_shot_along_the_bore();
        finish(NULL);
    }
}

TEST(a_gun_that_can_fire_at_once_is_on_the_aim_for_a_shot_at_any_point_of_the_swap) {
    cast(unarmed_def(), RIFLE, true);
    hero.weapons[0].holster_s = hero.weapons[1].holster_s = hero.weapons[0].equip_s = hero.weapons[1].equip_s = 0;
    hero.weapons[0].spray.weight = hero.weapons[1].spray.weight = 0;
    start();
    for (int i = 0; i < 12; i++) {
        hero.state = bore_shooter_new_state(hero.shooter);
        hero.input.gun.weapon = 0;
        step(FRAME_S);
        hero.input.gun.weapon = 1;
        run(i * 0.05);
        hero.input.gun.weapon = i % 2; // Half of them change their mind.
        step(FRAME_S);
        expect_shot_along_the_bore();
    }
}

TEST(a_quick_swap_has_the_gun_up_by_when_it_can_fire) {
    const float holsters_s[] = {0.35F, 0}, equips_s[] = {0.2F, 0.55F};
    for (int i = 0; i < 2; i++) {
        cast(unarmed_def(), RIFLE, true);
        hero.weapons[0].holster_s = holsters_s[i];
        hero.weapons[1].equip_s = equips_s[i];
        start();
        hero.input.gun.weapon = 1;
        run(0.45);
        assert_true(off_aim_deg() > 5);
        run(0.1);
        assert_at_most(off_aim_deg(), 0.5);
        finish(NULL);
    }
}

TEST(the_first_update_equips_only_where_equip_s_asks_and_a_pick_up_always_does) {
    cast(unarmed_def(), RIFLE, true);
    start();
    assert_int_equal(hero.result.animation.state, BORE_SLOT_IDLE);
    assert_true(hero.result.aim.flags & BORE_AIM_ON_TARGET);
    assert_true(bore_gun_pick_up(bore_shooter_gun(hero.shooter), &hero.state.gun, 0));
    run(11 * FRAME_S);
    assert_at_most(pitch_deg(), -50);
    run(13 * FRAME_S); // To the end of its equip_s.
    assert_at_most(fabs(pitch_deg()), 0.5);
    finish(NULL);

    hero.weapons[0].equip_s = 0.6F;
    hero.weapons[0].starts_ready = false;
    start();
    assert_at_most(pitch_deg(), -50);
    run(0.3 - FRAME_S);
    assert_near(pitch_deg(), -30, 8); // Halfway from 60 degrees down, give or take the turn across the body.
    run(0.3 + FRAME_S);
    assert_true(hero.result.aim.flags & BORE_AIM_ON_TARGET);
}

TEST(a_kind_of_weapon_that_is_picked_up_into_a_spare_slot_comes_in_an_ordinary_swap) {
    cast(unarmed_def(), RIFLE, true);
    start();
    bore_outfit *both = hero.outfit;
    hero.def.weapon_count = 1;
    start();
    run(0.2);
    hero.shooter = bore_outfit_shooter(both);
    finish(NULL);
    hero.outfit = both;
    assert_true(bore_gun_pick_up(bore_shooter_gun(hero.shooter), &hero.state.gun, 1));
    expect_swap(19); // The first frame after the rifle's holster of 0.3 s.
}

TEST(the_gun_is_up_for_the_first_shot_after_a_sprint_with_or_without_clips) {
    for (int has_clips = 0; has_clips < 2; has_clips++) {
        cast(has_clips ? armed_def() : unarmed_def(), RIFLE, !has_clips);
        start();
        hero.input.gun.sprint = true;
        run(1);
        assert_true(hero.result.aim.error_deg > 25);
        for (int frame = 0; frame <= 12; frame++) {
            hero.input.gun.trigger = true;
            step(FRAME_S);
            assert_int_equal(hero.result.gun.shot_count, frame == 12);
        }
        assert_at_most(hero.result.aim.error_deg, 2);
        finish(NULL);
    }
}

static void take_for_pistol(bore_rig_file *file) {
    for (int32_t i = 0; i < file->mount_count; i++) {
        file->mounts[i].gun.style = BORE_STYLE_PISTOL;
    }
}

static void hold_arm_in_stance(bore_rig_file *file) {
    static const bore_stance_joint arm = {{"upper_arm_l"}, {0, 0, 0, 1}};
    file->mounts[0].stance = (bore_stance_def){1, &arm};
}

TEST(a_clip_gives_way_if_a_stance_hides_it_or_it_is_for_another_kind_of_gun_and_not_named) {
    void (*const edits[])(bore_rig_file *) = {NULL, take_for_pistol, hold_arm_in_stance};
    for (int i = 0; i < 6; i++) {
        bool names_it = i % 2;
        cast(armed_def(), RIFLE, false);
        hero.edit = edits[i / 2];
        if (names_it) {
            hero.weapons[0].animation.slots[BORE_SLOT_RELOAD] = (bore_slot_def){"Rifle|WeaponReload", 0};
        }
        start();
        assert_int_equal(bore_shooter_clip(hero.shooter, 0, BORE_SLOT_RELOAD) != NULL,
                         !hero.edit || (names_it && hero.edit == take_for_pistol));
        assert_non_null(bore_shooter_clip(hero.shooter, 0, BORE_SLOT_FIRE));
        finish(NULL);
    }
}

static void lower_the_bore(bore_rig_file *file) {
    file->mounts[0].muzzle.forward = (bore_vec3){0, -0.4F, 1};
}

TEST(a_sprint_clip_gives_way_to_the_made_carry_where_the_idle_holds_the_gun_low) {
    const char *const names[] = {"WeaponSprint", "", "Rifle|WeaponSprint"};
    double pitches_deg[3];
    for (int i = 0; i < 3; i++) {
        cast(armed_def(), RIFLE, false);
        hero.edit = lower_the_bore;
        snprintf(hero.weapons[0].animation.slots[BORE_SLOT_SPRINT].clip, BORE_NAME_SIZE, "%s", names[i]);
        start();
        hero.input.gun.sprint = true;
        hero.input.gun.speed_mps = 6;
        run(1);
        pitches_deg[i] = pitch_deg();
        finish(NULL);
    }
    assert_near(pitches_deg[0], pitches_deg[1], 5); // The clip still moves the body underneath.
    assert_true(fabs(pitches_deg[0] - pitches_deg[2]) > 10);
}

TEST(with_made_motions_off_a_reload_without_a_clip_moves_nothing) {
    cast(unarmed_def(), RIFLE, true);
    hero.weapons[0].animation.make_motions = false;
    start();
    point grip = hand_on_gun();
    reload_with(5);
    run(0.9);
    assert_int_equal(hero.result.animation.state, BORE_SLOT_RELOAD);
    assert_at_most(point_distance(hand_on_gun(), grip), 0.001);
}

static void use_one_arm(bore_rig_file *file) {
    file->mounts[0].grip_count = file->mounts[1].grip_count = 1;
}

TEST(with_one_arm_on_the_gun_a_reload_dips_the_gun_and_leaves_the_other_arm_alone) {
    cast(unarmed_def(), PISTOL, true);
    hero.edit = use_one_arm;
    start();
    point main = place_of("hand_r"), other = place_of("hand_l");
    reload_with(5);
    run(0.6);
    assert_true(main.y - place_of("hand_r").y > 0.15);
    assert_at_most(point_distance(place_of("hand_l"), other), 1e-4);
}

static void make_viewmodel(bore_rig_file *file) {
    file->rig.viewmodel.enabled = true;
    file->rig.eye = (bore_eye_def){.position = {0, 1.65F, 0.05F}};
    file->mounts[0].shoulder.enabled = file->mounts[1].shoulder.enabled = false;
}

/// Of a view that looks along +Z from the viewmodel's eye.
static double degrees_under_view(point place) {
    return atan2(1.65 - place.y, place.z - 0.05) / DEGREE;
}

TEST(a_viewmodel_fetches_from_out_of_view_and_swaps_there) {
    cast(unarmed_def(), RIFLE, true);
    hero.edit = make_viewmodel;
    start();
    reload_with(5);
    run(22 * FRAME_S);
    expect_hand_at_magazine();
    run(0.5);
    assert_true(degrees_under_view(place_of("hand_l")) > 50);
    assert_at_most(degrees_under_view(muzzle().origin), 20);
    run(1.5);
    hero.input.gun.weapon = 1;
    while (hero.result.posed_weapon == 0) {
        step(FRAME_S);
    }
    assert_true(degrees_under_view(muzzle().origin) > 50);
}

/// Each motion cuts the last one short. Times are in tenths of a second, which every frame rate shares.
static void play_medley(int frames_per_tenth, point hands[30], double *longest_step_m) {
    hero.state = bore_shooter_new_state(hero.shooter);
    hero.input.gun = bore_default_gun_input();
    step(0.1);
    *longest_step_m = 0;
    for (int tenth = 0; tenth < 30; tenth++) {
        hero.input.inspect = tenth == 0;
        hero.input.gun.trigger = tenth == 4;
        hero.input.gun.reload = tenth == 12;
        hero.input.gun.weapon = tenth >= 17 && tenth != 19;
        hero.input.gun.sprint = tenth >= 25 && tenth < 27;
        for (int frame = 0; frame < frames_per_tenth; frame++) {
            point before = place_of("hand_l");
            step(0.1 / frames_per_tenth);
            if (hero.result.gun.shot_count == 0) { // A shot cuts to the aim.
                *longest_step_m = fmax(*longest_step_m, point_distance(place_of("hand_l"), before));
            }
        }
        hands[tenth] = place_of("hand_l");
    }
}

/// A pop would be as long in a short update as in a long one.
TEST(motions_that_cut_each_other_short_never_pop_and_frame_rates_agree) {
    cast(unarmed_def(), SHOTGUN, true);
    hero.weapons[0].spray.weight = 0;
    start();
    point hands[2][30];
    double steps_m[2];
    play_medley(3, hands[0], &steps_m[0]);
    play_medley(48, hands[1], &steps_m[1]);
    assert_at_most(steps_m[1], steps_m[0] / 12);
    for (int tenth = 0; tenth < 30; tenth++) {
        assert_at_most(point_distance(hands[0][tenth], hands[1][tenth]), 0.01);
    }
}

TEST(a_gun_that_is_inspected_at_a_wall_stays_out_of_it) {
    cast(unarmed_def(), RIFLE, true);
    hero.input.wall_distance_m = 0.5F;
    start();
    run(1);
    hero.input.inspect = true;
    for (int frame = 0; frame < 150; frame++) {
        step(FRAME_S);
        assert_at_most(muzzle().origin.z - hero.result.aim.pivot.z, 0.5);
    }
}

static int tear_down(void **state) {
    for (int i = 0; i < 4 * GUN_COUNT; i++) {
        bore_outfit_destroy(set_ups[i / 4][i / 2 % 2][i % 2]);
    }
    return unload_models(state);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test_teardown(a_reload_takes_the_hand_to_the_magazine_the_belt_and_back_on_either_side, finish),
        cmocka_unit_test_teardown(a_bullpup_is_loaded_behind_its_trigger_hand_and_clear_of_the_ribs, finish),
        cmocka_unit_test_teardown(the_result_describes_the_pose_throughout, finish),
        cmocka_unit_test_teardown(a_reload_by_rounds_fetches_each_one_and_closes_early_for_a_press, finish),
        cmocka_unit_test_teardown(a_reload_clip_that_a_weapon_names_plays_once_for_each_round, finish),
        cmocka_unit_test_teardown(a_pump_runs_back_along_the_bore_and_a_bolt_takes_the_hand_off_it_with_the_sights_up,
                                  finish),
        cmocka_unit_test_teardown(in_a_swap_one_gun_goes_down_before_the_other_comes_up_even_with_no_time_for_it,
                                  finish),
        cmocka_unit_test_teardown(guns_that_clips_hide_by_scale_are_whole_or_hidden_and_never_both_shown, finish),
        cmocka_unit_test_teardown(a_shot_in_an_inspect_is_drawn_on_the_aim_even_with_no_fire_slot, finish),
        cmocka_unit_test_teardown(a_gun_that_can_fire_at_once_is_on_the_aim_for_a_shot_at_any_point_of_the_swap,
                                  finish),
        cmocka_unit_test_teardown(a_quick_swap_has_the_gun_up_by_when_it_can_fire, finish),
        cmocka_unit_test_teardown(the_first_update_equips_only_where_equip_s_asks_and_a_pick_up_always_does, finish),
        cmocka_unit_test_teardown(a_kind_of_weapon_that_is_picked_up_into_a_spare_slot_comes_in_an_ordinary_swap,
                                  finish),
        cmocka_unit_test_teardown(the_gun_is_up_for_the_first_shot_after_a_sprint_with_or_without_clips, finish),
        cmocka_unit_test_teardown(a_clip_gives_way_if_a_stance_hides_it_or_it_is_for_another_kind_of_gun_and_not_named,
                                  finish),
        cmocka_unit_test_teardown(a_sprint_clip_gives_way_to_the_made_carry_where_the_idle_holds_the_gun_low, finish),
        cmocka_unit_test_teardown(with_made_motions_off_a_reload_without_a_clip_moves_nothing, finish),
        cmocka_unit_test_teardown(with_one_arm_on_the_gun_a_reload_dips_the_gun_and_leaves_the_other_arm_alone, finish),
        cmocka_unit_test_teardown(a_viewmodel_fetches_from_out_of_view_and_swaps_there, finish),
        cmocka_unit_test_teardown(motions_that_cut_each_other_short_never_pop_and_frame_rates_agree, finish),
        cmocka_unit_test_teardown(a_gun_that_is_inspected_at_a_wall_stays_out_of_it, finish),
    };
    return cmocka_run_group_tests(tests, load_models, tear_down);
}
