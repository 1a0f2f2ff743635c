// Finds where each hand goes on a gun, and so how it is held.
#ifndef BORE_AUTHORING_GUN_GRIPS_H
#define BORE_AUTHORING_GUN_GRIPS_H

#include "authoring/gun/marks.h"
#include "authoring/gun/profile.h"
#include "boresight/rig.h"

/// From 0 to about 1: how plainly the profile has a pistol grip, raked and guarded as one is when the gun is upright.
float bore_pistol_grip_merit(const bore_gun_profile *profile);

/// Fills in both grips, and the style unless it is known. The marks and the gun are in the profile's coordinates.
void bore_find_gun_grips(const bore_gun_profile *profile, const bore_gun_mark marks[BORE_PART_COUNT],
                         bore_gun_model *gun);

#endif
