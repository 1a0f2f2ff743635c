// Reports for people.
#ifndef BORE_CLI_REPORT_TEXT_H
#define BORE_CLI_REPORT_TEXT_H

#include "cli/playback.h"

/// A few words, returned by value so that they can stand in a call's arguments.
typedef struct phrase {
    char text[256];
} phrase;

PRINTF_LIKE(1, 2) phrase phrase_of(const char *format, ...);
phrase phrase_point(bore_vec3 v);

/// A figure to two significant digits, with no exponent, and its unit.
phrase phrase_angle(double degrees);
phrase phrase_drift(double metres);

/// How a preset holds the weapon, as in: "Rifle", with the right and left arms.
phrase phrase_holding(const aimer *with);

/// The model, and which clip plays and why.
void print_character(const character *actor);

/// A preset's muzzle, sights, arms, eye and body, a line each.
void print_preset_parts(const aimer *with);

void print_accuracy(const char *label, bore_accuracy measured);

/// The weapon, the frames, the worst figures and each limit that acted.
void print_playback(const character *actor, const playback *played);

#endif
