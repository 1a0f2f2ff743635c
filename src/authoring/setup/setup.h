// Set-up, for a caller that chooses among the presets.
#ifndef BORE_AUTHORING_SETUP_SETUP_H
#define BORE_AUTHORING_SETUP_SETUP_H

#include "boresight/setup.h"

/// bore_setup_create, but it warns of no preset's doubts. That is left to the caller, for the one that it takes.
bore_setup *bore_setup_propose(const bore_setup_input *input, bore_error *error);

/// bore_mount_record_clip for each preset.
void bore_setup_record_clip(bore_setup *setup, const char *const *names, int32_t count, int32_t clip);

#endif
