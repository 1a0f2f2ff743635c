// Aims many copies of a character through the batch call, timing it and measuring the outcome.
#ifndef BORE_CLI_RUN_CROWD_H
#define BORE_CLI_RUN_CROWD_H

#include "cli/character/character.h"
#include "cli/run/measure.h"

typedef struct crowd_figures {
    int32_t characters;
    int32_t limited_characters;
    int32_t vector_width;
    double ns_per_character; ///< Of the fastest of several rounds.
    bore_accuracy worst;
} crowd_figures;

/// Gives each of `count` characters its own moment of the clip and its own target.
bool crowd_aim(crowd_figures *figures, const character *actor, int32_t count, bore_error *error);

#endif
