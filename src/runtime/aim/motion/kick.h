// Kick: a function of the time since the last shot, and of where the weapon was at that shot.
#ifndef BORE_AIM_MOTION_KICK_H
#define BORE_AIM_MOTION_KICK_H

#include "math/easing.h"
#include "runtime/aim/motion/layer.h"

typedef struct kick_state {
    lane age_s; ///< Since the last shot.
    lane start; ///< The fraction of the full kick at that shot.
    lane spare[2];
} kick_state;

/// Any more shots in one update leave no trace.
enum {
    MOST_KICKS = 16
};

/// The fraction of the full kick. An easing that first draws back takes each quick shot farther back than the last, so
/// that has a floor, which lies beyond where any single shot goes.
LANE_FUNCTION lane kick_curve(const bore_kick_def *def, lane age_s, lane start) {
    const float shortest_s = 1e-9F;
    const float farthest_back = -0.5F;
    lane rising = lane_ease(def->kick_easing, age_s / (def->kick_s + shortest_s));
    lane recovered = lane_ease(def->recover_easing, (age_s - def->kick_s) / (def->recover_s + shortest_s));
    lane risen = lane_at_least(lane_lerp(start, lane_of(1), rising), farthest_back);
    return lane_select(age_s < def->kick_s, risen, 1.0F - recovered);
}

/// It is the first layer, so the sum is then its own.
LANE_FUNCTION void add_kick(aim_context *context, const bore_kick_def *def, kick_state *state, layer_sum *sum) {
    const float long_ago_s = 100; // Longer than any kick.
    mask fresh = RECALL(context, *state);
    lane age_s = lane_select(fresh, state->age_s, lane_of(long_ago_s)) + context->io.dt_s;
    lane start = lane_select(fresh, state->start, lane_of(0));

    lane shots = lane_at_most(INPUT(context, motion.shots), MOST_KICKS);
    lane since_s = lane_at_least(INPUT(context, motion.since_shot_s), 0);
    lane interval_s = lane_at_least(INPUT(context, motion.shot_interval_s), 0);
    lane age_at_shot_s = age_s - since_s - (shots - 1.0F) * interval_s;
    for (int shot = 0; mask_any(shots > (float)shot); shot++) {
        start = lane_select(shots > (float)shot, kick_curve(def, lane_at_least(age_at_shot_s, 0), start), start);
        age_at_shot_s = interval_s;
    }
    age_s = lane_at_most(lane_select(shots > 0.0F, since_s, age_s), long_ago_s);
    *state = (kick_state){.age_s = age_s, .start = start};

    add_layer(sum, displacement_of(def->offset_m, def->angles_deg), kick_curve(def, age_s, start),
              INPUT(context, motion.comfort.kick), def->sighted);
}

#endif
