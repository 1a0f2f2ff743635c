#include "runtime/anim/clip_reference.h"

#include "base/text.h"

#include <string.h>

enum {
    STEM_SIZE = BORE_NAME_SIZE - (sizeof "#999" - 1)
};

static void stem_of(const char *const *names, int32_t clip, char stem[STEM_SIZE]) {
    if (names[clip] && names[clip][0]) {
        bore_format(stem, STEM_SIZE, "%s", names[clip]);
    } else {
        bore_format(stem, STEM_SIZE, "animation_%d", clip);
    }
}

void bore_clip_reference(const char *const *names, int32_t clip, char reference[BORE_NAME_SIZE]) {
    char stem[STEM_SIZE], other[STEM_SIZE];
    stem_of(names, clip, stem);
    int32_t number = 1;
    for (int32_t i = 0; i < clip; i++) {
        stem_of(names, i, other);
        number += bore_same_folded(stem, other);
    }
    memset(reference, 0, BORE_NAME_SIZE);
    if (number > 1) {
        bore_format(reference, BORE_NAME_SIZE, "%s#%d", stem, number);
    } else {
        bore_format(reference, BORE_NAME_SIZE, "%s", stem);
    }
}

int32_t bore_find_clip_reference(const char *const *names, int32_t count, const char *reference) {
    char own[BORE_NAME_SIZE];
    for (int32_t i = 0; i < count; i++) {
        stem_of(names, i, own);
        if (!bore_holds_folded(reference, own)) { // Numbering a clip reads all that come before it.
            continue;
        }
        bore_clip_reference(names, i, own);
        if (bore_same_folded(own, reference)) {
            return i;
        }
    }
    return -1;
}
