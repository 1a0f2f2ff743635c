// The solver's flags as reports give them: a key for scripts, plain words, and the setting that changes each.
#ifndef BORE_CLI_FLAGS_H
#define BORE_CLI_FLAGS_H

#include "boresight/aim.h"

typedef struct flag_words {
    bore_aim_flag flag;
    const char *key;
    const char *meaning; ///< Completes "In 3 frames".
    const char *remedy;  ///< NULL where nothing is amiss.
} flag_words;

enum {
    FLAG_COUNT = 17,
};

extern const flag_words flag_table[FLAG_COUNT];

#endif
