// Judges a client's claim against the shots that the server's own gun fired.
#include "boresight/referee.h"

#include "base/error.h"
#include "base/memory.h"
#include "gun/fire_control.h"
#include "math/angles.h"

/// Fills in `why`, and has the verdict as its value.
#define REJECT(verdict, ...) (bore_fail(why, BORE_INVALID, __VA_ARGS__), (verdict))

bore_claim bore_default_claim(void) {
    return (bore_claim){0};
}

const char *bore_verdict_name(bore_verdict verdict) {
    static const char *const names[] = {"accepted",     "too_fast",     "no_ammo",      "busy",
                                        "no_trigger",   "out_of_order", "wrong_weapon", "wrong_seed",
                                        "wrong_spread", "wrong_spray",  "wrong_pellet"};
    _Static_assert(BORE_COUNT_OF(names) == BORE_CLAIM_WRONG_PELLET + 1, "every verdict has a name");
    return (size_t)verdict < BORE_COUNT_OF(names) ? names[verdict] : NULL;
}

/// `rest` has given its last event, and had no shot left to give.
static bore_verdict explain_absence(bore_gun_events *rest, const bore_shot *claimed, bore_error *why) {
    bore_gun_state *state = &rest->state;
    if (rest->now_s < rest->end_s) { // An action may still end before the update does, which is no event.
        bore_gun_event none;
        bore_firing_next(&(bore_firing){rest->gun, state, &rest->input, rest->now_s, rest->end_s}, &none);
    }
    const bore_weapon_def *weapon = weapon_at(rest->gun, state->weapon);
    if (claimed->index < state->shot_count) {
        return REJECT(BORE_CLAIM_OUT_OF_ORDER, "Shot %u is past. The next is %u.", claimed->index, state->shot_count);
    }
    if (!weapon || claimed->weapon != state->weapon) {
        return REJECT(BORE_CLAIM_WRONG_WEAPON, "Shot %u is from weapon %d, which isn't in hand.", claimed->index,
                      claimed->weapon);
    }
    const bore_weapon_state *held = &state->weapons[state->weapon];
    if (weapon->magazine.size > 0 && held->ammo <= 0) {
        return REJECT(BORE_CLAIM_NO_AMMO, "Shot %u is from an empty magazine.", claimed->index);
    }
    if (state->action != BORE_GUN_READY) {
        return REJECT(BORE_CLAIM_BUSY, "Shot %u came %g s before the end of a %s.", claimed->index,
                      state->action_end_s - rest->end_s, state->action >= BORE_GUN_RELOADING ? "reload" : "swap");
    }
    if (held->ready_s >= rest->end_s - SAME_INSTANT_S) {
        return REJECT(
            BORE_CLAIM_TOO_FAST, "Shot %u is too soon. At %g rounds a minute, the next is due at %g s.", claimed->index,
            (double)weapon->fire_modes[held_to_modes(weapon, state->fire_mode)].rounds_per_minute, held->ready_s);
    }
    return REJECT(BORE_CLAIM_NO_TRIGGER, "Shot %u has no pull of the trigger behind it.", claimed->index);
}

static bool same_angles(bore_angles a, bore_angles b) {
    return a.yaw == b.yaw && a.pitch == b.pitch && a.roll == b.roll;
}

static bore_verdict compare_shots(const bore_gun_events *at, const bore_shot *fired, const bore_shot *claimed,
                                  bore_error *why) {
    if (claimed->weapon != fired->weapon || claimed->fire_mode != fired->fire_mode ||
        claimed->pellets != fired->pellets) {
        return REJECT(BORE_CLAIM_WRONG_WEAPON, "Shot %u is from weapon %d in fire mode %d, with a pellet count of %d.",
                      fired->index, fired->weapon, fired->fire_mode, fired->pellets);
    }
    if (claimed->seed != fired->seed) {
        return REJECT(BORE_CLAIM_WRONG_SEED, "Shot %u claims a seed other than the server's.", fired->index);
    }
    if (claimed->cone_deg != fired->cone_deg) {
        return REJECT(BORE_CLAIM_WRONG_SPREAD,
                      "Shot %u claims a cone of %g degrees. It is %g, at an ADS alpha of %g and %g m/s.", fired->index,
                      (double)claimed->cone_deg, (double)fired->cone_deg, at->state.ads.alpha,
                      (double)at->input.speed_mps);
    }
    if (claimed->burst_count != fired->burst_count || !same_angles(claimed->spray_deg, fired->spray_deg)) {
        return REJECT(BORE_CLAIM_WRONG_SPRAY,
                      "Shot %u claims a spray of (%g, %g) degrees at count %d. It is (%g, %g) at count %d.",
                      fired->index, (double)claimed->spray_deg.yaw, (double)claimed->spray_deg.pitch,
                      claimed->burst_count, (double)fired->spray_deg.yaw, (double)fired->spray_deg.pitch,
                      fired->burst_count);
    }
    return BORE_CLAIM_ACCEPTED;
}

