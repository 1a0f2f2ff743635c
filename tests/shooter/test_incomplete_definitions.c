// A definition that a host has filled in wrongly is refused, with a message that names the field.
#include "boresight/boresight.h"
#include "support/figure.h"
#include "support/test.h"

// `make` is called with a copy of `sound`, named `def`, after `change`.
#define assert_refused(type, make, sound, change, part) \
    do {                                                \
        type def = (sound);                             \
        change;                                         \
        bore_error error = {0};                         \
        assert_null(make(&def, &error));                \
        assert_contains(error.message, part);           \
    } while (0)

#define refuse_shooter(change, part) assert_refused(bore_shooter_def, bore_shooter_create, sound, change, part)
#define refuse_gun(change, part) assert_refused(bore_gun_def, bore_gun_create, sound, change, part)
#define refuse_clip(change, part) assert_refused(bore_clip_def, bore_clip_create, sound, change, part)
#define refuse_skeleton(change, part) assert_refused(bore_skeleton_def, bore_skeleton_create, sound, change, part)

TEST(of_a_shooter) {
    figure body = figure_rifleman((figure_options){0});
    bore_weapon_def weapon = bore_default_weapon_def();
    bore_shooter_def sound = bore_default_shooter_def();
    sound.weapons[sound.weapon_count++] = (bore_shooter_weapon){&weapon, &body.def.mount};
    sound.skeleton = body.skeleton;
    sound.rig = &body.def.rig;
    refuse_shooter(def.weapon_count = 0, "weapon_count");
    refuse_shooter(def.weapon_count = BORE_MAX_WEAPONS + 1, "weapon_count");
    refuse_shooter(def.rig = NULL, "needs a rig");
    refuse_shooter(def.clip_count = -1, "clip_count");
    refuse_shooter(def.clip_count = 1, "needs clips");
    refuse_shooter(def.swap_fade_s = -1, "swap_fade_s is -1");
    refuse_shooter(def.swap_fade_s = INFINITY, "swap_fade_s");
    refuse_shooter(def.weapons[0].weapon = NULL, "weapons[0] needs a weapon");
    body.def.mount.low_ready.joint_count = 1;
    refuse_shooter(body.def.mount.low_ready.joints = NULL, "low_ready.joints has a count, but is NULL");
    bore_stance_joint tail = {bore_joint_named("tail"), {0, 0, 0, 1}};
    refuse_shooter(body.def.mount.low_ready.joints = &tail, "tail");
    refuse_shooter(weapon.equip_s = -1, "weapons[0].equip_s");
    figure_destroy(&body);
}

TEST(of_a_gun) {
    bore_weapon_def weapon = bore_default_weapon_def();
    bore_gun_def sound = {.weapon_count = 1, .weapons = &weapon};
    refuse_gun(def.weapons = NULL, "Set weapons");
    refuse_gun(def.weapon_count = 0, "weapon_count");
    refuse_gun(def.weapon_count = BORE_MAX_WEAPONS + 1, "weapon_count");
    refuse_gun(memcpy(weapon.spray.preset, "smg", sizeof "smg"), "weapons[0].spray names a pattern");
    refuse_gun(weapon.fire_modes[0].pellets = 0, "weapons[0].fire_modes[0].pellets");
}

TEST(of_a_clip) {
    const float time_s = 0;
    const float value[] = {1, 2, 3};
    const bore_track good = {0, BORE_CHANNEL_TRANSLATION, BORE_INTERPOLATE_STEP, 1, &time_s, value};
    bore_track track = good;
    bore_clip_def sound = {.joint_count = 1, .track_count = 1, .tracks = &track};
    refuse_clip(def.tracks = NULL, "track_count");
    refuse_clip(def.track_count = -1, "track_count");
    refuse_clip(def.duration_s = -1, "duration_s");
    refuse_clip(def.duration_s = NAN, "duration_s");
    refuse_clip(track.values = NULL, "a time and a value");
    refuse_clip((track = good, track.times_s = NULL), "a time and a value");
    refuse_clip((track = good, track.joint = -1), "joint -1");
}

TEST(with_a_clip_for_a_larger_skeleton) {
    figure body = figure_rifleman((figure_options){0});
    const float time_s = 0;
    const float value[] = {1, 2, 3};
    int32_t past_last = bore_skeleton_joint_count(body.skeleton);
    const bore_track track = {past_last, BORE_CHANNEL_TRANSLATION, BORE_INTERPOLATE_STEP, 1, &time_s, value};
    bore_clip *clip = bore_clip_create(
        &(bore_clip_def){.name = "Aim", .joint_count = past_last + 1, .track_count = 1, .tracks = &track}, NULL);
    assert_non_null(clip);
    const bore_clip *clips[] = {clip};
    const char *words = "The clip \"Aim\" drives joint";
    bore_weapon_def weapon = bore_default_weapon_def();

    bore_setup_input character = bore_default_setup_input();
    character.skeleton = body.skeleton;
    assert_refused(bore_setup_input, bore_setup_create, character, def.clip = clip, words);

    bore_outfit_def outfit = bore_default_outfit_def();
    outfit.character = character;
    outfit.weapons[outfit.weapon_count++].weapon = &weapon;
    outfit.clips = clips;
    assert_refused(bore_outfit_def, bore_outfit_create, outfit, def.clip_count = 1, words);

    bore_check_input check = bore_default_check_input();
    check.skeleton = body.skeleton;
    check.rig = &body.def.rig;
    check.mount = &body.def.mount;
    assert_refused(bore_check_input, bore_check_create, check, def.clip = clip, words);

    bore_shooter_def sound = bore_default_shooter_def();
    sound.weapons[sound.weapon_count++] = (bore_shooter_weapon){&weapon, &body.def.mount};
    sound.skeleton = body.skeleton;
    sound.rig = &body.def.rig;
    sound.clips = clips;
    refuse_shooter(def.clip_count = 1, words);
    refuse_shooter((def.clip_count = 1, clips[0] = NULL), "clips[0] is NULL");
    bore_clip_destroy(clip);
    figure_destroy(&body);
}

TEST(of_a_skeleton) {
    int32_t parent = BORE_NO_JOINT;
    bore_transform rest = {{0, 0, 0}, {0, 0, 0, 1}, {1, 1, 1}};
    bore_skeleton_def sound = {.joint_count = 1, .parents = &parent, .rest_pose = &rest};
    refuse_skeleton(def.parents = NULL, "parents");
    refuse_skeleton(def.rest_pose = NULL, "rest_pose");
    refuse_skeleton(rest.rotation.w = NAN, "NaN or infinity");
    refuse_skeleton((rest.rotation.w = 1, rest.translation.y = INFINITY), "NaN or infinity");
    refuse_skeleton(parent = -2, "has parent -2");
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(of_a_shooter),  cmocka_unit_test(of_a_gun),
        cmocka_unit_test(of_a_clip),     cmocka_unit_test(with_a_clip_for_a_larger_skeleton),
        cmocka_unit_test(of_a_skeleton),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
