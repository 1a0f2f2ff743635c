// What follows from a weapon's settings, and the words for it. A figure is negative where there is none.
#ifndef BORE_CLI_SETTINGS_WEAPON_FIGURES_H
#define BORE_CLI_SETTINGS_WEAPON_FIGURES_H

#include "boresight/weapon.h"
#include "cli/base/phrase.h"

typedef struct mode_figures {
    float cone_deg, aimed_cone_deg;
    float moving_cone_deg, aimed_moving_cone_deg; ///< At full speed.
    float time_to_empty_s;                        ///< From a full magazine's first shot to its last.
    bore_bloom_times bloom;
} mode_figures;

mode_figures weapon_mode_figures(const bore_weapon_def *weapon, int32_t mode);

/// The cone of a burst's first shot. A weapon that can't be aimed ignores `aimed`.
float weapon_cone_deg(const bore_weapon_def *weapon, int32_t mode, float speed_mps, bool aimed);

/// The magnification when aimed.
float weapon_zoom(const bore_weapon_def *weapon, float base_fov_deg);

/// For a weapon that loads by the round, these are for one round and for all.
float weapon_reload_s(const bore_weapon_def *weapon);
float weapon_reload_empty_s(const bore_weapon_def *weapon);

/// The shots over which the spray changes; 0 where there is no spray.
int32_t weapon_spray_length(const bore_weapon_def *weapon);

/// Never empty.
const char *weapon_name(const bore_weapon_def *weapon);

/// As in: automatic, 600 rounds a minute.
phrase phrase_fire_mode(const bore_fire_mode_def *mode);
phrase phrase_spray(const bore_weapon_def *weapon);

/// The smallest and largest yaw and pitch of a pattern, or 0 where it has no points.
typedef struct pattern_extent {
    bore_spray_point low, high;
} pattern_extent;

pattern_extent pattern_extent_of(const bore_pattern *pattern);

#endif
