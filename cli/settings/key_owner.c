// Looks a key up in the library's JSON schemas.
#include "cli/settings/key_owner.h"

#include "boresight/rig.h"
#include "boresight/spelling.h"
#include "boresight/weapon.h"
#include "cli/base/memory.h"

#include <jansson.h>
#include <string.h>

static json_t *load_schema(size_t (*write)(char *text, size_t capacity)) {
    size_t size = write(NULL, 0) + 1;
    char *text = malloc(size);
    json_t *schema = text ? json_loadb(text, write(text, size), 0, NULL) : NULL;
    free(text);
    return schema;
}

static json_t *properties_of(const json_t *schema) {
    return json_object_get(schema, "properties");
}

static bool find_among(json_t *const properties[OWNER_NONE], const char *word, key_owner *owner, bore_error *error) {
    size_t most = 0;
    for (int i = 0; i < OWNER_NONE; i++) {
        most += json_object_size(properties[i]);
    }
    const char **keys = (const char **)allocate(most, sizeof *keys, error);
    if (!keys) {
        return false;
    }
    int32_t count = 0, ends[OWNER_NONE];
    for (int i = 0; i < OWNER_NONE; i++) {
        for (void *at = json_object_iter(properties[i]); at; at = json_object_iter_next(properties[i], at)) {
            // A file's header isn't a setting, and unlike one it has no description.
            if (json_object_get(json_object_iter_value(at), "description")) {
                keys[count++] = json_object_iter_key(at);
            }
        }
        ends[i] = count;
    }
    int32_t nearest = bore_nearest_name(word, keys, count);
    *owner = OWNER_NONE;
    for (int i = OWNER_NONE - 1; i >= 0 && nearest >= 0 && nearest < ends[i]; i--) {
        *owner = (key_owner)i;
    }
    free((void *)keys);
    return true;
}

bool key_owner_find(const char *key, key_owner *owner, bore_error *error) {
    char word[BORE_NAME_SIZE];
    text_format(word, sizeof word, "%.*s", (int)strcspn(key, ".[="), key);
    json_t *rig = load_schema(bore_rig_file_schema), *weapon = load_schema(bore_weapon_schema);
    json_t *mount = json_object_get(json_object_get(properties_of(rig), "mounts"), "items");
    json_t *const properties[OWNER_NONE] = {properties_of(rig), properties_of(mount), properties_of(weapon)};
    bool found = rig && weapon ? find_among(properties, word, owner, error)
                               : fail(error, BORE_OUT_OF_MEMORY, "Out of memory while looking up %s.", word);
    json_decref(rig);
    json_decref(weapon);
    return found;
}
