// What the motion layers share: the displacement that each adds, its scale, and a phase that keeps time.
#ifndef BORE_AIM_MOTION_LAYER_H
#define BORE_AIM_MOTION_LAYER_H

#include "runtime/aim/aiming.h"

#define MOTION_INPUT(field) offsetof(bore_aim_input, motion.field)

/// In muzzle space.
typedef struct displacement {
    vec3 offset_m;   ///< Forward, right, up.
    vec3 angles_deg; ///< Yaw, pitch, roll.
} displacement;

LANE_INLINE displacement displacement_of(bore_offset offset_m, bore_angles angles_deg) {
    return (displacement){vec3_of((bore_vec3){offset_m.forward, offset_m.right, offset_m.up}),
                          vec3_of((bore_vec3){angles_deg.yaw, angles_deg.pitch, angles_deg.roll})};
}

/// Adds `amount` of one layer to the sum, by its comfort scale in the input and its multiplier for the sights.
LANE_INLINE void add_layer(aiming *self, displacement *sum, displacement layer, lane amount, size_t comfort,
                           float sighted) {
    const float most_comfort = 10;
    lane scale = lane_clamp(input_float(&self->io, comfort), lane_of(0), lane_of(most_comfort));
    scale *= amount * lane_lerp(lane_of(1), lane_of(sighted), self->sighted);
    sum->offset_m = vec3_along(sum->offset_m, layer.offset_m, scale);
    sum->angles_deg = vec3_along(sum->angles_deg, layer.angles_deg, scale);
}

LANE_INLINE lane ground_speed_mps(aiming *self) {
    const float fastest_mps = 1e4F;
    return lane_at_most(lane_abs(input_float(&self->io, MOTION_INPUT(speed_mps))), fastest_mps);
}

/// A place in a cycle, from -1/2 to 1/2. It never grows, so it is as fine after a week as after a second.
typedef struct phase {
    lane cycles;
    lane rounded_off; ///< By the last step, and carried into the next; many short steps then equal one long one.
} phase;

LANE_INLINE phase phase_advance(phase now, mask running, lane cycles) {
    const float most_cycles = 1e6F;
    lane held = lane_at_most(cycles, most_cycles);
    lane step = (held - lane_round(held)) + lane_select(running, now.rounded_off, lane_of(0));
    lane from = lane_select(running, now.cycles, lane_of(0));
    lane to = from + step;
    lane rounded_off = step - (to - from);
    mask moves = (cycles > 0.0F) | mask_not(running);
    return (phase){lane_select(moves, to - lane_round(to), from), lane_select(moves, rounded_off, now.rounded_off)};
}

/// The sine of a phase that goes round `times` as fast.
LANE_INLINE lane wave(phase at, float times) {
    return lane_sin(at.cycles * (2 * PI * times));
}

/// A spring that is kept in the state quad `quad`.
LANE_INLINE spring follow(const aiming *self, int quad, spring last, lane goal, float half_life_s) {
    const float snap = 1e-5F;
    if (half_life_s == 0) {
        return (spring){goal, lane_of(0)};
    }
    return spring_follow(last, is_running(self, quad), goal, spring_step_of(half_life_s, self->io.dt_s), snap);
}

#endif
