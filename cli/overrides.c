// Applies --set to settings.
#include "cli/overrides.h"

#include "base/memory.h"
#include "cli/buffer.h"
#include "formats/files.h"
#include "runtime/aim/solver.h"
#include "runtime/weapon/table.h"
#include "settings/members.h"

#include <string.h>

/// Whose setting a key names. Where two have the same key, the earlier takes it.
typedef enum owner {
    OWNER_RIG,
    OWNER_MOUNT,
    OWNER_WEAPON,
    OWNER_NONE,
} owner;

static const bore_table *const owner_tables[] = {&bore_rig_file_table, &bore_mount_table, &bore_weapon_table};

/// The owner of the first word of a key or assignment. For a mistyped word it is the owner of the nearest key, whose
/// own complaint then suggests that key.
static owner owner_of(const char *key) {
    char word[BORE_NAME_SIZE];
    bore_format(word, sizeof word, "%.*s", (int)strcspn(key, ".[="), key);
    bore_suggestion nearest = bore_suggestion_for(word);
    owner found = OWNER_NONE;
    for (owner each = OWNER_RIG; each < OWNER_NONE; each++) {
        bore_members members;
        bore_table_members(owner_tables[each], &members);
        if (bore_members_find(&members, word) >= 0) {
            return each;
        }
        const char *before = nearest.best;
        for (int i = 0; i < members.count; i++) {
            bore_suggestion_offer(&nearest, members.list[i].row->key);
        }
        found = nearest.best != before ? each : found;
    }
    return found;
}

bool overrides_sort(sorted_overrides *sorted, const arguments *given, bore_error *error) {
    size_t count = (size_t)given->settings.count;
    const char **room = (const char **)bore_allocate(NULL, 3 * count, sizeof *room, error);
    *sorted = (sorted_overrides){0};
    if (!room) {
        return false;
    }
    *sorted = (sorted_overrides){{room, 0}, {room + count, 0}, {room + 2 * count, 0}};
    for (size_t i = 0; i < count; i++) {
        const char *assignment = given->settings.items[i];
        text_list *list = given->weapon && owner_of(assignment) == OWNER_WEAPON ? &sorted->of_weapon : &sorted->of_rig;
        if (strncmp(assignment, ATTACH_PREFIX, strlen(ATTACH_PREFIX)) == 0) {
            list = &sorted->of_attach;
        }
        list->items[list->count++] = assignment;
    }
    return sorted->of_attach.count == 0 || (given->attach && !given->rig) ||
           bore_fail(error, BORE_INVALID,
                     "--set: %s guides the set-up of a separate gun. Give --attach, without --rig.",
                     sorted->of_attach.items[0]);
}

void overrides_free(sorted_overrides *sorted) {
    bore_release(NULL, (void *)sorted->of_rig.items);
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
    owner whose = owner_of(typed_key);
    if (whose == OWNER_NONE) {
        return bore_fail(error, BORE_NOT_FOUND,
                         "%s is an unknown key for a rig, a mount or a weapon. docs/settings.md lists their keys.",
                         typed_key);
    }
    if (whose == OWNER_WEAPON) {
        return bore_fail(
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
        return bore_fail(error, BORE_INVALID, "it can't add or remove a mount. Do that in a rig file.");
    }
    return applied;
}

bool overrides_apply(bore_rig_file *file, int32_t mount, const text_list *assignments, bore_error *error) {
    return overrides_apply_with(set_in_rig, &(rig_edit){file, mount}, assignments, error);
}
