// What the rest of the library asks of paths.
#ifndef BORE_IO_FILES_PATH_H
#define BORE_IO_FILES_PATH_H

#include <limits.h>

#include "boresight/io.h"

/// Whether `name` has no scheme, drive or leading slash.
bool bore_path_is_relative(const char *name);

/// Whether `path` ends in `extension`, such as ".csv", in any letter case.
bool bore_path_has_extension(const char *path, const char *extension);

/// Turns Windows' separators into slashes.
void bore_path_use_slashes(char *name);

/// The path of `name` in the folder that holds `path`, with every link followed; false where there is no such file.
bool bore_path_real_beside(const char *path, const char *name, char real[PATH_MAX]);

/// Whether `real`, which has no links, is in or under the folder that holds `path`.
bool bore_path_is_in_folder(const char *path, const char *real);

#endif
