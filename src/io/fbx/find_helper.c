// Finds the helper program, boresight-fbx, wherever the library was built, installed or moved to.
#include <dlfcn.h>
#include <stdlib.h>
#include <unistd.h>

#include "base/error.h"
#include "io/fbx/fbx.h"
#include "io/fbx/protocol.h"
#include "io/files/path.h"

// A program that is compiled against an installed archive has its own, from boresight/io.h.
__attribute__((weak)) const char *bore_io_header_path = "";

// A relative `anchor` is no guide, since the working folder may have changed.
static bool is_beside(const char *anchor, const char *name, char helper[PATH_MAX]) {
    char resolved[PATH_MAX];
    return anchor && anchor[0] == '/' && realpath(anchor, resolved) && bore_path_real_beside(resolved, name, helper) &&
           access(helper, X_OK) == 0;
}

// The shared library, plug-in or program that holds this code.
static const char *own_file(void) {
    static const char landmark = 0;
    Dl_info found;
    return dladdr(&landmark, &found) ? found.dli_fname : NULL;
}

const char *bore_fbx_find_helper(char path[PATH_MAX]) {
    const char *chosen = getenv(BORE_FBX_HELPER_VARIABLE);
    if (chosen && chosen[0]) {
        return chosen;
    }
    bool found = is_beside(own_file(), BORE_FBX_HELPER_NAME, path) ||
                 is_beside(own_file(), BORE_BIN_FROM_LIB "/" BORE_FBX_HELPER_NAME, path) ||
                 is_beside("/proc/self/exe", BORE_FBX_HELPER_NAME, path) ||
                 is_beside(bore_io_header_path, BORE_BIN_FROM_HEADERS "/" BORE_FBX_HELPER_NAME, path) ||
                 is_beside(BORE_HELPER_IN_BUILD, BORE_FBX_HELPER_NAME, path);
    return found ? path : BORE_FBX_HELPER_NAME;
}
