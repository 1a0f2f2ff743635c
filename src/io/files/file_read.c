// Reads whole files.
#include <errno.h>
#include <fcntl.h>
#include <stdlib.h>
#include <string.h>
#include <sys/stat.h>
#include <unistd.h>

#include "base/error.h"
#include "boresight/io.h"
#include "io/files/encoding.h"

enum {
    READ_STEP = 1 << 16,
};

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

char *bore_file_read_text(const char *path, size_t max_size, size_t *size, bore_error *error) {
    bore_span text = {0};
    char *bytes = bore_file_read(path, max_size, &text.size, error);
    text.data = (const uint8_t *)bytes;
    bore_bytes utf8 = {0};
    if (bytes && !bore_decode_text(&text, &utf8, error)) {
        bore_fail_within(error, "%s: ", path);
        bore_bytes_free(&utf8);
        text = (bore_span){0};
    }
    if (size) {
        *size = text.size;
    }
    if (text.data == (const uint8_t *)bytes) {
        return bytes;
    }
    bore_file_free(bytes);
    return (char *)utf8.data;
}

void bore_file_free(char *bytes) {
    free(bytes);
}
