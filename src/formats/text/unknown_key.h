// Says what an unknown key was probably meant to be.
#ifndef BORE_FORMATS_TEXT_UNKNOWN_KEY_H
#define BORE_FORMATS_TEXT_UNKNOWN_KEY_H

#include "settings/members.h"
#include "settings/row.h"

/// The group in which a key stands.
typedef struct bore_key_scope {
    const bore_members *members;
    const bore_path *path;              ///< NULL at the top.
    const struct bore_key_scope *outer; ///< The group that holds this one, if it is known.
} bore_key_scope;

/// Whether an unknown key is so near to a real one that it is no key of a game's own. `given` has a bit for each
/// member that the group's text has, since a key beside the one that it resembles wasn't typed in its place.
bool bore_is_slip(const bore_key_scope *scope, uint64_t given, const char *key);

/// Adds the key's path, and the key that was meant or else all that the group has.
void bore_add_unknown_key(bore_text *text, const bore_key_scope *scope, const char *key);

#endif
