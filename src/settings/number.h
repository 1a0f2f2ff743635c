// Exact conversion between decimal text and floats, the same in every locale and on every platform.
#ifndef BORE_SETTINGS_NUMBER_H
#define BORE_SETTINGS_NUMBER_H

#include "base/text.h"

typedef enum bore_precision {
    BORE_AS_FLOAT,
    BORE_AS_DOUBLE,
} bore_precision;

/// Reads the whole of `text`, such as "-1.5e3", "+2" or " .5 ", to the nearest value of that precision, with ties to
/// even. Too large a number gives an infinity.
bool bore_number_read(const char *text, bore_precision precision, double *value);

/// Appends the shortest decimal that reads back as the finite `value`, and of those the nearest.
void bore_number_add(bore_text *text, double value, bore_precision precision);

#endif
