// Writes a command's files together, so that one which can't be written leaves them all as they were.
#ifndef BORE_CLI_OUTPUTS_H
#define BORE_CLI_OUTPUTS_H

#include "boresight/io.h"
#include "cli/buffer.h"

/// A command's main file, which is a model or text, and its picture. Either path may be NULL.
typedef struct outputs {
    const char *path;
    const bore_model *model;
    buffer text; ///< What the main file holds, where there is no model.
    const char *picture_path;
    buffer picture;
} outputs;

/// Refuses a path that plainly can't be written, before any long work is spent on it.
bool outputs_check(const outputs *files, bore_error *error);

/// Refuses to write `output` over `input`, a file of another kind. Either may be NULL.
bool output_spares(const char *output, const char *input, bore_error *error);

bool outputs_write(const outputs *files, bore_error *error);
void outputs_free(outputs *files);

/// Prints the line that says which files were written, if any were.
void outputs_print(const outputs *files);

/// Creates a folder and those above it, where they are missing.
bool make_folder(const char *path, bore_error *error);

#endif
