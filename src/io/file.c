// Reads whole files, and replaces them in one step.
#include "io/file.h"

#include <errno.h>
#include <fcntl.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <sys/stat.h>
#include <unistd.h>

#include "base/error.h"
#include "io/bytes.h"

enum {
    READ_STEP = 1 << 16,
    TEMPORARY_NAME_TRIES = 1000, // One name a thread that writes to the same folder at once.
};

char *bore_path_beside(const char *path, const char *name, bore_error *error) {
    const char *slash = strrchr(path, '/');
    bore_bytes joined = {0};
    if (!bore_bytes_add(&joined, path, slash ? (size_t)(slash - path) + 1 : 0, error) ||
        !bore_bytes_add(&joined, name, strlen(name) + 1, error)) {
        bore_bytes_free(&joined);
    }
    return (char *)joined.data;
}

// A colon before the first slash ends a scheme or a drive's letter.
bool bore_path_is_relative(const char *name) {
    return name[0] != '/' && name[0] != '\\' && name[strcspn(name, ":/\\")] != ':';
}

bool bore_path_has_extension(const char *path, const char *extension) {
    const char *dot = strrchr(path, '.');
    return dot && bore_same_folded(dot, extension);
}

void bore_path_use_slashes(char *name) {
    for (char *separator = strchr(name, '\\'); separator; separator = strchr(separator, '\\')) {
        *separator = '/';
    }
}

// It allocates nothing, so that a lack of memory can't pass for a missing file.
bool bore_path_real_beside(const char *path, const char *name, char real[PATH_MAX]) {
    const char *slash = strrchr(path, '/');
    char joined[PATH_MAX];
    return bore_format(joined, sizeof joined, "%.*s%s", slash ? (int)(slash - path) + 1 : 0, path, name) &&
           realpath(joined, real);
}

bool bore_path_is_in_folder(const char *path, const char *real) {
    char folder[PATH_MAX];
    if (!bore_path_real_beside(path, ".", folder)) {
        return false;
    }
    size_t length = strlen(folder);
    return strncmp(real, folder, length) == 0 && (length == 1 || real[length] == '/');
}

static bool fail_read(const char *path, int code, bore_error *error) {
    if (code == ENOENT || code == ENOTDIR) {
        return bore_fail(error, BORE_NOT_FOUND, "%s: no such file. Check the path and its spelling.", path);
    }
    return bore_fail(error, BORE_IO_FAILED, "%s: can't be read (%s). Check the path and its permissions.", path,
                     strerror(code));
}

static bool fail_size(const char *path, size_t max_size, bore_error *error) {
    static const char *const units[] = {"bytes", "KiB", "MiB", "GiB"};
    size_t unit = 0;
    for (; unit < 3 && max_size > 0 && max_size % 1024 == 0; unit++) {
        max_size /= 1024;
    }
    return bore_fail(error, BORE_TOO_LARGE, "%s: larger than the limit of %zu %s. Use a smaller file.", path, max_size,
                     units[unit]);
}

static bool read_all(int file, const char *path, size_t max_size, bore_bytes *bytes, bore_error *error) {
    struct stat status;
    if (fstat(file, &status) != 0 || fcntl(file, F_SETFL, 0) != 0) {
        return fail_read(path, errno, error);
    }
    if (!S_ISREG(status.st_mode) && !S_ISFIFO(status.st_mode)) {
        return bore_fail(error, BORE_IO_FAILED, "%s: is a %s. Give the path of a file.", path,
                         S_ISDIR(status.st_mode) ? "directory" : "device");
    }
    if ((uintmax_t)status.st_size > max_size) {
        return fail_size(path, max_size, error);
    }
    for (size_t room = (size_t)status.st_size + READ_STEP; bore_bytes_reserve(bytes, room, error); room = READ_STEP) {
        ssize_t count = read(file, bytes->data + bytes->size, room);
        if (count == 0) {
            bytes->data[bytes->size] = 0;
            return true;
        }
        if (count < 0 && errno != EINTR) {
            return fail_read(path, errno, error);
        }
        bytes->size += count > 0 ? (size_t)count : 0;
        if (bytes->size > max_size) {
            return fail_size(path, max_size, error);
        }
    }
    return false;
}

