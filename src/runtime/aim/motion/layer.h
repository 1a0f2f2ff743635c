// What the motion layers share: the displacement that each adds, its scale, and a phase that keeps time.
#ifndef BORE_AIM_MOTION_LAYER_H
#define BORE_AIM_MOTION_LAYER_H

#include "runtime/aim/phases.h"

/// In muzzle space.
typedef struct displacement {
    vec3 offset_m;   ///< Forward, right, up.
    vec3 angles_deg; ///< Yaw, pitch, roll.
} displacement;

LANE_INLINE displacement displacement_of(bore_offset offset_m, bore_angles angles_deg) {
    return (displacement){vec3_of((bore_vec3){offset_m.forward, offset_m.right, offset_m.up}),
                          vec3_of((bore_vec3){angles_deg.yaw, angles_deg.pitch, angles_deg.roll})};
}

/// The sum of the layers so far.
typedef struct layer_sum {
    displacement total;
    lane sighted; ///< The weight of the sights.
} layer_sum;

/// Adds `amount` of one layer, by its comfort scale and its multiplier for the sights.
LANE_INLINE void add_layer(layer_sum *sum, displacement layer, lane amount, lane comfort, float when_sighted) {
    lane scale = comfort * (amount * lane_lerp(lane_of(1), lane_of(when_sighted), sum->sighted));
    sum->total.offset_m = vec3_along(sum->total.offset_m, layer.offset_m, scale);
    sum->total.angles_deg = vec3_along(sum->total.angles_deg, layer.angles_deg, scale);
}

LANE_INLINE lane ground_speed_mps(aim_context *context) {
    const float fastest_mps = 1e4F;
    return lane_at_most(lane_abs(INPUT(context, motion.speed_mps)), fastest_mps);
}

/// A place in a cycle, from -1/2 to 1/2. It never grows, so it is as fine after a week as after a second.
typedef struct phase {
    lane cycles;
    lane rounded_off; ///< By the last step, and carried into the next; many short steps then equal one long one.
} phase;

LANE_INLINE phase phase_advance(phase now, mask fresh, lane cycles) {
    const float most_cycles = 1e6F;
    lane held = lane_at_most(cycles, most_cycles);
    lane step = (held - lane_round(held)) + lane_select(fresh, now.rounded_off, lane_of(0));
    lane from = lane_select(fresh, now.cycles, lane_of(0));
    lane to = from + step;
    lane rounded_off = step - (to - from);
    mask moves = (cycles > 0.0F) | mask_not(fresh);
    return (phase){lane_select(moves, to - lane_round(to), from), lane_select(moves, rounded_off, now.rounded_off)};
}

/// The sine of a phase that goes round `times` as fast.
LANE_INLINE lane wave(phase at, float times) {
    return lane_sin(at.cycles * (2 * PI * times));
}

/// A spring that may have no lag at all.
LANE_INLINE spring follow(const aim_context *context, spring last, mask fresh, lane goal, float half_life_s) {
    const float snap = 1e-5F;
    if (half_life_s == 0) {
        return (spring){goal, lane_of(0)};
    }
    return spring_follow(last, fresh, goal, spring_step_of(half_life_s, context->io.dt_s), snap);
}

#endif
