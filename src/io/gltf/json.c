// Has jansson parse and print JSON, and reads and sets fields.
#include "io/gltf/json.h"

#include <float.h>
#include <math.h>

#include "base/error.h"
#include "base/source.h"

#define LARGEST_EXACT_WHOLE 0x1p53

enum {
    TOKEN_ROOM_FACTOR = 3, // jansson doubles a token's buffer by copying it, and a token may be the whole text.
};

// jansson doesn't notice where a token's buffer can't grow, and then reads past its end.
static bool has_room_for_tokens(bore_span text, bore_error *error) {
    bore_bytes trial = {0};
    bool has_room = bore_bytes_reserve(&trial, TOKEN_ROOM_FACTOR * text.size, error);
    bore_bytes_free(&trial);
    return has_room;
}

static bool explain(const json_error_t *problem, bore_error *error) {
    if (!problem->text[0]) { // jansson has no words for a failed allocation.
        return bore_fail_memory(error);
    }
    if (json_error_code(problem) == json_error_stack_overflow) {
        return bore_fail(error, BORE_TOO_LARGE,
                         "its JSON nests past the limit of %d levels. Export it without custom properties.",
                         JSON_PARSER_MAX_DEPTH);
    }
    return bore_fail(error, BORE_DAMAGED, "its JSON breaks off at line %d, column %d: %s", problem->line,
                     problem->column, problem->text);
}

static bool is_whole(const json_t *value) {
    double real = json_real_value(value);
    return json_is_real(value) && fabs(real) <= LARGEST_EXACT_WHOLE && real == floor(real);
}

static json_t *integer_of(const json_t *whole) {
    return json_integer((json_int_t)json_real_value(whole));
}

// Read as reals, indices would be printed as 3.0, which many readers of glTF refuse.
static bool restore_integers(json_t *parent) {
    bool restored = true;
    for (size_t i = 0; restored && i < json_array_size(parent); i++) {
        json_t *item = json_array_get(parent, i);
        restored = is_whole(item) ? json_array_set_new(parent, i, integer_of(item)) == 0 : restore_integers(item);
    }
    for (void *at = json_object_iter(parent); restored && at; at = json_object_iter_next(parent, at)) {
        json_t *member = json_object_iter_value(at);
        restored =
            is_whole(member) ? json_object_iter_set_new(parent, at, integer_of(member)) == 0 : restore_integers(member);
    }
    return restored;
}

// JSON_DECODE_INT_AS_REAL is kept for the files that need it, since it rounds identifiers that 64 bits hold, and can't
// tell 2 from 2.0 in a custom property.
json_t *bore_json_parse(bore_span text, bool *rounded, bore_error *error) {
    if (!has_room_for_tokens(text, error)) {
        return NULL;
    }
    json_error_t problem;
    json_t *root = json_loadb((const char *)text.data, text.size, JSON_ALLOW_NUL, &problem);
    *rounded = !root && problem.text[0] && json_error_code(&problem) == json_error_numeric_overflow;
    if (*rounded) {
        root = json_loadb((const char *)text.data, text.size, JSON_ALLOW_NUL | JSON_DECODE_INT_AS_REAL, &problem);
    }
    if (!root) {
        explain(&problem, error);
    } else if (*rounded && !restore_integers(root)) {
        bore_fail_memory(error);
        json_decref(root);
        root = NULL;
    }
    return root;
}

typedef struct printout {
    bore_bytes *bytes;
    bool failed; // jansson carries on after a failure within a key.
} printout;

static int collect(const char *text, size_t size, void *user) {
    printout *out = user;
    out->failed = out->failed || !bore_bytes_add(out->bytes, text, size, NULL);
    return out->failed ? -1 : 0;
}

// jansson prints 17 digits, which read back as the same double, and a decimal point in every locale.
bool bore_json_print(const json_t *root, size_t flags, bore_bytes *text, bore_error *error) {
    printout out = {text, false};
    return (json_dump_callback(root, collect, &out, flags) == 0 && !out.failed) || bore_fail_memory(error);
}

json_t *bore_json_copy(json_t *value) {
    json_t *copy = json_is_array(value) ? json_array() : json_object();
    if ((json_is_array(value) ? json_array_extend(copy, value) : json_object_update(copy, value)) != 0) {
        json_decref(copy);
        return NULL;
    }
    return copy;
}

bool bore_json_is_utf8(const char *text) {
    bore_source source = bore_source_of_string(text, SIZE_MAX);
    while (source.character >= 0) {
        bore_source_advance(&source);
    }
    return source.character == BORE_END_OF_TEXT;
}

const char *bore_json_text(const json_t *object, const char *key, const char *fallback) {
    const char *text = json_string_value(json_object_get(object, key));
    return text ? text : fallback;
}

json_t *bore_json_extension(const json_t *object, const char *name) {
    return json_object_get(json_object_get(object, "extensions"), name);
}

bool bore_json_below(const json_t *value, size_t limit, size_t *number) {
    double real = json_number_value(value);
    if (!json_is_number(value) || real < 0 || real >= (double)limit || real != floor(real)) {
        return false;
    }
    *number = (size_t)real;
    return true;
}

bool bore_json_size(const json_t *object, const char *key, size_t fallback, size_t *size, bore_error *error) {
    const json_t *value = json_object_get(object, key);
    *size = fallback;
    return (!value && fallback != BORE_ABSENT) || bore_json_below(value, UINT32_MAX, size) ||
           bore_fail(error, BORE_DAMAGED, "\"%s\" must be a whole number from 0 to %u", key, UINT32_MAX - 1);
}

bool bore_json_numbers(const json_t *object, const char *key, size_t count, double *numbers, bore_error *error) {
    const json_t *list = json_object_get(object, key);
    for (size_t i = 0; list && i < count; i++) {
        const json_t *value = json_array_get(list, i);
        numbers[i] = json_number_value(value);
        if (json_array_size(list) != count || !json_is_number(value) || fabs(numbers[i]) > FLT_MAX) {
            return bore_fail(error, BORE_DAMAGED, "\"%s\" must be a list of %zu finite numbers", key, count);
        }
    }
    return true;
}

bool bore_json_set(json_t *object, const char *key, json_t *value, bore_error *error) {
    return json_object_set_new(object, key, value) == 0 || bore_fail_memory(error);
}

bool bore_json_set_size(json_t *object, const char *key, size_t size, bore_error *error) {
    return bore_json_set(object, key, json_integer((json_int_t)size), error);
}

bool bore_json_append(json_t *object, const char *key, json_t *value, size_t *index, bore_error *error) {
    if (!json_object_get(object, key)) {
        json_object_set_new(object, key, json_array()); // A failure shows below.
    }
    json_t *list = json_object_get(object, key);
    if (index) {
        *index = json_array_size(list);
    }
    return json_array_append_new(list, value) == 0 || bore_fail_memory(error);
}
