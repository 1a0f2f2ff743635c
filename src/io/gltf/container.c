// Tells a file's format from its first bytes, and takes apart and puts together GLB and JSON files.
#include <string.h>

#include "base/error.h"
#include "base/memory.h"
#include "io/files/encoding.h"
#include "io/gltf/document.h"

enum {
    GLB_VERSION = 2,
    GLB_HEADER_SIZE = 12,  // Magic, version, length.
    CHUNK_HEADER_SIZE = 8, // Length, type.
};

static const char glb_magic[] = "glTF";
static const char json_chunk[] = "JSON";
static const char binary_chunk[] = "BIN"; // Its 0 is the fourth byte.

static bool refuse_format(bore_span file, bore_error *error) {
    static const char export_remedy[] = "Export it as glTF 2.0 (.glb), from Blender for example";
    static const char download_remedy[] = "Download the file itself, with the page's Download or Raw button";
    static const struct {
        const char *start, *what, *remedy;
    } formats[] = {
        {"BLENDER", "a Blender file", export_remedy},
        {"PK\3\4", "a ZIP archive", "Unpack it and give the model inside"},
        {"<!DOCTYPE html", "a web page", download_remedy},
        {"<!doctype html", "a web page", download_remedy},
        {"<html", "a web page", download_remedy},
        {"version https://git-lfs", "a Git LFS pointer to a model", "Fetch the model with \"git lfs pull\""},
    };
    while (file.size > 0 && file.data[0] && strchr(" \t\r\n", file.data[0])) {
        file = (bore_span){file.data + 1, file.size - 1};
    }
    for (size_t i = 0; i < BORE_COUNT_OF(formats); i++) {
        if (bore_span_starts(file, formats[i].start)) {
            return bore_fail(error, BORE_UNSUPPORTED, "this is %s. %s.", formats[i].what, formats[i].remedy);
        }
    }
    return bore_fail(error, BORE_UNSUPPORTED, "this isn't a glTF, GLB, VRM, FBX or OBJ model. %s.", export_remedy);
}

static bool split_glb(bore_gltf *gltf, bore_span file, bore_span *text, bore_span *binary, bore_error *error) {
    if (file.size < GLB_HEADER_SIZE + CHUNK_HEADER_SIZE) {
        return bore_fail(error, BORE_DAMAGED, "it is cut short, within its header");
    }
    uint32_t version = bore_little_endian(file.data + 4, 4);
    if (version != GLB_VERSION) {
        return bore_fail(error, BORE_UNSUPPORTED, "its GLB version is %u. Export it as glTF 2.0.", version);
    }
    size_t end = bore_little_endian(file.data + 8, 4);
    if (end > file.size) {
        return bore_fail(error, BORE_DAMAGED, "it is cut short, at %zu of %zu bytes", file.size, end);
    }
    if (file.size - end >= sizeof(uint32_t)) { // Fewer are padding.
        gltf->left_out = "the bytes after the end of its GLB";
    }
    for (size_t at = GLB_HEADER_SIZE; at + CHUNK_HEADER_SIZE <= end;) {
        bore_span chunk = {file.data + at + CHUNK_HEADER_SIZE, bore_little_endian(file.data + at, 4)};
        const uint8_t *type = file.data + at + 4;
        if (chunk.size > end - at - CHUNK_HEADER_SIZE) {
            return bore_fail(error, BORE_DAMAGED, "the chunk at byte %zu runs past the end of the file", at);
        }
        if (!text->data && memcmp(type, json_chunk, 4) == 0) {
            *text = chunk;
        } else if (!binary->data && memcmp(type, binary_chunk, 4) == 0) {
            *binary = chunk;
        } else if (!bore_bytes_add(&gltf->other_chunks, file.data + at, CHUNK_HEADER_SIZE + chunk.size, error)) {
            return false;
        }
        at += CHUNK_HEADER_SIZE + chunk.size;
    }
    return true;
}

// Drops a byte-order mark, and the zeros that some exporters pad with.
static bore_span trim(bore_span text) {
    text = bore_skip_byte_order_mark(text);
    while (text.size > 0 && text.data[text.size - 1] == 0) {
        text.size--;
    }
    return text;
}

static bool starts_object(bore_span text) {
    size_t at = 0;
    while (at < text.size && text.data[at] && strchr(" \t\r\n", text.data[at])) {
        at++;
    }
    return at < text.size && text.data[at] == '{';
}

