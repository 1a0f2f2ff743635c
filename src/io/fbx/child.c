// Runs the conversion in a child process. On a damaged file assimp may crash, abort, leak or never return, and it keeps
// its last error in a global. None of that may reach the caller.
#include <errno.h>
#include <fcntl.h>
#include <signal.h>
#include <stdlib.h>
#include <string.h>
#include <sys/resource.h>
#include <sys/wait.h>
#include <unistd.h>

#include "base/error.h"
#include "base/memory.h"
#include "io/fbx/fbx.h"
#include "io/fbx/scene.h"

// Far more than a sound file takes, even on a slow machine.
enum {
    FREE_SECONDS = 60,
    SECONDS_PER_MIB = 5,
    FREE_MEMORY = 1 << 30,
    MEMORY_PER_BYTE = 256,
};

// What the child sends first. Its warnings and the paths of its textures follow, each ending in a 0, and then the GLB.
typedef struct reply {
    bore_error error;
    size_t warnings_size;
    size_t files_size;
    size_t glb_size;
} reply;

static bool send_all(int to, const void *data, size_t size) {
    for (size_t at = 0; at < size;) {
        ssize_t sent = write(to, (const uint8_t *)data + at, size - at);
        if (sent < 0 && errno != EINTR) {
            return false;
        }
        at += sent > 0 ? (size_t)sent : 0;
    }
    return true;
}

static bool receive_all(int from, void *data, size_t size) {
    for (size_t at = 0; at < size;) {
        ssize_t received = read(from, (uint8_t *)data + at, size - at);
        if (received == 0 || (received < 0 && errno != EINTR)) {
            return false;
        }
        at += received > 0 ? (size_t)received : 0;
    }
    return true;
}

// A crash here is an answer, so it gets no handler of the host's, no core file and no words on the terminal.
static void fail_quietly(void) {
    static const int fatal[] = {SIGABRT, SIGALRM, SIGBUS, SIGFPE, SIGILL, SIGINT, SIGPIPE, SIGSEGV, SIGTERM};
    for (size_t i = 0; i < BORE_COUNT_OF(fatal); i++) {
        signal(fatal[i], SIG_DFL);
    }
    sigset_t none;
    sigemptyset(&none);
    sigprocmask(SIG_SETMASK, &none, NULL);
    setrlimit(RLIMIT_CORE, &(struct rlimit){0, 0});
}

// The limit counts what the host has mapped already, so it is set only where the system tells that.
static void limit_memory(size_t file_size) {
    char pages[32] = {0};
    int status = open("/proc/self/statm", O_RDONLY);
    if (status < 0) {
        return;
    }
    struct rlimit limit;
    if (read(status, pages, sizeof pages - 1) > 0 && getrlimit(RLIMIT_AS, &limit) == 0) {
        uint64_t mapped = strtoull(pages, NULL, 10) * (uint64_t)sysconf(_SC_PAGESIZE);
        rlim_t wanted = mapped + FREE_MEMORY + (uint64_t)file_size * MEMORY_PER_BYTE;
        limit.rlim_cur = wanted < limit.rlim_cur ? wanted : limit.rlim_cur;
        setrlimit(RLIMIT_AS, &limit);
    }
    close(status);
}

static void keep_warning(void *warnings, const char *message) {
    bore_bytes_add(warnings, message, strlen(message) + 1, NULL);
}

static _Noreturn void run_child(bore_span file, bore_origin origin, int to) {
    fail_quietly();
    if (to != STDERR_FILENO) {
        close(STDERR_FILENO);
    }
    limit_memory(file.size);
    alarm(FREE_SECONDS + SECONDS_PER_MIB * (unsigned)(file.size >> 20));

    reply header = {0};
    bore_bytes warnings = {0};
    bore_bytes files = {0};
    bore_bytes glb = {0};
    origin.options.warnings = (bore_warnings){keep_warning, &warnings};
    origin.files = &files;
    if (bore_fbx_convert(file, &origin, &glb, &header.error)) {
        header.warnings_size = warnings.size;
        header.files_size = files.size;
        header.glb_size = glb.size;
    }
    bool sent = send_all(to, &header, sizeof header) && send_all(to, warnings.data, header.warnings_size) &&
                send_all(to, files.data, header.files_size) && send_all(to, glb.data, header.glb_size);
    _exit(sent ? EXIT_SUCCESS : EXIT_FAILURE);
}

static bool fail_unanswered(bore_error *error) {
    return bore_fail(error, BORE_UNSUPPORTED,
                     "the FBX importer, assimp, broke down or ran out of time. The file is damaged, or holds something "
                     "that assimp can't read. Export it again, or as glTF 2.0.");
}

// Leaves a 0 after the end.
static bool receive_bytes(int from, size_t size, bore_bytes *bytes, bore_error *error) {
    if (size > BORE_MAX_MODEL_SIZE) {
        return bore_fail(error, BORE_TOO_LARGE, "it unpacks past the limit of 1 GiB. Export the character alone.");
    }
    if (!bore_bytes_reserve(bytes, size + 1, error)) {
        return false;
    }
    bytes->size = size;
    bytes->data[size] = 0;
    return receive_all(from, bytes->data, size) || fail_unanswered(error);
}

static bool receive_reply(int from, const bore_origin *origin, bore_bytes *glb, bore_error *error) {
    reply header;
    if (!receive_all(from, &header, sizeof header)) {
        return fail_unanswered(error);
    }
    if (header.glb_size == 0) {
        return bore_fail(error, header.error.status, "%.*s", (int)BORE_MESSAGE_SIZE - 1, header.error.message);
    }
    bore_bytes warnings = {0};
    bore_bytes files = {0};
    bool received = receive_bytes(from, header.warnings_size, &warnings, error) &&
                    receive_bytes(from, header.files_size, &files, error) &&
                    receive_bytes(from, header.glb_size, glb, error) &&
                    bore_bytes_add(origin->files, files.data, files.size, error);
    for (size_t at = 0; received && at < warnings.size; at += strlen((const char *)warnings.data + at) + 1) {
        bore_warn(&origin->options.warnings, "%s", (const char *)warnings.data + at);
    }
    bore_bytes_free(&warnings);
    bore_bytes_free(&files);
    return received;
}

static bool fail_to_start(bore_error *error) {
    return bore_fail(error, BORE_OUT_OF_MEMORY,
                     "the process that reads FBX couldn't start (%s). Close other programs, or export it as glTF 2.0.",
                     strerror(errno));
}

bool bore_fbx_import(bore_span file, const bore_origin *origin, bore_bytes *glb, bore_error *error) {
    int ends[2];
    if (pipe(ends) != 0) {
        return fail_to_start(error);
    }
    // A program that another thread starts meanwhile must not hold the pipe open.
    fcntl(ends[0], F_SETFD, FD_CLOEXEC);
    fcntl(ends[1], F_SETFD, FD_CLOEXEC);
    pid_t child = fork();
    if (child == 0) {
        close(ends[0]);
        run_child(file, *origin, ends[1]);
    }
    bool started = child > 0 || fail_to_start(error);
    close(ends[1]);
    bool imported = started && receive_reply(ends[0], origin, glb, error);
    close(ends[0]);
    // The reply says how it went, since a host that reaps its own children may take the exit status first.
    while (started && waitpid(child, NULL, 0) < 0 && errno == EINTR) {
    }
    return imported;
}
