// Keeps a list of the files that a run reads, so that no output destroys one.
#include "cli/files/inputs.h"

#include "boresight/io.h"

#include <string.h>
#include <sys/stat.h>

enum {
    MAX_SETTINGS_BYTES = 16 << 20,
};

// A pipe or a terminal holds nothing that writing to it would destroy.
void input_note(input_files *inputs, const char *path) {
    struct stat status;
    if (inputs && stat(path, &status) == 0 && S_ISREG(status.st_mode)) {
        buffer_add_bytes(&inputs->paths, path, strlen(path) + 1);
    }
}

char *input_read_settings(input_files *inputs, const char *path, size_t *size, bore_error *error) {
    input_note(inputs, path);
    return bore_file_read_text(path, MAX_SETTINGS_BYTES, size, error);
}

int input_count(const input_files *inputs, const char *path) {
    int count = 0;
    for (size_t at = 0; inputs && at < inputs->paths.length; at += strlen(inputs->paths.bytes + at) + 1) {
        count += bore_same_file(path, inputs->paths.bytes + at);
    }
    return count;
}

void input_files_free(input_files *inputs) {
    buffer_free(&inputs->paths);
}
