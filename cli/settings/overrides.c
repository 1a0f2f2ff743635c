// Applies --set to settings.
#include "cli/settings/overrides.h"

#include "cli/base/buffer.h"
#include "cli/base/memory.h"
#include "cli/settings/key_owner.h"

#include <string.h>

bool overrides_sort(sorted_overrides *sorted, const arguments *given, bore_error *error) {
    size_t count = (size_t)given->settings.count;
    const char **room = (const char **)allocate(3 * count, sizeof *room, error);
    *sorted = (sorted_overrides){0};
    if (!room) {
        return false;
    }
    *sorted = (sorted_overrides){{room, 0}, {room + count, 0}, {room + 2 * count, 0}};
    for (size_t i = 0; i < count; i++) {
        const char *assignment = given->settings.items[i];
        key_owner owner = OWNER_RIG;
        if (given->weapon && !key_owner_find(assignment, &owner, error)) {
            return false;
        }
        text_list *list = owner == OWNER_WEAPON ? &sorted->of_weapon : &sorted->of_rig;
        if (strncmp(assignment, ATTACH_PREFIX, strlen(ATTACH_PREFIX)) == 0) {
            list = &sorted->of_attach;
        }
        list->items[list->count++] = assignment;
    }
    return sorted->of_attach.count == 0 || (given->attach && !given->rig) ||
           fail(error, BORE_INVALID, "--set: %s guides the set-up of a separate gun. Give --attach, without --rig.",
                sorted->of_attach.items[0]);
}

void overrides_free(sorted_overrides *sorted) {
    free((void *)sorted->of_rig.items);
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
    return applied || fail_within(error, "--set: ");
}

typedef struct rig_edit {
    bore_rig_file *file;
    int32_t mount;
} rig_edit;

static bool set_in_rig(void *settings, const char *typed_key, const char *value, bore_error *error) {
    const rig_edit *edit = settings;
    bore_rig_file *file = edit->file;
    char prefix[BORE_NAME_SIZE];
    text_format(prefix, sizeof prefix, "mounts[%d].", edit->mount);
    key_owner whose = OWNER_NONE;
    if (!key_owner_find(typed_key, &whose, error)) {
        return false;
    }
    if (whose == OWNER_NONE) {
        return fail(error, BORE_NOT_FOUND,
                    "%s is an unknown key for a rig, a mount or a weapon. docs/settings.md lists their keys.",
                    typed_key);
    }
    if (whose == OWNER_WEAPON) {
        return fail(
            error, BORE_NOT_FOUND,
            "%s is an unknown key for a rig or a mount. For a weapon's settings, give --weapon to aim or check.",
            typed_key);
    }
    buffer key = {0};
    buffer_add(&key, "%s%s", whose == OWNER_MOUNT ? prefix : "", typed_key);
    int32_t mount_count = file->mount_count;
    bool applied = buffer_check(&key, error) && bore_rig_file_set(file, key.bytes, value, error);
    buffer_free(&key);
    if (applied && file->mount_count != mount_count) {
        return fail(error, BORE_INVALID, "it can't add or remove a mount. Do that in a rig file.");
    }
    return applied;
}

bool overrides_apply(bore_rig_file *file, int32_t mount, const text_list *assignments, bore_error *error) {
    return overrides_apply_with(set_in_rig, &(rig_edit){file, mount}, assignments, error);
}
