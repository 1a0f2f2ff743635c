// Puts a hand on a gun.
#ifndef BORE_MANNEQUIN_GRASP_H
#define BORE_MANNEQUIN_GRASP_H

#include "gun.h"
#include "pose.h"

/// Where the hand's joint goes, in the gun's coordinates.
rigid bore_figure_hand_on(const gun_design *gun, body_side side);

/// Closes the fingers on the grip. They don't depend on the rest of the pose.
void bore_figure_close_hand(figure_pose *pose, const gun_design *gun, body_side side);

#endif
