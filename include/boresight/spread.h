// Spread: the random cone. Its size is a half-angle. A game with its own fire control can use this alone.
#ifndef BORESIGHT_SPREAD_H
#define BORESIGHT_SPREAD_H

#include "base.h"

#ifdef __cplusplus
extern "C" {
#endif

typedef struct bore_spread_def {
    float cone_deg;            ///< At rest, 0 to 90; default 0.
    float moving_cone_deg;     ///< Blended toward with speed, where it is larger; default 0.
    float moving_speed_mps;    ///< The speed at which the cone is the moving one; 0, the default, is never.
    float growth_per_shot_deg; ///< Added for each earlier shot of the burst; default 0.
    float max_growth_deg;      ///< The most that is added; default 5.
    float airborne_multiplier; ///< Default 1.
    float crouched_multiplier; ///< Default 1.
    float ads_multiplier;      ///< Applied last, so aiming never cancels the movement penalty; default 1.
    bool ads_follows_zoom;     ///< A gun applies that by the ADS alpha. By default it applies as soon as aim is held.
    float exponent; ///< 0.5, the default, is uniform over the cone. Toward 1, more pellets lie near the centre.
} bore_spread_def;

/// Zeroed is standing still, from the hip.
typedef struct bore_spread_input {
    float speed_mps;       ///< Over the ground.
    int32_t earlier_shots; ///< In this burst.
    bool airborne, crouched;
    float ads; ///< How much of `ads_multiplier` applies, 0 to 1.
} bore_spread_input;

BORE_API bore_spread_def bore_default_spread_def(void);
BORE_API bore_spread_input bore_default_spread_input(void);

/// The cone's half-angle, held to 90.
BORE_API float bore_spread_cone_deg(const bore_spread_def *spread, const bore_spread_input *input);

/// A unit direction within the cone, in the aim frame. It depends on its arguments alone, so a server can recompute any
/// pellet in any order, and a client that knows the seed can predict them all.
BORE_API bore_offset bore_spread_direction(const bore_spread_def *spread, float cone_deg, uint64_t seed,
                                           uint32_t shot_index, int32_t pellet_index);

#ifdef __cplusplus
}
#endif

#endif
