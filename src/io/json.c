// Parses and prints JSON without changing a number, and reads and sets fields.
#include "io/json.h"

#include <float.h>
#include <math.h>
#include <string.h>

#include "base/error.h"

// jansson refuses a number that it can't hold, such as an unsigned 64-bit identifier. Such a number travels through the
// tree as a string that starts with this mark, and loses the mark and the quotes when it is printed.
static const char number_mark[] = "\"\\u0000boresight number ";

// The length of the string or number that starts `text`; 1 for anything else.
static size_t token_length(bore_span text) {
    size_t end = 1;
    if (text.data[0] == '"') {
        while (end < text.size && text.data[end] != '"') {
            end += text.data[end] == '\\' ? 2 : 1;
        }
        return end < text.size ? end + 1 : text.size;
    }
    if (text.data[0] == '-' || (text.data[0] >= '0' && text.data[0] <= '9')) {
        while (end < text.size && text.data[end] != 0 && strchr("0123456789+-.eE", text.data[end])) {
            end++;
        }
    }
    return end;
}

typedef bool token_writer(bore_span token, bore_bytes *out, bore_error *error);

static bool rewrite_tokens(bore_span text, token_writer *write, bore_bytes *out, bore_error *error) {
    while (text.size > 0) {
        size_t length = token_length(text);
        if (!write((bore_span){text.data, length}, out, error)) {
            return false;
        }
        text = (bore_span){text.data + length, text.size - length};
    }
    return true;
}

static bool overflows(bore_span token) {
    if (token.size == 1 || token.data[0] == '"') {
        return false;
    }
    json_error_t problem;
    json_t *number = json_loadb((const char *)token.data, token.size, JSON_DECODE_ANY, &problem);
    bool overflow = !number && json_error_code(&problem) == json_error_numeric_overflow;
    json_decref(number);
    return overflow;
}

static bool write_marked(bore_span token, bore_bytes *out, bore_error *error) {
    if (!overflows(token)) {
        return bore_bytes_add(out, token.data, token.size, error);
    }
    return bore_bytes_add(out, number_mark, strlen(number_mark), error) &&
           bore_bytes_add(out, token.data, token.size, error) && bore_bytes_add(out, "\"", 1, error);
}

static bool write_unmarked(bore_span token, bore_bytes *out, bore_error *error) {
    if (bore_span_starts(token, number_mark)) {
        bore_span number = {token.data + strlen(number_mark), token.size - strlen(number_mark) - 1};
        token = number.size > 0 && token_length(number) == number.size && overflows(number) ? number : token;
    }
    return bore_bytes_add(out, token.data, token.size, error);
}

json_t *bore_json_parse(bore_span text, bore_error *error) {
    json_error_t problem;
    json_t *root = json_loadb((const char *)text.data, text.size, JSON_ALLOW_NUL, &problem);
    if (!root && json_error_code(&problem) == json_error_numeric_overflow) {
        bore_bytes marked = {0};
        if (rewrite_tokens(text, write_marked, &marked, NULL)) {
            root = json_loadb((const char *)marked.data, marked.size, JSON_ALLOW_NUL, &problem);
        }
        bore_bytes_free(&marked);
    }
    if (!root) {
        bore_fail(error, BORE_DAMAGED, "its JSON breaks off at line %d, column %d: %s", problem.line, problem.column,
                  problem.text);
    }
    return root;
}

static int collect(const char *text, size_t size, void *bytes) {
    return bore_bytes_add(bytes, text, size, NULL) ? 0 : -1;
}

// jansson prints 17 digits, which read back as the same double, and a decimal point in every locale.
bool bore_json_print(const json_t *root, size_t flags, bore_bytes *text, bore_error *error) {
    bore_bytes marked = {0};
    bool printed = json_dump_callback(root, collect, &marked, flags) == 0
                       ? rewrite_tokens((bore_span){marked.data, marked.size}, write_unmarked, text, error)
                       : bore_fail_memory(error);
    bore_bytes_free(&marked);
    return printed;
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
