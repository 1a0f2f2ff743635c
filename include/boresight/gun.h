// Fire control for a loadout of weapons: shots, ammunition, reloads, swaps, recoil, bloom, the ADS alpha and a scope's
// sway. It needs no skeleton, so a server can run it alone.
//
// An update covers the time from t up to, but not including, t + dt, with its input held throughout. Events carry their
// exact times, so every frame rate gives the same shots. One that is due within a microsecond of an update's end
// belongs to the next update. So does the answer to a reload or a press of the trigger in a step of 0.
#ifndef BORESIGHT_GUN_H
#define BORESIGHT_GUN_H

#include "weapon.h"

#ifdef __cplusplus
extern "C" {
#endif

enum {
    BORE_MAX_WEAPONS = 8,
    BORE_MAX_OPEN_SHOTS = 32, ///< That the referee (referee.h) takes claims to in any order, within one update.
};

typedef struct bore_gun_def {
    int32_t weapon_count;
    const bore_weapon_def *weapons; ///< Copied.
    bore_allocator allocator;
} bore_gun_def;

/// A compiled loadout. Immutable, so any number of characters and threads may share it.
typedef struct bore_gun bore_gun;

/// One weapon's part of the state. A game may change the ammunition between updates, for a pickup.
typedef struct bore_weapon_state {
    int32_t ammo;    ///< In the magazine; 0 for a bottomless one.
    int32_t reserve; ///< Or BORE_ENDLESS.
    double ready_s;  ///< When it may fire again.
} bore_weapon_state;

/// What attachments, perks and injuries do to the weapon in hand. Each is a change as a fraction, so that several add
/// up: 0 is none, 0.25 is a quarter more, and -1 takes it all away. Each is held within -1 and 99.
typedef struct bore_modifiers {
    float rate; ///< Of fire, which also shortens a burst's pause and a cycle. From -0.99, and to 6,000 a minute.
    float spread, recoil, sway;
    float reload_time; ///< Read when a reload starts.
    float aim_time;
    float zoom; ///< Of the magnification when aimed. From -0.99.
} bore_modifiers;

/// Private: one weapon's recoil as its last shot left it. Only time takes it away, in the hand or out of it.
typedef struct bore_recoil_state {
    double recovery_s; ///< When it starts to fall.
    int32_t burst_count;
    float spray_change; ///< As in bore_gun_event.
} bore_recoil_state;

/// What one character carries from update to update. Copy it to save it.
typedef struct bore_gun_state {
    double time_s; ///< When the next update starts. A game may set it, in a new state, to its own clock.
    bore_weapon_state weapons[BORE_MAX_WEAPONS];
    bore_ads_state ads;
    /// Set them between updates; a shooter does so from its input. They are apart from the buttons, which a client
    /// sends.
    bore_modifiers modifiers;

    BORE_PRIVATE uint32_t flags;
    bore_recoil_state recoils[BORE_MAX_WEAPONS];
    float owed_cycles_s[BORE_MAX_WEAPONS]; ///< Of a pump or bolt that hasn't been worked since the last shot.
    double action_start_s, action_end_s, phase_start_s, commit_s;
    double press_until_s, reload_until_s; ///< When each request lapses.
    double sprint_ended_s, exhaled_s;
    double run_start_s, last_shot_s, spray_jumped_s, clock_error_s;
    double zoom_level, breath_used, sway_change;
    bore_spray_point random_deg; ///< The last shot's addition to the spray.
    uint32_t run_shots, shot_count, event_count;
    int32_t action, phase, weapon, fire_mode, burst_left, breath_weapon;
    float reload_scale; ///< Of this reload's times.
    float bloom, spare;
} bore_gun_state;

/// What the player asks for, and how the character moves. Zeroed is the first weapon, at rest.
typedef struct bore_gun_input {
    bool trigger, ads, sprint, airborne, crouched;
    bool reload; ///< Asks for one in this update.
    bool hold_breath;
    float speed_mps;    ///< Over the ground.
    int32_t weapon;     ///< The one to hold, or BORE_NO_WEAPON. Changing it starts a swap.
    int32_t fire_mode;  ///< Of the weapon in hand. Past its last mode, the last.
    int32_t zoom_level; ///< 0 is `ads.fov_deg`, and `ads.levels` count from 1. Past the last, the last.
    uint64_t seed;      ///< Of the spread. It may stay the same, since each shot has an index of its own.
} bore_gun_input;

/// All that is needed to compute a shot's pellets.
typedef struct bore_shot {
    uint64_t seed;
    uint32_t index; ///< Counts this character's shots from 0.
    int32_t weapon, fire_mode;
    int32_t burst_count; ///< 1 for the first shot of a burst.
    int32_t pellets;
    float cone_deg;
    bore_angles spray_deg; ///< Of its first pellet, with any sway of the scope.
    float charge;          ///< 0 to 1, for that trigger; otherwise 0.
} bore_shot;

typedef enum bore_gun_event_type {
    BORE_GUN_SHOT,
    BORE_GUN_DRY_FIRE,
    BORE_GUN_RELOAD_START,
    BORE_GUN_RELOAD_COMMIT, ///< The ammunition arrived; or one round of it, with `by_round`.
    BORE_GUN_RELOAD_CANCEL,
    BORE_GUN_SWAP,        ///< The weapon in hand changed, between holstering and equipping.
    BORE_GUN_CYCLE_START, ///< The pump or bolt starts to move.
    BORE_GUN_CYCLE_END,
} bore_gun_event_type;

typedef struct bore_gun_event {
    bore_gun_event_type type;
    uint32_t id; ///< Counts this character's events from 0, so it is the same on a replay.
    double time_s;
    int32_t weapon;       ///< In hand after the event.
    bore_shot shot;       ///< For BORE_GUN_SHOT, as are the next two.
    bore_angles sway_deg; ///< The scope's part of its `spray_deg`.
    float spray_change;   ///< What multipliers and modifiers have made of its burst's spray, as in bore_modifiers.
} bore_gun_event;

/// The events of one update, however many. Read it with bore_gun_next_event.
typedef struct bore_gun_events {
    BORE_PRIVATE const bore_gun *gun;
    bore_gun_state state;
    bore_gun_input input;
    double now_s, end_s;
    uint32_t left;

    // For the referee: the update's start, and a bit for each pellet that has been claimed.
    bore_gun_state start;
    uint32_t first_open_shot;
    uint64_t claimed[BORE_MAX_OPEN_SHOTS]; ///< By the shot's index, modulo their number.
} bore_gun_events;

typedef enum bore_gun_action {
    BORE_GUN_READY,
    BORE_GUN_EQUIPPING,
    BORE_GUN_HOLSTERING,
    BORE_GUN_RELOADING,
    BORE_GUN_RELOADING_EMPTY,
    BORE_GUN_CYCLING,
    BORE_GUN_CHARGING,
} bore_gun_action;

/// The part of an action that is under way.
typedef enum bore_gun_phase {
    BORE_PHASE_WHOLE, ///< Of any action but a reload with `by_round`.
    BORE_PHASE_OPEN,
    BORE_PHASE_ROUND, ///< Once for each. The round arrives at its end.
    BORE_PHASE_CLOSE,
} bore_gun_phase;

/// The gun at the end of an update.
typedef struct bore_gun_result {
    /// The time step wasn't from 0 to 1,000,000 s, the speed or a modifier wasn't finite, or the weapon doesn't exist.
    /// The state is untouched.
    bool bad_input;
    uint32_t event_count, shot_count; ///< In this update.
    double since_shot_s;              ///< From the last shot of the weapon in hand; negative before its first.
    int32_t weapon, fire_mode;
    int32_t ammo, reserve;
    bore_gun_action action;
    float action_progress; ///< 0 to 1.
    int32_t burst_count;   ///< It falls as the spray recovers.
    bore_angles spray_deg; ///< For the pose and the camera.
    double since_spray_s;  ///< From when that last jumped, as at a shot.
    float cone_deg;        ///< Of a shot fired now.
    float ads_alpha;
    float bloom, reticle;

    bore_angles shot_spray_deg; ///< The `spray_deg` of this update's last shot.
    bore_angles recovered_deg;  ///< How far the spray eased back during this update.
    float view_keeps;           ///< For the camera: that of the weapon whose spray may have fallen, as in a swap.
    bore_angles sway_deg;       ///< The scope's, for the camera.
    float breath;               ///< What is left to hold, from 1 to 0.
    bool winded;                ///< It ran out, and can't be held until it is back at 1.
    /// What the buttons come to. Firing or aiming ends a sprint, and a sprint or a reload drops the sights.
    bool sprinting, aiming;
    float charge; ///< Of a shot fired now.
    bore_gun_phase phase;
    float phase_s, phase_progress; ///< Its length, and from 0 to 1 through it. Both are 0 while the gun is ready.
} bore_gun_result;

BORE_API bore_gun_def bore_default_gun_def(void);
BORE_API bore_gun_input bore_default_gun_input(void);

BORE_API bore_gun *bore_gun_create(const bore_gun_def *def, bore_error *error);
BORE_API void bore_gun_destroy(bore_gun *gun);

/// The loadout's copy of a weapon; NULL for an index that it lacks.
BORE_API const bore_weapon_def *bore_gun_weapon(const bore_gun *gun, int32_t index);

/// Full magazines, at time 0. The first update starts to equip the weapon that it asks for.
BORE_API bore_gun_state bore_gun_new_state(const bore_gun *gun);

/// Between updates, makes the weapon in a slot a new one, with its own full ammunition. Set the input's `weapon` to the
/// slot, and it is equipped, even if that slot was in hand. For another kind of weapon, pass a loadout that has it
/// there, and go on with the same state. Returns false, and changes nothing, for a slot that the loadout lacks.
BORE_API bool bore_gun_pick_up(const bore_gun *gun, bore_gun_state *state, int32_t slot);

/// `events` may be NULL. Never allocates.
BORE_API bore_gun_result bore_gun_update(const bore_gun *gun, bore_gun_state *state, const bore_gun_input *input,
                                         double dt_s, bore_gun_events *events);

/// Gives the update's events in order, then returns false.
BORE_API bool bore_gun_next_event(bore_gun_events *events, bore_gun_event *event);

/// A pellet's unit direction in the aim frame, spray and sway included. bore_frame_to_model takes it into the world,
/// from the camera or from the solved muzzle. A shot that this loadout can't have fired gives straight ahead.
BORE_API bore_offset bore_gun_pellet(const bore_gun *gun, const bore_shot *shot, int32_t pellet_index);

#ifdef __cplusplus
}
#endif

#endif
