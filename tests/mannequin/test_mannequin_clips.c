// The clips of the mannequin's guns.
#include "loaded.h"
#include "support/test.h"

#include <stdio.h>

#define FPS 30.0
#define EXACT_M 1e-5

static const struct gun {
    const char *title, *node, *muzzle, *front_sight;
    bool is_bare; ///< It has only an idle and a fire clip.
} guns[] = {
    {"Rifle", "rifle", "muzzle", "sight_front", false},
    {"Shotgun", "shotgun", "shotgun_muzzle", "shotgun_sight_front", false},
    {"Pistol", "pistol", "pistol_muzzle", "pistol_sight_front", false},
    {"Sniper", "sniper", "sniper_muzzle", "sniper_sight_front", true},
};

static const char *const slots[] = {"Idle",     "Walk",    "Sprint",  "Fire",    "Reload", "ReloadEmpty",
                                    "ADSEnter", "ADSExit", "ADSIdle", "Inspect", "Equip",  "Holster"};

enum {
    GUN_COUNT = sizeof guns / sizeof *guns,
    SLOT_COUNT = sizeof slots / sizeof *slots,
};

static const bore_clip *clip_of(const struct gun *gun, const char *slot) {
    char name[64];
    snprintf(name, sizeof name, "%s|Weapon%s", gun->title, slot);
    return clip_named(name);
}

static int last_key(const bore_clip *clip) {
    return (int)lround(bore_clip_duration_s(clip) * FPS);
}

static bool is(const char *slot, const char *start) {
    return strncmp(slot, start, strlen(start)) == 0;
}

static vec3 on_gun(const struct gun *gun, const char *node) {
    bore_matrix to_gun = matrix_inverse(node_matrix(gun->node));
    return matrix_point(&to_gun, node_position(node));
}

static void assert_only_shown(const struct gun *shown) {
    for (const struct gun *gun = guns; gun < guns + GUN_COUNT; gun++) {
        assert_near(vec3_length(node_matrix(gun->node)->z), gun == shown, 1e-5);
    }
}

static void for_each_clip(void (*check)(const struct gun *gun, const char *slot, const bore_clip *clip)) {
    for (const struct gun *gun = guns; gun < guns + GUN_COUNT; gun++) {
        for (const char *const *slot = slots; slot < slots + SLOT_COUNT; slot++) {
            if (!gun->is_bare || is(*slot, "Idle") || is(*slot, "Fire")) {
                check(gun, *slot, clip_of(gun, *slot));
            }
        }
    }
}

static void check_shown(const struct gun *gun, const char *slot, const bore_clip *clip) {
    (void)slot;
    pose_in(clip, bore_clip_duration_s(clip) / 2);
    assert_only_shown(gun);
}

TEST(one_gun_shows_at_a_time) {
    pose_at_rest();
    assert_only_shown(&guns[0]);
    pose_aiming(1);
    assert_only_shown(&guns[0]);
    for_each_clip(check_shown);
}

// The farthest that any of the body's ends is from where it is in the other pose.
static float pose_distance(const struct gun *gun, const bore_clip *a, double a_s, const bore_clip *b, double b_s) {
    const char *ends[] = {gun->muzzle, "index_03_l", "forearm_l", "forearm_r", "eye_r", "toes_l", "foot_r"};
    float farthest = 0;
    for (size_t i = 0; i < sizeof ends / sizeof *ends; i++) {
        pose_in(a, a_s);
        vec3 first = node_position(ends[i]);
        pose_in(b, b_s);
        farthest = fmaxf(farthest, vec3_distance(node_position(ends[i]), first));
    }
    return farthest;
}

static void check_ends(const struct gun *gun, const char *slot, const bore_clip *clip) {
    const bore_clip *home = is(slot, "Walk") || is(slot, "Sprint") ? clip : clip_of(gun, "Idle");
    float start_m = pose_distance(gun, clip, 0, home, 0);
    float end_m = pose_distance(gun, clip, bore_clip_duration_s(clip), home, 0);
    assert_true(is(slot, "Equip") ? start_m > 0.3 : start_m < EXACT_M);
    assert_true(is(slot, "Holster") ? end_m > 0.3 : end_m < EXACT_M);
}

TEST(loops_close_and_the_rest_join_the_idle) {
    for_each_clip(check_ends);
}

static void check_support_hand(const struct gun *gun, const char *slot, const bore_clip *clip) {
    pose_in(clip_of(gun, "Idle"), 0);
    vec3 grip = on_gun(gun, "middle_02_l");
    float farthest_m = 0, nearest_to_hips_m = INFINITY;
    for (int key = 0; key <= last_key(clip); key++) {
        pose_in(clip, key / FPS);
        farthest_m = fmaxf(farthest_m, vec3_distance(on_gun(gun, "middle_02_l"), grip));
        nearest_to_hips_m =
            fminf(nearest_to_hips_m, vec3_distance(node_position("middle_02_l"), node_position("hips")));
    }
    if (is(slot, "Reload")) {
        assert_true(farthest_m > 0.25 && nearest_to_hips_m < 0.3);
    } else if (is(slot, "Fire") && is(gun->node, "shotgun")) {
        assert_near(farthest_m, 0.08, 0.02); // A pump's stroke is about a shell's length.
    } else {
        assert_at_most(farthest_m, EXACT_M);
    }
}

TEST(the_support_hand_leaves_only_to_reload_and_pump) {
    for_each_clip(check_support_hand);
}

