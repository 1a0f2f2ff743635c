// Joins the two clips that a first-person pack may have for each action: one for the arms, and one for the gun.
#ifndef BORE_AUTHORING_SETUP_PARTNER_CLIPS_H
#define BORE_AUTHORING_SETUP_PARTNER_CLIPS_H

#include "boresight/setup.h"

/// Fills in zeroed `joined`, which has room for `count`. A clip that has a partner gets a new one there, with its own
/// name and the tracks of both; destroy those whether this succeeds or not. Only a lack of memory fails it.
bool bore_join_partner_clips(const bore_setup_input *character, const bore_clip *const *clips, int32_t count,
                             bore_clip **joined, bore_error *error);

#endif
