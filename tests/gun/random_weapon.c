#include "gun/random_weapon.h"

bool one_in(dice *source, int count) {
    return dice_below(source, count) == 0;
}

static float seconds_or_none(dice *source, double most_s) {
    return one_in(source, 3) ? 0 : (float)dice_between(source, 0, most_s);
}

bore_weapon_def random_weapon(dice *source) {
    bore_weapon_def weapon = weapon_with("spray.preset", "smg", "reticle.bloom_per_shot", "20", NULL);
    weapon.fire_mode_count = 2;
    for (int i = 0; i < 2; i++) {
        weapon.fire_modes[i].trigger = (bore_trigger)dice_below(source, 4);
        weapon.fire_modes[i].rounds_per_minute = (float)(60 * (1 + dice_below(source, 20)));
        weapon.fire_modes[i].burst_pause_s = seconds_or_none(source, 0.3);
        weapon.fire_modes[i].cycle_s = one_in(source, 3) ? seconds_or_none(source, 0.6) : 0;
        weapon.fire_modes[i].charge_s = seconds_or_none(source, 0.6);
        weapon.fire_modes[i].spread.cone_deg = 2;
    }
    weapon.magazine.size = dice_below(source, 8);
    weapon.magazine.reserve = dice_below(source, 60);
    weapon.magazine.reload_s = seconds_or_none(source, 1);
    weapon.magazine.commit_at = seconds_or_none(source, 1);
    weapon.magazine.reload_when_empty = one_in(source, 2);
    weapon.magazine.cancel_on_sprint = one_in(source, 2);
    weapon.magazine.cancel_on_fire = one_in(source, 2);
    weapon.magazine.cancel_on_swap = one_in(source, 2);
    weapon.magazine.chamber = one_in(source, 2);

    weapon.magazine.by_round.open_s = seconds_or_none(source, 0.3);
    weapon.magazine.by_round.round_s = one_in(source, 3) ? (float)dice_between(source, 0.01, 0.3) : 0;
    weapon.magazine.by_round.close_s = seconds_or_none(source, 0.3);
    weapon.input_buffer_s = seconds_or_none(source, 0.3);
    weapon.sprint_to_fire_s = seconds_or_none(source, 0.3);
    weapon.equip_s = seconds_or_none(source, 0.4);
    weapon.holster_s = seconds_or_none(source, 0.4);
    weapon.spray.reset_s = seconds_or_none(source, 0.3);
    weapon.spray.recover_s = seconds_or_none(source, 0.6);
    weapon.spray.first_shot_on_aim = one_in(source, 2);
    weapon.spray.ads_multiplier = weapon.spray.crouched_multiplier = 0.7F;
    weapon.spray.random_deg = weapon.scope.sway_deg = (bore_spray_point){0.3F, 0.2F};
    weapon.scope.hold_s = seconds_or_none(source, 1);
    weapon.scope.rest_s = seconds_or_none(source, 1);
    weapon.scope.settle_s = seconds_or_none(source, 0.5);
    weapon.ads.level_count = 1;
    weapon.ads.fov_deg = one_in(source, 4) ? 0 : 60;
    weapon.ads.in_s = seconds_or_none(source, 0.4);
    return weapon;
}
