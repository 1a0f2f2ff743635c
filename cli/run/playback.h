// Runs a character frame by frame: animate, aim, measure, record.
#ifndef BORE_CLI_RUN_PLAYBACK_H
#define BORE_CLI_RUN_PLAYBACK_H

#include "boresight/check.h"
#include "cli/run/driver.h"
#include "cli/run/measure.h"

enum {
    DEFAULT_AIM_FPS = 30
};

/// The one frame that a picture shows.
typedef struct still {
    double time_s;
    const aimer *with; ///< The weapon in hand.
    bore_vec3 target;  ///< After the spray.
    bore_accuracy measured;
    bore_transform *animated, *aimed;
} still;

typedef struct playback {
    double fps;
    int32_t frames;
    int32_t limited_frames; ///< With a flag of BORE_AIM_LIMITS.
    int32_t faded_frames;   ///< In which the take's weight is under 1, or the gun is lowered or being swapped.
    int32_t locked_frames;  ///< Under aim lock, which leaves the target by design. Only their drift counts.
    int32_t motion_frames;  ///< Moved by motion layers, whose displacement is taken off before measuring.
    int32_t sighted_frames; ///< Fully sighted, and not locked.
    int32_t free_frames;    ///< Not limited, faded or locked: those in which the aim is promised to be exact.
    int64_t shots;
    int32_t flag_frames[BORE_AIM_FLAG_COUNT];
    bore_accuracy worst, worst_free;
    still shown;
    char animation_name[BORE_NAME_SIZE];
} playback;

/// Plays the script, and adds the poses to the character's model as its last animation. Release `played` with
/// playback_free whether it succeeds or not.
bool playback_run(playback *played, character *actor, const script *plan, bore_error *error);
void playback_free(playback *played);

#endif
