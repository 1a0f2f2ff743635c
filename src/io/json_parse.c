// Parses strict JSON into jansson's tree. jansson's own parser drops characters when an allocation fails, and then
// hangs or reads past its buffer. It also refuses large numbers, and can't be stopped at a limit.
#include <errno.h>
#include <math.h>
#include <stdlib.h>
#include <string.h>

#include "base/error.h"
#include "base/source.h"
#include "io/json.h"
#include "settings/number.h"

enum {
    MAX_DEPTH = 512, // jansson recurses to print and to free a tree.
    UTF8_SIZE = 4,
    MARK_SIZE = sizeof BORE_NUMBER_MARK - 1,
};

typedef struct parser {
    const char *start, *at, *end;
    int depth;
    bore_bytes scratch; // A stack: the keys on the way down, then the token being read.
    bore_json_cap cap;
    bore_error *error;
} parser;

static bool refuse(const parser *in, const char *problem) {
    bore_place place = {1, 1};
    for (const char *at = in->start; at < in->at; at++) {
        place.line += *at == '\n';
        place.column = *at == '\n' ? 1 : place.column + !bore_continues_character(*at);
    }
    return bore_fail(in->error, BORE_DAMAGED, "its JSON breaks off at line %d, column %d: %s", place.line, place.column,
                     in->at == in->end ? "the text is cut short" : problem);
}

static char peek(const parser *in) {
    return (char)(in->at < in->end ? *in->at : 0);
}

static bool take(parser *in, char wanted) {
    bool found = peek(in) == wanted;
    in->at += found;
    return found;
}

static void skip_space(parser *in) {
    while (peek(in) == ' ' || peek(in) == '\n' || peek(in) == '\r' || peek(in) == '\t') {
        in->at++;
    }
}

static bool take_mark(parser *in, char mark) {
    skip_space(in);
    return take(in, mark);
}

static bool take_word(parser *in, const char *word) {
    bool found = bore_span_starts((bore_span){(const uint8_t *)in->at, (size_t)(in->end - in->at)}, word);
    in->at += found ? strlen(word) : 0;
    return found;
}

static bool take_digits(parser *in) {
    const char *first = in->at;
    while (bore_is_digit(peek(in))) {
        in->at++;
    }
    return in->at > first;
}

static json_t *made(const parser *in, json_t *value) {
    if (!value) {
        bore_fail_memory(in->error);
    }
    return value;
}

static const char *scratch_at(const parser *in, size_t offset) {
    return (const char *)in->scratch.data + offset;
}

static bool keep(parser *in, const char *bytes, size_t size) {
    return bore_bytes_add(&in->scratch, bytes, size, in->error);
}

// The four digits after \u, or a negative number.
static int32_t take_unit(parser *in) {
    static const char digits[] = "0123456789abcdef";
    int32_t unit = 0;
    for (int i = 0; i < 4; i++, in->at++) {
        const char *digit = peek(in) ? strchr(digits, bore_fold(peek(in))) : NULL;
        if (!digit) {
            return BORE_BAD_CHARACTER;
        }
        unit = 16 * unit + (int32_t)(digit - digits);
    }
    return unit;
}

static bool read_escape(parser *in) {
    static const char letters[] = "\"\\/bfnrt";
    static const char meanings[] = "\"\\/\b\f\n\r\t";
    const char *letter = peek(in) ? strchr(letters, peek(in)) : NULL;
    if (letter) {
        in->at++;
        return keep(in, &meanings[letter - letters], 1);
    }
    int32_t first = take(in, 'u') ? take_unit(in) : BORE_BAD_CHARACTER;
    int32_t character = bore_from_utf16(first, bore_starts_pair(first) && take_word(in, "\\u") ? take_unit(in) : 0);
    if (character < 0) {
        return refuse(in, "a string has a bad escape");
    }
    char encoded[UTF8_SIZE + 1];
    bore_text text = bore_text_in(encoded, sizeof encoded);
    bore_text_add_character(&text, character);
    return keep(in, encoded, text.length);
}

// Passes the characters that stand for themselves.
static void skip_plain(parser *in) {
    const char *at = in->at;
    while (at < in->end && (unsigned char)*at >= ' ' && *at != '"' && *at != '\\') {
        if ((unsigned char)*at <= INT8_MAX) {
            at++;
            continue;
        }
        size_t left = (size_t)(in->end - at);
        bore_source source = bore_source_of_string(at, left < UTF8_SIZE ? left : UTF8_SIZE);
        if (source.character < 0) {
            break;
        }
        at = (const char *)source.next;
    }
    in->at = at;
}

// Adds the rest of a string to the scratch, with a 0.
static bool read_text(parser *in) {
    for (;;) {
        const char *run = in->at;
        skip_plain(in);
        if (!keep(in, run, (size_t)(in->at - run))) {
            return false;
        }
        if (take(in, '"')) {
            return keep(in, "", 1);
        }
        if (!(take(in, '\\') ? read_escape(in) : refuse(in, "a string has a control character, or isn't UTF-8"))) {
            return false;
        }
    }
}

static json_t *string_from(const parser *in, size_t offset) {
    return made(in, json_stringn_nocheck(scratch_at(in, offset), in->scratch.size - offset - 1));
}

