// What a run plays and what each frame gives; and the run of a character with no weapon's settings, which only aims.
#ifndef BORE_CLI_DRIVER_H
#define BORE_CLI_DRIVER_H

#include "boresight/take.h"
#include "cli/lowering.h"

/// What to play: a take, or where that is NULL, the clip once through with a fixed target.
typedef struct script {
    const bore_take *take;
    bore_vec3 target;
    double fps;
    uint64_t seed;
    bore_warnings warnings; ///< Of clips that a weapon names and the model lacks.
} script;

typedef struct aimed_frame {
    double clip_time_s;               ///< Given.
    bore_transform *animated, *aimed; ///< Given, and filled with the poses just before aiming and after it.
    const aimer *with;                ///< The weapon in hand.
    bool between_weapons;             ///< None is in hand, or a swap is fading, so there is nothing to measure.
    bore_aim_input input;             ///< As much of the solver's as measuring needs.
    bore_aim_result result;
} aimed_frame;

/// The controls for the update that ends at frame / fps, with the target as it stands at that end.
bore_take_input script_controls(const script *plan, int32_t frame);

/// Frame 0 takes no time.
double script_step_s(const script *plan, int32_t frame);

typedef struct driver {
    const character *actor;
    const script *plan;
    lowering lowerer;
    bore_aim_state state;
} driver;

/// Release `self` with driver_free whether it succeeds or not.
bool driver_start(driver *self, const character *actor, const script *plan, bore_error *error);
void driver_free(driver *self);

/// Call it for each frame in order.
void driver_step(driver *self, int32_t frame, aimed_frame *step);

#endif
