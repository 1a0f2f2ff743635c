// Saccades: the small, quick darts of eyes that rest on a point.
//
// Time is cut into beats. At a random moment of each, the eyes dart from one random place to the next. Both are hashes
// of the seed and the beat's number, so the eyes are a function of the seed and the time, whatever the steps.
#ifndef BORE_IK_SACCADES_H
#define BORE_IK_SACCADES_H

#include "math/quat.h"
#include "math/random.h"
#include "runtime/ik/look_plan.h"

/// The darts repeat after this many beats, which a float counts exactly.
#define SACCADE_BEATS 65536.0F

typedef struct saccade_clock {
    lane beat;
    lane fraction;    ///< Of that beat, from 0 to 1.
    lane rounded_off; ///< By the last step, and carried into the next; many short steps then equal one long one.
    lane spare;
} saccade_clock;

/// For magnitudes under 2^22.
LANE_INLINE lane whole_part(lane value) {
    lane nearest = lane_round(value);
    return lane_select(nearest > value, nearest - 1.0F, nearest);
}

/// Starts from 0 where it isn't `running`.
LANE_INLINE saccade_clock advance_saccades(const bore_look_plan *plan, saccade_clock now, mask running, float dt_s) {
    lane zero = lane_of(0);
    saccade_clock from = {lane_select(running, now.beat, zero), lane_select(running, now.fraction, zero),
                          lane_select(running, now.rounded_off, zero), zero};
    if (dt_s == 0) {
        return from;
    }
    lane step = lane_at_most(lane_of(dt_s / plan->saccade_s), SACCADE_BEATS) + from.rounded_off;
    lane to = from.fraction + step;
    lane whole = whole_part(to);
    lane beat = from.beat + whole;
    return (saccade_clock){beat - whole_part(beat / SACCADE_BEATS) * SACCADE_BEATS, to - whole,
                           step - (to - from.fraction), zero};
}

/// What chance gives one beat.
typedef struct saccade_draw {
    vec3 place;  ///< Where the eyes start it: evenly spread over the unit disc about the X axis.
    lane moment; ///< When they leave, from 0 to 1.
} saccade_draw;

LANE_FUNCTION saccade_draw draw_saccade(const uint32_t seeds[BORE_LANES], lane beat) {
    lane held = lane_clamp(beat, lane_of(0), lane_of(SACCADE_BEATS));
    lane area = lane_of(0), turns = lane_of(0), moment = lane_of(0);
    for (int i = 0; i < BORE_LANES; i++) {
        uint32_t number = (uint32_t)lane_get(held, i) % (uint32_t)SACCADE_BEATS;
        random_pair place = random_pair_at(seeds[i], number, 0);
        lane_put(&area, i, place.first);
        lane_put(&turns, i, place.second);
        lane_put(&moment, i, random_pair_at(seeds[i], number, 1).first);
    }
    sine_cosine way = lane_sincos(turns * (2 * PI));
    return (saccade_draw){vec3_scale((vec3){lane_of(0), way.cosine, way.sine}, lane_sqrt(area)), moment};
}

/// How far the eyes are from their point, in radians along the head's Y and Z.
LANE_FUNCTION vec3 saccade_at(const bore_look_plan *plan, saccade_clock clock, const uint32_t seeds[BORE_LANES]) {
    const float dart_s = 0.03F; // About what a person's takes, and less than the shortest beat.
    float length = dart_s / plan->saccade_s;
    saccade_draw from = draw_saccade(seeds, clock.beat);
    saccade_draw to = draw_saccade(seeds, clock.beat + 1.0F);
    lane progress = lane_smoothstep(clock.fraction - from.moment * (1 - length), 0, length);
    return vec3_scale(vec3_lerp(from.place, to.place, progress), lane_of(plan->saccade));
}

#endif
