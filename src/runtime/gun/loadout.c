// Makes a loadout, and computes the cones and pellets of its shots.
#include "runtime/gun/loadout.h"

#include "base/error.h"
#include "boresight/referee.h"
#include "math/angles.h"
#include "math/hash.h"
#include "runtime/gun/tables.h"

bore_gun_def bore_default_gun_def(void) {
    return (bore_gun_def){0};
}

static bool check_weapon(const bore_weapon_def *weapon, int32_t index, bore_error *error) {
    char prefix[32];
    bore_format(prefix, sizeof prefix, "weapons[%d]", index);
    if (!bore_firing_check(weapon, prefix, error)) {
        return false;
    }
    if (weapon->spray.preset[0] != '\0' || weapon->spray.file[0] != '\0') {
        return bore_fail(error, BORE_INVALID,
                         "%s.spray names a pattern whose points haven't been filled in. Load the weapon with "
                         "bore_weapon_load, or fill in spray.pattern and empty spray.preset and spray.file.",
                         prefix);
    }
    return true;
}

bore_gun *bore_gun_create(const bore_gun_def *def, bore_error *error) {
    if (!def || !def->weapons || def->weapon_count < 1 || def->weapon_count > BORE_MAX_WEAPONS) {
        bore_fail(error, BORE_INVALID, "A gun needs 1 to %d weapons. Set weapons and weapon_count.", BORE_MAX_WEAPONS);
        return NULL;
    }
    for (int32_t i = 0; i < def->weapon_count; i++) {
        if (!check_weapon(&def->weapons[i], i, error)) {
            return NULL;
        }
    }
    size_t weapons_size = (size_t)def->weapon_count * sizeof *def->weapons;
    bore_gun *gun = bore_allocate(&def->allocator, 1, sizeof *gun + weapons_size, error);
    if (gun) {
        gun->allocator = def->allocator;
        gun->weapon_count = def->weapon_count;
        memcpy(gun->weapons, def->weapons, weapons_size);
        for (int32_t i = 0; i < def->weapon_count; i++) {
            gun->hash = hash_word(gun->hash, bore_weapon_hash(&def->weapons[i]));
        }
    }
    return gun;
}

void bore_gun_destroy(bore_gun *gun) {
    if (gun) {
        bore_release(&gun->allocator, gun);
    }
}

const bore_weapon_def *bore_gun_weapon(const bore_gun *gun, int32_t index) {
    return weapon_at(gun, index);
}

float bore_cone_now_deg(const bore_weapon_def *weapon, const bore_gun_state *state, const bore_gun_input *input) {
    const bore_spread_def *spread = &weapon->fire_modes[held_to_modes(weapon, state->fire_mode)].spread;
    float zoom = state->ads.weapon == state->weapon ? (float)state->ads.alpha : 0;
    float held = input->ads && weapon->ads.fov_deg > 0 ? 1 : 0;
    bore_spread_input now = {input->speed_mps, state->burst_count, input->airborne, input->crouched,
                             spread->ads_follows_zoom ? zoom : held};
    return bore_spread_cone_deg(spread, &now);
}

int32_t bore_pellet_count(const bore_spray_def *spray, const bore_shot *shot, int32_t pellet_index) {
    int64_t count =
        spray->per_pellet ? ((int64_t)shot->burst_count - 1) * shot->pellets + pellet_index + 1 : shot->burst_count;
    count -= spray->first_shot_on_aim;
    return (int32_t)(count < 0 ? 0 : count > INT32_MAX ? INT32_MAX : count);
}

bore_offset bore_gun_pellet(const bore_gun *gun, const bore_shot *shot, int32_t pellet_index) {
    const bore_weapon_def *weapon = weapon_at(gun, shot->weapon);
    if (!weapon || shot->fire_mode != held_to_modes(weapon, shot->fire_mode)) {
        return (bore_offset){1, 0, 0};
    }
    const bore_spread_def *spread = &weapon->fire_modes[shot->fire_mode].spread;
    bore_offset in_cone = bore_spread_direction(spread, shot->cone_deg, shot->seed, shot->index, pellet_index);
    bore_angles spray = bore_spray_offset(&weapon->spray, bore_pellet_count(&weapon->spray, shot, pellet_index));

    // (forward, right, up) are themselves the axes of a left-handed space.
    angles turn = {spray.yaw * RADIANS_PER_DEGREE, spray.pitch * RADIANS_PER_DEGREE, spray.roll * RADIANS_PER_DEGREE};
    vec3 sprayed = quat_rotate(pointing_turn(-1, turn), (vec3){in_cone.forward, in_cone.right, in_cone.up});
    return (bore_offset){sprayed.x, sprayed.y, sprayed.z};
}
