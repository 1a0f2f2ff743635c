// Says what an unknown key was probably meant to be.
#ifndef BORE_SETTINGS_UNKNOWN_KEY_H
#define BORE_SETTINGS_UNKNOWN_KEY_H

#include "settings/row.h"

/// Whether the key is plainly a real one gone wrong: misspelt, with other separators, with another unit or none, or
/// outside its group. A key of the game's own, such as "note" or "damage", isn't.
bool bore_is_slip(const bore_members *members, const char *key);

/// Appends that a group has no such key, with the nearest one that it has, or else all of them.
void bore_add_unknown_key(bore_text *text, const bore_members *members, const bore_path *group, const char *key);

#endif
