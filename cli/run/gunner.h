// Runs a character that has a weapon's settings, through the shooter.
#ifndef BORE_CLI_RUN_GUNNER_H
#define BORE_CLI_RUN_GUNNER_H

#include "cli/run/driver.h"

typedef struct gunner {
    const character *actor;
    const script *plan;
    bore_outfit *outfit;
    const bore_shooter *shooter; ///< The outfit's.
    bore_shooter_state state;
    bore_transform *scratch;
    int32_t posed_weapon; ///< In the frame before.
    bore_vec3 pivot;      ///< Likewise.
    double swap_end_s;    ///< When the last swap has faded.
} gunner;

/// Warns of missing clips. Release `self` with gunner_free whether it succeeds or not.
bool gunner_start(gunner *self, const character *actor, const script *plan, bore_error *error);
void gunner_free(gunner *self);

/// Call it for each frame in order. Fails where the take asks for a weapon that the character lacks.
bool gunner_step(gunner *self, int32_t frame, aimed_frame *step, bore_error *error);

#endif
