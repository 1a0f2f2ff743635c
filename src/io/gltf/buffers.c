// Brings a model's buffers and images into memory, and finds the bytes of its buffer views.
#include "base/error.h"
#include "base/memory.h"
#include "io/gltf/document.h"

static size_t room_left(const bore_gltf *gltf) {
    return gltf->held_size < BORE_MAX_MODEL_SIZE ? BORE_MAX_MODEL_SIZE - gltf->held_size : 0;
}

// A fallback is where compressed views would lie once unpacked. It needn't hold anything, and nothing else may use it.
static bool is_fallback(const json_t *buffer) {
    return json_is_true(json_object_get(bore_json_extension(buffer, BORE_MESHOPT), "fallback"));
}

static bool load_buffer(bore_gltf *gltf, size_t index, bore_span binary, const bore_origin *origin, bore_error *error) {
    json_t *buffer = bore_gltf_item(gltf, "buffers", index);
    bore_bytes *bytes = &gltf->buffers[index];
    const char *uri = bore_json_text(buffer, "uri", NULL);
    bool is_file = uri && !bore_uri_is_data(uri);
    size_t length = 0;
    if (!bore_json_size(buffer, "byteLength", BORE_ABSENT, &length, error)) {
        return false;
    }
    if (!uri && (index > 0 || !binary.data)) {
        return true; // Only a view that reads from it is at fault.
    }
    if (uri ? !bore_uri_read(origin, uri, room_left(gltf), bytes, error)
            : !bore_bytes_add(bytes, binary.data, binary.size, error)) {
        return false;
    }
    if (bytes->size < length) {
        return bore_fail(error, BORE_DAMAGED, "%s is cut short, at %zu of %zu bytes", is_file ? uri : "its data",
                         bytes->size, length);
    }
    gltf->held_size += is_file ? bytes->size : 0;
    bytes->size = length;
    json_object_del(buffer, "uri");
    return true;
}

bool bore_gltf_range(const bore_gltf *gltf, const json_t *range, bore_span *bytes, bore_error *error) {
    size_t index = 0;
    size_t offset = 0;
    size_t length = 0;
    if (!bore_gltf_required(gltf, range, "buffer", "buffers", &index, error) ||
        !bore_json_size(range, "byteOffset", 0, &offset, error) ||
        !bore_json_size(range, "byteLength", BORE_ABSENT, &length, error)) {
        return false;
    }
    const bore_bytes *buffer = &gltf->buffers[index];
    if (!buffer->data) {
        return bore_fail(error, BORE_DAMAGED, "buffer %zu is missing: it has no \"uri\" and no binary chunk", index);
    }
    if (offset > buffer->size || length > buffer->size - offset) {
        return bore_fail(error, BORE_DAMAGED, "it runs past the %zu bytes of buffer %zu", buffer->size, index);
    }
    *bytes = (bore_span){buffer->data + offset, length};
    return true;
}

static bool check_view(const bore_gltf *gltf, const json_t *view, bore_error *error) {
    const json_t *packed = bore_json_extension(view, BORE_MESHOPT);
    bore_span bytes;
    size_t unused = 0;
    return bore_gltf_required(gltf, view, "buffer", "buffers", &unused, error) &&
           bore_gltf_range(gltf, packed ? packed : view, &bytes, error);
}

static bool swap_reference(json_t *range, size_t other, bore_error *error) {
    size_t index = 0;
    if (!bore_json_below(json_object_get(range, "buffer"), other + 1, &index) || (index != 0 && index != other)) {
        return true;
    }
    return bore_json_set_size(range, "buffer", other - index, error);
}

// The first buffer becomes a GLB's binary chunk and takes new data, so a fallback there changes places with a real one.
static bool put_data_first(bore_gltf *gltf, bore_error *error) {
    json_t *list = json_object_get(gltf->root, "buffers");
    size_t real = 0;
    while (real < gltf->buffer_count && (!gltf->buffers[real].data || is_fallback(json_array_get(list, real)))) {
        real++;
    }
    if (real == 0 || real == gltf->buffer_count) {
        return true;
    }
    bore_bytes bytes = gltf->buffers[0];
    gltf->buffers[0] = gltf->buffers[real];
    gltf->buffers[real] = bytes;
    json_t *fallback = json_incref(json_array_get(list, 0));
    json_array_set(list, 0, json_array_get(list, real));
    json_array_set_new(list, real, fallback);
    for (size_t i = 0; i < bore_gltf_count(gltf, "bufferViews"); i++) {
        json_t *view = bore_gltf_item(gltf, "bufferViews", i);
        if (!swap_reference(view, real, error) ||
            !swap_reference(bore_json_extension(view, BORE_MESHOPT), real, error)) {
            return false;
        }
    }
    return true;
}

// By the lengths that they state, so that files which pass the limit together are refused before any is read.
static bool check_total_size(const bore_gltf *gltf, bore_error *error) {
    size_t room = room_left(gltf);
    for (size_t i = 0; i < bore_gltf_count(gltf, "buffers"); i++) {
        const json_t *buffer = bore_gltf_item(gltf, "buffers", i);
        const char *uri = bore_json_text(buffer, "uri", NULL);
        size_t length = 0;
        if (uri && !bore_uri_is_data(uri) && bore_json_size(buffer, "byteLength", 0, &length, NULL) && length > room) {
            return bore_fail(error, BORE_TOO_LARGE,
                             "buffer %zu: \"%s\" takes the model past the limit of 1 GiB. Export the character alone.",
                             i, uri);
        }
        room -= length;
    }
    return true;
}

