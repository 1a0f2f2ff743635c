// The words for easing curves, for any table that has one.
#ifndef BORE_SETTINGS_EASING_WORDS_H
#define BORE_SETTINGS_EASING_WORDS_H

#include "boresight/easing.h"

/// In the order of bore_easing, ending in NULL.
extern const char *const bore_easing_words[];

#endif
