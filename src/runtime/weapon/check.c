// Warns of weapon settings that are allowed, but have no effect or not the likely one.
#include "runtime/weapon/table.h"

#include "base/error.h"
#include "math/target.h"
#include "runtime/gun/tables.h"

static void check_fire_mode(const bore_weapon_def *weapon, int32_t index, const bore_warnings *warnings) {
    const bore_fire_mode_def *mode = &weapon->fire_modes[index];
    const bore_spread_def *spread = &mode->spread;
    const bore_reticle_def *reticle = &weapon->reticle;
    if (reticle->bloom_per_shot > 0 && bore_reticle_bloom_times(reticle, mode->rounds_per_minute).to_cap_s < 0) {
        bore_warn(warnings,
                  "reticle: bloom never builds up in fire_modes[%d], whose shots add %g a second while %g decays. "
                  "Raise bloom_per_shot or lower bloom_decay_per_s.",
                  index, (double)reticle->bloom_per_shot * mode->rounds_per_minute / 60,
                  (double)reticle->bloom_decay_per_s);
    }
    if (spread->moving_cone_deg > spread->cone_deg && spread->moving_speed_mps == 0) {
        bore_warn(warnings, "fire_modes[%d].spread.moving_cone_deg has no effect until moving_speed_mps is above 0.",
                  index);
    }
    if (spread->ads_multiplier != 1 && weapon->ads.fov_deg == 0) {
        bore_warn(warnings,
                  "fire_modes[%d].spread.ads_multiplier has no effect, since the weapon can't be aimed until "
                  "ads.fov_deg is above 0.",
                  index);
    }
    if (mode->trigger == BORE_TRIGGER_BURST && weapon->magazine.size > 0 && mode->burst_shots > weapon->magazine.size) {
        bore_warn(warnings, "fire_modes[%d].burst_shots is %d, but magazine.size is only %d.", index, mode->burst_shots,
                  weapon->magazine.size);
    }
}

static void check_magazine(const bore_magazine_def *magazine, const bore_warnings *warnings) {
    const bore_by_round_def *by_round = &magazine->by_round;
    if (magazine->size == 0 && (by_round->round_s > 0 || magazine->chamber)) {
        bore_warn(warnings, "magazine.%s has no effect until magazine.size is above 0.",
                  magazine->chamber ? "chamber" : "by_round");
    }
    if (by_round->round_s == 0 && (by_round->open_s > 0 || by_round->close_s > 0)) {
        bore_warn(warnings, "magazine.by_round has no effect until its round_s is above 0.");
    }
}

static void check_spray(const bore_spray_def *spray, const bore_warnings *warnings) {
    bool climbs = spray->max_deg.yaw != 0 || spray->max_deg.pitch != 0 || spray->max_deg.roll != 0;
    if (spray->mode == BORE_SPRAY_PATTERN && spray->pattern.point_count == 0 && climbs) {
        bore_warn(warnings, "spray.max_deg has no effect until spray.mode is \"cumulative\".");
    }
    if (spray->mode == BORE_SPRAY_CUMULATIVE && spray->pattern.point_count > 0 && !climbs) {
        bore_warn(warnings, "spray.points_deg has no effect until spray.mode is \"pattern\".");
    }
}

bool bore_weapon_check(const bore_weapon_def *weapon, const bore_warnings *warnings, bore_error *error) {
    if (!bore_table_check(&bore_weapon_table, weapon, "", error) || !bore_firing_check(weapon, "", error)) {
        return false;
    }
    for (int32_t i = 0; i < weapon->fire_mode_count; i++) {
        check_fire_mode(weapon, i, warnings);
    }
    check_magazine(&weapon->magazine, warnings);
    check_spray(&weapon->spray, warnings);
    if (weapon->ads.fov_deg == 0 && (weapon->scope.sway_deg.yaw > 0 || weapon->scope.sway_deg.pitch > 0)) {
        bore_warn(warnings, "scope has no effect, since the weapon can't be aimed until ads.fov_deg is above 0.");
    }
    if (weapon->ads.fov_deg == 0 &&
        (weapon->ads.viewmodel_fov_deg > 0 || weapon->ads.scope_alpha > 0 || weapon->ads.level_count > 0)) {
        bore_warn(warnings, "ads has no effect, since the weapon can't be aimed until ads.fov_deg is above 0.");
    }
    return true;
}
