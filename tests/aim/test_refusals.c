// Definitions and arguments that are refused or warned of, and clips whose names say little.
#include "aim/aimed.h"
#include "boresight/blend.h"
#include "boresight/clip.h"
#include "boresight/limb.h"
#include "boresight/mounts.h"
#include "boresight/rig.h"
#include "boresight/stance.h"
#include "boresight/states.h"
#include "boresight/weapon.h"

#define assert_refused(change, part)                        \
    do {                                                    \
        figure body = figure_rifleman((figure_options){0}); \
        bore_aim_def *def = &body.def;                      \
        change;                                             \
        bore_error error = refusal_of(&body);               \
        assert_contains(error.message, part);               \
        figure_destroy(&body);                              \
    } while (0)

static void give_leg(bore_aim_def *def, const char *hips, const char *upper) {
    def->rig.hips.joint = bore_joint_named(hips);
    def->rig.hips.leg_count = 2;
    def->rig.hips.legs[0] =
        (bore_leg_def){bore_joint_named(upper), bore_joint_named("lower.l"), bore_joint_named("hand.l")};
    def->rig.hips.legs[1] = def->rig.hips.legs[0];
}

TEST(the_spine_must_be_under_the_hips) {
    assert_refused(give_leg(def, "thigh", "thigh"), "body.spine[0].joint");
    assert_refused(give_leg(def, def->rig.body.spine[0].joint.name, "thigh"), "body.spine[0].joint");
}

TEST(a_clavicle_must_be_above_its_own_arm_alone) {
    assert_refused(def->rig.arms[0].clavicle = bore_joint_named("chest"), "above no other arm");
    assert_refused(def->rig.arms[0].clavicle = bore_joint_named("thigh"), "above this arm's upper joint");
    assert_refused(def->rig.arms[0].clavicle = def->rig.arms[0].upper, "above this arm's upper joint");
}

TEST(a_skeleton_needs_joints_parents_and_a_pose) {
    const int32_t parent = BORE_NO_JOINT;
    const bore_skeleton_def defs[] = {{0}, {.joint_count = 1}, {.joint_count = 1, .parents = &parent}};
    bore_error error;
    assert_null(bore_skeleton_create(NULL, &error));
    for (size_t i = 0; i < sizeof defs / sizeof *defs; i++) {
        assert_null(bore_skeleton_create(&defs[i], &error));
        assert_contains(error.message, "a skeleton needs");
    }
}

TEST(a_joint_outside_the_skeleton_has_no_parent) {
    figure body = figure_rifleman((figure_options){0});
    assert_int_equal(bore_skeleton_parent(body.skeleton, -1), BORE_NO_JOINT);
    assert_int_equal(bore_skeleton_parent(body.skeleton, body.joint_count), BORE_NO_JOINT);
    figure_destroy(&body);
}

TEST(stances_masks_and_limbs_need_all_their_arguments) {
    figure body = figure_rifleman((figure_options){0});
    bore_error error;
    assert_null(bore_stance_create(NULL, &body.def.rig, &body.def.mount, NULL, &error));
    assert_null(bore_stance_create(body.skeleton, NULL, &body.def.mount, NULL, &error));
    assert_null(bore_stance_create(body.skeleton, &body.def.rig, NULL, NULL, &error));
    assert_contains(error.message, "A stance needs");
    assert_null(bore_mask_create(body.skeleton, NULL, NULL, &error));
    assert_null(bore_mask_create(NULL, &(bore_mask_def){0}, NULL, &error));
    assert_contains(error.message, "a mask needs");
    assert_null(bore_limb_create(body.skeleton, NULL, &error));
    bore_limb_def limb = bore_default_limb_def();
    memset(&limb.arm, 0xff, sizeof limb.arm);
    assert_null(bore_limb_create(body.skeleton, &limb, &error));
    assert_contains(error.message, "arm");
    memset(&limb.space, 0xff, sizeof limb.space);
    assert_null(bore_limb_create(body.skeleton, &limb, &error));
    assert_int_equal(error.status, BORE_INVALID);
    figure_destroy(&body);
}

