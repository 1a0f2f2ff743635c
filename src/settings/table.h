// The table of settings. Each setting is declared once, in a row beside the code that uses it; defaults, validation,
// lookup by key, reading and writing all come from the rows. A row's key is the name of its field.
#ifndef BORE_SETTINGS_TABLE_H
#define BORE_SETTINGS_TABLE_H

#include "base/memory.h"
#include "boresight/base.h"

enum {
    BORE_MAX_YAW_DEG = 180,
    BORE_MAX_PITCH_DEG = 90,
};

typedef enum bore_row_type {
    BORE_ROW_BOOL,
    BORE_ROW_INT,    ///< int32_t
    BORE_ROW_FLOAT,  ///< float
    BORE_ROW_DOUBLE, ///< double
    BORE_ROW_FLOATS, ///< Two to four floats side by side, such as a vector; an array in the text.
    BORE_ROW_ENUM,   ///< An enum that counts from 0; a word in the text.
    BORE_ROW_STRING, ///< A char array
    BORE_ROW_JOINT,  ///< bore_joint
    BORE_ROW_GROUP,  ///< A struct with a table of its own. With no key, its rows stand among its parent's.
    BORE_ROW_LIST,   ///< An array with an int32_t count beside it.
} bore_row_type;

typedef struct bore_table bore_table;

typedef struct bore_row {
    const char *key;
    bore_row_type type;
    size_t offset, size; ///< Of the field.
    const char *unit;    ///< "" for a plain number.
    double initial[4];   ///< The default; of a list, its length.
    double min,
        max; ///< Of each number; of a list, its length. Its owner enforces `min`, and `max` is for an allocated one.
    bool has_pitch; ///< A vector's second number is a pitch, and lies within BORE_MAX_PITCH_DEG of 0.
    const char *help;
    const char *text;            ///< A string's default.
    const char *const *choices;  ///< An enum's words, ending in NULL.
    const bore_table *table;     ///< A group's rows.
    const struct bore_row *item; ///< A list's entry, at offset 0.
    size_t count_offset;         ///< A list's count.
    bool allocated;              ///< A list's field is a pointer to as many entries as the text has.
    bool shared;                 ///< A group whose rows are fields of its parent's own struct.
    int tag;                     ///< Means what the table's owner wants it to.
} bore_row;

struct bore_table {
    const char *kind; ///< The "kind" of a table that is a whole file; otherwise NULL.
    size_t size;      ///< Of the struct.
    const bore_row *rows;
    size_t row_count;
    /// A sparse table notes which keys the text gave, and writes only those. It can't be an inline group.
    bool sparse;
    size_t given_offset;   ///< A sparse table's uint64_t of notes; see bore_member_is_given.
    size_t storage_offset; ///< Of the bore_storage that owns a file's allocated lists; 0 where it has none.
};

// clang-format off
#define BORE_TABLE(owner, rows_) {.size = sizeof(owner), .rows = (rows_), .row_count = BORE_COUNT_OF(rows_)}
#define BORE_FILE_TABLE(kind_, owner, rows_) \
    {.kind = (kind_), .size = sizeof(owner), .rows = (rows_), .row_count = BORE_COUNT_OF(rows_)}
#define BORE_SPARSE_TABLE(kind_, owner, rows_, given) \
    {.kind = (kind_), .size = sizeof(owner), .rows = (rows_), .row_count = BORE_COUNT_OF(rows_), .sparse = true, \
     .given_offset = offsetof(owner, given)}

#define BORE_FIELD(owner, field) .offset = offsetof(owner, field), .size = sizeof(((owner *)0)->field)
#define BORE_KEYED(type_, owner, field, help_) .key = #field, .type = (type_), BORE_FIELD(owner, field), .help = (help_)
#define BORE_RANGED(unit_, min_, max_) .unit = (unit_), .min = (min_), .max = (max_)
#define BORE_YAW_PITCH_RANGED BORE_RANGED("deg", -BORE_MAX_YAW_DEG, BORE_MAX_YAW_DEG), .has_pitch = true
#define BORE_SPREAD(...) __VA_ARGS__

