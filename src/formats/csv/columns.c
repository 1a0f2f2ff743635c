// What the cells of a pattern's CSV say: a heading's meaning, or an angle.
#include "formats/csv/columns.h"

#include "math/target.h"

#include <math.h>
#include <string.h>

#define DEGREE_SIGN "\xC2\xB0"
#define CAPITAL_DELTA "\xCE\x94"
#define UNDECODED "\xEF\xBF\xBD" // One byte that isn't UTF-8. Alone, it is passed over as punctuation is.

/// Each list of words has a space at both ends.
static const struct {
    int meaning;
    const char *words;
} vocabulary[] = {
    {BORE_SAYS_YAW, " yaw x horizontal right azimuth "},
    {BORE_SAYS_PITCH, " pitch y vertical up elevation "},
    {BORE_SAYS_YAW | BORE_SAYS_STEPS, " dx dyaw "},
    {BORE_SAYS_PITCH | BORE_SAYS_STEPS, " dy dpitch "},
    {BORE_SAYS_DEGREES, " deg degs degree degrees " DEGREE_SIGN " "},
    {BORE_SAYS_STEPS, " step steps delta deltas d " CAPITAL_DELTA " "},
    {BORE_SAYS_ABSOLUTE, " absolute abs "},
    {BORE_SAYS_INDEX, " index idx i n no nr number shot bullet round pellet point "},
    {BORE_SAYS_SUMMARY, " total totals subtotal sum average mean "},
    {0, " offset angle axis recoil spray kick in " UNDECODED " "},
};

static bool is_lower(char letter) {
    return letter >= 'a' && letter <= 'z';
}

static bool is_letter(char letter) {
    return is_lower(bore_fold(letter));
}

static bool is_ascii(char letter) {
    return (unsigned char)letter < 0x80;
}

// A word is a run of ASCII letters, which a capital after a small letter breaks, or else a run of other scripts.
static bool same_word(char before, char letter) {
    if (!is_ascii(before)) {
        return !is_ascii(letter);
    }
    return is_lower(letter) || (is_letter(letter) && !is_lower(before));
}

static int word_meaning(const char *word, size_t length) {
    char spaced[BORE_CSV_CELL_SIZE + 2] = " ";
    for (size_t i = 0; i < length; i++) {
        spaced[i + 1] = bore_fold(word[i]);
    }
    spaced[length + 1] = ' ';
    for (size_t i = 0; i < sizeof vocabulary / sizeof vocabulary[0]; i++) {
        if (strstr(vocabulary[i].words, spaced)) {
            return vocabulary[i].meaning;
        }
    }
    return BORE_SAYS_UNKNOWN;
}

int bore_cell_meaning(const bore_csv_cell *cell) {
    // A sign or a factor, as in "-pitch" or "yaw x100", changes what the numbers mean.
    bool is_scaled = cell->text[0] == '-' || strpbrk(cell->text, "0123456789%");
    int meaning = cell->cut || is_scaled ? BORE_SAYS_UNKNOWN : 0;
    if (bore_same_folded(cell->text, "yaw_deg") || bore_same_folded(cell->text, "pitch_deg")) {
        meaning |= BORE_SAYS_ABSOLUTE; // The writer heads offsets so, and steps otherwise.
    }
    for (const char *word = cell->text; *word;) {
        size_t length = 1;
        if (is_letter(*word) || !is_ascii(*word)) {
            while (same_word(word[length - 1], word[length])) {
                length++;
            }
            meaning |= word_meaning(word, length);
        }
        word += length;
    }
    return meaning;
}

bool bore_cell_is_unit(const bore_csv_cell *cell) {
    int meaning = bore_cell_meaning(cell);
    return meaning == BORE_SAYS_DEGREES || (meaning == 0 && strstr(cell->text, UNDECODED));
}

// A comma can't be marking thousands, since no angle is that large.
bool bore_cell_number(const bore_csv_cell *cell, bore_precision precision, double *value) {
    const char *start = cell->text + (cell->text[0] == '\''); // How a spreadsheet is told to keep a number as text.
    size_t length = strspn(start, "0123456789+-.,eE ");
    const char *unit = start + length;
    if (cell->cut || (*unit && strcmp(unit, UNDECODED) != 0 && word_meaning(unit, strlen(unit)) != BORE_SAYS_DEGREES)) {
        return false;
    }
    char digits[BORE_CSV_CELL_SIZE] = "";
    for (size_t i = 0; i < length; i++) {
        digits[i] = (char)(start[i] == ',' ? '.' : start[i]);
    }
    double unwanted = 0;
    return bore_number_read(digits, precision, value ? value : &unwanted);
}

const char *bore_csv_heading(bore_csv_values values) {
    return values == BORE_CSV_DELTAS ? "yaw_step_deg,pitch_step_deg\n" : "yaw_deg,pitch_deg\n";
}

double bore_csv_ticks(double degrees) {
    return floor(degrees * BORE_CSV_TICKS_PER_DEGREE + 0.5);
}
