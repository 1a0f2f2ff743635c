// Puts legs under a stance.
#ifndef BORE_MANNEQUIN_STANDING_H
#define BORE_MANNEQUIN_STANDING_H

#include "pose.h"

typedef struct figure_footing {
    vec3 hips_shift; ///< From rest.
    quat hips;
    rigid feet[SIDE_COUNT]; ///< In model space.
    quat toes[SIDE_COUNT];  ///< From the foot.
    vec3 knees[SIDE_COUNT]; ///< Where they point.
} figure_footing;

/// Bladed, for a right-handed stance.
figure_footing bore_figure_standing(void);

/// Poses the legs, and the waist up to a chest with this rotation in model space. `breath` is from 0 to 1.
void bore_figure_carry(figure_pose *pose, const figure_footing *footing, quat chest, float breath);

/// A figure_clip's `pose_at`, whose subject is a stance: standing in it for one breath. It loops.
void bore_figure_stand(figure_pose *pose, const void *subject, float phase);

#endif
