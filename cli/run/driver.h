// What each frame of a run gives; and the run of a character with no weapon's settings, which only aims.
#ifndef BORE_CLI_RUN_DRIVER_H
#define BORE_CLI_RUN_DRIVER_H

#include "cli/character/character.h"
#include "cli/run/script.h"

typedef struct aimed_frame {
    double clip_time_s;               ///< Given.
    bore_transform *animated, *aimed; ///< Given, and filled with the poses just before aiming and after it.
    const aimer *with;                ///< The weapon in hand.
    bool between_weapons;             ///< None is in hand, or a swap is fading, so there is nothing to measure.
    bool has_let_go;                  ///< A made motion has a hand off its grip, which is no drift.
    bore_aim_input input;             ///< As much of the solver's as measuring needs.
    bore_aim_result result;
} aimed_frame;

typedef struct driver {
    const character *actor;
    const script *plan;
    bore_stance_state stance;
    bore_aim_state state;
} driver;

driver driver_for(const character *actor, const script *plan);

/// Call it for each frame in order.
void driver_step(driver *self, int32_t frame, aimed_frame *step);

#endif
