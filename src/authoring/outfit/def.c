// An outfit's definition: its defaults, its checks, and what it asks of a rig file.
#include "authoring/outfit/outfit.h"

#include "base/error.h"
#include "runtime/anim/clip_fit.h"

bore_outfit_def bore_default_outfit_def(void) {
    bore_shooter_def shooter = bore_default_shooter_def();
    bore_outfit_def def = {
        .character = bore_default_setup_input(), .camera = shooter.camera, .swap_fade_s = shooter.swap_fade_s};
    for (int32_t i = 0; i < BORE_MAX_WEAPONS; i++) {
        def.weapons[i] =
            (bore_outfit_weapon){.clip = BORE_AUTOMATIC, .muzzle = BORE_AUTOMATIC, .preset = BORE_AUTOMATIC};
    }
    return def;
}

bool bore_outfit_blame(const char *name, bore_error *error) {
    return name && bore_fail_within(error, "%s: ", name);
}

static bool check_weapon(const bore_outfit_def *def, int32_t i, bore_error *error) {
    const bore_outfit_weapon *given = &def->weapons[i];
    if (given->weapon && !bore_weapon_check(given->weapon, NULL, error)) {
        return bore_fail_within(error, "weapons[%d].", i);
    }
    if (given->gun && !given->gun->skeleton) {
        return bore_fail(error, BORE_INVALID, "weapons[%d].gun needs a skeleton, even of one joint.", i);
    }
    if (given->muzzle < BORE_AUTOMATIC || given->muzzle >= bore_skeleton_joint_count(def->character.skeleton)) {
        return bore_fail(error, BORE_INVALID, "weapons[%d].muzzle is %d, which is no joint of the character.", i,
                         given->muzzle);
    }
    if (given->gun && given->muzzle != BORE_AUTOMATIC && !def->rig_file) {
        return bore_fail(error, BORE_INVALID,
                         "Give weapons[%d] a gun that is separate or a muzzle for the character's own, not both.", i);
    }
    if (!given->weapon && !def->without_shooter) {
        return bore_fail(error, BORE_INVALID,
                         "weapons[%d] has no weapon. Give it one, or set without_shooter if it is only aimed.", i);
    }
    if (given->clip < BORE_REST_POSE || given->clip >= def->clip_count) {
        return bore_fail(error, BORE_INVALID, "weapons[%d].clip is %d, and there are %d clips.", i, given->clip,
                         def->clip_count);
    }
    return true;
}

bool bore_outfit_check_def(const bore_outfit_def *def, bore_error *error) {
    if (!def || !def->character.skeleton) {
        return bore_fail(error, BORE_INVALID,
                         "An outfit needs a skeleton: start from bore_default_outfit_def, and set character.skeleton.");
    }
    if (def->weapon_count < 1 || def->weapon_count > BORE_MAX_WEAPONS) {
        return bore_fail(error, BORE_INVALID, "An outfit needs 1 to %d weapons. Set weapons and weapon_count.",
                         BORE_MAX_WEAPONS);
    }
    if (def->clip_count < 0 || (def->clip_count > 0 && !def->clips)) {
        return bore_fail(error, BORE_INVALID, "clip_count is %d. Give that many clips, or 0.", def->clip_count);
    }
    for (int32_t i = 0; i < def->clip_count; i++) {
        if (!def->clips[i]) {
            return bore_fail(error, BORE_INVALID, "clips[%d] is NULL. Leave it out of the list.", i);
        }
        if (!bore_clip_check_fit(def->clips[i], bore_skeleton_joint_count(def->character.skeleton), error)) {
            return false;
        }
    }
    for (int32_t i = 0; i < def->weapon_count; i++) {
        if (!check_weapon(def, i, error)) {
            return false;
        }
    }
    return true;
}

int32_t bore_outfit_first_with_gun(const bore_outfit_def *def, int32_t weapon) {
    int32_t first = 0;
    while (def->weapons[first].gun != def->weapons[weapon].gun) {
        first++;
    }
    return def->weapons[weapon].gun ? first : -1;
}

bore_mount_request bore_outfit_request(const bore_outfit_def *def, int32_t weapon) {
    const bore_outfit_weapon *given = &def->weapons[weapon];
    bore_mount_request request = bore_default_mount_request();
    request.weapon_name = given->weapon ? given->weapon->name : NULL;
    request.gun = given->gun ? given->gun->skeleton : NULL;
    request.gun_id = bore_outfit_first_with_gun(def, weapon);
    return request;
}
