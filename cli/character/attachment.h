// Merges a separate gun into the character's model.
#ifndef BORE_CLI_CHARACTER_ATTACHMENT_H
#define BORE_CLI_CHARACTER_ATTACHMENT_H

#include "cli/character/character.h"

/// Puts the gun where `mount` says, as the model's last node. Without a gun, warns if the mount expects one.
bool attachment_merge(character *actor, const bore_model *gun, const bore_mount_def *mount, bore_error *error);

#endif
