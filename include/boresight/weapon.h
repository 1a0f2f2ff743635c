// A weapon: behaviour that suits any character, and what a weapon file holds. Each field's name is also its key.
#ifndef BORESIGHT_WEAPON_H
#define BORESIGHT_WEAPON_H

#include "ads.h"
#include "animation.h"
#include "motion.h"
#include "reticle.h"
#include "scope.h"
#include "spray.h"
#include "spread.h"

#ifdef __cplusplus
extern "C" {
#endif

enum {
    BORE_MAX_FIRE_MODES = 4,
    BORE_MAX_PELLETS = 64,
    BORE_ENDLESS = -1,
};

typedef enum bore_trigger {
    BORE_TRIGGER_SEMI,   ///< One shot a press.
    BORE_TRIGGER_AUTO,   ///< For as long as it is held.
    BORE_TRIGGER_BURST,  ///< `burst_shots` a press, even if it is let go.
    BORE_TRIGGER_CHARGE, ///< Charges while it is held, and fires when it is let go.
} bore_trigger;

typedef struct bore_fire_mode_def {
    bore_trigger trigger;    ///< Default auto.
    float rounds_per_minute; ///< 1 to 6,000; default 600. No tapping can beat it.
    int32_t pellets;         ///< 1 to 64; default 1.
    int32_t burst_shots;     ///< Default 3.
    float burst_pause_s;     ///< Added to the wait after a burst; default 0.
    bore_spread_def spread;
    float cycle_s;  ///< To work a pump or bolt after each shot. 0, the default, is none.
    float charge_s; ///< To a full charge, for that trigger; default 1.
} bore_fire_mode_def;

/// Loading one round at a time, in place of a magazine's own times. A press of the trigger always stops it.
typedef struct bore_by_round_def {
    float open_s;  ///< Before the first round is taken; default 0.
    float round_s; ///< For each round. 0, the default, reloads the whole magazine at once.
    float close_s; ///< After the last round, or after that press; default 0.
} bore_by_round_def;

typedef struct bore_magazine_def {
    int32_t size;           ///< 0, the default, is bottomless.
    int32_t reserve;        ///< Rounds besides the first magazine; default BORE_ENDLESS.
    float reload_s;         ///< Default 2.
    float reload_empty_s;   ///< When the magazine is empty. 0, the default, is `reload_s`.
    float commit_at;        ///< The fraction of a reload at which the ammunition arrives; default 1.
    bool reload_when_empty; ///< Without being asked. Default off.
    bool cancel_on_sprint;  ///< Default off.
    bool cancel_on_fire;    ///< A new press of the trigger, with a round to fire. Default off.
    bool cancel_on_swap;    ///< Default on. Off, a swap waits for the reload.
    bool chamber;           ///< A reload that starts with a round left gives `size` and one more. Default off.
    bore_by_round_def by_round;
} bore_magazine_def;

typedef struct bore_weapon_def {
    char name[BORE_NAME_SIZE];
    int32_t fire_mode_count; ///< At least 1, the default.
    bore_fire_mode_def fire_modes[BORE_MAX_FIRE_MODES];
    bore_magazine_def magazine;
    float equip_s, holster_s; ///< Default 0.
    bore_spray_def spray;
    bore_ads_def ads;
    bore_reticle_def reticle;
    float viewmodel_scale;  ///< About the grip; default 1.
    bore_motion_def motion; ///< For the aim solver.
    bore_animation_def animation;
    float input_buffer_s;   ///< How early a press of fire or reload may come, and be kept; default 0.15.
    float sprint_to_fire_s; ///< From the end of a sprint until it can fire; default 0.2.
    bore_scope_def scope;
    bool starts_ready; ///< A new character has it in hand at once, and waits `equip_s` only in a swap. Default off.
} bore_weapon_def;

BORE_API bore_weapon_def bore_default_weapon_def(void);

/// "rifle", "shotgun", "pistol" and "sniper"; NULL past the last.
BORE_API const char *bore_weapon_built_in_name(int32_t index);
BORE_API bool bore_weapon_built_in(bore_weapon_def *weapon, const char *name, bore_error *error);

/// Checks every value, and warns of settings that are allowed but unlikely to be meant. `warnings` may be NULL.
BORE_API bool bore_weapon_check(const bore_weapon_def *weapon, const bore_warnings *warnings, bore_error *error);

/// Weapon files. These work as their namesakes for rig files do.
BORE_API bool bore_weapon_read(bore_weapon_def *weapon, const char *text, size_t size, const bore_read_options *options,
                               bore_error *error);
BORE_API size_t bore_weapon_write(const bore_weapon_def *weapon, char *text, size_t capacity);
BORE_API size_t bore_weapon_rewrite(const bore_weapon_def *weapon, const char *old_text, size_t old_size, char *text,
                                    size_t capacity, bore_error *error);
BORE_API bool bore_weapon_set(bore_weapon_def *weapon, const char *key, const char *value, bore_error *error);
BORE_API size_t bore_weapon_get(const bore_weapon_def *weapon, const char *key, char *text, size_t capacity,
                                bore_error *error);
BORE_API size_t bore_weapon_schema(char *text, size_t capacity);

#ifdef __cplusplus
}
#endif

#endif
