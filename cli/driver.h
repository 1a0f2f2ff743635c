// Turns a take into the solver's input, frame by frame, through the gun where the character has a weapon.
#ifndef BORE_CLI_DRIVER_H
#define BORE_CLI_DRIVER_H

#include "boresight/gun.h"
#include "boresight/take.h"
#include "cli/character.h"

/// What to play: a take, or where that is NULL, the clip once through with a fixed target.
typedef struct script {
    const bore_take *take;
    bore_vec3 target;
    double fps;
    uint64_t seed;
} script;

typedef struct driver {
    const character *actor;
    const script *plan;
    bore_gun *gun; ///< NULL without a weapon or a take.
    bore_gun_state state;
} driver;

/// Release `source` with driver_free whether it succeeds or not.
bool driver_start(driver *source, const character *actor, const script *plan, bore_error *error);
void driver_free(driver *source);

/// Whether the take sprints during the update that ends at frame / fps.
bool driver_sprints(const driver *source, int32_t frame);

/// The input for the update that ends at frame / fps. Call it for each frame in order. Frame 0 takes no time, so
/// nothing has happened in it yet. The spray turns the target about `viewpoint`.
bool driver_step(driver *source, int32_t frame, bore_vec3 viewpoint, bore_aim_input *input, bore_error *error);

#endif
