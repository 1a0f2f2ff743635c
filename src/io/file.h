// What the rest of the library asks of paths.
#ifndef BORE_IO_FILE_H
#define BORE_IO_FILE_H

#include "boresight/io.h"

/// The path of `name` in the folder that holds `path`, for bore_file_free.
char *bore_path_beside(const char *path, const char *name, bore_error *error);

#endif