static bool parse_text(bore_gltf *gltf, bore_span text, bore_error *error) {
    if (!text.data) {
        return bore_fail(error, BORE_DAMAGED, "it has no JSON chunk");
    }
    gltf->root = bore_json_parse(trim(text), &gltf->has_rounded_numbers, error);
    if (gltf->has_rounded_numbers) {
        gltf->left_out = "the last digits of its largest whole numbers";
    }
    return gltf->root != NULL;
}

bool bore_gltf_parse(bore_gltf *gltf, bore_span file, bore_span *binary, bore_error *error) {
    if (file.size == 0) {
        return bore_fail(error, BORE_DAMAGED, "the file is empty");
    }
    if (bore_span_starts(file, glb_magic)) {
        bore_span text = {0};
        return split_glb(gltf, file, &text, binary, error) && parse_text(gltf, text, error);
    }
    return starts_object(trim(file)) ? parse_text(gltf, file, error) : refuse_format(trim(file), error);
}

static bool set_data_uri(json_t *buffer, const bore_bytes *bytes, bore_error *error) {
    bore_bytes uri = {0};
    bool set = bore_uri_write((bore_span){bytes->data, bytes->size}, &uri, error) &&
               bore_json_set(buffer, "uri", json_stringn_nocheck((const char *)uri.data, uri.size), error);
    bore_bytes_free(&uri);
    return set;
}

// Every buffer keeps its index, since an unknown extension may refer to it. Those from `first` on become data URIs, in
// a copy of the tree's top that shares all the rest.
static bool print_tree(const bore_gltf *gltf, size_t first, size_t flags, bore_bytes *text, bore_error *error) {
    json_t *root = bore_json_copy(gltf->root);
    const json_t *buffers = json_object_get(root, "buffers");
    bool sound =
        root ? !buffers || bore_json_set(root, "buffers", json_deep_copy(buffers), error) : bore_fail_memory(error);
    for (size_t i = first; sound && i < gltf->buffer_count; i++) {
        if (gltf->buffers[i].size > 0) {
            sound = set_data_uri(json_array_get(json_object_get(root, "buffers"), i), &gltf->buffers[i], error);
        }
    }
    sound = sound && bore_json_print(root, flags, text, error);
    json_decref(root);
    return sound;
}

static size_t chunk_size(const bore_bytes *content) {
    return content->size > 0 ? CHUNK_HEADER_SIZE + (content->size + 3) / 4 * 4 : 0;
}

static bool add_chunk(bore_bytes *file, const char *type, const bore_bytes *content, uint8_t padding,
                      bore_error *error) {
    return content->size == 0 ||
           (bore_bytes_add_word(file, (uint32_t)(chunk_size(content) - CHUNK_HEADER_SIZE), error) &&
            bore_bytes_add(file, type, 4, error) && bore_bytes_add(file, content->data, content->size, error) &&
            bore_bytes_align(file, padding, error));
}

static bool join_glb(const bore_gltf *gltf, const bore_bytes *text, bore_bytes *file, bore_error *error) {
    const bore_bytes *binary = &gltf->buffers[0];
    uint64_t size = (uint64_t)GLB_HEADER_SIZE + chunk_size(text) + chunk_size(binary) + gltf->other_chunks.size;
    if (size > UINT32_MAX) {
        return bore_fail(error, BORE_TOO_LARGE, "a GLB file holds at most 4 GiB. Record fewer frames.");
    }
    return bore_bytes_reserve(file, (size_t)size, error) && bore_bytes_add(file, glb_magic, 4, error) &&
           bore_bytes_add_word(file, GLB_VERSION, error) && bore_bytes_add_word(file, (uint32_t)size, error) &&
           add_chunk(file, json_chunk, text, ' ', error) && add_chunk(file, binary_chunk, binary, 0, error) &&
           bore_bytes_add(file, gltf->other_chunks.data, gltf->other_chunks.size, error);
}

bool bore_gltf_serialise(const bore_gltf *gltf, bool as_glb, bore_bytes *file, bore_error *error) {
    if (!as_glb) {
        return print_tree(gltf, 0, JSON_INDENT(1), file, error) && bore_bytes_add(file, "\n", 1, error);
    }
    bore_bytes text = {0};
    bool joined = print_tree(gltf, 1, JSON_COMPACT, &text, error) && join_glb(gltf, &text, file, error);
    bore_bytes_free(&text);
    return joined;
}
