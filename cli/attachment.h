// A separate gun: loads it, has set-up put it in the character's hands, and merges it into the model.
#ifndef BORE_CLI_ATTACHMENT_H
#define BORE_CLI_ATTACHMENT_H

#include "boresight/holding.h"
#include "cli/character.h"

/// Makes the preset in which `actor` holds the gun. `settings` are the assignments to "attach" keys.
bool attachment_hold(bore_preset *preset, const character *actor, const bore_model *gun, const text_list *settings,
                     bore_error *error);

/// Merges the gun into the model where `mount` says. Without a gun, warns if the mount expects one.
bool attachment_merge(character *actor, const bore_model *gun, const bore_mount_def *mount, bore_error *error);

/// Whether a mount's stance poses the arms, rather than the fingers alone.
bool stance_poses_arms(const bore_skeleton *skeleton, const bore_rig_def *rig, const bore_mount_def *mount);

#endif
