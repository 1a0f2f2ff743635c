// The mannequin's clips, as poses over time.
#ifndef BORE_MANNEQUIN_STANCE_H
#define BORE_MANNEQUIN_STANCE_H

#include "gun.h"
#include "pose.h"

typedef struct figure_clip {
    const char *name;
    float duration_s;
    const gun_design *gun;
    /// `phase` runs from 0 to 1 over the clip.
    void (*pose_at)(figure_pose *pose, const gun_design *gun, float phase);
} figure_clip;

/// Standing, with a long gun at the right shoulder and along +Z, for one breath. It loops.
void bore_figure_aim(figure_pose *pose, const gun_design *gun, float phase);

#endif
