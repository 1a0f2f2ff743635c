// Applies --set to settings.
#ifndef BORE_CLI_SETTINGS_OVERRIDES_H
#define BORE_CLI_SETTINGS_OVERRIDES_H

#include "boresight/rig.h"
#include "cli/base/options.h"

typedef bool setter(void *settings, const char *key, const char *value, bore_error *error);

/// Gives each KEY=VALUE in order to `set`.
bool overrides_apply_with(setter *set, void *settings, const text_list *assignments, bore_error *error);

/// How the keys for --attach begin.
#define ATTACH_PREFIX "attach."

/// Assignments by what takes them. The rig's include those that nothing does, so that it can complain of them.
typedef struct sorted_overrides {
    text_list of_rig, of_weapon, of_attach;
} sorted_overrides;

/// Release `sorted` with overrides_free whether it succeeds or not.
bool overrides_sort(sorted_overrides *sorted, const arguments *given, bore_error *error);
void overrides_free(sorted_overrides *sorted);

/// Applies each KEY=VALUE in order. A key is the rig file's, or one of the mount at index `mount`.
bool overrides_apply(bore_rig_file *file, int32_t mount, const text_list *assignments, bore_error *error);

#endif
