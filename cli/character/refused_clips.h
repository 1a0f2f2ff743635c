// Stops a run that would have chosen a clip that the model's reader refused, so that no other plays in its place.
#ifndef BORE_CLI_CHARACTER_REFUSED_CLIPS_H
#define BORE_CLI_CHARACTER_REFUSED_CLIPS_H

#include "boresight/io.h"

/// For the clip that is picked where none is asked for.
bool refused_clips_check_pick(const bore_model *model, bore_error *error);

/// For the clips that are matched to a weapon's slots.
bool refused_clips_check_slots(const bore_model *model, const bore_weapon_def *weapon, bore_error *error);

#endif
