// Runs a gun update by update, without a model, and keeps what happened.
#ifndef BORE_CLI_RUN_FIRING_H
#define BORE_CLI_RUN_FIRING_H

#include "boresight/shooter.h"
#include "boresight/take.h"
#include "cli/base/buffer.h"

/// What to run: a take, or where that is NULL, the trigger held from time 0.
typedef struct firing_plan {
    const bore_shooter *shooter;
    const bore_gun *gun; ///< The shooter's.
    const bore_take *take;
    double duration_s, fps;
    uint64_t seed;
    float base_fov_deg;
} firing_plan;

/// The state at the end of an update.
typedef struct firing_frame {
    double time_s;
    bore_gun_action action;
    int32_t weapon, ammo, reserve;
    int32_t shots; ///< So far.
    float cone_deg, ads_alpha, fov_deg, bloom, reticle, breath, charge;
    bore_angles spray_deg, sway_deg;
    bool sprinting, scoped;
    bore_slot state;
    bool playing, finished, busy; ///< Of the animation.
} firing_frame;

typedef struct firing {
    firing_plan plan;
    firing_frame *frames;
    const bore_gun_event *events; ///< In order, shots included.
    int32_t frame_count, event_count;
    int32_t shot_count, pellet_count, reload_count, dry_fire_count;
    bool has_loaded;                           ///< The latest reload has been counted, as it is at its first round.
    float narrowest_cone_deg, widest_cone_deg; ///< Of any shot.
    buffer event_storage;
} firing;

/// The updates cover [0, duration) exactly. Release `fired` with firing_free whether it succeeds or not.
bool firing_run(firing *fired, const firing_plan *plan, bore_error *error);
void firing_free(firing *fired);

/// The shot after `shot`, or the first for NULL; NULL past the last.
const bore_gun_event *firing_next_shot(const firing *fired, const bore_gun_event *shot);

/// The yaw and pitch that turn straight ahead into `direction`.
bore_spray_point direction_angles(bore_offset direction);

/// What a take gives to a shooter, apart from its target.
bore_shooter_input shooter_input_of(const bore_take_input *keyed, uint64_t seed);

#endif
