// A weapon's animation settings: a clip for each slot of the state machine (states.h), and how they blend.
#ifndef BORESIGHT_ANIMATION_H
#define BORESIGHT_ANIMATION_H

#include "base.h"

#ifdef __cplusplus
extern "C" {
#endif

/// These are in order of priority. A later release may add slots at the end, and say where each ranks.
typedef enum bore_slot {
    BORE_SLOT_HOLSTER,
    BORE_SLOT_EQUIP,
    BORE_SLOT_RELOAD_EMPTY,
    BORE_SLOT_RELOAD,
    BORE_SLOT_FIRE,
    BORE_SLOT_ADS_ENTER,
    BORE_SLOT_ADS_EXIT,
    BORE_SLOT_INSPECT,
    BORE_SLOT_ADS_IDLE, ///< For a weapon with an authored aimed pose.
    BORE_SLOT_SPRINT,
    BORE_SLOT_WALK,
    BORE_SLOT_IDLE,
    BORE_SLOT_COUNT,
} bore_slot;

typedef struct bore_slot_def {
    char clip[BORE_NAME_SIZE]; ///< Empty for a slot that is never entered.
    float duration_s;          ///< Of the clip, where no model gives it; default 0.
} bore_slot_def;

typedef struct bore_animation_def {
    float fire_lock_s;     ///< How long a shot holds the fire state; default 0.1.
    float blend_in_s;      ///< Of every cross-fade; default 1/12.
    float speed;           ///< Of playback; default 1.
    int32_t layer;         ///< Passed to the host, 0 to 32; default 1.
    bool loop_idle;        ///< Default on.
    bool use_reload_empty; ///< Default off.
    bool stretch_reload;   ///< Fits the reload clip to the gun's reload time. Default off.
    /// In a file, by name: "slots": {"inspect": {...}}. Reload, fire, the two ADS transitions and idle have default
    /// clips: WeaponReload, WeaponFire, WeaponADSEnter, WeaponADSExit and WeaponIdle.
    bore_slot_def slots[BORE_SLOT_COUNT];
} bore_animation_def;

BORE_API bore_animation_def bore_default_animation_def(void);

/// Such as "ads_enter"; NULL past the last.
BORE_API const char *bore_slot_name(bore_slot slot);

#ifdef __cplusplus
}
#endif

#endif
