// Makes a loadout, and computes the cones and pellets of its shots.
#include "runtime/gun/loadout.h"

#include "base/error.h"
#include "boresight/referee.h"
#include "math/angles.h"
#include "math/hash.h"
#include "runtime/gun/modifiers.h"
#include "runtime/gun/recoil.h"
#include "runtime/gun/spread.h"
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
            bore_compile_spray(&def->weapons[i].spray, gun->spray_steps[i]);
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

float bore_phase_length_s(const bore_weapon_def *weapon, int32_t fire_mode, bore_gun_action action,
                          bore_gun_phase phase) {
    const bore_magazine_def *magazine = &weapon->magazine;
    const bore_fire_mode_def *mode = &weapon->fire_modes[held_to_modes(weapon, fire_mode)];
    if (phase != BORE_PHASE_WHOLE) {
        return phase == BORE_PHASE_OPEN    ? magazine->by_round.open_s
               : phase == BORE_PHASE_ROUND ? magazine->by_round.round_s
                                           : magazine->by_round.close_s;
    }
    switch (action) {
    case BORE_GUN_EQUIPPING:
        return weapon->equip_s;
    case BORE_GUN_HOLSTERING:
        return weapon->holster_s;
    case BORE_GUN_RELOADING:
        return magazine->reload_s;
    case BORE_GUN_RELOADING_EMPTY:
        return magazine->reload_empty_s > 0 ? magazine->reload_empty_s : magazine->reload_s;
    case BORE_GUN_CYCLING:
        return mode->cycle_s;
    case BORE_GUN_CHARGING:
        return mode->charge_s;
    default:
        return 0;
    }
}

float bore_cone_now_deg(const bore_weapon_def *weapon, const bore_gun_state *state, const bore_gun_input *input,
                        int32_t earlier_shots) {
    const bore_spread_def *spread = &weapon->fire_modes[held_to_modes(weapon, state->fire_mode)].spread;
    float held = is_aiming(weapon, state, input) ? 1 : 0;
    bore_spread_input now = {input->speed_mps, earlier_shots, input->airborne, input->crouched,
                             spread->ads_follows_zoom ? own_ads_alpha(state) : held};
    return lane_at_most(checked_cone_deg(spread, &now) * factor_of(state->modifiers.spread), WIDEST_CONE_DEG);
}

bore_offset bore_gun_pellet(const bore_gun *gun, const bore_shot *shot, int32_t pellet_index) {
    const bore_weapon_def *weapon = weapon_at(gun, shot->weapon);
    if (!weapon || shot->fire_mode != held_to_modes(weapon, shot->fire_mode)) {
        return (bore_offset){1, 0, 0};
    }
    const bore_spread_def *spread = &weapon->fire_modes[shot->fire_mode].spread;
    bore_offset in_cone = bore_spread_direction(spread, shot->cone_deg, shot->seed, shot->index, pellet_index);
    bore_angles spray = bore_pellet_spray_deg(&weapon->spray, shot, pellet_index);

    // (forward, right, up) are themselves the axes of a left-handed space.
    angles turn = {spray.yaw * RADIANS_PER_DEGREE, spray.pitch * RADIANS_PER_DEGREE, spray.roll * RADIANS_PER_DEGREE};
    vec3 sprayed = quat_rotate(pointing_turn(-1, turn), (vec3){in_cone.forward, in_cone.right, in_cone.up});
    return (bore_offset){sprayed.x, sprayed.y, sprayed.z};
}
