// Spray: the recoil of a burst, as pure functions of the settings and the *burst count*, the shots fired so far.
// Gameplay, pose and camera agree because they read the same two things. A game may keep the count itself.
#ifndef BORESIGHT_SPRAY_H
#define BORESIGHT_SPRAY_H

#include "easing.h"
#include "frame.h"

#ifdef __cplusplus
extern "C" {
#endif

enum {
    BORE_MAX_SPRAY_POINTS = 1024,
    BORE_PATH_SIZE = 512,
};

/// An absolute offset in degrees: yaw to the right within 180, and pitch up within 90.
typedef struct bore_spray_point {
    float yaw, pitch;
} bore_spray_point;

/// A list of offsets, and what a pattern file holds.
typedef struct bore_pattern {
    bool loop; ///< Past the end, start again. By default it stays on the last point.
    int32_t point_count;
    bore_spray_point points_deg[BORE_MAX_SPRAY_POINTS];
} bore_pattern;

typedef enum bore_spray_mode {
    BORE_SPRAY_PATTERN,    ///< Count n takes point n - 1.
    BORE_SPRAY_CUMULATIVE, ///< Climbs along the arc to `max_deg`.
    BORE_SPRAY_NONE,
} bore_spray_mode;

typedef struct bore_spray_def {
    bore_spray_mode mode; ///< Default a pattern, with no points.
    float weight;         ///< Blends from no rotation along the arc, 0 to 1; default 1.
    bore_pattern pattern; ///< In a file, its keys stand among the spray's own.
    /// In a weapon file, a preset's name or a pattern file's path in place of the points. Reading the weapon fills in
    /// the points and empties these; the path needs bore_weapon_load, in io.h.
    char preset[BORE_NAME_SIZE];
    char file[BORE_PATH_SIZE];
    bore_angles max_deg; ///< Of a cumulative spray; default none.
    int32_t max_shots;   ///< The count at which it gets there; default 10. Less than 1 counts as 1.
    bore_easing easing;  ///< Of its climb; default linear.

    // How a gun (gun.h) keeps the count.
    bool first_shot_on_aim; ///< Shot k uses count k - 1 in place of k.
    bool per_pellet;        ///< A shot's pellets take successive points, for a fixed shotgun pattern.
    float reset_s;          ///< From when the next shot was due, or from a shot that cycles, until recovery; default 0.
    float recover_s;        ///< How long the spray then takes to ease back to nothing. 0, the default, is at once.

    // What a gun makes of the offset.
    float ads_multiplier;        ///< By the ADS alpha; default 1.
    float crouched_multiplier;   ///< Default 1.
    bore_spray_point random_deg; ///< The most that a seeded draw adds at each shot, to either side; default none.
    float view_keeps;            ///< The share of the climb that stays in the look (camera.h), 0 to 1; default 0.
} bore_spray_def;

BORE_API bore_spray_def bore_default_spray_def(void);

/// No rotation for a count of 0 or less, a weight near 0, or no points.
BORE_API bore_angles bore_spray_offset(const bore_spray_def *spray, int32_t burst_count);

/// The unit direction in which `aim` points once it is sprayed.
BORE_API bore_vec3 bore_spray_direction(const bore_spray_def *spray, int32_t burst_count, const bore_space *space,
                                        bore_frame aim);

/// `target` turned about `aim`, at the same distance from it.
BORE_API bore_vec3 bore_spray_target(const bore_spray_def *spray, int32_t burst_count, const bore_space *space,
                                     bore_frame aim, bore_vec3 target);

/// `camera` turned, at the same position.
BORE_API bore_frame bore_spray_camera(const bore_spray_def *spray, int32_t burst_count, const bore_space *space,
                                      bore_frame camera);

/// A new pattern: one centred point.
BORE_API bore_pattern bore_default_pattern(void);

/// The point at a raw index from 0. A negative index counts as 0; a pattern with no points gives the centre.
BORE_API bore_spray_point bore_pattern_point(const bore_pattern *pattern, int32_t index);

/// Whether two patterns list the same points, whatever their `loop`.
BORE_API bool bore_pattern_same_points(const bore_pattern *a, const bore_pattern *b);

/// As bore_spray_target, for a raw index and a weight.
BORE_API bore_vec3 bore_pattern_target(const bore_pattern *pattern, int32_t index, float weight,
                                       const bore_space *space, bore_frame aim, bore_vec3 target);

/// "none", "tight_shotgun", "wide_shotgun", "smg", "assault_rifle" and "lmg"; NULL past the last.
BORE_API const char *bore_pattern_preset_name(int32_t index);

/// Matches the name whatever its letter case, and with spaces or hyphens for the underscore.
BORE_API bool bore_pattern_preset(bore_pattern *pattern, const char *name, bore_error *error);

/// Pattern files. These work as their namesakes for rig files do.
BORE_API bool bore_pattern_read(bore_pattern *pattern, const char *text, size_t size, const bore_read_options *options,
                                bore_error *error);
BORE_API size_t bore_pattern_write(const bore_pattern *pattern, char *text, size_t capacity);
BORE_API size_t bore_pattern_rewrite(const bore_pattern *pattern, const char *old_text, size_t old_size, char *text,
                                     size_t capacity, bore_error *error);
BORE_API bool bore_pattern_set(bore_pattern *pattern, const char *key, const char *value, bore_error *error);
BORE_API size_t bore_pattern_get(const bore_pattern *pattern, const char *key, char *text, size_t capacity,
                                 bore_error *error);
BORE_API size_t bore_pattern_schema(char *text, size_t capacity);

typedef enum bore_csv_values {
    BORE_CSV_ABSOLUTE, ///< Each row is an offset.
    BORE_CSV_DELTAS,   ///< Each row is a step from the row before.
} bore_csv_values;

/// CSV, with yaw and pitch a row, as spreadsheets save it. It has no place for `loop`.
BORE_API bool bore_pattern_read_csv(bore_pattern *pattern, const char *text, size_t size, bore_csv_values values,
                                    const bore_read_options *options, bore_error *error);
BORE_API size_t bore_pattern_write_csv(const bore_pattern *pattern, bore_csv_values values, char *text,
                                       size_t capacity);

/// The text to put in place of `old_text`: the same, where it has these points already. Returns 0 where replacing it
/// would lose something, such as a title, a column of notes or `loop`.
BORE_API size_t bore_pattern_rewrite_csv(const bore_pattern *pattern, bore_csv_values values, const char *old_text,
                                         size_t old_size, char *text, size_t capacity, bore_error *error);

#ifdef __cplusplus
}
#endif

#endif
