// The built-in weapons, as the files that a designer would write for them.
#include "boresight/weapon.h"

#include "base/error.h"
#include "base/memory.h"

#include <string.h>

#define WEAPON_FILE(...) #__VA_ARGS__

typedef struct built_in {
    const char *name, *text;
} built_in;

// clang-format off
static const built_in built_ins[] = {
    {"rifle", WEAPON_FILE({
        "name": "Rifle",
        "fire_modes": [{"trigger": "auto", "rounds_per_minute": 600, "spread": {"cone_deg": 2, "ads_multiplier": 0.5}}],
        "magazine": {"size": 30, "reload_s": 2, "reload_empty_s": 2.6, "commit_at": 0.75, "reload_when_empty": true},
        "starts_ready": true, "equip_s": 0.4, "holster_s": 0.3,
        "spray": {"preset": "assault_rifle", "reset_s": 0.1, "recover_s": 0.35},
        "ads": {"fov_deg": 80, "viewmodel_fov_deg": 80, "viewmodel_recedes": true, "in_s": 0.2, "out_s": 0.15,
                "match_magnification": true},
        "reticle": {"max_movement": 75, "bloom_per_shot": 15, "bloom_max": 100, "bloom_decay_per_s": 110},
        "kick": {"offset_m": [-0.025, 0, 0.003], "angles_deg": [0, 1.2, 0.4], "kick_s": 0.03, "recover_s": 0.12,
                 "variation": 0.25, "sideways_deg": [0.45, 0, 0.8]},
        "bob": {"offset_m": [0.002, 0.012, 0.007], "angles_deg": [0.5, 0.35, 0.9]},
        "sway": {"breath_m": [0, 0, 0.002], "breath_pitch_deg": 0.12, "drift_deg": [0.2, 0.15, 0.3], "sighted": 0},
        "dip": {"depth_m_per_mps": 0.008},
        "lag": {"trail_s": 0.015},
        "animation": {"use_reload_empty": true, "stretch_reload": true, "slots": {
            "holster": {"clip": "WeaponHolster", "duration_s": 0.3},
            "reload_empty": {"clip": "WeaponReloadEmpty", "duration_s": 2.6},
            "reload": {"clip": "WeaponReload", "duration_s": 2},
            "fire": {"clip": "WeaponFire", "duration_s": 0.2},
            "ads_enter": {"clip": "WeaponADSEnter", "duration_s": 0.2},
            "ads_exit": {"clip": "WeaponADSExit", "duration_s": 0.15},
            "inspect": {"clip": "WeaponInspect", "duration_s": 2.5},
            "sprint": {"clip": "WeaponSprint", "duration_s": 0.7},
            "walk": {"clip": "WeaponWalk", "duration_s": 1},
            "idle": {"clip": "WeaponIdle", "duration_s": 3}}}
    })},
    {"shotgun", WEAPON_FILE({
        "name": "Shotgun",
        "fire_modes": [{"trigger": "semi", "rounds_per_minute": 75, "pellets": 8, "cycle_s": 0.7,
                        "spread": {"cone_deg": 5, "ads_multiplier": 0.8}}],
        "magazine": {"size": 6, "by_round": {"open_s": 0.3, "round_s": 0.5, "close_s": 0.2},
                     "reload_when_empty": true},
        "starts_ready": true, "equip_s": 0.45, "holster_s": 0.35,
        "spray": {"mode": "cumulative", "max_deg": [0.5, 4, 0], "max_shots": 2, "easing": "quadratic_out",
                  "first_shot_on_aim": true, "reset_s": 0.15, "recover_s": 0.5},
        "ads": {"fov_deg": 91, "viewmodel_fov_deg": 70, "viewmodel_recedes": true, "in_s": 0.22, "out_s": 0.16},
        "reticle": {"max_movement": 50},
        "kick": {"offset_m": [-0.06, 0, 0.01], "angles_deg": [0.5, 7, 1.5], "kick_s": 0.06, "recover_s": 0.45,
                 "variation": 0.15, "sideways_deg": [1.2, 0, 2]},
        "bob": {"offset_m": [0.003, 0.015, 0.009], "angles_deg": [0.6, 0.45, 1.1]},
        "sway": {"breath_m": [0, 0, 0.0025], "breath_pitch_deg": 0.15, "drift_deg": [0.25, 0.2, 0.3], "sighted": 0},
        "dip": {"depth_m_per_mps": 0.01},
        "lag": {"trail_s": 0.02, "max_deg": 5, "half_life_s": 0.08},
        "animation": {"use_reload_empty": true, "stretch_reload": true, "slots": {
            "holster": {"clip": "WeaponHolster", "duration_s": 0.35},
            "reload_empty": {"clip": "WeaponReloadEmpty", "duration_s": 3},
            "reload": {"clip": "WeaponReload", "duration_s": 2.4},
            "fire": {"clip": "WeaponFire", "duration_s": 0.7},
            "ads_enter": {"clip": "WeaponADSEnter", "duration_s": 0.22},
            "ads_exit": {"clip": "WeaponADSExit", "duration_s": 0.16},
            "inspect": {"clip": "WeaponInspect", "duration_s": 2.5},
            "sprint": {"clip": "WeaponSprint", "duration_s": 0.7},
            "walk": {"clip": "WeaponWalk", "duration_s": 1},
            "idle": {"clip": "WeaponIdle", "duration_s": 3}}}
    })},
    {"pistol", WEAPON_FILE({
        "name": "Pistol",
        "fire_modes": [{"trigger": "semi", "rounds_per_minute": 400,
                        "spread": {"cone_deg": 0.5, "moving_cone_deg": 1.5, "moving_speed_mps": 6}}],
        "magazine": {"size": 12, "reload_s": 1.4, "reload_empty_s": 1.8, "commit_at": 0.7, "reload_when_empty": true},
        "starts_ready": true, "equip_s": 0.35, "holster_s": 0.2,
        "spray": {"mode": "cumulative", "max_deg": [0.4, 3, 0], "max_shots": 6, "easing": "quadratic_out",
                  "first_shot_on_aim": true, "reset_s": 0.15, "recover_s": 0.25},
        "ads": {"fov_deg": 50.9, "viewmodel_fov_deg": 60, "viewmodel_recedes": true, "in_s": 0.15, "out_s": 0.12,
                "match_magnification": true},
        "reticle": {"max_movement": 20, "bloom_per_shot": 10, "bloom_max": 20, "bloom_decay_per_s": 20},
        "kick": {"offset_m": [-0.02, 0, 0.008], "angles_deg": [0, 8, 0.5], "kick_s": 0.04, "recover_s": 0.18,
                 "variation": 0.15, "sideways_deg": [1.2, 0, 2]},
        "bob": {"offset_m": [0.002, 0.009, 0.006], "angles_deg": [0.4, 0.3, 0.7]},
        "sway": {"breath_m": [0, 0, 0.002], "breath_pitch_deg": 0.15, "drift_deg": [0.3, 0.25, 0.4], "sighted": 0},
        "dip": {"depth_m_per_mps": 0.006},
        "lag": {"trail_s": 0.01, "max_deg": 3, "half_life_s": 0.04},
        "animation": {"use_reload_empty": true, "stretch_reload": true, "slots": {
            "holster": {"clip": "WeaponHolster", "duration_s": 0.2},
            "reload_empty": {"clip": "WeaponReloadEmpty", "duration_s": 1.8},
            "reload": {"clip": "WeaponReload", "duration_s": 1.4},
            "fire": {"clip": "WeaponFire", "duration_s": 0.25},
            "ads_enter": {"clip": "WeaponADSEnter", "duration_s": 0.15},
            "ads_exit": {"clip": "WeaponADSExit", "duration_s": 0.12},
            "inspect": {"clip": "WeaponInspect", "duration_s": 2},
            "sprint": {"clip": "WeaponSprint", "duration_s": 0.7},
            "walk": {"clip": "WeaponWalk", "duration_s": 1},
            "idle": {"clip": "WeaponIdle", "duration_s": 3}}}
    })},
    {"sniper", WEAPON_FILE({
        "name": "Sniper",
        "fire_modes": [{"trigger": "semi", "rounds_per_minute": 48, "cycle_s": 1.1,
                        "spread": {"cone_deg": 4, "moving_cone_deg": 6, "moving_speed_mps": 6, "ads_multiplier": 0,
                                   "ads_follows_zoom": true}}],
        "magazine": {"size": 5, "chamber": true, "reload_s": 2.6, "reload_empty_s": 3.2, "commit_at": 0.75,
                     "reload_when_empty": true},
        "starts_ready": true, "equip_s": 0.55, "holster_s": 0.4,
        "sprint_to_fire_s": 0.35,
        "spray": {"mode": "cumulative", "max_deg": [0.2, 2.5, 0], "max_shots": 1, "first_shot_on_aim": true,
                  "reset_s": 0.15, "recover_s": 0.7, "crouched_multiplier": 0.7, "random_deg": [0.4, 0.3]},
        "ads": {"fov_deg": 30.5, "levels": [{"fov_deg": 15.5}], "in_s": 0.35, "out_s": 0.2, "scope_alpha": 0.85,
                "match_magnification": true},
        "scope": {"sway_deg": [0.3, 0.18]},
        "reticle": {"max_movement": 75},
        "kick": {"offset_m": [-0.055, 0, 0.008], "angles_deg": [0.3, 5, 1], "kick_s": 0.05, "recover_s": 0.4,
                 "variation": 0.1, "sideways_deg": [0.7, 0, 1.2]},
        "bob": {"offset_m": [0.003, 0.015, 0.009], "angles_deg": [0.6, 0.45, 1.1]},
        "sway": {"breath_m": [0, 0, 0.0025], "breath_pitch_deg": 0.15, "drift_deg": [0.25, 0.2, 0.3], "sighted": 0},
        "dip": {"depth_m_per_mps": 0.01},
        "lag": {"trail_s": 0.025, "max_deg": 5, "half_life_s": 0.09},
        "animation": {"stretch_reload": true, "slots": {
            "fire": {"clip": "WeaponFire", "duration_s": 0.4},
            "idle": {"clip": "WeaponIdle", "duration_s": 3}}}
    })},
};
// clang-format on

const char *bore_weapon_built_in_name(int32_t index) {
    return index >= 0 && (size_t)index < BORE_COUNT_OF(built_ins) ? built_ins[index].name : NULL;
}

bool bore_weapon_built_in(bore_weapon_def *weapon, const char *name, bore_error *error) {
    char names[BORE_NAME_SIZE];
    bore_text list = bore_text_in(names, sizeof names);
    for (size_t i = 0; i < BORE_COUNT_OF(built_ins); i++) {
        if (name && bore_same_folded(name, built_ins[i].name)) {
            return bore_weapon_read(weapon, built_ins[i].text, strlen(built_ins[i].text), NULL, error);
        }
        bore_text_add(&list, "%s%s", i > 0 ? ", " : "", built_ins[i].name);
    }
    return bore_fail(error, BORE_NOT_FOUND, "There is no built-in weapon \"%s\". They are: %s.", name ? name : "",
                     names);
}
