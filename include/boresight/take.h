// A take: a timeline of input, read from text, that replays the same way every time.
#ifndef BORESIGHT_TAKE_H
#define BORESIGHT_TAKE_H

#include "gun.h"

#ifdef __cplusplus
extern "C" {
#endif

/// Immutable, so any number of threads may share it.
typedef struct bore_take bore_take;

/// The input for one update.
typedef struct bore_take_input {
    bool has_target;  ///< False when no key of the take sets one.
    bore_vec3 target; ///< Moves in a straight line between the keys that set it, and rests before and after them.

    // These hold until a key changes them.
    float weight; ///< Of the aim; default 1.
    float speed_mps;
    float wall_distance_m;
    float lock;    ///< The weight of aim lock.
    float comfort; ///< Scales every motion layer; default 1.
    bool trigger, ads, sprint, airborne, crouched;
    int32_t weapon;    ///< Of the loadout, from 0; -1 is none.
    int32_t fire_mode; ///< Of that weapon, from 0.

    // These last for one update.
    bool reload, inspect;
    float landing_speed_mps;

    // As in bore_shooter_input. These hold too.
    bore_vec3 wall_normal;
    bool wall_contact;
    float lean, layer_weight;

    bool has_look_at;  ///< False when no key of the take sets one.
    bore_vec3 look_at; ///< Moves as `target` does.

    int32_t sight; ///< As in bore_shooter_input. It holds.

    bool pick_up; ///< For one update: call bore_gun_pick_up with `weapon` before it.

    // As in bore_shooter_input. These hold.
    bool hold_breath;
    int32_t zoom_level;
    bore_modifiers modifiers;
} bore_take_input;

/// Reads `size` bytes of text.
BORE_API bore_take *bore_take_read(const char *text, size_t size, const bore_read_options *options, bore_error *error);
BORE_API void bore_take_destroy(bore_take *take);

/// Like snprintf, returns the whole text's length whether it fits or not.
BORE_API size_t bore_take_write(const bore_take *take, char *text, size_t capacity);

/// The same for the file's JSON Schema.
BORE_API size_t bore_take_schema(char *text, size_t capacity);

BORE_API double bore_take_duration_s(const bore_take *take);

/// The input for the update that starts at `time_s`, when the one before it started at `previous_s` (negative for the
/// first). A key acts from the first update that starts at or after it, within a microsecond.
BORE_API bore_take_input bore_take_sample(const bore_take *take, double previous_s, double time_s);

#ifdef __cplusplus
}
#endif

#endif
