// A weapon's animation settings: a clip for each slot of the state machine (states.h), and how they blend.
#ifndef BORESIGHT_ANIMATION_H
#define BORESIGHT_ANIMATION_H

#include "base.h"

#ifdef __cplusplus
extern "C" {
#endif

/// These are in order of priority, down to idle. Each one after that says where it ranks.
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
    BORE_SLOT_CYCLE, ///< A pump or bolt, after a shot. It ranks just below fire.
    BORE_SLOT_COUNT,
} bore_slot;

/// How a shooter works the action, where it makes that motion.
typedef enum bore_cycle_motion {
    BORE_CYCLE_AUTO, ///< A pump for a fire mode with several pellets, and otherwise a bolt.
    BORE_CYCLE_PUMP,
    BORE_CYCLE_BOLT,
} bore_cycle_motion;

typedef struct bore_slot_def {
    char clip[BORE_NAME_SIZE]; ///< Empty for a slot that is never entered, unless a shooter makes its motion.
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
    /// A shooter makes the motion of a holster, equip, reload, cycle, inspect or sprint that has no clip to suit it.
    /// Default on.
    bool make_motions;
    bore_cycle_motion cycle_motion; ///< Default auto.
    /// In a file, by name: "slots": {"inspect": {...}}. Reload, fire, the two ADS transitions, idle and cycle have
    /// default clips: WeaponReload, WeaponFire, WeaponADSEnter, WeaponADSExit, WeaponIdle and WeaponCycle.
    bore_slot_def slots[BORE_SLOT_COUNT];
} bore_animation_def;

BORE_API bore_animation_def bore_default_animation_def(void);

/// Such as "ads_enter"; NULL past the last.
BORE_API const char *bore_slot_name(bore_slot slot);

#ifdef __cplusplus
}
#endif

#endif
