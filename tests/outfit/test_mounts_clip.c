// The clip that a mount was made for: how it is named, found again, and given to weapons.
#include "boresight/mounts.h"
#include "boresight/states.h"
#include "support/test.h"

#include <stdio.h>

#define LONG_START "Armature|Armature|Armature|a name that goes on for longer than any setting "
#define COUNT_OF(list) ((int32_t)(sizeof(list) / sizeof *(list)))

static bore_rig_file file_made_for(const char *clip) {
    bore_rig_file file = bore_default_rig_file();
    file.mount_count = 1;
    (void)snprintf(file.mounts[0].clip, BORE_NAME_SIZE, "%s", clip);
    return file;
}

static bore_weapon_def weapon_called(const char *name) {
    bore_weapon_def weapon = bore_default_weapon_def();
    (void)snprintf(weapon.name, sizeof weapon.name, "%s", name);
    return weapon;
}

static int32_t idle_of(const bore_weapon_def *weapon, const char *const *names, int32_t count) {
    return bore_setup_match_clip(names, count, weapon->name, &weapon->animation, BORE_SLOT_IDLE);
}

static int32_t matched(const bore_rig_file *file, bore_weapon_def *weapon, const char *const *names, int32_t count) {
    bore_clip_request request = {weapon, 0, BORE_AUTOMATIC};
    bore_match_clips(file, names, count, &request, 1, NULL);
    return request.clip;
}

TEST(every_clip_is_found_again_and_becomes_the_idle) {
    static const char *const names[] = {"WeaponIdle", "Aim", "aim", "", "", LONG_START "A", LONG_START "B", "Jog"};
    for (int32_t clip = 0; clip < COUNT_OF(names); clip++) {
        bore_rig_file file = file_made_for("");
        bore_weapon_def weapon = weapon_called("rifle");
        bore_mount_record_clip(&file.mounts[0], names, COUNT_OF(names), clip);
        assert_int_equal(matched(&file, &weapon, names, COUNT_OF(names)), clip);
        assert_int_equal(idle_of(&weapon, names, COUNT_OF(names)), clip);
    }
}

TEST(a_clip_is_found_under_an_importers_name_but_never_guessed) {
    static const char *const names[] = {"Pistol|Idle", "moves/Aim_001", "A|Fire", "B|Fire"};
    static const struct {
        const char *recorded;
        int32_t clip;
    } cases[] = {
        {"Armature|Aim.001", 1}, {"Idle", 0},          {"Rifle|Idle", BORE_AUTOMATIC},       {"Fire", BORE_AUTOMATIC},
        {"dle", BORE_AUTOMATIC}, {"", BORE_AUTOMATIC}, {BORE_REST_POSE_NAME, BORE_REST_POSE}};
    for (int32_t i = 0; i < COUNT_OF(cases); i++) {
        bore_rig_file file = file_made_for(cases[i].recorded);
        assert_int_equal(matched(&file, NULL, names, COUNT_OF(names)), cases[i].clip);
    }
}

TEST(a_clip_that_is_named_for_its_file_is_found_in_a_library_of_that_name_and_back) {
    static const char *const names[] = {"Rifle Idle/mixamo_com", "moves/Jog", "moves/Run", "Reload"};
    static const struct {
        const char *recorded;
        int32_t clip;
    } cases[] = {{"Rifle Idle", 0},
                 {"Reload/mixamo_com", 3},
                 {"moves", BORE_AUTOMATIC},
                 {"Rifle", BORE_AUTOMATIC},
                 {"Rifle Idle/Other", BORE_AUTOMATIC}};
    for (int32_t i = 0; i < COUNT_OF(cases); i++) {
        bore_rig_file file = file_made_for(cases[i].recorded);
        assert_int_equal(matched(&file, NULL, names, COUNT_OF(names)), cases[i].clip);
    }
}

TEST(a_weapon_keeps_an_idle_that_it_names_or_has_beside_the_mounts_own_weapon) {
    static const char *const names[] = {"Rifle|WeaponIdle", "Pistol|WeaponIdle", "Aim"};
    bore_weapon_def weapons[] = {weapon_called("pistol"), weapon_called("rifle"), weapon_called("rifle")};
    (void)snprintf(weapons[2].animation.slots[BORE_SLOT_IDLE].clip, BORE_NAME_SIZE, "Aim");
    bore_clip_request requests[COUNT_OF(weapons)];
    for (int32_t i = 0; i < COUNT_OF(weapons); i++) {
        requests[i] = (bore_clip_request){&weapons[i], 0, BORE_AUTOMATIC};
    }
    bore_rig_file file = file_made_for("Rifle|WeaponIdle");
    bore_match_clips(&file, names, COUNT_OF(names), requests, COUNT_OF(requests), NULL);
    assert_int_equal(idle_of(&weapons[0], names, COUNT_OF(names)), 1);
    assert_int_equal(idle_of(&weapons[1], names, COUNT_OF(names)), 0);
    assert_int_equal(idle_of(&weapons[2], names, COUNT_OF(names)), 2);
}

TEST(a_made_stance_keeps_only_an_idle_that_does_not_aim) {
    static const char *const standing[] = {"Idle"}, *const aiming[] = {"Rifle Aiming Idle"};
    bore_stance_joint joint = {0};
    bore_rig_file file = file_made_for(BORE_REST_POSE_NAME);
    file.mounts[0].low_ready = (bore_stance_def){.joint_count = 1, .joints = &joint};
    bore_weapon_def weapon = weapon_called("rifle");
    assert_int_equal(matched(&file, &weapon, standing, 1), 0);
    assert_int_equal(matched(&file, &weapon, aiming, 1), BORE_REST_POSE);
    assert_int_equal(idle_of(&weapon, aiming, 1), -1);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(every_clip_is_found_again_and_becomes_the_idle),
        cmocka_unit_test(a_clip_is_found_under_an_importers_name_but_never_guessed),
        cmocka_unit_test(a_clip_that_is_named_for_its_file_is_found_in_a_library_of_that_name_and_back),
        cmocka_unit_test(a_weapon_keeps_an_idle_that_it_names_or_has_beside_the_mounts_own_weapon),
        cmocka_unit_test(a_made_stance_keeps_only_an_idle_that_does_not_aim),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
