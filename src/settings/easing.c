// Easing curves by name, and one value at a time.
#include "math/easing.h"

#include "base/memory.h"
#include "settings/easing_words.h"

#define FAMILY(name) name "_in", name "_out", name "_in_out"

const char *const bore_easing_words[] = {
    "linear",           FAMILY("quadratic"),   FAMILY("cubic"),   FAMILY("quartic"), FAMILY("quintic"), FAMILY("sine"),
    FAMILY("circular"), FAMILY("exponential"), FAMILY("elastic"), FAMILY("back"),    FAMILY("bounce"),  NULL,
};
_Static_assert(BORE_COUNT_OF(bore_easing_words) == BORE_EASE_BOUNCE_IN_OUT + 2, "every curve has a word");

float bore_ease(bore_easing easing, float fraction) {
    return lane_ease(easing, fraction);
}
