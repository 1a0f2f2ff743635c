// The settings of a mask, which a rig file holds and blending checks.
#ifndef BORE_POSE_MASK_H
#define BORE_POSE_MASK_H

#include "settings/table.h"

extern const bore_table bore_mask_table;

#endif
