// Reads values into the fields that rows describe. Whole files and single settings share it.
#ifndef BORE_FORMATS_TEXT_READER_H
#define BORE_FORMATS_TEXT_READER_H

#include "formats/text/lexer.h"
#include "formats/text/unknown_key.h"

/// Text is read twice. The rehearsal has NULL for every `owner`, and finds each fault before anything has changed.
typedef struct bore_reader {
    bore_lexer lexer;
    const bore_allocator *allocator; ///< NULL where allocated lists can't be read.
    const bore_warnings *warnings;   ///< NULL once a rehearsal has dealt with the unknown keys.
    int32_t warning_count;
    const bore_key_scope *scope; ///< The group being read.
} bore_reader;

/// Reads the value at the current token into the row's field in `owner`. A group keeps what the text leaves out; a list
/// is replaced.
bool bore_read_value(bore_reader *reader, const bore_row *row, char *owner, const bore_path *path);

/// Fails with the path, `problem`, and what the row allows.
bool bore_read_refuse(bore_reader *reader, const bore_row *row, const bore_path *path, bore_status status,
                      const char *problem);

/// Fails on the current key, which its group has had already.
bool bore_read_refuse_repeat(bore_lexer *lexer, const bore_path *path);

/// Whether a top-level key says what the file is, instead of naming a setting.
bool bore_is_header_key(const char *key);

/// NULL stays NULL.
static inline char *bore_inside(char *owner, size_t offset) {
    return owner ? owner + offset : NULL;
}

#endif
