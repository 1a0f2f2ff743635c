// The hash of what a client and its server must agree on.
#include "boresight/referee.h"

#include "runtime/gun/loadout.h"
#include "runtime/gun/tables.h"

// Whatever fire control's table gains counts, unless it is cleared here.
uint64_t bore_weapon_hash(const bore_weapon_def *weapon) {
    bore_weapon_def played = *weapon;
    played.reticle = (bore_reticle_def){0};
    played.ads.viewmodel_fov_deg = 0;
    played.ads.viewmodel_recedes = false;
    played.ads.sensitivity = 0;
    played.ads.easing = BORE_EASE_LINEAR;
    played.ads.match_magnification = false;
    return bore_table_hash(&bore_firing_table, &played, 0);
}

uint64_t bore_gun_hash(const bore_gun *gun) {
    return gun->hash;
}
