// An outfit's definition that is wrong is refused, with the name of the field.
#include "outfit/models.h"
#include "support/test.h"

static bore_outfit_def with_rifle(void) {
    bore_outfit_def def = unarmed_def();
    carry(&def, RIFLE, &models.guns[RIFLE]);
    return def;
}

static void assert_refused(const bore_outfit_def *def, const char *part) {
    bore_error error = {0};
    assert_null(bore_outfit_create(def, &error));
    assert_contains(error.message, part);
}

TEST(a_list_that_is_missing_or_too_long_is_refused) {
    const bore_clip *none = NULL;
    bore_outfit_def def = with_rifle();
    def.weapon_count = BORE_MAX_WEAPONS + 1;
    assert_refused(&def, "weapon_count");
    def = with_rifle();
    def.clip_count = -1;
    assert_refused(&def, "clip_count is -1");
    def.clip_count = 1;
    assert_refused(&def, "clip_count is 1");
    def.clips = &none;
    assert_refused(&def, "clips[0]");
    def.character.skeleton = NULL;
    assert_refused(&def, "skeleton");
    assert_refused(NULL, "skeleton");
}

TEST(a_weapon_with_a_wrong_gun_muzzle_or_clip_is_refused) {
    bore_setup_input empty = bore_default_setup_input();
    bore_outfit_def def = with_rifle();
    def.weapons[0].gun = &empty;
    assert_refused(&def, "weapons[0].gun");
    def = with_rifle();
    def.weapons[0].muzzle = BORE_AUTOMATIC - 1;
    assert_refused(&def, "weapons[0].muzzle");
    def = with_rifle();
    def.weapons[0].clip = BORE_REST_POSE - 1;
    assert_refused(&def, "weapons[0].clip");
}

TEST(a_rig_file_that_is_not_valid_is_refused) {
    static bore_rig_file file;
    file.rig = bore_default_rig_def();
    file.rig.body.spine_share = 2;
    bore_outfit_def def = with_rifle();
    def.rig_file = &file;
    assert_refused(&def, "spine_share");
}

TEST(a_preset_that_is_not_there_or_not_the_shared_guns_is_refused) {
    bore_outfit_def def = with_rifle();
    def.weapons[0].preset = BORE_AUTOMATIC - 1;
    assert_refused(&def, "no preset");
    def = with_rifle();
    carry(&def, SHOTGUN, &models.guns[RIFLE])->preset = 1;
    assert_refused(&def, "shares its gun");
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(a_list_that_is_missing_or_too_long_is_refused),
        cmocka_unit_test(a_weapon_with_a_wrong_gun_muzzle_or_clip_is_refused),
        cmocka_unit_test(a_rig_file_that_is_not_valid_is_refused),
        cmocka_unit_test(a_preset_that_is_not_there_or_not_the_shared_guns_is_refused),
    };
    return cmocka_run_group_tests(tests, load_models, unload_models);
}
