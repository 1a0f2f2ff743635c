// Fits a few boxes round a gun.
#ifndef BORE_AUTHORING_GUN_SOLIDS_H
#define BORE_AUTHORING_GUN_SOLIDS_H

#include "boresight/rig.h"
#include "math/vec3.h"

/// From the muzzle, in the units of the points, with right = forward x up. Returns how many there are.
int32_t bore_fit_solids(const vec3 *points, int32_t point_count, const bore_frame *muzzle,
                        bore_solid_def solids[BORE_MAX_SOLIDS]);

/// Rough ones, for a gun of which only the landmarks are known.
int32_t bore_guess_solids(const bore_gun_model *gun, bore_solid_def solids[BORE_MAX_SOLIDS]);

/// Scales them, and with a `side` of -1 swaps their left and right.
void bore_scale_solids(bore_solid_def *solids, int32_t count, float scale, float side);

#endif
