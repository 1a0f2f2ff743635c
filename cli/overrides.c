// Applies --set to settings.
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
static fit fit_of(const bore_rig_file *file, const char *prefix, const char *typed_key) {
    bore_rig_file scratch = *file;
    char key[2 * BORE_NAME_SIZE];
    bore_error error = {0};
    bore_format(key, sizeof key, "%s%.*s", prefix, (int)strcspn(typed_key, ".["), typed_key);
    if (bore_rig_file_set(&scratch, key, "", &error) || error.status != BORE_NOT_FOUND) {
        return FIT_EXACT;
    }
    return strstr(error.message, "you mean") ? FIT_MISTYPED : FIT_NONE;
}

bool overrides_apply_with(setter *set, void *settings, const text_list *assignments, bore_error *error) {
    bool applied = true;
    for (int32_t i = 0; i < assignments->count && applied; i++) {
        const char *assignment = assignments->items[i];
        size_t key_length = strcspn(assignment, "=");
        buffer key = {0};
        buffer_add_bytes(&key, assignment, key_length);
        applied = buffer_check(&key, error) && set(settings, key.bytes, assignment + key_length + 1, error);
        buffer_free(&key);
    }
    return applied || bore_fail_within(error, "--set: ");
}

typedef struct rig_edit {
    bore_rig_file *file;
    int32_t mount;
} rig_edit;

static bool set_in_rig(void *settings, const char *typed_key, const char *value, bore_error *error) {
    const rig_edit *edit = settings;
    bore_rig_file *file = edit->file;
    char prefix[BORE_NAME_SIZE];
    bore_format(prefix, sizeof prefix, "mounts[%d].", edit->mount);
    bool of_mount = fit_of(file, prefix, typed_key) > fit_of(file, "", typed_key);
    buffer key = {0};
    buffer_add(&key, "%s%s", of_mount ? prefix : "", typed_key);
    int32_t mount_count = file->mount_count;
    bool applied = buffer_check(&key, error) && bore_rig_file_set(file, key.bytes, value, error);
    buffer_free(&key);
    if (applied && file->mount_count != mount_count) {
        return bore_fail(error, BORE_INVALID, "it can't add or remove a mount. Do that in a rig file.");
    }
    return applied;
}

bool overrides_apply(bore_rig_file *file, int32_t mount, const text_list *assignments, bore_error *error) {
    return overrides_apply_with(set_in_rig, &(rig_edit){file, mount}, assignments, error);
}
