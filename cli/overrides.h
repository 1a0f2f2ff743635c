// Applies --set to settings.
#ifndef BORE_CLI_OVERRIDES_H
#define BORE_CLI_OVERRIDES_H

#include "boresight/rig.h"
#include "cli/options.h"

typedef bool setter(void *settings, const char *key, const char *value, bore_error *error);

/// Gives each KEY=VALUE in order to `set`.
bool overrides_apply_with(setter *set, void *settings, const text_list *assignments, bore_error *error);

/// Parts the assignments that are a weapon's from the rest. Release the items of both lists with bore_release whether
/// it succeeds or not.
bool overrides_split(const text_list *assignments, text_list *of_rig, text_list *of_weapon, bore_error *error);

/// Applies each KEY=VALUE in order. A key is the rig file's, or one of the mount at index `mount`.
bool overrides_apply(bore_rig_file *file, int32_t mount, const text_list *assignments, bore_error *error);

#endif
