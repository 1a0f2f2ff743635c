// The steps of a setting's key, such as "arms[1].weight" or "arms.1.weight".
#ifndef BORE_FORMATS_TEXT_KEY_PATH_H
#define BORE_FORMATS_TEXT_KEY_PATH_H

#include "settings/row.h"

/// Takes a member's name off the front of `*key`, and returns its index in `members`; or -1, with BORE_NOT_FOUND.
/// `path` is that of the group, for the message.
int bore_key_take_member(const char **key, const bore_members *members, const bore_path *path, bore_error *error);

/// Likewise for an index below `limit`, into a list or a vector.
int32_t bore_key_take_index(const char **key, int32_t limit, const bore_path *path, bore_error *error);

#endif
