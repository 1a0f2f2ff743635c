// The steps of a setting's key, such as "arms[1].weight" or "arms.1.weight".
#include "formats/text/key_path.h"

#include "base/error.h"
#include "base/source.h"
#include "formats/text/unknown_key.h"

#include <string.h>

/// One piece of a key, and what follows it.
typedef struct key_step {
    char name[128];
    const char *rest; ///< NULL where a bracket isn't closed.
} key_step;

static key_step first_step(const char *key) {
    bool bracketed = key[0] == '[';
    key += bracketed || key[0] == '.';
    size_t length = strcspn(key, bracketed ? "]" : ".[");
    key_step step = {.rest = bracketed && !key[length] ? NULL : key + length + bracketed};
    bore_format(step.name, sizeof step.name, "%.*s", (int)(length < sizeof step.name ? length : sizeof step.name), key);
    return step;
}

int bore_key_take_member(const char **key, const bore_members *members, const bore_path *path, bore_error *error) {
    key_step step = first_step(*key);
    int index = step.rest ? bore_members_find(members, step.name) : -1;
    if (index < 0) {
        char message[BORE_MESSAGE_SIZE];
        bore_text text = bore_text_in(message, sizeof message);
        bore_add_unknown_key(&text, &(bore_key_scope){members, path, NULL}, step.name);
        bore_fail(error, BORE_NOT_FOUND, "%s", message);
        return -1;
    }
    *key = step.rest;
    return index;
}

// -1 unless the step is a whole number below `limit`.
static int32_t step_index(const key_step *step, int32_t limit) {
    int64_t index = 0;
    const char *digit = step->name;
    for (; bore_is_digit(*digit) && index < limit; digit++) {
        index = index * 10 + (*digit - '0');
    }
    return step->rest && digit != step->name && !*digit && index < limit ? (int32_t)index : -1;
}

int32_t bore_key_take_index(const char **key, int32_t limit, const bore_path *path, bore_error *error) {
    key_step step = first_step(*key);
    int32_t index = step_index(&step, limit);
    if (index >= 0) {
        *key = step.rest;
        return index;
    }
    char message[BORE_MESSAGE_SIZE];
    bore_text text = bore_text_in(message, sizeof message);
    bore_path_add(&text, path);
    bore_text_add(&text, " has no entry \"");
    bore_text_add_escaped(&text, step.name, sizeof step.name);
    if (limit > 0) {
        bore_text_add(&text, "\"; use an index from [0] to [%d]", limit - 1);
    } else {
        bore_text_add(&text, "\"; use it as a whole");
    }
    bore_fail(error, BORE_NOT_FOUND, "%s", message);
    return -1;
}
