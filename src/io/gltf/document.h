// A glTF document: its whole JSON tree, and the bytes of its buffers.
//
// An error of status BORE_DAMAGED from any function here is a bare clause. bore_model_read adds the file's name and the
// remedy, which is the same for them all.
#ifndef BORE_IO_GLTF_DOCUMENT_H
#define BORE_IO_GLTF_DOCUMENT_H

#include "io/gltf/json.h"
#include "io/gltf/uri.h"

#define BORE_MAX_MODEL_SIZE ((size_t)1 << 30)
#define BORE_TOO_MANY_NODES "it has more nodes than the limit of 65,535. Export the character alone."
#define BORE_MESHOPT "EXT_meshopt_compression"

typedef struct bore_gltf {
    json_t *root;        ///< Its buffers have no "uri": saving gives them one.
    bore_bytes *buffers; ///< One a buffer, and at least one. Empty for a meshopt fallback. New data joins the first.
    size_t buffer_count;
    const char *left_out;           ///< What the file held and the document doesn't, for a message; or NULL.
    bool has_rounded_numbers;       ///< See bore_json_parse.
    bore_bytes other_chunks;        ///< GLB chunks of unknown types, with their headers.
    size_t held_size;               ///< The bytes that the model's files hold, and those added since.
    uint64_t spent_size;            ///< The bytes that have been unpacked from them.
    bore_bytes blocks;              ///< Pointers from bore_gltf_allocate.
    const uint8_t **unpacked_views; ///< Meshopt data by buffer view, once it has been asked for.
} bore_gltf;

// container.c
/// Recognises the format by content, parses the JSON and finds a GLB's binary chunk.
bool bore_gltf_parse(bore_gltf *gltf, bore_span file, bore_span *binary, bore_error *error);

/// Fills empty `file` with a self-contained GLB, or JSON.
bool bore_gltf_serialise(const bore_gltf *gltf, bool as_glb, bore_bytes *file, bore_error *error);

// document.c
/// Fills a zeroed document, with its buffers and images. Close it whether or not this succeeds.
bool bore_gltf_open(bore_gltf *gltf, bore_span file, const bore_origin *origin, bore_error *error);
void bore_gltf_close(bore_gltf *gltf);

/// Fills a zeroed document with all that `original` would be saved as. Close it whether or not this succeeds.
bool bore_gltf_copy(bore_gltf *copy, const bore_gltf *original, bore_error *error);

/// The length of a top-level list such as "nodes", and one of its objects: NULL for BORE_ABSENT.
size_t bore_gltf_count(const bore_gltf *gltf, const char *list);
json_t *bore_gltf_item(const bore_gltf *gltf, const char *list, size_t index);

/// Checks that `value`, which messages call `key`, is an index into a top-level list.
bool bore_gltf_index(const bore_gltf *gltf, const json_t *value, const char *key, const char *list, size_t *index,
                     bore_error *error);

/// Reads such an index from a field. A missing optional one gives BORE_ABSENT.
bool bore_gltf_required(const bore_gltf *gltf, const json_t *object, const char *key, const char *list, size_t *index,
                        bore_error *error);
bool bore_gltf_optional(const bore_gltf *gltf, const json_t *object, const char *key, const char *list, size_t *index,
                        bore_error *error);

/// Counts work or memory against an allowance that grows with the model's real size, so that the counts in a small file
/// can't ask for much of either.
bool bore_gltf_spend(bore_gltf *gltf, size_t count, size_t item_size, bore_error *error);

/// Spends, and returns zeroed memory that lasts until the document is closed.
void *bore_gltf_allocate(bore_gltf *gltf, size_t count, size_t item_size, bore_error *error);

// buffers.c
bool bore_gltf_load_buffers(bore_gltf *gltf, bore_span binary, const bore_origin *origin, bore_error *error);
bool bore_gltf_embed_images(bore_gltf *gltf, const bore_origin *origin, bore_error *error);

/// The bytes that an object's "buffer", "byteOffset" and "byteLength" stand for, until data is next added.
bool bore_gltf_range(const bore_gltf *gltf, const json_t *range, bore_span *bytes, bore_error *error);

/// The bytes of a buffer view, unpacked if need be.
bool bore_gltf_view(bore_gltf *gltf, size_t view, bore_span *bytes, bore_error *error);

// meshopt.c
/// Unpacks a buffer view that has the extension, into memory that the document owns.
bool bore_gltf_unpack(bore_gltf *gltf, const json_t *view, const uint8_t **bytes, bore_error *error);

// merge.c
/// Appends all of `other` but its scenes and animations, with its indices moved to match. The result is fit only to be
/// serialised.
bool bore_gltf_merge(bore_gltf *gltf, const bore_gltf *other, bore_error *error);

// extensions.c
/// Removes from a document's tree each extension that may hold an index which bore_gltf_merge doesn't move, and warns
/// of it. Fails where the document requires one.
bool bore_gltf_drop_immovable(json_t *root, const bore_warnings *warnings, bore_error *error);

// append.c
/// Adds to the end of the first buffer.
bool bore_gltf_add_bytes(bore_gltf *gltf, bore_span bytes, size_t *offset, bore_error *error);

/// Each of these adds to the end of its list, and gives the new index.
bool bore_gltf_add_view(bore_gltf *gltf, bore_span bytes, size_t *view, bore_error *error);
bool bore_gltf_add_accessor(bore_gltf *gltf, bore_span bytes, int component_type, const char *type, size_t count,
                            size_t *accessor, bore_error *error);
bool bore_gltf_add_floats(bore_gltf *gltf, const float *floats, const char *type, size_t count, size_t *accessor,
                          bore_error *error);

#endif
