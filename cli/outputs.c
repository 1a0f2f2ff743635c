// Writes a command's files together. The picture waits in a temporary file until the main file is safely in place.
#include "cli/outputs.h"

#include "cli/terminal.h"
#include "io/file.h"

#include <errno.h>
#include <libgen.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <sys/stat.h>
#include <unistd.h>

static bool fail_to_write(const char *path, int reason, bore_error *error) {
    return bore_fail(error, BORE_IO_FAILED, "Can't write \"%s\": %s. %s.", path, strerror(reason),
                     bore_write_remedy(reason));
}

/// The one spelling of a path, with links followed, even where the file doesn't exist yet. Leaves errno on failure.
static bool add_real_path(buffer *real, const char *path) {
    char *whole = realpath(path, NULL);
    char *copy = strdup(path);
    char *folder = !whole && copy ? realpath(dirname(copy), NULL) : NULL;
    int reason = errno;
    if (whole) {
        buffer_add(real, "%s", whole);
    } else if (folder) {
        const char *slash = strrchr(path, '/');
        buffer_add(real, "%s/%s", folder, slash ? slash + 1 : path);
    }
    free(whole);
    free(copy);
    free(folder);
    errno = reason;
    return real->length > 0;
}

static bool is_same_file(const char *a, const char *b) {
    buffer real_a = {0};
    buffer real_b = {0};
    bool same = a && b && add_real_path(&real_a, a) && add_real_path(&real_b, b) &&
                strcmp(buffer_text(&real_a), buffer_text(&real_b)) == 0;
    buffer_free(&real_a);
    buffer_free(&real_b);
    return same;
}

bool output_spares(const char *output, const char *input, bore_error *error) {
    return !is_same_file(output, input) || access(input, F_OK) != 0 ||
           bore_fail(error, BORE_INVALID, "Writing \"%s\" would destroy an input. Choose another name.", output);
}

static bool check_path(const char *path, bore_error *error) {
    struct stat status;
    if (stat(path, &status) == 0) {
        if (S_ISDIR(status.st_mode)) {
            return fail_to_write(path, EISDIR, error);
        }
        return access(path, W_OK) == 0 || fail_to_write(path, errno, error);
    }
    buffer real = {0};
    bool usable = (errno == ENOENT && add_real_path(&real, path)) || fail_to_write(path, errno, error);
    buffer_free(&real);
    return usable;
}

bool outputs_check(const outputs *files, bore_error *error) {
    if (is_same_file(files->path, files->picture_path)) {
        return bore_fail(error, BORE_INVALID, "The output and the picture are both \"%s\". Give each its own name.",
                         files->path);
    }
    return (!files->path || check_path(files->path, error)) &&
           (!files->picture_path || check_path(files->picture_path, error));
}

static bool write_main_file(const outputs *files, bore_error *error) {
    if (!files->path) {
        return true;
    }
    return files->model ? bore_model_save(files->model, files->path, error)
                        : bore_file_write(files->path, buffer_text(&files->text), files->text.length, error);
}

/// Leaves errno on failure.
static bool write_and_close(FILE *file, const buffer *content) {
    bool complete = fwrite(buffer_text(content), 1, content->length, file) == content->length;
    return fclose(file) == 0 && complete;
}

static bool write_around_picture(const outputs *files, const char *real, const char *temporary, bore_error *error) {
    FILE *file = fopen(temporary, "wbx");
    if (!file) {
        return fail_to_write(files->picture_path, errno, error);
    }
    bool written = (write_and_close(file, &files->picture) || fail_to_write(files->picture_path, errno, error)) &&
                   write_main_file(files, error) &&
                   (rename(temporary, real) == 0 || fail_to_write(files->picture_path, errno, error));
    if (!written) {
        (void)remove(temporary);
    }
    return written;
}

bool outputs_write(const outputs *files, bore_error *error) {
    if (!buffer_check(&files->text, error) || !buffer_check(&files->picture, error)) {
        return false;
    }
    const char *path = files->picture_path;
    if (!path) {
        return write_main_file(files, error);
    }
    struct stat status;
    if (stat(path, &status) == 0 && !S_ISREG(status.st_mode)) { // A pipe or device must be written, not replaced.
        return bore_file_write(path, files->picture.bytes, files->picture.length, error) &&
               write_main_file(files, error);
    }
    buffer real = {0};
    buffer temporary = {0};
    bool written = add_real_path(&real, path) || fail_to_write(path, errno, error);
    buffer_add(&temporary, "%s.%ld.tmp", buffer_text(&real), (long)getpid());
    written = written && buffer_check(&temporary, error) &&
              write_around_picture(files, buffer_text(&real), buffer_text(&temporary), error);
    buffer_free(&real);
    buffer_free(&temporary);
    return written;
}

void outputs_free(outputs *files) {
    buffer_free(&files->text);
    buffer_free(&files->picture);
}

void outputs_print(const outputs *files) {
    if (files->path && files->picture_path) {
        print_field("Wrote", "%s and %s", files->path, files->picture_path);
    } else if (files->path || files->picture_path) {
        print_field("Wrote", "%s", files->path ? files->path : files->picture_path);
    }
}

bool make_folder(const char *path, bore_error *error) {
    buffer folder = {0};
    bool made = true;
    for (const char *rest = path; *rest && made;) {
        size_t length = 1 + strcspn(rest + 1, "/");
        buffer_add_bytes(&folder, rest, length);
        rest += length;
        made = mkdir(buffer_text(&folder), S_IRWXU | S_IRWXG | S_IRWXO) == 0 || errno == EEXIST ||
               bore_fail(error, BORE_IO_FAILED, "Can't create the folder \"%s\": %s. Choose another.", path,
                         strerror(errno));
    }
    buffer_free(&folder);
    return made;
}