static json_t *read_string(parser *in) {
    size_t offset = in->scratch.size;
    if (!read_text(in)) {
        return NULL;
    }
    bool is_marked =
        in->scratch.size - offset >= MARK_SIZE && memcmp(scratch_at(in, offset), BORE_NUMBER_MARK, MARK_SIZE) == 0;
    if (is_marked) { // It would be printed without its quotes.
        refuse(in, "a string starts with a mark that is reserved");
    }
    return is_marked ? NULL : string_from(in, offset);
}

static json_t *read_number(parser *in) {
    const char *first = in->at;
    take(in, '-');
    bool sound = take(in, '0') || take_digits(in);
    const char *whole_end = in->at;
    sound = sound && (!take(in, '.') || take_digits(in));
    if (sound && (take(in, 'e') || take(in, 'E'))) {
        in->at += peek(in) == '+' || peek(in) == '-';
        sound = take_digits(in);
    }
    size_t offset = in->scratch.size;
    if (!(sound || refuse(in, "a value should be here")) || !keep(in, BORE_NUMBER_MARK, MARK_SIZE) ||
        !keep(in, first, (size_t)(in->at - first)) || !keep(in, "", 1)) {
        return NULL;
    }
    const char *digits = scratch_at(in, offset + MARK_SIZE);
    if (in->at == whole_end) {
        errno = 0;
        json_int_t whole = strtoll(digits, NULL, 10);
        return errno == ERANGE ? string_from(in, offset) : made(in, json_integer(whole));
    }
    double real = 0;
    bore_number_read(digits, BORE_AS_DOUBLE, &real);
    return isinf(real) ? string_from(in, offset) : made(in, json_real(real));
}

static json_t *read_value(parser *in, size_t most_items);

static bool read_items(parser *in, json_t *list, size_t most_items) {
    if (take_mark(in, ']')) {
        return true;
    }
    do {
        if (json_array_size(list) == most_items) {
            return bore_fail(in->error, BORE_TOO_LARGE, "%s", in->cap.refusal);
        }
        json_t *item = read_value(in, SIZE_MAX);
        if (!item || !(json_array_append_new(list, item) == 0 || bore_fail_memory(in->error))) {
            return false;
        }
    } while (take_mark(in, ','));
    return take(in, ']') || refuse(in, "a comma or ] should be here");
}

static bool read_member(parser *in, json_t *object) {
    size_t key = in->scratch.size;
    if (!(take_mark(in, '"') ? read_text(in) : refuse(in, "a key in quotes should be here"))) {
        return false;
    }
    if (key + strlen(scratch_at(in, key)) + 1 < in->scratch.size) {
        return refuse(in, "a key holds \\u0000");
    }
    if (!take_mark(in, ':')) {
        return refuse(in, "a colon should be here");
    }
    bool capped = in->depth == 1 && strcmp(scratch_at(in, key), in->cap.list) == 0;
    json_t *value = read_value(in, capped ? in->cap.most_items : SIZE_MAX);
    in->scratch.size = key;
    return value &&
           (json_object_set_new_nocheck(object, scratch_at(in, key), value) == 0 || bore_fail_memory(in->error));
}

static bool read_members(parser *in, json_t *object) {
    if (take_mark(in, '}')) {
        return true;
    }
    do {
        if (!read_member(in, object)) {
            return false;
        }
    } while (take_mark(in, ','));
    return take(in, '}') || refuse(in, "a comma or } should be here");
}

static json_t *read_container(parser *in, json_t *empty, size_t most_items) {
    bool read = made(in, empty) != NULL;
    if (++in->depth > MAX_DEPTH) {
        read = bore_fail(in->error, BORE_TOO_LARGE,
                         "its JSON nests past the limit of %d levels. Export it without custom properties.", MAX_DEPTH);
    }
    read = read && (json_is_array(empty) ? read_items(in, empty, most_items) : read_members(in, empty));
    in->depth--;
    if (!read) {
        json_decref(empty);
    }
    return read ? empty : NULL;
}

static json_t *read_value(parser *in, size_t most_items) {
    size_t offset = in->scratch.size;
    json_t *value = NULL;
    if (take_mark(in, '{')) {
        value = read_container(in, json_object(), most_items);
    } else if (take(in, '[')) {
        value = read_container(in, json_array(), most_items);
    } else if (take(in, '"')) {
        value = read_string(in);
    } else if (take_word(in, "true")) {
        value = json_true();
    } else if (take_word(in, "false")) {
        value = json_false();
    } else {
        value = take_word(in, "null") ? json_null() : read_number(in);
    }
    in->scratch.size = offset;
    return value;
}

json_t *bore_json_parse(bore_span text, bore_json_cap cap, bore_error *error) {
    const char *start = (const char *)text.data;
    parser in = {.start = start, .at = start, .end = start + text.size, .cap = cap, .error = error};
    json_t *root = read_value(&in, SIZE_MAX);
    skip_space(&in);
    if (root && in.at < in.end) {
        refuse(&in, "there is more after its end");
        json_decref(root);
        root = NULL;
    }
    bore_bytes_free(&in.scratch);
    return root;
}
