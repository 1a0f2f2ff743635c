// Tells which kind of settings a key of --set belongs to.
#ifndef BORE_CLI_SETTINGS_KEY_OWNER_H
#define BORE_CLI_SETTINGS_KEY_OWNER_H

#include "boresight/base.h"
#include "cli/settings/key_owner.h"

/// Where two have the same key, the earlier takes it.
typedef enum key_owner {
    OWNER_RIG,
    OWNER_MOUNT,
    OWNER_WEAPON,
    OWNER_NONE,
} key_owner;

/// Goes by the first word of a key or assignment. A mistyped word goes to the owner of the nearest key, whose own
/// complaint then suggests that key. Fails only for lack of memory.
bool key_owner_find(const char *key, key_owner *owner, bore_error *error);

#endif
