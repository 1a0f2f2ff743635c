// Writes a command's files together, so that one which can't be written leaves them all as they were.
#ifndef BORE_CLI_FILES_OUTPUTS_H
#define BORE_CLI_FILES_OUTPUTS_H

#include "boresight/io.h"
#include "cli/base/options.h"
#include "cli/files/inputs.h"

/// A command's main file, which is a model or text, and its picture. Either path may be NULL.
typedef struct outputs {
    const input_files *inputs;
    const char *path;
    bore_file_format format;
    const bore_model *model;
    buffer text;        ///< What the main file holds, where there is no model.
    const char *source; ///< Optional: the input that `text` is a new version of, and so may replace.
    const char *picture_path;
    buffer picture;
} outputs;

/// With the picture that `given` asks for, and a main file at `path`.
outputs outputs_of(const arguments *given, const char *path, bore_file_format format);

/// Refuses a path that would destroy an input, whose name says another format, or that plainly can't be written. Call
/// it once the inputs are read, before any long work; outputs_write does so again.
bool outputs_check(const outputs *files, bore_error *error);

/// Refuses `output`, which may be NULL, if it is the file `input`.
bool output_spares(const char *output, const char *input, bore_error *error);

/// Whether the main file is to replace its `source`.
bool outputs_rewrite_source(const outputs *files);

typedef struct text_span {
    const char *bytes;
    size_t size;
} text_span;

/// Writes `content` as snprintf would, keeping all that the `old` text holds where that isn't NULL. Returns 0 on
/// failure.
typedef size_t text_writer(const void *content, text_span old, char *text, size_t capacity, bore_error *error);

/// Fills in the main file's text, where there is a path.
bool outputs_fill(outputs *files, text_writer *write, const void *content, bore_error *error);

bool outputs_write(const outputs *files, bore_error *error);
void outputs_free(outputs *files);

/// Prints the line that says which files were written, if any were.
void outputs_print(const outputs *files);

/// Creates a folder and those above it, where they are missing.
bool make_folder(const char *path, bore_error *error);

#endif
