// Picks, by its name, the clip that most likely shows a weapon being aimed.
#include "boresight/states.h"

#include "runtime/names/words.h"

// Plain aiming beats aiming down the sights, then come shooting and only holding a gun; standing still beats doing
// something else as well.
static int clip_merit(bore_words words) {
    if (!(words & (WORD_AIM | WORD_SHOOT | WORD_GUN | WORD_BOW)) || (words & WORD_MELEE)) {
        return 0;
    }
    int subject = (words & WORD_SHOOT) ? 4 : 0;
    if (words & WORD_AIM) {
        subject = (words & WORD_ADS) ? 5 : 8;
    }
    return 16 + subject + ((words & WORD_STEADY) ? 2 : 0) + ((words & WORD_TWO_HANDED) ? 1 : 0) -
           ((words & (WORD_BUSY | WORDS_SIDE | WORD_STOWED)) ? 10 : 0);
}

int32_t bore_setup_pick_clip(const char *const *names, int32_t count) {
    int32_t best = -1;
    int most = 0;
    for (int32_t i = 0; names && i < count; i++) {
        int merit = clip_merit(bore_words_of(names[i]));
        if (merit > most) {
            most = merit, best = i;
        }
    }
    return best;
}
