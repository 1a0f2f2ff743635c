// Walking and running on the spot, towards +Z. A planted foot goes back at a steady speed, as the floor would.
#ifndef BORE_MANNEQUIN_GAIT_H
#define BORE_MANNEQUIN_GAIT_H

#include "standing.h"

typedef struct figure_gait {
    float planted_share;     ///< Of a cycle, for each foot.
    float ahead_m, behind_m; ///< Where a foot lands and leaves, from its place at rest.
    float half_track_m;
    float lift_m;
    float push_off_deg; ///< How far the heel has risen when the foot leaves.
    float crouch_m;
    float bob_m; ///< The hips' rise over a planted foot: a walker vaults over it, and a runner sinks.
    float hip_swing_deg;
} figure_gait;

/// `phase` runs from 0 to 1 over two steps, from the left foot's landing.
figure_footing bore_figure_stride(const figure_gait *gait, float phase);

#endif
