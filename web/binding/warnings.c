#include "warnings.h"

#include <string.h>

/// One after another, each with its final 0. Those that don't fit are dropped.
static char kept[32 * 1024];
static size_t kept_size, taken_size;

static void keep(void *user, const char *message) {
    (void)user;
    size_t size = strlen(message) + 1;
    if (size <= sizeof kept - kept_size) {
        memcpy(kept + kept_size, message, size);
        kept_size += size;
    }
}

void bore_web_collect_warnings(bore_warnings *warnings) {
    *warnings = (bore_warnings){keep, NULL};
}

const char *bore_web_take_warning(void) {
    if (taken_size == kept_size) {
        kept_size = taken_size = 0;
        return NULL;
    }
    const char *message = kept + taken_size;
    taken_size += strlen(message) + 1;
    return message;
}