TEST(matching_mounts_refuses_what_is_missing_or_out_of_range) {
    figure body = figure_rifleman((figure_options){0});
    static bore_rig_file file;
    file.mount_count = 1;
    bore_mount_request request = bore_default_mount_request();
    bore_error error;
    assert_false(bore_match_mounts(NULL, body.skeleton, &request, 1, &error));
    assert_false(bore_match_mounts(&file, NULL, &request, 1, &error));
    assert_false(bore_match_mounts(&file, body.skeleton, NULL, 1, &error));
    assert_false(bore_match_mounts(&file, body.skeleton, &request, -1, &error));
    assert_contains(error.message, "Matching mounts needs");
    const int32_t muzzles[] = {-7, body.joint_count};
    for (size_t i = 0; i < 2; i++) {
        request.muzzle = muzzles[i];
        assert_false(bore_match_mounts(&file, body.skeleton, &request, 1, &error));
        assert_contains(error.message, "no joint of the character");
    }
    request.mount = -7;
    assert_false(bore_match_mounts(&file, body.skeleton, &request, 1, &error));
    assert_int_equal(error.status, BORE_NOT_FOUND);
    file.mount_count = BORE_MAX_MOUNTS + 1;
    assert_false(bore_match_mounts(&file, body.skeleton, &request, 1, &error));
    assert_int_equal(error.status, BORE_INVALID);
    figure_destroy(&body);
}

TEST(no_mount_suits_without_both_names) {
    assert_false(bore_setup_mount_suits(NULL, "rifle"));
    assert_false(bore_setup_mount_suits("rifle", NULL));
}

TEST(a_mount_records_no_clip_outside_the_list) {
    const char *const names[] = {"Aim"};
    bore_mount_def mount = {.clip = "Old"};
    bore_mount_record_clip(&mount, NULL, 1, 0);
    assert_string_equal(mount.clip, "");
    bore_mount_record_clip(&mount, names, 1, -7);
    assert_string_equal(mount.clip, "");
    bore_mount_record_clip(&mount, names, 1, 1);
    assert_string_equal(mount.clip, "");
}

TEST(a_clip_has_no_track_outside_its_list) {
    bore_clip *clip = bore_clip_create(&(bore_clip_def){.name = "Empty", .joint_count = 1}, NULL);
    assert_non_null(clip);
    assert_null(bore_clip_track(clip, -1));
    assert_null(bore_clip_track(clip, 0));
    bore_clip_destroy(clip);
}

TEST(a_clip_needs_the_tracks_that_it_counts) {
    bore_error error;
    assert_null(bore_clip_create(NULL, &error));
    assert_null(bore_clip_create(&(bore_clip_def){.joint_count = 1, .track_count = -1}, &error));
    assert_null(bore_clip_create(&(bore_clip_def){.joint_count = 1, .track_count = 1}, &error));
    assert_contains(error.message, "track_count");
}

TEST(no_aiming_clip_is_picked_from_nothing_or_from_melee) {
    assert_int_equal(bore_setup_pick_clip(NULL, 1), -1);
    assert_int_equal(bore_setup_pick_clip((const char *const[]){"Gun_Melee"}, 1), -1);
}

static int32_t match(const char *first, const char *second, bore_slot slot) {
    bore_weapon_def weapon = bore_default_weapon_def();
    return bore_setup_match_clip((const char *const[]){first, second}, 2, NULL, &weapon.animation, slot);
}

TEST(a_clip_that_says_weapon_suits_its_slot) {
    assert_int_equal(match("Death", "Idle_Weapon", BORE_SLOT_IDLE), 1);
    assert_int_equal(match("Death", "Pump_Weapon", BORE_SLOT_CYCLE), 1);
    assert_int_equal(match("Reload", "Pump_Slow", BORE_SLOT_CYCLE), 1);
}

TEST(of_equal_clips_the_shortest_name_wins_in_any_order) {
    assert_int_equal(match("Reload_Slow", "Reload", BORE_SLOT_RELOAD), 1);
    assert_int_equal(match("Reload", "Reload_Slow", BORE_SLOT_RELOAD), 0);
}

TEST(firing_from_an_idle_beats_other_firing_and_can_be_the_idle) {
    assert_int_equal(match("Idle_Shoot", "Shoot", BORE_SLOT_FIRE), 0);
    assert_int_equal(match("Shoot", "Idle_Shoot", BORE_SLOT_FIRE), 1);
    assert_int_equal(match("Shoot", "Idle_Shoot", BORE_SLOT_IDLE), 1);
}

TEST(a_walk_is_proposed_only_if_it_holds_a_weapon) {
    bore_weapon_def weapon = bore_default_weapon_def();
    memcpy(weapon.animation.slots[BORE_SLOT_WALK].clip, "WeaponWalk", sizeof "WeaponWalk");
    const char *const names[] = {"Walk", "Walk_Weapon"};
    assert_int_equal(bore_setup_match_clip(names, 2, NULL, &weapon.animation, BORE_SLOT_WALK), 1);
}

