// Clips are matched to slots by name, and proposed where a slot keeps its default.
#include "boresight/setup.h"
#include "support/test.h"

#include <stdio.h>

#define CLIPS(...) ((const char *const[]){__VA_ARGS__, NULL})

static const char *const DEFAULT_NAMES[BORE_SLOT_COUNT] = {
    "WeaponHolster",  "WeaponEquip",   "WeaponReloadEmpty", "WeaponReload",  "WeaponFire",
    "WeaponADSEnter", "WeaponADSExit", "WeaponInspect",     "weaponadsidle", "WEAPONSPRINT",
    "WeaponWalk",     "WeaponIdle",    "WeaponCycle"};

static bore_animation_def every_slot(void) {
    bore_animation_def def = {0};
    for (int slot = 0; slot < BORE_SLOT_COUNT; slot++) {
        (void)snprintf(def.slots[slot].clip, BORE_NAME_SIZE, "%s", DEFAULT_NAMES[slot]);
    }
    return def;
}

static const char *match_with(const char *const *names, const char *weapon, const bore_animation_def *def,
                              bore_slot slot) {
    int32_t count = 0;
    while (names[count]) {
        count++;
    }
    int32_t found = bore_setup_match_clip(names, count, weapon, def, slot);
    return found < 0 ? "none" : names[found];
}

static const char *match(const char *const *names, const char *weapon, bore_slot slot) {
    bore_animation_def def = every_slot();
    return match_with(names, weapon, &def, slot);
}

TEST(a_named_clip_wins_whatever_its_case_or_prefix) {
    assert_string_equal(match(CLIPS("Shoot", "Armature|weaponFIRE"), NULL, BORE_SLOT_FIRE), "Armature|weaponFIRE");
}

TEST(the_weapons_name_chooses_among_prefixes) {
    const char *const *names = CLIPS("Rifle|WeaponFire", "Shotgun|WeaponFire", "Armature|Pistol|WeaponFire");
    assert_string_equal(match(names, "shotgun", BORE_SLOT_FIRE), names[1]);
    assert_string_equal(match(names, "Pistol", BORE_SLOT_FIRE), names[2]);
    assert_string_equal(match(names, "Carbine", BORE_SLOT_FIRE), names[0]);
    assert_string_equal(match(names, NULL, BORE_SLOT_FIRE), names[0]);

    bore_animation_def def = {.slots[BORE_SLOT_FIRE].clip = "Shotgun|WeaponFire"};
    assert_string_equal(match_with(names, "Rifle", &def, BORE_SLOT_FIRE), names[1]);
}

TEST(a_weapon_with_its_own_idle_borrows_no_clip_from_another_that_has_one) {
    const char *const *names = CLIPS("Rifle|WeaponIdle", "Rifle|WeaponReload", "Sniper|WeaponIdle", "Any|WeaponFire");
    bore_animation_def def = bore_default_animation_def();
    assert_int_equal(bore_setup_match_clip(names, 4, "Sniper", &def, BORE_SLOT_RELOAD), -1);
    assert_string_equal(match(names, "Sniper", BORE_SLOT_FIRE), names[3]);
    assert_string_equal(match(names, "Carbine", BORE_SLOT_RELOAD), names[1]);
    def.slots[BORE_SLOT_RELOAD] = (bore_slot_def){.clip = "Rifle|WeaponReload"};
    assert_string_equal(match_with(names, "Sniper", &def, BORE_SLOT_RELOAD), names[1]);
}

TEST(only_a_default_name_gets_a_proposal) {
    const char *const *names = CLIPS("Idle", "Shoot", "Reload", "");
    bore_animation_def def = {.slots[BORE_SLOT_FIRE].clip = "Bang", .slots[BORE_SLOT_IDLE].clip = "WeaponFire"};
    for (int slot = 0; slot < BORE_SLOT_COUNT; slot++) {
        assert_string_equal(match_with(names, "Rifle", &def, (bore_slot)slot), "none");
    }
}

TEST(every_slot_has_words_of_its_own) {
    const char *const *names = CLIPS("Put_Away", "Draw", "Reload_Empty", "Reload", "Shoot", "Aim_In", "ADS_Out",
                                     "Inspect", "ADS_Loop", "Gun_Run", "Gun_Walk", "Gun_Idle", "Pump");
    for (int slot = 0; slot < BORE_SLOT_COUNT; slot++) {
        assert_string_equal(match(names, "Rifle", (bore_slot)slot), names[slot]);
    }
}

