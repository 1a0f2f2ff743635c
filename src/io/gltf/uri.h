// The URIs in a model: data in place, or files beside it.
#ifndef BORE_IO_GLTF_URI_H
#define BORE_IO_GLTF_URI_H

#include "boresight/io.h"
#include "io/files/bytes.h"

/// Where a model came from, and so which files it may name.
typedef struct bore_origin {
    const char *name; ///< For messages.
    const char *path; ///< NULL for a model in memory.
    bore_model_options options;
    bore_bytes *files; ///< Gains the path, with its 0, of each file that the model names and that exists.
} bore_origin;

bool bore_uri_is_data(const char *uri);

/// Fills empty `bytes` with what the URI stands for. A file may have at most `max_size`.
bool bore_uri_read(const bore_origin *origin, const char *uri, size_t max_size, bore_bytes *bytes, bore_error *error);

/// Appends a data URI that holds `data`, without a 0 after it.
bool bore_uri_write(bore_span data, bore_bytes *uri, bore_error *error);

#endif
