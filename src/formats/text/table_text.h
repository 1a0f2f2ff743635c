// Any table of settings as text: whole files, single settings, and descriptions of the rows.
#ifndef BORE_FORMATS_TEXT_TABLE_TEXT_H
#define BORE_FORMATS_TEXT_TABLE_TEXT_H

#include "settings/row.h"

enum {
    BORE_SETTINGS_VERSION = 1, ///< The "boresight" key of a file.
    BORE_MAX_SETTINGS_BYTES = 16 << 20,
    BORE_MAX_SETTINGS_DEPTH = 64,
};

/// Reads a whole file of the table's kind. On failure `settings` is unchanged, unless a list couldn't be allocated.
bool bore_table_read(const bore_table *table, void *settings, const char *text, size_t size,
                     const bore_read_options *options, bore_error *error);

/// Writes a whole file. Like snprintf, returns the whole text's length.
size_t bore_table_write(const bore_table *table, const void *settings, char *text, size_t capacity);

/// Writes `old_text`, changed only as far as it takes to read as `settings`. Returns the whole text's length, or 0
/// where `old_text` doesn't read. A table with an allocated list must have storage.
size_t bore_table_rewrite(const bore_table *table, const void *settings, const char *old_text, size_t old_size,
                          char *text, size_t capacity, bore_error *error);

/// Writes the rows as a Markdown table of key, unit, default, range and help. Returns the whole text's length.
size_t bore_table_write_reference(const bore_table *table, char *text, size_t capacity);

/// Writes the JSON Schema of a whole file. Returns the whole text's length.
size_t bore_table_write_schema(const bore_table *table, char *text, size_t capacity);

/// Changes the setting at a path such as "arms[1].weight". The index after a list's last appends. The value is JSON,
/// but needs no quotes, nor a vector its brackets; a group keeps the keys that it leaves out. An unknown key is
/// BORE_NOT_FOUND. On failure `settings` is unchanged.
bool bore_table_set(const bore_table *table, void *settings, const char *key, const char *value, bore_error *error);

/// Writes the setting at a path as one line of JSON. Returns the whole text's length, or 0 where there is no such key.
size_t bore_table_get(const bore_table *table, const void *settings, const char *key, char *text, size_t capacity,
                      bore_error *error);

/// Appends, as JSON, the default of a row that is neither a group nor a list.
void bore_row_add_default(bore_text *text, const bore_row *row);

/// Appends a row's value in `owner`, as one line of JSON.
void bore_row_add_value(bore_text *text, const bore_row *row, const void *owner);

#endif
