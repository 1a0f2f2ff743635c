// Applies --set to a rig file.
#include "cli/overrides.h"

#include "cli/buffer.h"

#include <string.h>

/// How well a key's first word fits one level of the rig file.
typedef enum fit {
    FIT_NONE,
    FIT_MISTYPED,
    FIT_EXACT,
} fit;

/// Gives the word an empty value in a scratch copy: any complaint but "unknown key" shows that it exists.
static fit fit_of(const bore_rig_file *file, const char *prefix, const char *assignment) {
    bore_rig_file scratch = *file;
    char key[2 * BORE_NAME_SIZE];
    bore_error error = {0};
    bore_format(key, sizeof key, "%s%.*s", prefix, (int)strcspn(assignment, ".[="), assignment);
    if (bore_rig_file_set(&scratch, key, "", &error) || error.status != BORE_NOT_FOUND) {
        return FIT_EXACT;
    }
    return strstr(error.message, "you mean") ? FIT_MISTYPED : FIT_NONE;
}

static bool apply(bore_rig_file *file, int32_t mount, const char *assignment, bore_error *error) {
    char prefix[BORE_NAME_SIZE];
    bore_format(prefix, sizeof prefix, "mounts[%d].", mount);
    bool of_mount = fit_of(file, prefix, assignment) > fit_of(file, "", assignment);
    size_t key_length = strcspn(assignment, "=");
    buffer key = {0};
    buffer_add(&key, "%s%.*s", of_mount ? prefix : "", (int)key_length, assignment);
    int32_t mount_count = file->mount_count;
    bool applied = buffer_check(&key, error) && bore_rig_file_set(file, key.bytes, assignment + key_length + 1, error);
    buffer_free(&key);
    if (applied && file->mount_count != mount_count) {
        return bore_fail(error, BORE_INVALID, "it can't add or remove a mount. Do that in a rig file.");
    }
    return applied;
}

bool overrides_apply(bore_rig_file *file, int32_t mount, const text_list *assignments, bore_error *error) {
    for (int32_t i = 0; i < assignments->count; i++) {
        if (!apply(file, mount, assignments->items[i], error)) {
            return bore_fail_within(error, "--set: ");
        }
    }
    return true;
}