TEST(a_track_needs_a_known_interpolation) {
    const float zeros[3] = {0};
    const bore_track track = {
        .interpolation = (bore_interpolation)3, .key_count = 1, .times_s = zeros, .values = zeros};
    bore_error error;
    assert_null(bore_clip_create(&(bore_clip_def){.joint_count = 1, .track_count = 1, .tracks = &track}, &error));
    assert_contains(error.message, "values of their enums");
}

TEST(a_weapon_with_a_bad_number_fails_its_check) {
    bore_weapon_def weapon = bore_default_weapon_def();
    weapon.ads.fov_deg = NAN;
    bore_error error;
    assert_false(bore_weapon_check(&weapon, NULL, &error));
    assert_contains(error.message, "fov_deg");
}

TEST(without_a_rig_a_request_for_a_clip_is_left_alone) {
    bore_clip_request request = {.clip = BORE_AUTOMATIC};
    bore_match_clips(NULL, NULL, 0, &request, 1, NULL);
    assert_int_equal(request.clip, BORE_AUTOMATIC);
}

typedef struct listener {
    const char *part;
    int count;
} listener;

static void hear(void *user, const char *message) {
    listener *self = user;
    self->count += strstr(message, self->part) != NULL;
}

#define assert_warned(change, text, times)                                             \
    do {                                                                               \
        bore_weapon_def weapon = bore_default_weapon_def();                            \
        weapon.ads.fov_deg = 0;                                                        \
        change;                                                                        \
        listener heard = {text, 0};                                                    \
        assert_true(bore_weapon_check(&weapon, &(bore_warnings){hear, &heard}, NULL)); \
        assert_int_equal(heard.count, times);                                          \
    } while (0)

TEST(a_setting_without_effect_is_warned_of) {
    assert_warned(weapon.magazine.by_round.open_s = 1, "by_round has no effect until its round_s", 1);
    assert_warned(weapon.magazine.by_round.close_s = 1, "by_round has no effect until its round_s", 1);
    assert_warned(weapon.scope.sway_deg.yaw = 1, "scope has no effect", 1);
    assert_warned(weapon.scope.sway_deg.pitch = 1, "scope has no effect", 1);
    assert_warned(weapon.ads.viewmodel_fov_deg = 40, "ads has no effect", 1);
    assert_warned(weapon.ads.scope_alpha = 0.5F, "ads has no effect", 1);
}

TEST(a_burst_is_never_too_long_for_an_endless_magazine) {
    assert_warned((weapon.magazine.size = 0, weapon.fire_modes[0].trigger = BORE_TRIGGER_BURST), "burst_shots", 0);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(the_spine_must_be_under_the_hips),
        cmocka_unit_test(a_clavicle_must_be_above_its_own_arm_alone),
        cmocka_unit_test(a_skeleton_needs_joints_parents_and_a_pose),
        cmocka_unit_test(a_joint_outside_the_skeleton_has_no_parent),
        cmocka_unit_test(stances_masks_and_limbs_need_all_their_arguments),
        cmocka_unit_test(matching_mounts_refuses_what_is_missing_or_out_of_range),
        cmocka_unit_test(no_mount_suits_without_both_names),
        cmocka_unit_test(a_mount_records_no_clip_outside_the_list),
        cmocka_unit_test(a_clip_has_no_track_outside_its_list),
        cmocka_unit_test(a_clip_needs_the_tracks_that_it_counts),
        cmocka_unit_test(no_aiming_clip_is_picked_from_nothing_or_from_melee),
        cmocka_unit_test(a_clip_that_says_weapon_suits_its_slot),
        cmocka_unit_test(of_equal_clips_the_shortest_name_wins_in_any_order),
        cmocka_unit_test(firing_from_an_idle_beats_other_firing_and_can_be_the_idle),
        cmocka_unit_test(a_walk_is_proposed_only_if_it_holds_a_weapon),
        cmocka_unit_test(a_track_needs_a_known_interpolation),
        cmocka_unit_test(a_weapon_with_a_bad_number_fails_its_check),
        cmocka_unit_test(without_a_rig_a_request_for_a_clip_is_left_alone),
        cmocka_unit_test(a_setting_without_effect_is_warned_of),
        cmocka_unit_test(a_burst_is_never_too_long_for_an_endless_magazine),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