TEST(a_cycle_takes_a_clip_that_works_an_action_and_none_that_only_names_one) {
    assert_string_equal(match(CLIPS("Jump", "Armature|Bolt"), "Sniper", BORE_SLOT_CYCLE), "Armature|Bolt");
    assert_string_equal(match(CLIPS("Shotgun_Idle", "Shotgun_Pump"), "Shotgun", BORE_SLOT_CYCLE), "Shotgun_Pump");
    const char *const *names = CLIPS("Pump_Shotgun_Idle", "Pump_Shotgun_Fire", "Fist_Pump", "Gun_Walk_Cycle");
    assert_string_equal(match(names, "Shotgun", BORE_SLOT_CYCLE), "none");
    assert_string_equal(match(names, "Shotgun", BORE_SLOT_FIRE), names[1]);
    assert_string_equal(match(names, "Shotgun", BORE_SLOT_WALK), names[3]);
}

TEST(a_family_stays_together) {
    const char *const *names = CLIPS("Pistol_Aim", "Pistol_Fire", "Pistol_Reload", "Rifle_Aim", "Rifle_Fire",
                                     "Shotgun_Idle", "Shotgun_Fire", "Idle");
    assert_string_equal(match(names, "Revolver", BORE_SLOT_FIRE), "Pistol_Fire");
    assert_string_equal(match(names, "Combat Shotgun", BORE_SLOT_IDLE), "Shotgun_Idle");
    assert_string_equal(match(names, "Combat Shotgun", BORE_SLOT_FIRE), "Shotgun_Fire");
    assert_string_equal(match(names, NULL, BORE_SLOT_FIRE), "Rifle_Fire");
    assert_string_equal(match(names, "Rifle", BORE_SLOT_RELOAD), "none");

    bore_animation_def def = {.slots[BORE_SLOT_IDLE].clip = "Pistol_Aim", .slots[BORE_SLOT_FIRE].clip = "WeaponFire"};
    assert_string_equal(match_with(names, "Rifle", &def, BORE_SLOT_FIRE), "Pistol_Fire");
}

TEST(a_body_walks_only_with_an_armed_clip) {
    assert_string_equal(match(CLIPS("Idle", "Fire", "Reload", "Walk"), NULL, BORE_SLOT_WALK), "Walk");
    assert_string_equal(match(CLIPS("Idle", "Fire", "Reload", "Walk", "Jump"), NULL, BORE_SLOT_WALK), "none");
    assert_string_equal(match(CLIPS("Idle", "Walk", "Run"), NULL, BORE_SLOT_SPRINT), "none");
    assert_string_equal(match(CLIPS("Walk", "Rifle_Walk", "Jump"), NULL, BORE_SLOT_WALK), "Rifle_Walk");
}

TEST(missing_arguments_match_nothing) {
    bore_animation_def def = every_slot();
    const char *names[] = {NULL, "|", "Fire"};
    assert_int_equal(bore_setup_match_clip(names, 3, NULL, &def, BORE_SLOT_FIRE), 2);
    assert_int_equal(bore_setup_match_clip(names, 0, NULL, &def, BORE_SLOT_FIRE), -1);
    assert_int_equal(bore_setup_match_clip(NULL, 3, NULL, &def, BORE_SLOT_FIRE), -1);
    assert_int_equal(bore_setup_match_clip(names, 3, NULL, NULL, BORE_SLOT_FIRE), -1);
    assert_int_equal(bore_setup_match_clip(names, 3, NULL, &def, BORE_SLOT_COUNT), -1);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(a_named_clip_wins_whatever_its_case_or_prefix),
        cmocka_unit_test(the_weapons_name_chooses_among_prefixes),
        cmocka_unit_test(a_weapon_with_its_own_idle_borrows_no_clip_from_another_that_has_one),
        cmocka_unit_test(only_a_default_name_gets_a_proposal),
        cmocka_unit_test(every_slot_has_words_of_its_own),
        cmocka_unit_test(a_cycle_takes_a_clip_that_works_an_action_and_none_that_only_names_one),
        cmocka_unit_test(a_family_stays_together),
        cmocka_unit_test(a_body_walks_only_with_an_armed_clip),
        cmocka_unit_test(missing_arguments_match_nothing),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
