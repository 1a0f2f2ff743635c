// Replaces files in one step. Each is drafted in full beside its place, and renamed into it once all are on the disk.
//
// A draft has no name where the system allows that, so not even a kill can leave it behind. While one does have a name,
// the signals that would end the process wait.
#define _GNU_SOURCE // For O_TMPFILE.
#include <errno.h>
#include <fcntl.h>
#include <signal.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <sys/stat.h>
#include <unistd.h>

#include "base/error.h"
#include "base/memory.h"
#include "io/files/path.h"

enum {
    NAME_TRIES = 1000, // One name for each draft that this process has in a folder at once.
    MOST_LINKS = 40,   // In a chain of symbolic links, as Linux allows.
    NO_FILE = -1,
};

typedef struct draft {
    int file;              ///< Open for writing, or NO_FILE.
    bool is_stream;        ///< `file` is a pipe, a device or standard output, which is written and not replaced.
    char target[PATH_MAX]; ///< The path to replace, with links followed.
    char name[PATH_MAX];   ///< Empty while the draft has none.
} draft;

// The functions here that return an int return 0 or an errno code.

static bool fail_to_write(const char *path, int code, bore_error *error) {
    const char *remedy = "Choose a path that you may write to";
    if (code == EISDIR) {
        remedy = "Add a file name to the path";
    } else if (code == ENOENT || code == ENOTDIR) {
        remedy = "Create its folder first, or choose another path";
    } else if (code == ENOSPC || code == EDQUOT || code == EFBIG) {
        remedy = "Free some space, or choose another disk";
    }
    return bore_fail(error, BORE_IO_FAILED, "%s: can't be written (%s). %s.", path, strerror(code), remedy);
}

static int place_beside(char joined[PATH_MAX], const char *path, const char *name) {
    const char *slash = name[0] == '/' ? NULL : strrchr(path, '/');
    return bore_format(joined, PATH_MAX, "%.*s%s", slash ? (int)(slash - path) + 1 : 0, path, name) ? 0 : ENAMETOOLONG;
}

// A symbolic link stays one, even where the file that it leads to doesn't exist yet.
static int follow_links(char target[PATH_MAX], const char *path) {
    int code = place_beside(target, "", path);
    for (int links = 0; code == 0 && links < MOST_LINKS; links++) {
        char from[PATH_MAX];
        char to[PATH_MAX] = "";
        if (readlink(target, to, sizeof to - 1) < 0) {
            return 0;
        }
        memcpy(from, target, sizeof from);
        code = place_beside(target, from, to);
    }
    return code != 0 ? code : ELOOP;
}

static int find_obstacle(const char *path) {
    struct stat status;
    if (stat(path, &status) == 0) {
        if (S_ISDIR(status.st_mode)) {
            return EISDIR;
        }
        return access(path, W_OK) == 0 ? 0
                                       : errno; // A read-only file stays as it is, though a rename could replace it.
    }
    char target[PATH_MAX];
    char folder[PATH_MAX];
    int code = errno == ENOENT ? follow_links(target, path) : errno;
    code = code != 0 ? code : place_beside(folder, target, ".");
    return code != 0 || access(folder, W_OK) == 0 ? code : errno;
}

bool bore_file_check_writable(const char *path, bore_error *error) {
    int code = find_obstacle(path);
    return code == 0 || fail_to_write(path, code, error);
}

static void hold_signals(void) {
    static const int ending[] = {SIGALRM, SIGHUP,  SIGINT,  SIGPIPE, SIGQUIT,
                                 SIGTERM, SIGUSR1, SIGUSR2, SIGXCPU, SIGXFSZ};
    sigset_t held;
    sigemptyset(&held);
    for (size_t i = 0; i < BORE_COUNT_OF(ending); i++) {
        sigaddset(&held, ending[i]);
    }
    pthread_sigmask(SIG_BLOCK, &held, NULL);
}

// Creates the draft's file under the name, or gives the name to the file that it has.
static int take_name(draft *self, mode_t mode) {
    if (self->file == NO_FILE) {
        self->file = open(self->name, O_WRONLY | O_CREAT | O_EXCL | O_CLOEXEC, mode);
        return self->file == NO_FILE ? errno : 0;
    }
    char open_file[32];
    bore_format(open_file, sizeof open_file, "/proc/self/fd/%d", self->file);
    return linkat(AT_FDCWD, open_file, AT_FDCWD, self->name, AT_SYMLINK_FOLLOW) == 0 ? 0 : errno;
}

static int name_draft(draft *self, mode_t mode) {
    hold_signals();
    int code = EEXIST;
    for (int attempt = 0; attempt < NAME_TRIES && code == EEXIST; attempt++) {
        char name[64];
        bore_format(name, sizeof name, ".boresight-%d-%d.tmp", (int)getpid(), attempt);
        code = place_beside(self->name, self->target, name);
        code = code != 0 ? code : take_name(self, mode);
    }
    if (code != 0) {
        self->name[0] = 0;
    }
    return code;
}

