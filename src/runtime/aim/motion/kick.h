// Kick: a function of the time since the last shot, of that shot's number, and of where the weapon was at that shot.
#ifndef BORE_AIM_MOTION_KICK_H
#define BORE_AIM_MOTION_KICK_H

#include "math/easing.h"
#include "math/random.h"
#include "runtime/aim/motion/layer.h"

/// How far a kick has taken the weapon.
typedef struct kick_shares {
    lane size; ///< Of its offset and angles.
    lane side; ///< Of its sideways turn.
} kick_shares;

typedef struct kick_state {
    lane age_s;        ///< Since the last shot.
    lane number;       ///< Of that shot, below KICK_NUMBERS.
    kick_shares start; ///< At that shot.
} kick_state;

enum {
    MOST_KICKS = 16,     ///< Any more shots in one update leave no trace.
    KICK_NUMBERS = 1024, ///< After which the kicks repeat. A snapshot's count of shots wraps at a multiple of this.
};

LANE_INLINE bool kick_varies(const bore_kick_def *def) {
    const bore_angles *side = &def->sideways_deg;
    return def->variation != 0 || side->yaw != 0 || side->pitch != 0 || side->roll != 0;
}

/// A whole number of any sign, as one below KICK_NUMBERS.
LANE_INLINE lane_int kick_number(lane_int whole) {
    return whole & (KICK_NUMBERS - 1);
}

/// Where each character's own count of shots starts.
LANE_RARE void find_first_numbers(aim_context *context, lane *numbers) {
    lane seeds = lane_from_bits(INPUT_BITS(context, seed));
    for (int i = 0; i < BORE_LANES; i++) {
        uint32_t seed;
        memcpy(&seed, (const char *)&seeds + (size_t)i * sizeof seed, sizeof seed);
        lane_put(numbers, i, (float)(random_mix(seed) % KICK_NUMBERS));
    }
}

/// The number of the last shot so far: the input's, or else the solver's own count.
LANE_FUNCTION lane number_shots(aim_context *context, lane last, mask fresh, lane shots) {
    const float most_counted = 0x1p23F; // With the last number added, a float still holds that exactly.
    lane before = lane_clamp(last, lane_of(0), lane_of(KICK_NUMBERS));
    if (mask_any(mask_not(fresh))) {
        lane first = lane_of(0);
        find_first_numbers(context, &first);
        before = lane_select(fresh, before, first);
    }
    lane_int count = lane_to_int(lane_clamp(shots, lane_of(0), lane_of(most_counted)));
    lane_int given = INPUT_BITS(context, motion.shot_number);
    return lane_select((count > 0) & (given != 0), lane_from_int(kick_number(given)),
                       lane_from_int(kick_number(lane_to_int(before) + count)));
}

/// Where the kick of the shot with that number is at its height, for the characters in `chosen`.
LANE_FUNCTION kick_shares kick_height(const bore_kick_def *def, lane numbers, mask chosen) {
    if (!kick_varies(def)) {
        return (kick_shares){lane_of(1), lane_of(0)};
    }
    lane kept = lane_from_int(kick_number(lane_to_int(numbers))), first = lane_of(0), second = lane_of(0);
    for (uint32_t set = mask_to_set(chosen); set != 0; set &= set - 1) {
        int i = first_slot(set);
        random_pair drawn = random_pair_at(0, (uint32_t)lane_get(kept, i), 0);
        lane_put(&first, i, drawn.first);
        lane_put(&second, i, drawn.second);
    }
    return (kick_shares){1.0F + def->variation * (2.0F * first - 1.0F), 2.0F * second - 1.0F};
}

/// An easing that first draws back takes each quick shot farther back than the last, so that has bounds, which lie
/// beyond where any single shot goes.
LANE_FUNCTION kick_shares kick_curve(const bore_kick_def *def, lane age_s, kick_shares start, lane numbers,
                                     mask chosen) {
    const float shortest_s = 1e-9F;
    const float farthest_back = -0.5F, farthest_aside = 2;
    lane rising = lane_ease(def->kick_easing, age_s / (def->kick_s + shortest_s));
    lane left = 1.0F - lane_ease(def->recover_easing, (age_s - def->kick_s) / (def->recover_s + shortest_s));
    mask rises = age_s < def->kick_s;
    kick_shares height = kick_height(def, numbers, chosen & (rises | (left != 0.0F)));
    lane size = lane_at_least(lane_lerp(start.size, height.size, rising), farthest_back);
    lane side =
        lane_clamp(lane_lerp(start.side, height.side, rising), lane_of(-farthest_aside), lane_of(farthest_aside));
    return (kick_shares){lane_select(rises, size, height.size * left), lane_select(rises, side, height.side * left)};
}

/// Takes the kick through each of the update's shots, and on to its end.
LANE_FUNCTION void advance_kick(aim_context *context, const bore_kick_def *def, kick_state *state) {
    const float long_ago_s = 100; // Longer than any kick.
    mask fresh = RECALL(context, *state);
    lane age_s = lane_select(fresh, state->age_s, lane_of(long_ago_s)) + context->io.dt_s;
    kick_shares start = {lane_select(fresh, state->start.size, lane_of(0)),
                         lane_select(fresh, state->start.side, lane_of(0))};

    lane fired = INPUT(context, motion.shots);
    lane shots = lane_clamp(fired, lane_of(0), lane_of(MOST_KICKS));
    lane since_s = lane_at_least(INPUT(context, motion.since_shot_s), 0);
    lane interval_s = lane_at_least(INPUT(context, motion.shot_interval_s), 0);
    lane last = number_shots(context, state->number, fresh, fired);
    lane number = lane_clamp(state->number, lane_of(0), lane_of(KICK_NUMBERS));
    lane age_at_shot_s = age_s - since_s - (shots - 1.0F) * interval_s;
    for (int shot = 0; mask_any(shots > (float)shot); shot++) {
        mask fires = shots > (float)shot;
        kick_shares reached = kick_curve(def, lane_at_least(age_at_shot_s, 0), start, number, fires);
        start =
            (kick_shares){lane_select(fires, reached.size, start.size), lane_select(fires, reached.side, start.side)};
        number = last - shots + (float)(shot + 1);
        age_at_shot_s = interval_s;
    }
    age_s = lane_at_most(lane_select(shots > 0.0F, since_s, age_s), long_ago_s);
    *state = (kick_state){age_s, last, start};
}

/// It is the first layer, so the sum is then its own.
LANE_FUNCTION void add_kick(aim_context *context, const bore_kick_def *def, kick_state *state, lane comfort,
                            layer_sum *sum) {
    advance_kick(context, def, state);
    kick_shares now = kick_curve(def, state->age_s, state->start, state->number, mask_not(mask_none()));
    add_layer(sum, displacement_of(def->offset_m, def->angles_deg), now.size, comfort, def->sighted);
    add_layer(sum, displacement_of((bore_offset){0}, def->sideways_deg), now.side, comfort, def->sighted);
}

#endif