#define BORE_BOOL(owner, field, initial_, help) {BORE_KEYED(BORE_ROW_BOOL, owner, field, help), .initial = {initial_}}
#define BORE_INT(owner, field, unit, initial_, min, max, help) \
    {BORE_KEYED(BORE_ROW_INT, owner, field, help), BORE_RANGED(unit, min, max), .initial = {initial_}}
#define BORE_FLOAT(owner, field, unit, initial_, min, max, help) \
    {BORE_KEYED(BORE_ROW_FLOAT, owner, field, help), BORE_RANGED(unit, min, max), .initial = {initial_}}
#define BORE_DOUBLE(owner, field, unit, initial_, min, max, help) \
    {BORE_KEYED(BORE_ROW_DOUBLE, owner, field, help), BORE_RANGED(unit, min, max), .initial = {initial_}}
/// `initial_` is in brackets: (0, 0, 1).
#define BORE_FLOATS(owner, field, unit, initial_, min, max, help) \
    {BORE_KEYED(BORE_ROW_FLOATS, owner, field, help), BORE_RANGED(unit, min, max), .initial = {BORE_SPREAD initial_}}
#define BORE_ENUM(owner, field, choices_, initial_, help) \
    {BORE_KEYED(BORE_ROW_ENUM, owner, field, help), .choices = (choices_), .initial = {initial_}}
#define BORE_STRING(owner, field, text_, help) {BORE_KEYED(BORE_ROW_STRING, owner, field, help), .text = (text_)}
#define BORE_JOINT(owner, field, help) {BORE_KEYED(BORE_ROW_JOINT, owner, field, help)}
#define BORE_GROUP(owner, field, table_, help) {BORE_KEYED(BORE_ROW_GROUP, owner, field, help), .table = &(table_)}
#define BORE_INLINE_GROUP(owner, field, table_) {.type = BORE_ROW_GROUP, BORE_FIELD(owner, field), .table = &(table_)}
/// More rows of the same struct, from a table in another file.
#define BORE_SHARED_ROWS(owner, table_) \
    {.type = BORE_ROW_GROUP, .size = sizeof(owner), .table = &(table_), .shared = true}
#define BORE_LIST(owner, field, count, item_, help) \
    {BORE_KEYED(BORE_ROW_LIST, owner, field, help), .item = &(item_), .count_offset = offsetof(owner, count)}
/// `field` is a pointer, into the file's storage if it has one. Otherwise its owner releases it, even after a read that
/// failed. `most` entries may be INT32_MAX.
#define BORE_ALLOCATED_LIST(owner, field, count, item_, most, help_) \
    {.key = #field, .type = BORE_ROW_LIST, .offset = offsetof(owner, field), .size = sizeof(void *), .help = (help_), \
     .item = &(item_), .count_offset = offsetof(owner, count), .max = (most), .allocated = true}

/// Entries for lists.
#define BORE_GROUP_ITEM(item_type, table_) {.type = BORE_ROW_GROUP, .size = sizeof(item_type), .table = &(table_)}
#define BORE_JOINT_ITEM {.type = BORE_ROW_JOINT, .size = sizeof(bore_joint)}
#define BORE_FLOATS_ITEM(count, unit, min, max) \
    {.type = BORE_ROW_FLOATS, .size = (count) * sizeof(float), BORE_RANGED(unit, min, max)}
// clang-format on

/// Zeroes `settings`, padding too, then gives every row its default, even in a list's unused entries.
void bore_table_defaults(const bore_table *table, void *settings);

/// NULL for a table without any.
bore_storage *bore_table_storage(const bore_table *table, void *settings);

/// Checks every value against its row. The error names the key, after `prefix` where that isn't empty.
bool bore_table_check(const bore_table *table, const void *settings, const char *prefix, bore_error *error);

/// Adds every value to a hash.
uint64_t bore_table_hash(const bore_table *table, const void *settings, uint64_t hash);

#endif
