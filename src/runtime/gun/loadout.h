// A compiled loadout, and what follows from it and a state without any time passing.
#ifndef BORE_GUN_LOADOUT_H
#define BORE_GUN_LOADOUT_H

#include "boresight/gun.h"

struct bore_gun {
    bore_allocator allocator;
    uint64_t hash;
    int32_t weapon_count;
    bore_weapon_def weapons[];
};

// These vet numbers from outside. They have no default, so that the compiler names a new member which they lack.
static inline bool is_action(int32_t number) {
    switch ((bore_gun_action)number) {
    case BORE_GUN_READY:
    case BORE_GUN_EQUIPPING:
    case BORE_GUN_HOLSTERING:
    case BORE_GUN_RELOADING:
    case BORE_GUN_RELOADING_EMPTY:
        return true;
    }
    return false;
}

static inline bool is_event_type(int32_t number) {
    switch ((bore_gun_event_type)number) {
    case BORE_GUN_SHOT:
    case BORE_GUN_DRY_FIRE:
    case BORE_GUN_RELOAD_START:
    case BORE_GUN_RELOAD_COMMIT:
    case BORE_GUN_RELOAD_CANCEL:
    case BORE_GUN_SWAP:
        return true;
    }
    return false;
}

static inline bool is_reloading(bore_gun_action action) {
    return action == BORE_GUN_RELOADING || action == BORE_GUN_RELOADING_EMPTY;
}

/// NULL with empty hands, or where the state comes from a longer loadout.
static inline const bore_weapon_def *weapon_at(const bore_gun *gun, int32_t index) {
    return index >= 0 && index < gun->weapon_count ? &gun->weapons[index] : NULL;
}

static inline int32_t held_to_modes(const bore_weapon_def *weapon, int32_t mode) {
    return mode < 0 ? 0 : mode < weapon->fire_mode_count ? mode : weapon->fire_mode_count - 1;
}

/// The count that sprays one pellet of a shot.
int32_t bore_pellet_count(const bore_spray_def *spray, const bore_shot *shot, int32_t pellet_index);

/// The cone of a shot that the weapon in hand would fire now.
float bore_cone_now_deg(const bore_weapon_def *weapon, const bore_gun_state *state, const bore_gun_input *input);

#endif