bool bore_gltf_load_buffers(bore_gltf *gltf, bore_span binary, const bore_origin *origin, bore_error *error) {
    size_t count = bore_gltf_count(gltf, "buffers");
    size_t view_count = bore_gltf_count(gltf, "bufferViews");
    gltf->buffers = bore_gltf_allocate(gltf, count + 1, sizeof *gltf->buffers, error);
    gltf->unpacked_views = (const uint8_t **)bore_gltf_allocate(gltf, view_count, sizeof *gltf->unpacked_views, error);
    if (!gltf->buffers || !gltf->unpacked_views || !check_total_size(gltf, error)) {
        return false;
    }
    gltf->buffer_count = count > 0 ? count : 1;
    for (size_t i = 0; i < count; i++) {
        if (!load_buffer(gltf, i, binary, origin, error)) {
            return bore_fail_within(error, "buffer %zu: ", i);
        }
    }
    for (size_t i = 0; i < view_count; i++) {
        if (!check_view(gltf, bore_gltf_item(gltf, "bufferViews", i), error)) {
            return bore_fail_within(error, "buffer view %zu: ", i);
        }
    }
    return put_data_first(gltf, error);
}

bool bore_gltf_view(bore_gltf *gltf, size_t view, bore_span *bytes, bore_error *error) {
    const json_t *object = bore_gltf_item(gltf, "bufferViews", view);
    if (!bore_json_extension(object, BORE_MESHOPT)) {
        return bore_gltf_range(gltf, object, bytes, error);
    }
    if (!gltf->unpacked_views[view] && !bore_gltf_unpack(gltf, object, &gltf->unpacked_views[view], error)) {
        return bore_fail_within(error, "buffer view %zu: ", view);
    }
    bytes->data = gltf->unpacked_views[view];
    return bore_json_size(object, "byteLength", BORE_ABSENT, &bytes->size, error);
}

static const char *image_type(bore_span bytes) {
    static const struct {
        size_t offset;
        const char *mark, *type;
    } types[] = {
        {0, "\x89PNG", "image/png"},  {0, "\xFF\xD8\xFF", "image/jpeg"},
        {8, "WEBP", "image/webp"},    {0, "\xABKTX 20", "image/ktx2"},
        {4, "ftypavi", "image/avif"}, {0, "DDS ", "image/vnd-ms.dds"},
        {0, "GIF8", "image/gif"},     {0, "BM", "image/bmp"},
    };
    for (size_t i = 0; i < BORE_COUNT_OF(types); i++) {
        size_t at = types[i].offset;
        if (bytes.size > at && bore_span_starts((bore_span){bytes.data + at, bytes.size - at}, types[i].mark)) {
            return types[i].type;
        }
    }
    return NULL;
}

// Adds an image's file as a buffer view, and notes under its URI in `embedded` the fields that now stand for it.
static bool embed_file(bore_gltf *gltf, const json_t *image, const bore_origin *origin, json_t *embedded,
                       bore_error *error) {
    const char *uri = bore_json_text(image, "uri", "");
    bore_bytes file = {0};
    if (!bore_uri_read(origin, uri, room_left(gltf), &file, error)) {
        return false;
    }
    bore_span bytes = {file.data, file.size};
    const char *type = image_type(bytes);
    type = type ? type : bore_json_text(image, "mimeType", NULL);
    size_t view = 0;
    bool added = false;
    if (!type || bytes.size == 0) {
        gltf->held_size += bytes.size; // Reading it counts, however often a file asks.
        bore_fail(error, BORE_UNSUPPORTED, "\"%s\" isn't an image of a known kind. Save it as PNG or JPEG.", uri);
    } else {
        added =
            bore_gltf_add_view(gltf, bytes, &view, error) &&
            bore_json_set(embedded, uri, json_pack("{sIss}", "bufferView", (json_int_t)view, "mimeType", type), error);
    }
    bore_bytes_free(&file);
    return added;
}

static bool embed_image(bore_gltf *gltf, json_t *image, const bore_origin *origin, json_t *embedded,
                        bore_error *error) {
    const char *uri = bore_json_text(image, "uri", NULL);
    size_t view = 0;
    if (!uri || bore_uri_is_data(uri)) {
        return bore_gltf_optional(gltf, image, "bufferView", "bufferViews", &view, error);
    }
    bore_error problem = {0};
    if (json_object_get(embedded, uri) || embed_file(gltf, image, origin, embedded, &problem)) {
        return (json_object_update(image, json_object_get(embedded, uri)) == 0 && json_object_del(image, "uri") == 0) ||
               bore_fail_memory(error);
    }
    if (problem.status == BORE_OUT_OF_MEMORY || problem.status == BORE_TOO_LARGE) {
        return bore_fail(error, problem.status, "%s", problem.message);
    }
    bore_warn(&origin->options.warnings, "%s: a texture stays a link: %s", origin->name, problem.message);
    return true;
}

bool bore_gltf_embed_images(bore_gltf *gltf, const bore_origin *origin, bore_error *error) {
    json_t *embedded = json_object();
    bool sound = embedded || bore_fail_memory(error);
    for (size_t i = 0; sound && i < bore_gltf_count(gltf, "images"); i++) {
        sound = embed_image(gltf, bore_gltf_item(gltf, "images", i), origin, embedded, error) ||
                bore_fail_within(error, "image %zu: ", i);
    }
    json_decref(embedded);
    return sound;
}
