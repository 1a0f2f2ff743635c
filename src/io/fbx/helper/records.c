// Finds a file's records, and decodes a value when it is asked for.
#include "io/fbx/helper/records.h"

#include <math.h>
#include <string.h>
#include <zlib.h>

#include "base/error.h"
#include "base/memory.h"
#include "io/fbx/fbx.h"
#include "settings/number.h"

enum {
    DEEPEST = 64, // Exporters nest five or six deep.
    BINARY_HEADER_SIZE = 27,
    WIDE_VERSION = 7500,    // From here on, a binary record's offsets have 64 bits.
    ARRAY_HEADER_SIZE = 12, // Its count, whether it is packed, and its size in the file.
};

/// `type` is binary FBX's letter. Text has 'S' too, and WORD, KEY and the braces.
typedef struct token {
    uint8_t type;
    bore_span bytes;
} token;

enum {
    END = 0,
    WORD = 'w',
    KEY = ':',
};

static bore_span take_bytes(bore_span *rest, size_t size) {
    bore_span taken = {rest->data, size};
    *rest = (bore_span){rest->data + size, rest->size - size};
    return taken;
}

static uint64_t read_unsigned(const uint8_t *data, size_t size) {
    return size == 8 ? bore_little_endian(data, 4) | (uint64_t)bore_little_endian(data + 4, 4) << 32
                     : bore_little_endian(data, size);
}

static bore_span take_until(bore_span *rest, uint8_t stop) {
    const uint8_t *found = memchr(rest->data, stop, rest->size);
    bore_span taken = take_bytes(rest, found ? (size_t)(found - rest->data) : rest->size);
    take_bytes(rest, found ? 1 : 0);
    return taken;
}

static bool ends_word(uint8_t byte) {
    return byte <= ' ' || byte == ',' || byte == ';' || byte == ':' || byte == '{' || byte == '}' || byte == '"';
}

static token take_text_token(bore_span *rest) {
    while (rest->size > 0 && ends_word(rest->data[0])) {
        bore_span mark = take_bytes(rest, 1);
        if (mark.data[0] == '{' || mark.data[0] == '}') {
            return (token){mark.data[0], mark};
        }
        if (mark.data[0] == '"') {
            return (token){'S', take_until(rest, '"')};
        }
        if (mark.data[0] == ';') {
            take_until(rest, '\n');
        }
    }
    size_t size = 0;
    while (size < rest->size && !ends_word(rest->data[size])) {
        size++;
    }
    bore_span word = take_bytes(rest, size);
    while (rest->size > 0 && rest->data[0] == ' ') {
        take_bytes(rest, 1);
    }
    uint8_t type = rest->size > 0 && rest->data[0] == ':' ? KEY : WORD;
    return (token){size > 0 ? type : END, word};
}

// The bytes in a binary number; 0 for any other type.
static size_t number_size(uint8_t type) {
    switch (type) {
    case 'B':
    case 'C':
        return 1;
    case 'Y':
        return 2;
    case 'F':
    case 'I':
        return 4;
    case 'D':
    case 'L':
        return 8;
    default:
        return 0;
    }
}

// An array's type is the lower case of its elements', and its token keeps its header.
static token take_binary_token(bore_span *rest) {
    uint8_t type = rest->size > 0 ? take_bytes(rest, 1).data[0] : END;
    uint64_t size = number_size(type);
    if ((type == 'S' || type == 'R') && rest->size >= 4) {
        size = read_unsigned(take_bytes(rest, 4).data, 4);
    } else if (size == 0) {
        size = ARRAY_HEADER_SIZE + (rest->size >= ARRAY_HEADER_SIZE ? read_unsigned(rest->data + 8, 4) : 0);
    }
    return size <= rest->size ? (token){type, take_bytes(rest, size)} : (token){END, take_bytes(rest, rest->size)};
}

static bore_fbx_record *record_at(const bore_bytes *records, size_t index) {
    return (bore_fbx_record *)(void *)records->data + index;
}

static size_t record_count(const bore_bytes *records) {
    return records->size / sizeof(bore_fbx_record);
}

static bool open_record(bore_bytes *records, bore_fbx_record record, int depth, bore_error *error) {
    return depth < DEEPEST ? bore_bytes_add(records, &record, sizeof record, error)
                           : bore_fail(error, BORE_DAMAGED, "its records nest more than %d deep", DEEPEST);
}

static void close_record(bore_bytes *records, size_t index, const uint8_t *start, const uint8_t *end) {
    record_at(records, index)->whole = (bore_span){start, (size_t)(end - start)};
    record_at(records, index)->family_size = record_count(records) - index;
}

