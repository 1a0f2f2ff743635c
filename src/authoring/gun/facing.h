// Works out which way a gun in a file of its own points, and which way up it is.
#ifndef BORE_AUTHORING_GUN_FACING_H
#define BORE_AUTHORING_GUN_FACING_H

#include "authoring/gun/marks.h"
#include "authoring/gun/profile.h"
#include "boresight/holding.h"

/// Gives the gun's own axes (X across, Y up, Z forward) in the surface's coordinates; or an error that names the
/// setting which would settle them. `profile` is room to work in.
bool bore_find_gun_facing(bore_matrix *frame, const bore_survey *survey, const bore_gun_surface *surface,
                          const bore_attach_def *attach, bore_gun_profile *profile, bore_error *error);

#endif
