// Builds text without stdio, which would bring the host's locale and WebAssembly imports with it.
#ifndef BORE_BASE_TEXT_H
#define BORE_BASE_TEXT_H

#include <stdarg.h>
#include <stdbool.h>
#include <stddef.h>

#if defined(__MINGW32__) && !defined(__clang__) // Its plain "printf" is Microsoft's old one, without %zu.
#define BORE_FORMAT(format_index, first_index) __attribute__((format(gnu_printf, format_index, first_index)))
#elif defined(__GNUC__) || defined(__clang__)
#define BORE_FORMAT(format_index, first_index) __attribute__((format(printf, format_index, first_index)))
#else
#define BORE_FORMAT(format_index, first_index)
#endif

/// Text in the caller's buffer. It always ends in a 0 and is cut between characters; `length` counts what didn't fit.
typedef struct bore_text {
    char *buffer;
    size_t capacity;
    size_t length;
} bore_text;

bore_text bore_text_in(char *buffer, size_t capacity);

/// Appends. Knows %s, %.*s, %c, %d, %u, %zu, %% and %g, which has six significant digits.
BORE_FORMAT(2, 3) void bore_text_add(bore_text *text, const char *format, ...);
void bore_text_add_list(bore_text *text, const char *format, va_list arguments);

void bore_text_put(bore_text *text, char byte);

/// Appends the number 0.DIGITS x 10^point, with an exponent only where it is very large or small.
void bore_text_add_decimal(bore_text *text, const char *digits, int count, int point);

/// Whether a byte of UTF-8 is other than the first of its character.
static inline bool bore_continues_character(char byte) {
    return ((unsigned char)byte & 0xC0) == 0x80;
}

static inline bool bore_is_digit(char letter) {
    return letter >= '0' && letter <= '9';
}

/// The lower case of an ASCII letter; anything else as it is.
static inline char bore_fold(char letter) {
    return (char)(letter >= 'A' && letter <= 'Z' ? letter - 'A' + 'a' : letter);
}

/// Replaces a buffer's content. Returns whether it all fitted.
BORE_FORMAT(3, 4) bool bore_format(char *buffer, size_t capacity, const char *format, ...);

/// Whether two strings are the same but for the case of ASCII letters.
bool bore_same_folded(const char *a, const char *b);

/// Whether `part` is somewhere in `whole`, likewise. Nothing holds an empty string.
bool bore_holds_folded(const char *whole, const char *part);

/// The fewest letters to add, drop, replace or swap with a neighbour, in any letter case, that turn one name into the
/// other; or more than `most`, where that is all that matters.
int bore_slips_between(const char *a, const char *b, int most);

/// Picks the candidate to suggest for a mistyped name: offer each in turn, then read `best`.
typedef struct bore_suggestion {
    const char *typed;
    const char *best; ///< NULL while nothing offered is near enough.
    int distance;
} bore_suggestion;

bore_suggestion bore_suggestion_for(const char *typed);
void bore_suggestion_offer(bore_suggestion *suggestion, const char *candidate);

#endif
