// A pose of the mannequin, and the means to shape one.
#ifndef BORE_MANNEQUIN_POSE_H
#define BORE_MANNEQUIN_POSE_H

#include "skeleton.h"

/// Each joint relative to its parent.
typedef struct figure_pose {
    rigid joints[JOINT_COUNT];
} figure_pose;

void bore_figure_rest(figure_pose *pose);

/// Where a joint is in model space.
rigid bore_figure_locate(const figure_pose *pose, int joint);

/// Gives a joint this rotation in model space.
void bore_figure_orient(figure_pose *pose, int joint, quat rotation);

/// Bends a limb so that `end`, its hand or foot, is at `goal`, which must be within reach. The elbow or knee folds only
/// about its hinge, and points as near to `bend_towards` as it can.
void bore_figure_reach(figure_pose *pose, int end, rigid goal, vec3 bend_towards);

#endif
