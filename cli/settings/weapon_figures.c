// What follows from a weapon's settings.
#include "cli/settings/weapon_figures.h"

#include "boresight/zoom.h"
#include "cli/base/terminal.h"

#include <math.h>

static const float NO_FIGURE = -1;

float weapon_cone_deg(const bore_weapon_def *weapon, int32_t mode, float speed_mps, bool aimed) {
    bore_spread_input input = {.speed_mps = speed_mps, .ads = aimed && weapon->ads.fov_deg > 0 ? 1 : 0};
    return bore_spread_cone_deg(&weapon->fire_modes[mode].spread, &input);
}

static float time_to_empty_s(const bore_fire_mode_def *mode, int32_t magazine_size) {
    if (magazine_size == 0) {
        return NO_FIGURE;
    }
    int32_t waits = magazine_size - 1;
    int32_t pauses = mode->trigger == BORE_TRIGGER_BURST ? waits / mode->burst_shots : 0;
    double wait_s = fmax(60.0 / mode->rounds_per_minute, mode->cycle_s);
    return (float)(waits * wait_s + pauses * (double)mode->burst_pause_s);
}

mode_figures weapon_mode_figures(const bore_weapon_def *weapon, int32_t mode) {
    const bore_fire_mode_def *def = &weapon->fire_modes[mode];
    return (mode_figures){
        .cone_deg = weapon_cone_deg(weapon, mode, 0, false),
        .aimed_cone_deg = weapon_cone_deg(weapon, mode, 0, true),
        .moving_cone_deg = weapon_cone_deg(weapon, mode, def->spread.moving_speed_mps, false),
        .aimed_moving_cone_deg = weapon_cone_deg(weapon, mode, def->spread.moving_speed_mps, true),
        .time_to_empty_s = time_to_empty_s(def, weapon->magazine.size),
        .bloom = bore_reticle_bloom_times(&weapon->reticle, def->rounds_per_minute),
    };
}

float weapon_zoom(const bore_weapon_def *weapon, float base_fov_deg) {
    return weapon->ads.fov_deg > 0 ? bore_fov_magnification(base_fov_deg, weapon->ads.fov_deg) : NO_FIGURE;
}

static float time_to_load_s(const bore_magazine_def *magazine, int32_t rounds) {
    return (float)(magazine->by_round.open_s + rounds * (double)magazine->by_round.round_s +
                   magazine->by_round.close_s);
}

float weapon_reload_s(const bore_weapon_def *weapon) {
    return weapon->magazine.by_round.round_s > 0 ? time_to_load_s(&weapon->magazine, 1) : weapon->magazine.reload_s;
}

float weapon_reload_empty_s(const bore_weapon_def *weapon) {
    const bore_magazine_def *magazine = &weapon->magazine;
    if (magazine->by_round.round_s > 0) {
        return time_to_load_s(magazine, magazine->size);
    }
    return magazine->reload_empty_s > 0 ? magazine->reload_empty_s : magazine->reload_s;
}

int32_t weapon_spray_length(const bore_weapon_def *weapon) {
    const bore_spray_def *spray = &weapon->spray;
    if (spray->mode == BORE_SPRAY_CUMULATIVE) {
        return spray->max_shots > 1 ? spray->max_shots : 1;
    }
    return spray->mode == BORE_SPRAY_PATTERN ? spray->pattern.point_count : 0;
}

const char *weapon_name(const bore_weapon_def *weapon) {
    return weapon->name[0] ? weapon->name : "Unnamed weapon";
}

static phrase phrase_trigger(const bore_fire_mode_def *mode) {
    switch (mode->trigger) {
    case BORE_TRIGGER_BURST:
        return phrase_of("bursts of %d", mode->burst_shots);
    case BORE_TRIGGER_CHARGE:
        return phrase_of("charges in %g s", mode->charge_s);
    case BORE_TRIGGER_SEMI:
        return phrase_of(mode->cycle_s > 0 ? "a shot a press" : "semi-automatic");
    default:
        return phrase_of("automatic");
    }
}

phrase phrase_fire_mode(const bore_fire_mode_def *mode) {
    phrase pellets = phrase_of(", %d pellets", mode->pellets);
    return phrase_of("%s, %g rounds a minute%s", phrase_trigger(mode).text, mode->rounds_per_minute,
                     mode->pellets > 1 ? pellets.text : "");
}

phrase phrase_spray(const bore_weapon_def *weapon) {
    const bore_spray_def *spray = &weapon->spray;
    int32_t length = weapon_spray_length(weapon);
    phrase weight = spray->weight < 1 ? phrase_of(", at weight %g", spray->weight) : (phrase){""};
    if (spray->mode == BORE_SPRAY_CUMULATIVE) {
        return phrase_of("climbs to yaw %g°, pitch %g° in %d shot%s%s", spray->max_deg.yaw, spray->max_deg.pitch,
                         length, plural(length), weight.text);
    }
    if (length == 0) {
        return phrase_of("none");
    }
    return phrase_of("a %spattern of %d point%s%s%s", spray->pattern.loop ? "looping " : "", length, plural(length),
                     spray->per_pellet ? ", one a pellet" : "", weight.text);
}

pattern_extent pattern_extent_of(const bore_pattern *pattern) {
    pattern_extent extent = {bore_pattern_point(pattern, 0), bore_pattern_point(pattern, 0)};
    for (int32_t i = 1; i < pattern->point_count; i++) {
        bore_spray_point point = pattern->points_deg[i];
        extent.low = (bore_spray_point){fminf(extent.low.yaw, point.yaw), fminf(extent.low.pitch, point.pitch)};
        extent.high = (bore_spray_point){fmaxf(extent.high.yaw, point.yaw), fmaxf(extent.high.pitch, point.pitch)};
    }
    return extent;
}