// Reads records up to the brace that closes their list, or at depth 0 to the end.
static bool parse_text(bore_span *rest, int depth, bore_bytes *records, bore_error *error) {
    token next = take_text_token(rest);
    while (next.type == KEY) {
        bore_fbx_record record = {.name = next.bytes, .values = *rest};
        do {
            record.values.size = (size_t)(rest->data - record.values.data);
            next = take_text_token(rest);
        } while (next.type == WORD || next.type == 'S');
        size_t index = record_count(records);
        if (!open_record(records, record, depth, error) ||
            (next.type == '{' && !parse_text(rest, depth + 1, records, error))) {
            return false;
        }
        close_record(records, index, record.name.data,
                     next.type == '{' ? rest->data : record.values.data + record.values.size);
        next = next.type == '{' ? take_text_token(rest) : next;
    }
    return next.type == (depth > 0 ? '}' : END) ||
           bore_fail(error, BORE_DAMAGED, "its text is cut short, or its braces don't match");
}

// A record starts with three numbers of `width` bytes: the offset of its end, the count of its values and their size.
// Its name, values and children follow. One that is all zeros ends a list.
static bool parse_binary(const uint8_t *file, bore_span rest, size_t width, int depth, bore_bytes *records,
                         bore_error *error) {
    while (rest.size > 3 * width && read_unsigned(rest.data, width) != 0) {
        const uint8_t *head = take_bytes(&rest, 3 * width + 1).data;
        uint64_t size = read_unsigned(head, width) - (uint64_t)(rest.data - file);
        uint64_t values_size = read_unsigned(head + 2 * width, width);
        size_t name_size = head[3 * width];
        if (size > rest.size || name_size > size || values_size > size - name_size) {
            return bore_fail(error, BORE_DAMAGED, "the record at byte %zu is cut short", (size_t)(head - file));
        }
        bore_span body = take_bytes(&rest, size);
        bore_fbx_record record = {.name = take_bytes(&body, name_size), .offset_size = width};
        record.values = take_bytes(&body, values_size);
        size_t index = record_count(records);
        if (!open_record(records, record, depth, error) ||
            !parse_binary(file, body, width, depth + 1, records, error)) {
            return false;
        }
        close_record(records, index, head, rest.data);
    }
    return true;
}

bool bore_fbx_parse(bore_span file, bore_bytes *records, bore_error *error) {
    bore_span rest = file;
    bool sound = open_record(records, (bore_fbx_record){.name.data = file.data}, 0, error);
    if (bore_span_starts(file, BORE_FBX_BINARY_MAGIC)) {
        take_bytes(&rest, file.size < BINARY_HEADER_SIZE ? file.size : BINARY_HEADER_SIZE);
        size_t width = bore_fbx_version(file) >= WIDE_VERSION ? 8 : 4;
        sound = sound && parse_binary(file.data, rest, width, 0, records, error);
    } else {
        sound = sound && parse_text(&rest, 0, records, error);
    }
    if (sound) {
        close_record(records, 0, file.data, file.data + file.size);
    }
    return sound;
}

bool bore_fbx_is(bore_span span, const char *text) {
    return span.size == strlen(text) && (span.size == 0 || memcmp(span.data, text, span.size) == 0);
}

const bore_fbx_record *bore_fbx_next(const bore_fbx_record *parent, const bore_fbx_record *previous) {
    if (!parent) {
        return NULL;
    }
    const bore_fbx_record *next = previous ? previous + previous->family_size : parent + 1;
    return next < parent + parent->family_size ? next : NULL;
}

const bore_fbx_record *bore_fbx_child(const bore_fbx_record *parent, const char *name) {
    const bore_fbx_record *child = bore_fbx_next(parent, NULL);
    while (child && !bore_fbx_is(child->name, name)) {
        child = bore_fbx_next(parent, child);
    }
    return child;
}

const bore_fbx_record *bore_fbx_find_named(const bore_fbx_record *list, const char *name) {
    const bore_fbx_record *found = NULL;
    for (const bore_fbx_record *child = NULL; (child = bore_fbx_next(list, child));) {
        found = bore_fbx_is(bore_fbx_string(child, 0), name) ? child : found;
    }
    return found;
}

static token value_at(const bore_fbx_record *record, size_t index) {
    token value = {0};
    bore_span rest = record ? record->values : (bore_span){0};
    for (size_t i = 0; record && i <= index; i++) {
        value = record->offset_size > 0 ? take_binary_token(&rest) : take_text_token(&rest);
    }
    return value;
}

static double text_number(token value) {
    char text[64] = {0};
    double number = NAN;
    if (value.type != WORD || value.bytes.size >= sizeof text) {
        return NAN;
    }
    memcpy(text, value.bytes.data, value.bytes.size);
    if (bore_number_read(text, BORE_AS_DOUBLE, &number)) {
        return number;
    }
    return value.bytes.size == 1 ? (double)text[0] : NAN;
}