/// By the distance between their tips, which for unit vectors is the angle in radians, and refuses any other length.
static bool agree(bore_offset a, bore_offset b, float tolerance_deg) {
    vec3 gap = {a.forward - b.forward, a.right - b.right, a.up - b.up};
    return (gap.x == 0 && gap.y == 0 && gap.z == 0) ||
           (tolerance_deg > 0 && vec3_length(gap) <= tolerance_deg * RADIANS_PER_DEGREE);
}

static bore_verdict compare_pellet(const bore_gun *gun, const bore_shot *fired, int32_t index, bore_offset claimed,
                                   float tolerance_deg, bore_error *why) {
    bore_offset truth = bore_gun_pellet(gun, fired, index);
    if (agree(claimed, truth, tolerance_deg)) {
        return BORE_CLAIM_ACCEPTED;
    }
    bore_shot unspread = *fired;
    unspread.cone_deg = 0;
    if (agree(claimed, bore_gun_pellet(gun, &unspread, index), tolerance_deg)) {
        return REJECT(BORE_CLAIM_WRONG_SPREAD, "Pellet %d of shot %u has no spread, in a cone of %g degrees.", index,
                      fired->index, (double)fired->cone_deg);
    }
    const bore_spread_def *spread = &gun->weapons[fired->weapon].fire_modes[fired->fire_mode].spread;
    if (agree(claimed, bore_spread_direction(spread, fired->cone_deg, fired->seed, fired->index, index),
              tolerance_deg)) {
        return REJECT(BORE_CLAIM_WRONG_SPRAY, "Pellet %d of shot %u has no recoil, at count %d of its burst.", index,
                      fired->index, fired->burst_count);
    }
    return REJECT(BORE_CLAIM_WRONG_PELLET, "Pellet %d of shot %u claims (%g, %g, %g). It is (%g, %g, %g).", index,
                  fired->index, (double)claimed.forward, (double)claimed.right, (double)claimed.up,
                  (double)truth.forward, (double)truth.right, (double)truth.up);
}

static bore_verdict compare_pellets(const bore_gun *gun, const bore_shot *fired, const bore_claim *claim,
                                    bore_error *why) {
    if (claim->first_pellet < 0 || claim->pellet_count < 0 || (claim->pellet_count > 0 && !claim->pellets) ||
        claim->pellet_count > fired->pellets - claim->first_pellet) {
        return REJECT(BORE_CLAIM_WRONG_PELLET, "Shot %u has pellets 0 to %d, but the claim has %d from index %d.",
                      fired->index, fired->pellets - 1, claim->pellet_count, claim->first_pellet);
    }
    bore_verdict verdict = BORE_CLAIM_ACCEPTED;
    for (int32_t i = 0; i < claim->pellet_count && verdict == BORE_CLAIM_ACCEPTED; i++) {
        verdict = compare_pellet(gun, fired, claim->first_pellet + i, claim->pellets[i], claim->tolerance_deg, why);
    }
    return verdict;
}

bore_verdict bore_gun_judge(bore_gun_events *events, const bore_claim *claim, bore_error *why) {
    bore_gun_events rest = *events;
    uint32_t next_index = rest.state.shot_count;
    for (bore_gun_event event; bore_gun_next_event(&rest, &event);) {
        if (event.type == BORE_GUN_SHOT && event.shot.index == claim->shot.index) {
            *events = rest;
            bore_verdict verdict = compare_shots(&rest, &event.shot, &claim->shot, why);
            return verdict == BORE_CLAIM_ACCEPTED ? compare_pellets(rest.gun, &event.shot, claim, why) : verdict;
        }
    }
    if (rest.state.shot_count != next_index) {
        return REJECT(BORE_CLAIM_OUT_OF_ORDER, "Shot %u isn't of this update, whose next is %u.", claim->shot.index,
                      next_index);
    }
    return explain_absence(&rest, &claim->shot, why);
}
