// JSON text to jansson's tree and back, and checked reads of its fields.
#ifndef BORE_IO_GLTF_JSON_H
#define BORE_IO_GLTF_JSON_H

#include <jansson.h>

#include "io/files/bytes.h"

/// An index that a file leaves out.
#define BORE_ABSENT SIZE_MAX

/// Whole numbers are exact, unless one is too large for jansson's 64 bits. Then `rounded` is set, and all those past
/// 2^53 become the nearest double.
json_t *bore_json_parse(bore_span text, bool *rounded, bore_error *error);

/// A new object or list with the same members, or NULL. Where memory runs out, json_copy leaves some out instead.
json_t *bore_json_copy(json_t *value);

/// Appends the tree's text. `flags` are jansson's.
bool bore_json_print(const json_t *root, size_t flags, bore_bytes *text, bore_error *error);

/// Whether jansson takes it as a string. Its own refusal looks the same as a failed allocation.
bool bore_json_is_utf8(const char *text);

/// The string at `key`, or `fallback` where there is none.
const char *bore_json_text(const json_t *object, const char *key, const char *fallback);
json_t *bore_json_extension(const json_t *object, const char *name);

/// Whether the value is a whole number below `limit`, written as 3 or as 3.0.
bool bore_json_below(const json_t *value, size_t limit, size_t *number);

/// Reads a count, length or offset. With a `fallback` of BORE_ABSENT the key is required.
bool bore_json_size(const json_t *object, const char *key, size_t fallback, size_t *size, bore_error *error);

/// Reads a list of `count` numbers that floats can hold. Without the key, `numbers` keeps its values.
bool bore_json_numbers(const json_t *object, const char *key, size_t count, double *numbers, bore_error *error);

/// Sets `key`, and takes over `value`, which is NULL after a failed allocation.
bool bore_json_set(json_t *object, const char *key, json_t *value, bore_error *error);
bool bore_json_set_size(json_t *object, const char *key, size_t size, bore_error *error);

/// Appends to the list at `key`, taking over `value` likewise. `index`, which may be NULL, gets its place.
bool bore_json_append(json_t *object, const char *key, json_t *value, size_t *index, bore_error *error);

#endif
