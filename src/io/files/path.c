// Joins, compares and resolves paths.
#include "io/files/path.h"

#include <stdlib.h>
#include <string.h>
#include <sys/stat.h>

#include "base/error.h"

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

bool bore_file_resolve(const char *owner, const char *name, char *path, size_t capacity) {
    char with_slashes[PATH_MAX];
    char real[PATH_MAX];
    bool fits = bore_format(with_slashes, sizeof with_slashes, "%s", name);
    bore_path_use_slashes(with_slashes);
    return fits && bore_path_real_beside(owner, with_slashes, real) && bore_format(path, capacity, "%s", real);
}

bool bore_file_relative_name(const char *owner, const char *path, char *name, size_t capacity) {
    char real[PATH_MAX];
    char folder[PATH_MAX];
    return realpath(path, real) && bore_path_is_in_folder(owner, real) && bore_path_real_beside(owner, ".", folder) &&
           bore_format(name, capacity, "%s", real + strlen(folder) + (folder[1] != 0));
}

bool bore_same_file(const char *a, const char *b) {
    struct stat first;
    struct stat second;
    return stat(a, &first) == 0 && stat(b, &second) == 0 && first.st_dev == second.st_dev &&
           first.st_ino == second.st_ino;
}