static int create_draft(draft *self, mode_t mode) {
#ifdef O_TMPFILE
    char folder[PATH_MAX];
    if (place_beside(folder, self->target, ".") == 0 && access("/proc/self/fd", F_OK) == 0) {
        self->file = open(folder, O_WRONLY | O_TMPFILE | O_CLOEXEC, mode);
    }
#endif
    return self->file == NO_FILE ? name_draft(self, mode) : 0;
}

// Where the group can't be kept, its rights go too, or they would pass to another group. Some file systems have
// neither.
static void keep_rights(int file, const struct stat *old) {
    bool has_group = fchown(file, old->st_uid, old->st_gid) == 0 || fchown(file, (uid_t)-1, old->st_gid) == 0;
    mode_t others = old->st_mode & S_IRWXO;
    mode_t group = old->st_mode & (has_group ? S_IRWXG : others << 3);
    (void)fchmod(file, (old->st_mode & S_IRWXU) | group | others);
}

// "/dev/stdout" leads to the file that the shell has opened, which may be a log that it is appending to.
static int standard_stream_of(const struct stat *file) {
    for (int stream = STDOUT_FILENO; stream <= STDERR_FILENO; stream++) {
        struct stat status;
        if (fstat(stream, &status) == 0 && status.st_dev == file->st_dev && status.st_ino == file->st_ino) {
            return stream;
        }
    }
    return NO_FILE;
}

static int open_draft(draft *self, const char *path) {
    struct stat old;
    bool exists = stat(path, &old) == 0;
    int stream = exists ? standard_stream_of(&old) : NO_FILE;
    self->is_stream = exists && (stream != NO_FILE || !S_ISREG(old.st_mode));
    if (self->is_stream) {
        self->file = stream != NO_FILE ? fcntl(stream, F_DUPFD_CLOEXEC, 0) : open(path, O_WRONLY | O_CLOEXEC);
        return self->file == NO_FILE ? errno : 0;
    }
    int code = find_obstacle(path);
    code = code != 0 ? code : follow_links(self->target, path);
    code = code != 0 ? code : create_draft(self, exists ? 0600 : 0666);
    if (code == 0 && exists) {
        keep_rights(self->file, &old);
    }
    return code;
}

static int fill_draft(draft *self, const bore_file_content *content) {
    int code = open_draft(self, content->path);
    for (size_t done = 0; done < content->size && code == 0;) {
        ssize_t count = write(self->file, (const char *)content->bytes + done, content->size - done);
        if (count >= 0) {
            done += (size_t)count;
        } else if (errno != EINTR) {
            code = errno;
        }
    }
    return code == 0 && !self->is_stream && fsync(self->file) != 0 && errno != EINVAL ? errno : code;
}

static int close_draft(draft *self, const bore_file_content *content) {
    (void)content;
    int code = self->is_stream || self->name[0] ? 0 : name_draft(self, 0);
    code = close(self->file) != 0 && code == 0 ? errno : code;
    self->file = NO_FILE;
    return code;
}

static int place_draft(draft *self, const bore_file_content *content) {
    (void)content;
    if (!self->is_stream && rename(self->name, self->target) != 0) {
        return errno;
    }
    self->name[0] = 0;
    return 0;
}

static void discard_draft(const draft *self) {
    if (self->file != NO_FILE) {
        close(self->file);
    }
    if (self->name[0]) {
        unlink(self->name);
    }
}

bool bore_files_write(const bore_file_content *files, int32_t count, bore_error *error) {
    static int (*const steps[])(draft *, const bore_file_content *) = {fill_draft, close_draft, place_draft};
    draft *drafts = bore_allocate(NULL, count > 0 ? (size_t)count : 0, sizeof *drafts, error);
    if (!drafts) {
        return bore_fail_within(error, "%s: ", count > 0 ? files[0].path : "");
    }
    for (int32_t i = 0; i < count; i++) {
        drafts[i].file = NO_FILE;
    }
    sigset_t usual_signals;
    pthread_sigmask(SIG_BLOCK, NULL, &usual_signals);
    bool written = true;
    for (size_t step = 0; step < BORE_COUNT_OF(steps); step++) {
        for (int32_t i = 0; written && i < count; i++) {
            int code = steps[step](&drafts[i], &files[i]);
            written = code == 0 || fail_to_write(files[i].path, code, error);
        }
    }
    for (int32_t i = 0; i < count; i++) {
        discard_draft(&drafts[i]);
    }
    pthread_sigmask(SIG_SETMASK, &usual_signals, NULL);
    bore_release(NULL, drafts);
    return written;
}

bool bore_file_write(const char *path, const void *bytes, size_t size, bore_error *error) {
    return bore_files_write(&(bore_file_content){path, bytes, size}, 1, error);
}