static double binary_number(uint8_t type, const uint8_t *data) {
    size_t size = number_size(type);
    if (size == 0) {
        return NAN;
    }
    union {
        uint64_t bits;
        double number;
    } wide = {read_unsigned(data, size)};
    union {
        uint32_t bits;
        float number;
    } narrow = {(uint32_t)wide.bits};
    switch (type) {
    case 'D':
        return wide.number;
    case 'F':
        return narrow.number;
    case 'I':
        return (int32_t)narrow.bits;
    case 'Y':
        return (int16_t)narrow.bits;
    default:
        return (double)(int64_t)wide.bits;
    }
}

bore_span bore_fbx_string(const bore_fbx_record *record, size_t index) {
    token value = value_at(record, index);
    return value.type == 'S' ? value.bytes : (bore_span){(const uint8_t *)"", 0};
}

double bore_fbx_number(const bore_fbx_record *record, size_t index) {
    token value = value_at(record, index);
    return record && record->offset_size > 0 ? binary_number(value.type, value.bytes.data) : text_number(value);
}

uint64_t bore_fbx_id(const bore_fbx_record *record, size_t index) {
    token value = value_at(record, index);
    if (value.type != WORD) {
        return value.type == 'L' ? read_unsigned(value.bytes.data, 8) : 0;
    }
    bool is_negative = bore_span_starts(value.bytes, "-");
    uint64_t id = 0;
    for (size_t i = is_negative ? 1 : 0; i < value.bytes.size && bore_is_digit((char)value.bytes.data[i]); i++) {
        id = id * 10 + (uint64_t)(value.bytes.data[i] - '0');
    }
    return is_negative ? 0 - id : id;
}

static bool make_array(bore_gltf *gltf, size_t count, bore_fbx_array *array, bore_error *error) {
    if (bore_gltf_spend(gltf, count, sizeof(double), error)) {
        *array = (bore_fbx_array){bore_allocate(NULL, count, sizeof(double), error), count};
    }
    return array->numbers != NULL;
}

static bool fail_array(const bore_fbx_record *record, bore_error *error) {
    return bore_fail(error, BORE_DAMAGED, "its array \"%.*s\" can't be unpacked", (int)record->name.size,
                     (const char *)record->name.data);
}

// It reads "Name: *3 { a: 1,2,3 }".
static bool read_text_array(bore_gltf *gltf, const bore_fbx_record *record, bore_fbx_array *array, bore_error *error) {
    const bore_fbx_record *list = bore_fbx_child(record, "a");
    bore_span values = list ? list->values : (bore_span){record->values.data, 0};
    size_t count = 0;
    for (bore_span rest = values; take_text_token(&rest).type != END;) {
        count++;
    }
    bool made = make_array(gltf, count, array, error);
    for (size_t i = 0; made && i < count; i++) {
        array->numbers[i] = text_number(take_text_token(&values));
    }
    return made;
}

static bool read_binary_array(bore_gltf *gltf, const bore_fbx_record *record, bore_fbx_array *array,
                              bore_error *error) {
    const size_t best_packing = 1032; // Deflate's limit.
    token value = value_at(record, 0);
    uint8_t type = (uint8_t)(value.type - 'a' + 'A');
    size_t size = number_size(type);
    if (size == 0) {
        return fail_array(record, error);
    }
    const uint8_t *head = take_bytes(&value.bytes, ARRAY_HEADER_SIZE).data;
    size_t count = bore_little_endian(head, 4);
    bool is_packed = bore_little_endian(head + 4, 4) != 0;
    if (count / (is_packed ? best_packing : 1) > value.bytes.size / size) {
        return fail_array(record, error);
    }
    if (!make_array(gltf, count, array, error)) {
        return false;
    }
    const uint8_t *data = value.bytes.data;
    if (is_packed && count > 0) {
        uLongf unpacked = count * size;
        if (uncompress((Bytef *)array->numbers, &unpacked, data, value.bytes.size) != Z_OK ||
            unpacked != count * size) {
            return fail_array(record, error);
        }
        data = (const uint8_t *)array->numbers;
    }
    // From the end, so that numbers can widen in place.
    for (size_t i = count; i-- > 0;) {
        array->numbers[i] = binary_number(type, data + i * size);
    }
    return true;
}

bool bore_fbx_read_array(bore_gltf *gltf, const bore_fbx_record *record, bore_fbx_array *array, bore_error *error) {
    *array = (bore_fbx_array){0};
    return !record || (record->offset_size > 0 ? read_binary_array : read_text_array)(gltf, record, array, error);
}
