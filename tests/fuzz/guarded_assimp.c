// On a damaged file assimp may crash, leak or never return, which is why boresight-fbx is a program of its own. These
// take the place of its two entry points, so that only faults in Boresight's code stop a fuzzer: each import is tried
// in a child process first, and fails if that dies.
#include "fuzz/fuzz.h"

#include <assimp/cimport.h>
#include <dlfcn.h>
#include <signal.h>
#include <sys/wait.h>
#include <unistd.h>

#if defined(__has_feature)
#if __has_feature(address_sanitizer)
#include <sanitizer/common_interface_defs.h>
#include <sanitizer/lsan_interface.h>
#define SANITIZED
#endif
#endif

static void prepare_child(void) {
    const unsigned longest_s = 2;
    const int deaths[] = {SIGABRT, SIGALRM, SIGBUS, SIGFPE, SIGILL, SIGSEGV};
    for (size_t i = 0; i < sizeof deaths / sizeof *deaths; i++) {
        signal(deaths[i], SIG_DFL);
    }
#ifdef SANITIZED
    __sanitizer_set_death_callback(NULL); // libFuzzer's would keep the input as a finding.
#endif
    close(STDERR_FILENO);
    alarm(longest_s);
}

typedef const struct aiScene *import_call(const void *arguments);

static const struct aiScene *import_if_safe(import_call *import, const void *arguments) {
    pid_t child = fork();
    REQUIRE(child >= 0);
    if (child == 0) {
        prepare_child();
        import(arguments);
        _exit(EXIT_SUCCESS);
    }
    int status = 0;
    while (waitpid(child, &status, 0) != child) { // libFuzzer's timer interrupts it.
    }
    if (status != 0) {
        return NULL;
    }
#ifdef SANITIZED
    __lsan_disable();
#endif
    const struct aiScene *scene = import(arguments);
#ifdef SANITIZED
    __lsan_enable();
#endif
    return scene;
}

typedef struct import_arguments {
    const char *text, *hint;
    unsigned size, flags;
    const struct aiPropertyStore *settings;
    struct aiFileIO *system;
} import_arguments;

static const struct aiScene *import_from_memory(const void *arguments) {
    const import_arguments *given = arguments;
    const struct aiScene *(*real)(const char *, unsigned, unsigned, const char *, const struct aiPropertyStore *);
    *(void **)&real = dlsym(RTLD_NEXT, "aiImportFileFromMemoryWithProperties");
    return real(given->text, given->size, given->flags, given->hint, given->settings);
}

static const struct aiScene *import_by_name(const void *arguments) {
    const import_arguments *given = arguments;
    const struct aiScene *(*real)(const char *, unsigned, struct aiFileIO *);
    *(void **)&real = dlsym(RTLD_NEXT, "aiImportFileEx");
    return real(given->text, given->flags, given->system);
}

// NOLINTBEGIN(readability-inconsistent-declaration-parameter-name): assimp's names aren't in this project's style.
const struct aiScene *aiImportFileFromMemoryWithProperties(const char *bytes, unsigned size, unsigned flags,
                                                           const char *hint, const struct aiPropertyStore *settings) {
    return import_if_safe(import_from_memory, &(import_arguments){bytes, hint, size, flags, settings, NULL});
}

const struct aiScene *aiImportFileEx(const char *name, unsigned flags, struct aiFileIO *system) {
    return import_if_safe(import_by_name, &(import_arguments){.text = name, .flags = flags, .system = system});
}
// NOLINTEND(readability-inconsistent-declaration-parameter-name)
