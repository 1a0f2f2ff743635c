// Judges a client's claim against the shots that the server's own gun fired.
#include "boresight/referee.h"

#include "base/error.h"
#include "base/memory.h"
#include "math/angles.h"
#include "runtime/gun/fire_control.h"
#include "runtime/gun/modifiers.h"

/// Fills in `why`, and has the verdict as its value.
#define REJECT(verdict, ...) (bore_fail(why, BORE_INVALID, __VA_ARGS__), (verdict))

_Static_assert(BORE_MAX_PELLETS <= 64, "a shot's pellets have a bit each in bore_gun_events.claimed");

/// One claim, beside the shot that the server's gun fired under the same index.
typedef struct comparison {
    const bore_claim *claim;
    bore_shot fired;
    bore_firing gun; ///< Just after that shot.
    bore_error *why;
} comparison;

bore_claim bore_default_claim(void) {
    return (bore_claim){.speed_tolerance_mps = 0.01F};
}

const char *bore_verdict_name(bore_verdict verdict) {
    static const char *const names[] = {"accepted",     "too_fast",     "no_ammo",      "busy",
                                        "no_trigger",   "out_of_order", "wrong_weapon", "wrong_seed",
                                        "wrong_spread", "wrong_spray",  "wrong_pellet", "wrong_charge"};
    _Static_assert(BORE_COUNT_OF(names) == BORE_CLAIM_WRONG_CHARGE + 1, "every verdict has a name");
    return (size_t)verdict < BORE_COUNT_OF(names) ? names[verdict] : NULL;
}

static const char *action_word(bore_gun_action action) {
    return is_reloading(action) ? "reload" : action == BORE_GUN_CYCLING ? "cycle" : "swap";
}

/// `rest` has run to the end of an update that has no shot with the claimed index.
static bore_verdict explain_absence(const bore_firing *rest, const bore_shot *claimed, bore_error *why) {
    const bore_gun_state *state = rest->state;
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
    if (state->action == BORE_GUN_CHARGING) {
        return REJECT(BORE_CLAIM_NO_TRIGGER, "Shot %u is still charging, since the trigger is held.", claimed->index);
    }
    if (state->action != BORE_GUN_READY) {
        return REJECT(BORE_CLAIM_BUSY, "Shot %u came %g s before the end of a %s.", claimed->index,
                      state->action_end_s - rest->end_s, action_word((bore_gun_action)state->action));
    }
    if (raised_s(weapon, state) >= rest->end_s - SAME_INSTANT_S) {
        return REJECT(BORE_CLAIM_BUSY, "Shot %u came %g s before the gun was up from a sprint.", claimed->index,
                      raised_s(weapon, state) - rest->end_s);
    }
    if (held->ready_s >= rest->end_s - SAME_INSTANT_S) {
        const bore_fire_mode_def *mode = &weapon->fire_modes[held_to_modes(weapon, state->fire_mode)];
        return REJECT(BORE_CLAIM_TOO_FAST, "Shot %u is too soon. At %g rounds a minute, the next is due at %g s.",
                      claimed->index, (double)(mode->rounds_per_minute * rate_factor(mode, &rest->state->modifiers)),
                      held->ready_s);
    }
    return REJECT(BORE_CLAIM_NO_TRIGGER, "Shot %u has no pull of the trigger behind it.", claimed->index);
}

/// False for a NaN.
static bool is_near(float claimed, float truth, float tolerance) {
    return claimed == truth || lane_abs(claimed - truth) <= tolerance;
}

static bool are_near(bore_angles claimed, bore_angles truth, float tolerance_deg) {
    return is_near(claimed.yaw, truth.yaw, tolerance_deg) && is_near(claimed.pitch, truth.pitch, tolerance_deg) &&
           is_near(claimed.roll, truth.roll, tolerance_deg);
}

/// The cone that the shot would have had at a slightly different speed.
static float cone_if_faster_deg(const comparison *self, float extra_mps) {
    bore_gun_input input = *self->gun.input;
    input.speed_mps += extra_mps;
    return bore_cone_now_deg(weapon_at(self->gun.gun, self->fired.weapon), self->gun.state, &input,
                             self->fired.burst_count - 1);
}

/// Of the cones that the allowance for speed permits, the nearest to the claimed one.
static float permitted_cone_deg(const comparison *self) {
    float allowance_mps = self->claim->speed_tolerance_mps > 0 ? self->claim->speed_tolerance_mps : 0;
    return lane_clamp(self->claim->shot.cone_deg, cone_if_faster_deg(self, -allowance_mps),
                      cone_if_faster_deg(self, allowance_mps));
}

