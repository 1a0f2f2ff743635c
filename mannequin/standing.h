// The mannequin's clips, as poses over time.
#ifndef BORE_MANNEQUIN_STANDING_H
#define BORE_MANNEQUIN_STANDING_H

#include "pose.h"

typedef struct figure_clip {
    const char *name;
    float duration_s;
    const figure_pose *stance;
    /// `phase` runs from 0 to 1 over the clip.
    void (*pose_at)(figure_pose *pose, const figure_pose *stance, float phase);
} figure_clip;

/// Standing in a right-handed stance, for one breath. It loops.
void bore_figure_stand(figure_pose *pose, const figure_pose *stance, float phase);

#endif
