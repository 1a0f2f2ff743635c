// Turns a motion's key poses into a pose of the whole figure.
#ifndef BORE_MANNEQUIN_PERFORM_H
#define BORE_MANNEQUIN_PERFORM_H

#include "hold.h"
#include "motions.h"

typedef struct figure_performance {
    const gun_design *gun;
    const figure_hold *hold;
    const gun_manner *manner;
    const gun_motion *motion;
} figure_performance;

/// The frame of its last key.
int bore_figure_motion_frames(const gun_motion *motion);

/// A figure_clip's `pose_at`, whose subject is a figure_performance.
void bore_figure_perform(figure_pose *pose, const void *subject, float phase);

#endif
