// Keeps a list of the files that a run reads, so that no output destroys one.
#ifndef BORE_CLI_FILES_INPUTS_H
#define BORE_CLI_FILES_INPUTS_H

#include "cli/base/buffer.h"

/// Zeroed, it is empty. Each function accepts NULL for a run that reads no file.
typedef struct input_files {
    buffer paths; ///< Each with its 0.
} input_files;

void input_note(input_files *inputs, const char *path);

/// Notes a settings file and reads it, as bore_file_read_text does.
char *input_read_settings(input_files *inputs, const char *path, size_t *size, bore_error *error);

/// How many times the run has read the file at `path`, by any name.
int input_count(const input_files *inputs, const char *path);

void input_files_free(input_files *inputs);

#endif
