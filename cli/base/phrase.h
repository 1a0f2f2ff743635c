// Short pieces of text, for reports and pictures alike.
#ifndef BORE_CLI_BASE_PHRASE_H
#define BORE_CLI_BASE_PHRASE_H

#include "boresight/base.h"
#include "cli/base/text.h"

/// A few words, returned by value so that they can stand in a call's arguments.
typedef struct phrase {
    char text[256];
} phrase;

PRINTF_LIKE(1, 2) phrase phrase_of(const char *format, ...);
phrase phrase_point(bore_vec3 v);

/// A figure to two significant digits, with no exponent, and its unit.
phrase phrase_angle(double degrees);
phrase phrase_drift(double metres);

#endif