static void check_feet(const struct gun *gun, const char *slot, const bore_clip *clip) {
    (void)gun;
    pose_at_rest();
    float floor_y = node_position("toes_l").y, earlier_z = NAN, slip_m = NAN;
    int planted_keys = 0;
    for (int key = 0; key < last_key(clip); key++) {
        pose_in(clip, key / FPS);
        vec3 toes = node_position("toes_l");
        assert_at_most(floor_y - toes.y, EXACT_M);
        if (toes.y > floor_y + EXACT_M) {
            continue;
        }
        if (++planted_keys == 2) {
            slip_m = earlier_z - toes.z;
        }
        if (planted_keys >= 2) {
            assert_near(earlier_z - toes.z, slip_m, EXACT_M);
        }
        earlier_z = toes.z;
    }
    assert_true(planted_keys > last_key(clip) / 4);
    assert_near(slip_m * FPS, is(slot, "Walk") ? 1.1 : 4.0 * is(slot, "Sprint"), 0.001);
}

TEST(a_planted_foot_goes_back_with_the_floor) {
    for_each_clip(check_feet);
}

// A roll that went the wrong way round would jump by more than a right angle.
static void check_twist(const struct gun *gun, const char *slot, const bore_clip *clip) {
    (void)gun, (void)slot;
    static const char *const twists[] = {"forearm_twist_l", "forearm_twist_r"};
    for (int side = 0; side < 2; side++) {
        pose_in(clip, 0);
        for (int key = 1; key <= last_key(clip); key++) {
            vec3 earlier = node_matrix(twists[side])->y;
            pose_in(clip, key / FPS);
            assert_at_most(vec3_angle(node_matrix(twists[side])->y, earlier) * DEGREES_PER_RADIAN, 45);
        }
    }
}

TEST(forearms_never_flip) {
    for_each_clip(check_twist);
}

// About the forearm, from the rest pose, in which the thumb points the way that the elbow folds.
static float left_wrist_roll_deg(void) {
    vec3 axis = vec3_normalize(vec3_sub(node_position("hand_l"), node_position("forearm_l")));
    vec3 folding = vec3_reject(node_matrix("forearm_l")->z, axis);
    return vec3_angle(folding, vec3_reject(node_matrix("hand_l")->z, axis)) * DEGREES_PER_RADIAN;
}

// A hand under a fore-end is already turned about as far as a wrist goes, so no clip may take it much farther.
static void check_wrist(const struct gun *gun, const char *slot, const bore_clip *clip) {
    if (is(gun->node, "pistol")) {
        return;
    }
    pose_in(clip_of(gun, "Idle"), 0);
    float ready_deg = left_wrist_roll_deg();
    for (int key = 0; key <= last_key(clip); key++) {
        pose_in(clip, key / FPS);
        bool is_down = is(slot, "Sprint") || (is(slot, "Equip") && key == 0);
        assert_at_most(left_wrist_roll_deg(), is_down ? 120 : ready_deg + 10);
    }
}

TEST(lowering_a_long_gun_unwinds_the_support_wrist) {
    for_each_clip(check_wrist);
}

static void check_set_up(const struct gun *gun, const char *slot, const bore_clip *clip) {
    (void)slot;
    bore_setup_input input = bore_model_setup_input(mannequin());
    input.clip = clip;
    bore_setup *setup = bore_setup_create(&input, NULL);
    assert_non_null(setup);
    const bore_preset *best = bore_setup_preset(setup, 0);
    const bore_muzzle_def *muzzle = &best->mount.muzzle;
    assert_string_equal(muzzle->joint.name, gun->muzzle);
    assert_at_most(vec3_length(muzzle->position), EXACT_M);
    assert_at_most(vec3_distance(muzzle->forward, (vec3){0, 0, 1}), 1e-5);
    pose_in(clip, 0);
    assert_near(best->mount.sights.front_m.up, on_gun(gun, gun->front_sight).y, EXACT_M);
    assert_int_equal(best->mount.sights.kind, is(gun->node, "sniper") ? BORE_SIGHT_SCOPE : BORE_SIGHT_IRON);
    assert_int_equal(best->rig.arm_count, 2);
    bore_setup_destroy(setup);
}

TEST(set_up_measures_the_gun_that_shows) {
    for_each_clip(check_set_up);
}

TEST(set_up_picks_the_aiming_clip) {
    const char *names[64];
    int32_t count = bore_model_clip_count(mannequin());
    assert_int_equal(count, 1 + (GUN_COUNT - 1) * SLOT_COUNT + 2);
    for (int32_t i = 0; i < count; i++) {
        names[i] = bore_clip_name(bore_model_clip(mannequin(), i));
    }
    assert_int_equal(bore_setup_pick_clip(names, count), bore_model_find_clip(mannequin(), "Aim", NULL));
}

// A rig file may name a joint by its index, and a game a clip by its own.
TEST(the_nodes_and_clips_of_the_first_release_keep_their_indices) {
    const bore_skeleton *skeleton = bore_model_skeleton(mannequin());
    assert_string_equal(bore_skeleton_name(skeleton, 58), "rifle");
    assert_string_equal(bore_skeleton_name(skeleton, 69), "pistol_sight_rear");
    assert_string_equal(bore_clip_name(bore_model_clip(mannequin(), 36)), "Pistol|WeaponFire");
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(one_gun_shows_at_a_time),
        cmocka_unit_test(loops_close_and_the_rest_join_the_idle),
        cmocka_unit_test(the_support_hand_leaves_only_to_reload_and_pump),
        cmocka_unit_test(a_planted_foot_goes_back_with_the_floor),
        cmocka_unit_test(forearms_never_flip),
        cmocka_unit_test(lowering_a_long_gun_unwinds_the_support_wrist),
        cmocka_unit_test(set_up_measures_the_gun_that_shows),
        cmocka_unit_test(set_up_picks_the_aiming_clip),
        cmocka_unit_test(the_nodes_and_clips_of_the_first_release_keep_their_indices),
    };
    return cmocka_run_group_tests(tests, load_mannequin, unload_mannequin);
}
