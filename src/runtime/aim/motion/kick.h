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
LANE_INLINE uint32_t kick_number_at(lane numbers, int i) {
    return (uint32_t)(int32_t)lane_get(numbers, i) % KICK_NUMBERS;
}

/// The number of the last shot so far: the input's, or else the solver's own count.
LANE_FUNCTION lane number_shots(const aim_context *context, lane last, mask fresh, lane shots) {
    const float most_counted = 0x1p23F; // With the last number added, a float still holds that exactly.
    lane counted = lane_clamp(shots, lane_of(0), lane_of(most_counted));
    lane kept = lane_select(fresh, lane_clamp(last, lane_of(0), lane_of(KICK_NUMBERS)), lane_of(-1));
    lane numbers = lane_of(0);
    for (int i = 0; i < BORE_LANES; i++) {
        uint32_t given, seed;
        memcpy(&given, context->io.inputs[i] + offsetof(bore_aim_input, motion.shot_number), sizeof given);
        memcpy(&seed, context->io.inputs[i] + offsetof(bore_aim_input, seed), sizeof seed);
        uint32_t before = lane_get(kept, i) >= 0 ? kick_number_at(kept, i) : (uint32_t)random_mix(seed);
        uint32_t count = (uint32_t)lane_get(counted, i);
        lane_put(&numbers, i, (float)((count > 0 && given != 0 ? given : before + count) % KICK_NUMBERS));
    }
    return numbers;
}

/// Where the kick of the shot with that number is at its height.
LANE_FUNCTION kick_shares kick_height(const bore_kick_def *def, lane numbers) {
    kick_shares height = {lane_of(1), lane_of(0)};
    for (int i = 0; kick_varies(def) && i < BORE_LANES; i++) {
        random_pair drawn = random_pair_at(0, kick_number_at(numbers, i), 0);
        lane_put(&height.size, i, 1 + def->variation * (2 * drawn.first - 1));
        lane_put(&height.side, i, 2 * drawn.second - 1);
    }
    return height;
}

/// An easing that first draws back takes each quick shot farther back than the last, so that has bounds, which lie
/// beyond where any single shot goes.
LANE_FUNCTION kick_shares kick_curve(const bore_kick_def *def, lane age_s, kick_shares start, lane numbers) {
    const float shortest_s = 1e-9F;
    const float farthest_back = -0.5F, farthest_aside = 2;
    kick_shares height = kick_height(def, numbers);
    lane rising = lane_ease(def->kick_easing, age_s / (def->kick_s + shortest_s));
    lane left = 1.0F - lane_ease(def->recover_easing, (age_s - def->kick_s) / (def->recover_s + shortest_s));
    lane size = lane_at_least(lane_lerp(start.size, height.size, rising), farthest_back);
    lane side =
        lane_clamp(lane_lerp(start.side, height.side, rising), lane_of(-farthest_aside), lane_of(farthest_aside));
    mask rises = age_s < def->kick_s;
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
        kick_shares reached = kick_curve(def, lane_at_least(age_at_shot_s, 0), start, number);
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
    kick_shares now = kick_curve(def, state->age_s, state->start, state->number);
    add_layer(sum, displacement_of(def->offset_m, def->angles_deg), now.size, comfort, def->sighted);
    add_layer(sum, displacement_of((bore_offset){0}, def->sideways_deg), now.side, comfort, def->sighted);
}

#endif
