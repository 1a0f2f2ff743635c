// The reticle's size, in whatever unit the game draws it: a part for movement, plus bloom. It is only for show, and
// never widens the cone.
#ifndef BORESIGHT_RETICLE_H
#define BORESIGHT_RETICLE_H

#include "base.h"

#ifdef __cplusplus
extern "C" {
#endif

typedef struct bore_reticle_def {
    float movement_per_mps;  ///< Default 12.5.
    float max_movement;      ///< Caps the movement part, not the sum; default 50.
    float bloom_per_shot;    ///< Default 0, which is no bloom.
    float bloom_max;         ///< Default 100.
    float bloom_decay_per_s; ///< Default 100.
} bore_reticle_def;

BORE_API bore_reticle_def bore_default_reticle_def(void);

/// The bloom just after a shot, given the bloom just before it.
BORE_API float bore_reticle_bloom_shot(const bore_reticle_def *reticle, float bloom);

/// The bloom `elapsed_s` after it was `bloom`.
BORE_API float bore_reticle_bloom_after(const bore_reticle_def *reticle, float bloom, double elapsed_s);

BORE_API float bore_reticle_size(const bore_reticle_def *reticle, float speed_mps, float bloom);

/// Each is negative where there is no such time.
typedef struct bore_bloom_times {
    float to_cap_s;   ///< Of sustained fire: `bloom_max` over the net gain. None where decay keeps up with the shots.
    float recovery_s; ///< From the cap to nothing.
} bore_bloom_times;

BORE_API bore_bloom_times bore_reticle_bloom_times(const bore_reticle_def *reticle, float rounds_per_minute);

/// The radius of a cone on a screen `height_px` high. `fov_deg` is horizontal at 16:9.
BORE_API float bore_reticle_cone_radius_px(float cone_deg, float fov_deg, float height_px);

#ifdef __cplusplus
}
#endif

#endif
