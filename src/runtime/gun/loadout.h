// A compiled loadout, and what follows from it and a state without any time passing.
#ifndef BORE_GUN_LOADOUT_H
#define BORE_GUN_LOADOUT_H

#include "boresight/gun.h"

/// What is due this near to an update's end belongs to the next one. Without that, rounding in the sum of the time
/// steps would decide whether 600 rounds a minute for 10 s is 100 shots or 101.
#define SAME_INSTANT_S 1e-6

/// Before any clock that a game may set.
#define LONG_AGO_S (-1e18)

/// The bits of bore_gun_state.flags.
enum {
    GUN_STARTED = 1 << 0,
    GUN_TRIGGER_HELD = 1 << 1,
    GUN_PRESS_WAITING = 1 << 2, ///< Not yet answered. Once it is let go, it lapses at `press_until_s`.
    GUN_RAN_DRY = 1 << 3,       ///< This press has had its dry fire.
    GUN_RELEASED = 1 << 4,      ///< The press that began a charge has been let go.
    GUN_HAS_FIRED = 1 << 5,     ///< The weapon in hand has.
    GUN_RELOAD_ASKED = 1 << 6,
    GUN_AMMO_ARRIVED = 1 << 7, ///< All that this reload will bring.
    GUN_GAVE_UP = 1 << 8,      ///< This reload has had its cancel, and is closing.
    GUN_PICKED_UP = 1 << 9,    ///< The slot in hand has a new weapon, which is yet to be equipped.
    GUN_AIM_HELD = 1 << 10,
    GUN_SPRINT_HELD = 1 << 11,
    GUN_SPRINT_IS_LATEST = 1 << 12, ///< It was pressed after the trigger and the aim button were.
    GUN_SPRINTING = 1 << 13,
    GUN_WINDED = 1 << 14,
    GUN_BREATH_SPENT = 1 << 15, ///< The button that is held has run out of breath, and must be pressed again.
    GUN_EXHALING = 1 << 16,     ///< The breath is held, or the sway is still coming back from that.
};

enum {
    SPRAY_STEPS = 64 ///< More shots than most bursts have. A later count is worked out when it comes.
};

/// A weapon's spray at one count of a burst, which takes several arctangents to find.
typedef struct bore_spray_step {
    bore_angles offset_deg;
    float reach; ///< From the aim, in any unit.
} bore_spray_step;

struct bore_gun {
    bore_allocator allocator;
    uint64_t hash;
    int32_t weapon_count;
    bore_spray_step spray_steps[BORE_MAX_WEAPONS][SPRAY_STEPS]; ///< By the count, from 0.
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
    case BORE_GUN_CYCLING:
    case BORE_GUN_CHARGING:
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
    case BORE_GUN_CYCLE_START:
    case BORE_GUN_CYCLE_END:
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

/// With its own ammunition, and ready.
static inline bore_weapon_state new_weapon_state(const bore_weapon_def *weapon) {
    return (bore_weapon_state){weapon->magazine.size, weapon->magazine.reserve, LONG_AGO_S};
}

/// When a weapon is up from the last sprint.
static inline double raised_s(const bore_weapon_def *weapon, const bore_gun_state *state) {
    return state->sprint_ended_s + (weapon ? weapon->sprint_to_fire_s : 0);
}

/// Whose zoom it is. A slot that has been picked up into counts on from BORE_MAX_WEAPONS until its old zoom is out.
static inline const bore_weapon_def *zoomed_weapon(const bore_gun *gun, const bore_ads_state *ads) {
    return weapon_at(gun, ads->weapon % BORE_MAX_WEAPONS);
}

/// The ADS alpha, where it belongs to the weapon in hand.
static inline float own_ads_alpha(const bore_gun_state *state) {
    return state->ads.weapon == state->weapon ? (float)state->ads.alpha : 0;
}

/// Whether the aim button is raising the sights of `weapon`, the one in hand.
static inline bool is_aiming(const bore_weapon_def *weapon, const bore_gun_state *state, const bore_gun_input *input) {
    return input->ads && weapon && weapon->ads.fov_deg > 0 && (state->flags & GUN_SPRINTING) == 0 &&
           state->action != BORE_GUN_HOLSTERING &&
           (weapon->ads.stays_in_reload || !is_reloading((bore_gun_action)state->action));
}

/// How long a phase of an action takes, before any modifier.
float bore_phase_length_s(const bore_weapon_def *weapon, int32_t fire_mode, bore_gun_action action,
                          bore_gun_phase phase);

/// The cone of a shot that the weapon in hand would fire now, after that many in its burst.
float bore_cone_now_deg(const bore_weapon_def *weapon, const bore_gun_state *state, const bore_gun_input *input,
                        int32_t earlier_shots);

#endif
