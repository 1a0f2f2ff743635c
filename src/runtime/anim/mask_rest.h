// What the shooter asks of a mask that keeps the locomotion's tilt.
#ifndef BORE_ANIM_MASK_REST_H
#define BORE_ANIM_MASK_REST_H

#include "boresight/blend.h"

bool bore_mask_keeps_tilt(const bore_mask *joint_mask);

/// Replaces the axis that the mask took from the rest pose.
void bore_mask_set_up_axis(bore_mask *joint_mask, bore_axis up);

/// Gives the listed joints, and all above them, their rest rotations. A layer that is sampled over locomotion needs
/// that first, or it would hold the tilt already.
void bore_mask_rest_trunk(const bore_mask *joint_mask, bore_transform *pose);

#endif