static bore_verdict compare_shots(const comparison *self) {
    const bore_shot *fired = &self->fired;
    const bore_shot *claimed = &self->claim->shot;
    bore_error *why = self->why;
    if (claimed->weapon != fired->weapon || claimed->fire_mode != fired->fire_mode ||
        claimed->pellets != fired->pellets) {
        return REJECT(BORE_CLAIM_WRONG_WEAPON, "Shot %u is from weapon %d in fire mode %d, with a pellet count of %d.",
                      fired->index, fired->weapon, fired->fire_mode, fired->pellets);
    }
    if (claimed->seed != fired->seed) {
        return REJECT(BORE_CLAIM_WRONG_SEED, "Shot %u claims a seed other than the server's.", fired->index);
    }
    if (!is_near(claimed->cone_deg, permitted_cone_deg(self), self->claim->tolerance_deg)) {
        return REJECT(BORE_CLAIM_WRONG_SPREAD,
                      "Shot %u claims a cone of %g degrees. It is %g, at an ADS alpha of %g and %g m/s.", fired->index,
                      (double)claimed->cone_deg, (double)fired->cone_deg, self->gun.state->ads.alpha,
                      (double)self->gun.input->speed_mps);
    }
    if (claimed->burst_count != fired->burst_count ||

        !are_near(claimed->spray_deg, fired->spray_deg, self->claim->tolerance_deg)) {
        return REJECT(BORE_CLAIM_WRONG_SPRAY,
                      "Shot %u claims a spray of (%g, %g) degrees at count %d. It is (%g, %g) at count %d.",
                      fired->index, (double)claimed->spray_deg.yaw, (double)claimed->spray_deg.pitch,
                      claimed->burst_count, (double)fired->spray_deg.yaw, (double)fired->spray_deg.pitch,
                      fired->burst_count);
    }
    if (!is_near(claimed->charge, fired->charge, self->claim->charge_tolerance)) {
        return REJECT(BORE_CLAIM_WRONG_CHARGE, "Shot %u claims a charge of %g. It is %g.", fired->index,
                      (double)claimed->charge, (double)fired->charge);
    }
    return BORE_CLAIM_ACCEPTED;
}

/// The distance between the tips of two near unit vectors is their angle in radians.
static bool agree(bore_offset claimed, bore_offset truth, float tolerance_deg) {
    const float length_rounding = 0.01F; // Eight bits for each part change a length by less.
    vec3 a = {claimed.forward, claimed.right, claimed.up};
    vec3 b = {truth.forward, truth.right, truth.up};
    float tolerance = tolerance_deg * RADIANS_PER_DEGREE;
    bool is_rounded = tolerance > 0 && is_near(vec3_length(a), 1, length_rounding + tolerance) &&
                      vec3_length(vec3_sub(vec3_normalize(a), vec3_normalize(b))) <= tolerance;
    return is_rounded || (a.x == b.x && a.y == b.y && a.z == b.z);
}

static bore_offset pellet_in_cone(const comparison *self, int32_t index, float cone_deg) {
    bore_shot shot = self->fired;
    shot.cone_deg = cone_deg;
    return bore_gun_pellet(self->gun.gun, &shot, index);
}

static bore_verdict compare_pellet(const comparison *self, int32_t index, bore_offset claimed) {
    const bore_shot *fired = &self->fired;
    float tolerance_deg = self->claim->tolerance_deg;
    bore_error *why = self->why;
    bore_offset truth = pellet_in_cone(self, index, fired->cone_deg);
    if (agree(claimed, truth, tolerance_deg) ||
        agree(claimed, pellet_in_cone(self, index, permitted_cone_deg(self)), tolerance_deg)) {
        return BORE_CLAIM_ACCEPTED;
    }
    if (agree(claimed, pellet_in_cone(self, index, 0), tolerance_deg)) {
        return REJECT(BORE_CLAIM_WRONG_SPREAD, "Pellet %d of shot %u has no spread, in a cone of %g degrees.", index,
                      fired->index, (double)fired->cone_deg);
    }
    const bore_spread_def *spread = &self->gun.gun->weapons[fired->weapon].fire_modes[fired->fire_mode].spread;
    if (agree(claimed, bore_spread_direction(spread, permitted_cone_deg(self), fired->seed, fired->index, index),
              tolerance_deg)) {
        return REJECT(BORE_CLAIM_WRONG_SPRAY, "Pellet %d of shot %u has no recoil, at count %d of its burst.", index,
                      fired->index, fired->burst_count);
    }
    return REJECT(BORE_CLAIM_WRONG_PELLET, "Pellet %d of shot %u claims (%g, %g, %g). It is (%g, %g, %g).", index,
                  fired->index, (double)claimed.forward, (double)claimed.right, (double)claimed.up,
                  (double)truth.forward, (double)truth.right, (double)truth.up);
}

