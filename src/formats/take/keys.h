// What a take's text holds: a length, and keys that each set some of the inputs.
#ifndef BORE_FORMATS_TAKE_KEYS_H
#define BORE_FORMATS_TAKE_KEYS_H

#include "boresight/take.h"
#include "settings/table.h"

/// How an input behaves between the keys that set it: the tag of its row.
typedef enum bore_take_motion {
    BORE_TAKE_HOLDS,
    BORE_TAKE_GLIDES,  ///< Floats that move in a straight line.
    BORE_TAKE_HAPPENS, ///< A value that lasts for one update.
} bore_take_motion;

typedef struct bore_take_key {
    double at_s;
    bore_take_input input;
    uint64_t given;
} bore_take_key;

typedef struct bore_take_file {
    double duration_s;
    bore_take_key *keys;
    int32_t key_count;
    uint64_t given;
} bore_take_file;

extern const bore_table bore_take_input_table;
extern const bore_table bore_take_table;

/// Whether the key sets the input in that row of bore_take_input_table.
bool bore_take_key_sets(const bore_take_key *key, size_t input_row);

/// Reads the text, puts the keys in order and fills in a missing duration. The caller releases the keys, even on
/// failure.
bool bore_take_file_read(bore_take_file *file, const char *text, size_t size, const bore_read_options *options,
                         bore_error *error);

#endif
