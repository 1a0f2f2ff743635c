// Prints JSON without changing a number, and reads and sets fields.
#include "io/json.h"

#include <float.h>
#include <math.h>
#include <string.h>

#include "base/error.h"
#include "base/source.h"

// BORE_NUMBER_MARK, as the start of a printed string.
static const char number_mark[] = "\"\\u0000boresight number ";

// The length of the string that starts `text`, or else of all that comes before the next string.
static size_t piece_length(bore_span text) {
    bool is_string = text.data[0] == '"';
    size_t end = 1;
    while (end < text.size && text.data[end] != '"') {
        end += text.data[end] == '\\' ? 2 : 1;
    }
    return end + is_string;
}

static bool add_unmarked(bore_span text, bore_bytes *out, bore_error *error) {
    while (text.size > 0) {
        size_t length = piece_length(text);
        bore_span piece = {text.data, length};
        if (bore_span_starts(piece, number_mark)) {
            piece = (bore_span){piece.data + strlen(number_mark), length - strlen(number_mark) - 1};
        }
        if (!bore_bytes_add(out, piece.data, piece.size, error)) {
            return false;
        }
        text = (bore_span){text.data + length, text.size - length};
    }
    return true;
}

typedef struct printout {
    bore_bytes bytes;
    bool failed; // jansson carries on after a failure within a key.
} printout;

static int collect(const char *text, size_t size, void *user) {
    printout *out = user;
    out->failed = out->failed || !bore_bytes_add(&out->bytes, text, size, NULL);
    return out->failed ? -1 : 0;
}

// jansson prints 17 digits, which read back as the same double, and a decimal point in every locale.
bool bore_json_print(const json_t *root, size_t flags, bore_bytes *text, bore_error *error) {
    printout marked = {0};
    bool printed = json_dump_callback(root, collect, &marked, flags) == 0 && !marked.failed
                       ? add_unmarked((bore_span){marked.bytes.data, marked.bytes.size}, text, error)
                       : bore_fail_memory(error);
    bore_bytes_free(&marked.bytes);
    return printed;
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