char *bore_file_read(const char *path, size_t max_size, size_t *size, bore_error *error) {
    // Opening a pipe that nothing writes to would otherwise wait for ever.
    int file = open(path, O_RDONLY | O_NONBLOCK | O_CLOEXEC);
    if (file < 0) {
        fail_read(path, errno, error);
        return NULL;
    }
    bore_bytes bytes = {0};
    if (!read_all(file, path, max_size, &bytes, error)) {
        bore_bytes_free(&bytes);
    }
    close(file);
    if (size) {
        *size = bytes.size;
    }
    return (char *)bytes.data;
}

void bore_file_free(char *bytes) {
    free(bytes);
}

// The functions that write return 0 or an errno code.
static int write_and_close(int file, bore_span bytes, bool to_disk) {
    int code = 0;
    for (size_t done = 0; done < bytes.size && code == 0;) {
        ssize_t count = write(file, bytes.data + done, bytes.size - done);
        if (count >= 0) {
            done += (size_t)count;
        } else if (errno != EINTR) {
            code = errno;
        }
    }
    if (code == 0 && to_disk && fsync(file) != 0 && errno != EINVAL) {
        code = errno;
    }
    return close(file) != 0 && code == 0 ? errno : code;
}

static int replace_through(const char *temporary, const char *path, const struct stat *old, bore_span bytes) {
    int file = open(temporary, O_WRONLY | O_CREAT | O_EXCL | O_CLOEXEC, 0666);
    if (file < 0) {
        return errno;
    }
    if (old) {
        (void)fchmod(file, old->st_mode & 0777); // Some file systems have no permissions to keep.
    }
    int code = write_and_close(file, bytes, true);
    if (code == 0 && rename(temporary, path) != 0) {
        code = errno;
    }
    if (code != 0) {
        unlink(temporary);
    }
    return code;
}

static int replace(const char *path, const struct stat *old, bore_span bytes) {
    int code = EEXIST;
    for (int attempt = 0; attempt < TEMPORARY_NAME_TRIES && code == EEXIST; attempt++) {
        char name[64];
        bore_format(name, sizeof name, ".boresight-%d-%d.tmp", (int)getpid(), attempt);
        char *temporary = bore_path_beside(path, name, NULL);
        code = temporary ? replace_through(temporary, path, old, bytes) : ENOMEM;
        free(temporary);
    }
    return code;
}

static int write_path(const char *path, bore_span bytes) {
    struct stat old;
    if (stat(path, &old) != 0) {
        return replace(path, NULL, bytes);
    }
    if (!S_ISREG(old.st_mode)) {
        // A rename would put a plain file in the place of a pipe or device. A directory fails to open.
        int file = open(path, O_WRONLY | O_CLOEXEC);
        return file < 0 ? errno : write_and_close(file, bytes, false);
    }
    // A symbolic link stays one, and a read-only file stays as it is.
    char *real = access(path, W_OK) == 0 ? realpath(path, NULL) : NULL;
    int code = real ? replace(real, &old, bytes) : errno;
    free(real);
    return code;
}

const char *bore_write_remedy(int code) {
    switch (code) {
    case EISDIR:
        return "Add a file name to the path";
    case ENOENT:
    case ENOTDIR:
        return "Create its folder first, or choose another path";
    case ENOSPC:
    case EDQUOT:
    case EFBIG:
        return "Free some space, or choose another disk";
    default:
        return "Choose a path that you may write to";
    }
}

bool bore_file_write(const char *path, const void *bytes, size_t size, bore_error *error) {
    int code = write_path(path, (bore_span){bytes, size});
    if (code == ENOMEM) {
        bore_fail_memory(error);
        return bore_fail_within(error, "%s: ", path);
    }
    return code == 0 || bore_fail(error, BORE_IO_FAILED, "%s: can't be written (%s). %s.", path, strerror(code),
                                  bore_write_remedy(code));
}