static int32_t pellet_index(const bore_claim *claim, int32_t entry) {
    return claim->pellet_indices ? claim->pellet_indices[entry] : claim->first_pellet + entry;
}

/// Sets a bit for each pellet that the claim names, or refuses a list that no shot can have.
static bore_verdict list_pellets(const comparison *self, uint64_t *named) {
    const bore_claim *claim = self->claim;
    const bore_shot *fired = &self->fired;
    bore_error *why = self->why;
    if (claim->pellet_count < 0 || claim->pellet_count > fired->pellets ||
        (claim->pellet_count > 0 && !claim->pellets)) {
        return REJECT(BORE_CLAIM_WRONG_PELLET, "Shot %u has pellets 0 to %d, but the claim has %d%s.", fired->index,
                      fired->pellets - 1, claim->pellet_count, claim->pellets ? "" : " and no directions");
    }
    for (int32_t i = 0; i < claim->pellet_count; i++) {
        int32_t index = pellet_index(claim, i);
        if (index < 0 || index >= fired->pellets) {
            return REJECT(BORE_CLAIM_WRONG_PELLET, "Shot %u has pellets 0 to %d, but the claim names pellet %d.",
                          fired->index, fired->pellets - 1, index);
        }
        if (*named >> index & 1) {
            return REJECT(BORE_CLAIM_OUT_OF_ORDER, "The claim names pellet %d of shot %u twice.", index, fired->index);
        }
        *named |= UINT64_C(1) << index;
    }
    return BORE_CLAIM_ACCEPTED;
}

/// Marks pellets of a shot as claimed. Returns false where any of them already was, or the shot is closed.
static bool take_pellets(bore_gun_events *events, uint32_t shot_index, uint64_t pellets) {
    uint32_t first_shot = events->start.shot_count; // Counting from it, an index that wraps stays in order.
    if (shot_index - first_shot < events->first_open_shot - first_shot) {
        return false;
    }
    while (shot_index - events->first_open_shot >= BORE_MAX_OPEN_SHOTS) {
        events->claimed[events->first_open_shot++ % BORE_MAX_OPEN_SHOTS] = 0;
    }
    uint64_t *claimed = &events->claimed[shot_index % BORE_MAX_OPEN_SHOTS];
    bool were_free = (*claimed & pellets) == 0;
    *claimed |= were_free ? pellets : 0;
    return were_free;
}

static bore_verdict judge_shot(const comparison *self, bore_gun_events *events) {
    const bore_claim *claim = self->claim;
    bore_error *why = self->why;
    uint64_t named = 0;
    bore_verdict listed = list_pellets(self, &named);
    bool is_whole = listed != BORE_CLAIM_ACCEPTED || claim->pellet_count == 0;
    if (!take_pellets(events, self->fired.index, is_whole ? UINT64_MAX : named)) {
        return REJECT(BORE_CLAIM_OUT_OF_ORDER,
                      "Shot %u, or one of these pellets, was claimed before, or is %d or more shots back.",
                      self->fired.index, BORE_MAX_OPEN_SHOTS);
    }
    bore_verdict verdict = compare_shots(self);
    verdict = verdict == BORE_CLAIM_ACCEPTED ? listed : verdict;
    for (int32_t i = 0; i < claim->pellet_count && verdict == BORE_CLAIM_ACCEPTED; i++) {
        verdict = compare_pellet(self, pellet_index(claim, i), claim->pellets[i]);
    }
    return verdict;
}

bore_verdict bore_gun_judge(bore_gun_events *events, const bore_claim *claim, bore_error *why) {
    bore_gun_state state = events->start;
    bore_firing replay = {events->gun, &state, &events->input, state.time_s, events->end_s, {0, 0, 0}};
    for (bore_gun_event event; replay.now_s < replay.end_s && bore_firing_next(&replay, &event);) {
        if (event.type == BORE_GUN_SHOT && event.shot.index == claim->shot.index) {
            return judge_shot(&(comparison){claim, event.shot, replay, why}, events);
        }
    }
    if (state.shot_count != events->start.shot_count) {
        return REJECT(BORE_CLAIM_OUT_OF_ORDER, "Shot %u isn't of this update, which has shots %u to %u.",
                      claim->shot.index, events->start.shot_count, state.shot_count - 1);
    }
    return explain_absence(&replay, &claim->shot, why);
}
