// The size of the cone, for settings that are known to be in range.
#ifndef BORE_GUN_SPREAD_H
#define BORE_GUN_SPREAD_H

#include "boresight/spread.h"
#include "math/lane.h"

#define WIDEST_CONE_DEG 90.0F

/// Exact at both ends, and where the two are the same.
static inline float spread_blend(float from, float to, float fraction) {
    return fraction >= 1 ? to : fraction > 0 ? lane_lerp(from, to, fraction) : from;
}

static inline float checked_cone_deg(const bore_spread_def *spread, const bore_spread_input *input) {
    float cone = spread->cone_deg;
    if (input->speed_mps > 0 && spread->moving_cone_deg > cone && spread->moving_speed_mps > 0) {
        cone = spread_blend(cone, spread->moving_cone_deg, input->speed_mps / spread->moving_speed_mps);
    }
    if (input->earlier_shots > 0) {
        cone += lane_min(spread->growth_per_shot_deg * (float)input->earlier_shots, spread->max_growth_deg);
    }
    cone *= input->airborne ? spread->airborne_multiplier : 1;
    cone *= input->crouched ? spread->crouched_multiplier : 1;
    return lane_at_most(cone * spread_blend(1, spread->ads_multiplier, input->ads), WIDEST_CONE_DEG);
}

#endif
