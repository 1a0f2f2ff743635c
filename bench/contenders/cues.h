// What a platoon's shooters play in a frame, for a rival to play too.
#ifndef BENCH_CUES_H
#define BENCH_CUES_H

#include "contenders/platoon.h"

typedef struct cue {
    int32_t clip; ///< Among the outfit's.
    float time_s, weight;
} cue;

/// The clips that have weight for one character in the last update. Returns how many.
int32_t cues_of(const platoon *team, int character, cue cues[BORE_MAX_FADES]);

/// Whether `pose` is those clips blended, within what compressing them may lose. On a body, the hips and legs must be
/// the crowd's locomotion.
bool cues_show_in(const platoon *team, int character, const bore_transform *pose);

#endif
