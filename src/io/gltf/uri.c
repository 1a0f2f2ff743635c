// Decodes URIs, and keeps a model from naming files that aren't its own.
#include "io/gltf/uri.h"

#include <string.h>
#include <sys/stat.h>

#include "base/error.h"
#include "io/files/path.h"

static const char base64_digits[] = "ABCDEFGHIJKLMNOPQRSTUVWXYZabcdefghijklmnopqrstuvwxyz0123456789+/";

static int hex_digit(char c) {
    if (c >= '0' && c <= '9') {
        return c - '0';
    }
    int lower = c | ' ';
    return lower >= 'a' && lower <= 'f' ? lower - 'a' + 10 : -1;
}

// Leaves a 0 after the end. A percent sign without two digits stands for itself.
static bool percent_decode(const char *text, bore_bytes *bytes, bore_error *error) {
    if (!bore_bytes_reserve(bytes, strlen(text) + 1, error)) {
        return false;
    }
    while (*text) {
        bool escape = text[0] == '%' && hex_digit(text[1]) >= 0 && hex_digit(text[2]) >= 0;
        bytes->data[bytes->size++] = (uint8_t)(escape ? hex_digit(text[1]) * 16 + hex_digit(text[2]) : text[0]);
        text += escape ? 3 : 1;
    }
    bytes->data[bytes->size] = 0;
    return true;
}

static bool base64_decode_in_place(bore_bytes *bytes, bore_error *error) {
    uint8_t value_plus_one[256] = {['-'] = 63, ['_'] = 64}; // The alphabet for URLs differs in these two.
    for (uint8_t i = 0; i < 64; i++) {
        value_plus_one[(uint8_t)base64_digits[i]] = (uint8_t)(i + 1);
    }
    size_t size = 0;
    uint32_t bits = 0;
    int bit_count = 0;
    for (size_t i = 0; i < bytes->size && bytes->data[i] != '='; i++) {
        uint8_t c = bytes->data[i];
        if (value_plus_one[c]) {
            bits = bits << 6 | (value_plus_one[c] - 1U);
            bit_count += 6;
        } else if (c != '\n' && c != '\r' && c != ' ') {
            return bore_fail(error, BORE_DAMAGED, "its data URI isn't base64 at character %zu", i + 1);
        }
        if (bit_count >= 8) {
            bit_count -= 8;
            bytes->data[size++] = (uint8_t)(bits >> bit_count);
        }
    }
    bytes->size = size;
    return true;
}

// Whether `text` starts with `word`, which is short, in any letter case.
static bool starts_folded(const char *text, const char *word) {
    char start[16] = {0};
    memcpy(start, text, strnlen(text, strlen(word)));
    return bore_same_folded(start, word);
}

bool bore_uri_is_data(const char *uri) {
    return starts_folded(uri, "data:");
}

static bool read_data(const char *uri, bore_bytes *bytes, bore_error *error) {
    static const char base64_tag[] = ";base64";
    const char *comma = strchr(uri, ',');
    if (!comma) {
        return bore_fail(error, BORE_DAMAGED, "its data URI has no comma before the data");
    }
    bool base64 = (size_t)(comma - uri) >= strlen(base64_tag) && starts_folded(comma - strlen(base64_tag), base64_tag);
    return percent_decode(comma + 1, bytes, error) && (!base64 || base64_decode_in_place(bytes, error));
}

static bool read_found(const bore_origin *origin, const char *name, const char *real, size_t max_size,
                       bore_bytes *bytes, bore_error *error) {
    struct stat status;
    if (!real || stat(real, &status) != 0 || !S_ISREG(status.st_mode)) {
        return bore_fail(error, BORE_NOT_FOUND,
                         "the file \"%s\" is missing. Put it beside the model, or export the model as one .glb.", name);
    }
    if (!bore_bytes_add(origin->files, real, strlen(real) + 1, error)) {
        return false;
    }
    if (!origin->options.allow_outside && !bore_path_is_in_folder(origin->path, real)) {
        return bore_fail(error, BORE_INVALID,
                         "\"%s\" is outside the model's folder. Move it in, or set allow_outside if you trust the "
                         "model.",
                         name);
    }
    if ((uintmax_t)status.st_size > max_size) {
        return bore_fail(error, BORE_TOO_LARGE,
                         "\"%s\" takes the model past the limit of 1 GiB. Export the character alone.", name);
    }
    bytes->data = (uint8_t *)bore_file_read(real, max_size, &bytes->size, error);
    bytes->capacity = bytes->size;
    return bytes->data != NULL;
}

static bool read_file(const bore_origin *origin, const char *uri, bore_bytes *decoded, size_t max_size,
                      bore_bytes *bytes, bore_error *error) {
    char *name = (char *)decoded->data;
    if (!bore_path_is_relative(uri) || name[0] == '/' || name[0] == '\\' || strlen(name) != decoded->size) {
        return bore_fail(error, BORE_UNSUPPORTED,
                         "\"%s\" isn't a relative path, so it is never opened. Put the file beside the model and refer "
                         "to it by name.",
                         uri);
    }
    if (!origin->path) {
        return bore_fail(
            error, BORE_NOT_FOUND,
            "\"%s\" is a separate file, which a model in memory can't reach. Export the model as one .glb.", name);
    }
    // Some exporters write Windows' separators, and some leave a file name's own percent signs unescaped.
    bore_path_use_slashes(name);
    char real[PATH_MAX];
    bool found = bore_path_real_beside(origin->path, name, real) || bore_path_real_beside(origin->path, uri, real);
    return read_found(origin, name, found ? real : NULL, max_size, bytes, error);
}

bool bore_uri_read(const bore_origin *origin, const char *uri, size_t max_size, bore_bytes *bytes, bore_error *error) {
    if (bore_uri_is_data(uri)) {
        return read_data(uri, bytes, error);
    }
    bore_bytes decoded = {0};
    bool read = percent_decode(uri, &decoded, error) && read_file(origin, uri, &decoded, max_size, bytes, error);
    bore_bytes_free(&decoded);
    return read;
}

bool bore_uri_write(bore_span data, bore_bytes *uri, bore_error *error) {
    static const char start[] = "data:application/octet-stream;base64,";
    if (!bore_bytes_add(uri, start, strlen(start), error) || !bore_bytes_reserve(uri, (data.size / 3 + 1) * 4, error)) {
        return false;
    }
    for (size_t at = 0; at < data.size; at += 3) {
        uint32_t bits = 0;
        for (size_t i = at; i < at + 3; i++) {
            bits = bits << 8 | (i < data.size ? data.data[i] : 0U);
        }
        for (size_t i = 0; i < 4; i++) {
            uri->data[uri->size++] = (uint8_t)(at + i <= data.size ? base64_digits[bits >> (18 - 6 * i) & 63] : '=');
        }
    }
    return true;
}
