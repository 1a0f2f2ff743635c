// Weapon animation states: picks a weapon's clip from plain flags, and cross-fades to it. Any game's own gun logic can
// drive it, and any animation system can play what it reports.
#ifndef BORESIGHT_STATES_H
#define BORESIGHT_STATES_H

#include "animation.h"

#ifdef __cplusplus
extern "C" {
#endif

enum {
    BORE_MAX_FADES = 4
};

/// Private: one clip in a bore_states_state.
typedef struct bore_playback {
    double time_s;
    int32_t weapon, slot;
    float weight, length_s, rate;
    uint32_t loops;
} bore_playback;

/// Zeroed is new. Copy it to save it.
typedef struct bore_states_state {
    BORE_PRIVATE bore_playback clips[BORE_MAX_FADES + 1]; ///< Oldest first. One past the fades is waiting for a place.
    double since_shot_s, reloaded_s;
    double age_s;     ///< Of the newest clip's state. The clip's time can't tell it, since that wraps or stops.
    float previous_s; ///< How long the state before it lasted. 0 where that was another weapon's.
    int32_t previous_slot;
    int32_t clip_count;
    uint8_t ended; ///< The newest clip is at its end.
    uint8_t aimed; ///< The aim flag that the states last answered.
    uint8_t reloading, began_empty;
    uint32_t shot_waiting, inspect_waiting; ///< From a step of 0.
} bore_states_state;

/// Flags hold throughout the update; `shots` and `inspect` happen in it, or wait for the next if its step is 0.
typedef struct bore_states_input {
    int32_t weapon; ///< Any number that tells the weapon from the others. A change starts `equip`.
    bool holstering;
    bool reloading;
    bool magazine_empty; ///< Read when `reloading` rises.
    float reload_s;      ///< How long this reload takes, for `stretch_reload`.
    int32_t shots;
    float since_shot_s; ///< From the last of them to the update's end.
    bool ads, inspect, sprinting, moving;
    float blend_in_s, speed; ///< In place of the definition's. Negative, the default, keeps that.
    bool reload_started;     ///< A reload began in this update. Its clip starts afresh, even straight after another.
    bool equipped;           ///< The gun is ready, so what is left of `equip` gives way to a shot, a cycle or a reload.
    bool skip_equip;         ///< A weapon that comes to hand in this update does so without `equip`.
    bool picked_up;          ///< Starts `equip` although `weapon` is the same.
    bool cycling;            ///< A pump or bolt is being worked.
    float cycle_left_s;      ///< From the update's start to the end of that. Above 0, the clip is stretched to fit.
} bore_states_input;

/// One clip that is showing.
typedef struct bore_fade {
    int32_t weapon; ///< Whose clip it is: the last weapon's fade out after a swap.
    bore_slot slot;
    float time_s; ///< Within the clip.
    float weight;
} bore_fade;

/// At the end of the update.
typedef struct bore_states_result {
    bool bad_input; ///< A number wasn't finite, or the step was negative. The state is untouched.
    bore_slot state;
    bool started;  ///< Its clip started in this update.
    bool playing;  ///< Its clip is advancing.
    bool finished; ///< A clip other than idle played to its end in this update; never a loop, or an interruption.
    bool busy;     ///< Holstering, equipping, reloading, cycling, or firing until the fire lock expires.
    int32_t layer;
    int32_t fade_count;
    bore_fade fades[BORE_MAX_FADES]; ///< Oldest first. Their weights sum to 1.
} bore_states_result;

BORE_API bore_states_state bore_default_states_state(void);
BORE_API bore_states_input bore_default_states_input(void);

/// `def` is that of the weapon in hand, with each slot's `duration_s` set to its clip's length. Never allocates.
BORE_API bore_states_result bore_states_update(const bore_animation_def *def, bore_states_state *state,
                                               const bore_states_input *input, double dt_s);

/// The index of the clip whose name most suggests aiming a weapon, or -1 where none does.
BORE_API int32_t bore_setup_pick_clip(const char *const *names, int32_t count);

/// The index of the clip for one slot of a weapon, or -1. A clip named as the slot asks wins, whatever its letter case
/// or exporter's prefix ("Armature|"); of several, the one whose prefix is `weapon_name`. Failing that, and only where
/// the slot still has its default name, it proposes one whose name says the same, such as Shoot for fire.
BORE_API int32_t bore_setup_match_clip(const char *const *names, int32_t count, const char *weapon_name,
                                       const bore_animation_def *animation, bore_slot slot);

#ifdef __cplusplus
}
#endif

#endif
