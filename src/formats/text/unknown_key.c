// Says what an unknown key was probably meant to be.
#include "formats/text/unknown_key.h"

#include "base/source.h"

#include <string.h>

enum {
    LONGEST_ECHO = 80, // Of an unknown key, so that the remedy still fits in the message.
    SHORTEST_ABBREVIATION = 3,
    SHORTEST_WITH_ONE_SLIP = 4,
    SHORTEST_WITH_TWO_SLIPS = 7, // Shorter words that are two letters apart, such as "note" and "name", are unrelated.
};

/// Each has a space at both ends.
static const char unit_words[] =
    " s ms sec secs seconds time duration m cm mm meters metres deg degs degrees rad radians"
    " times timems timesec timeseconds durations durationms angle angledeg mps hz ";

/// A weapon's own "weight" or "file" needn't be that of its spray.
static const char everyday_words[] = " file mode name slots type weight ";

/// A key's letters and digits in lower case, so that "reloadS" and "reload-s" are "reload_s".
typedef struct letters {
    char text[BORE_NAME_SIZE];
} letters;

static letters letters_of(const char *key, size_t most) {
    letters found = {""};
    size_t length = 0;
    for (size_t i = 0; i < most && key[i] && length + 1 < sizeof found.text; i++) {
        if (!strchr("_-. ", key[i])) {
            found.text[length++] = bore_fold(key[i]);
        }
    }
    return found;
}

static bool is_among(const char *word, const char *words) {
    char spaced[sizeof(letters) + 2];
    return bore_format(spaced, sizeof spaced, " %s ", word) && strstr(words, spaced);
}

// "reload" and "reload_ms" for "reload_s", or "size_m" for "size".
static bool differs_in_unit(const char *typed, const char *key) {
    const char *last_word = strrchr(key, '_');
    letters stem =
        letters_of(key, last_word && is_among(last_word + 1, unit_words) ? (size_t)(last_word - key) : SIZE_MAX);
    size_t length = strlen(stem.text);
    return strncmp(typed, stem.text, length) == 0 && (!typed[length] || is_among(typed + length, unit_words));
}

static bool is_misspelling(const char *typed, const char *key) {
    letters real = letters_of(key, SIZE_MAX);
    size_t length = strlen(real.text);
    int most = (length >= SHORTEST_WITH_ONE_SLIP) + (length >= SHORTEST_WITH_TWO_SLIPS);
    bool is_abbreviation = strlen(typed) >= SHORTEST_ABBREVIATION && strncmp(typed, real.text, strlen(typed)) == 0;
    return bore_slips_between(typed, real.text, most) <= most || differs_in_unit(typed, key) ||
           (is_abbreviation && !is_among(typed, everyday_words));
}

// "magazine_size", "mag_size" or "magazine_sise" for "size" in "magazine".
static bool is_after_group_name(const char *typed, const char *group, const char *key) {
    letters name = letters_of(group, SIZE_MAX);
    for (size_t length = SHORTEST_ABBREVIATION; length <= strlen(name.text) && strncmp(typed, name.text, length) == 0;
         length++) {
        if (is_misspelling(typed + length, key)) {
            return true;
        }
    }
    return false;
}

static const char *find_misspelt(const bore_key_scope *scope, const char *typed) {
    bore_suggestion nearest = bore_suggestion_for(typed);
    const char *found = NULL;
    const char *group = scope->path && scope->path->key ? scope->path->key : "";
    for (int i = 0; i < scope->members->count; i++) {
        const char *key = scope->members->list[i].row->key;
        if (is_misspelling(typed, key) || is_after_group_name(typed, group, key)) {
            found = key;
            bore_suggestion_offer(&nearest, key);
        }
    }
    return nearest.best ? nearest.best : found;
}

// A key of a group further out, which a missing bracket has left in this one.
static const char *find_outer(const bore_key_scope *scope, const char *typed) {
    for (scope = scope->outer; scope && !is_among(typed, everyday_words); scope = scope->outer) {
        for (int i = 0; i < scope->members->count; i++) {
            const char *key = scope->members->list[i].row->key;
            if (strcmp(typed, letters_of(key, SIZE_MAX).text) == 0) {
                return key;
            }
        }
    }
    return NULL;
}

/// A key that belongs one level down.
typedef struct stray {
    const char *group, *key;
} stray;

// "size", "magazine.size" or "magazineSize" beside "magazine". A key that several groups have could
// as well be the game's own.
static stray find_stray(const bore_members *members, const char *typed) {
    stray found = {0};
    int count = 0;
    for (int i = 0; i < members->count; i++) {
        const bore_row *row = members->list[i].row;
        const bore_table *table = row->item ? row->item->table : row->table;
        bore_members inner;
        if (!table || !bore_table_members(table, &inner)) {
            continue;
        }
        for (int j = 0; j < inner.count; j++) {
            const char *key = inner.list[j].row->key;
            if ((typed[0] == key[0] && strcmp(typed, letters_of(key, SIZE_MAX).text) == 0) ||
                is_after_group_name(typed, row->key, key)) {
                found = (stray){row->key, key};
                count++;
            }
        }
    }
    return count == 1 && !is_among(typed, everyday_words) ? found : (stray){0};
}

bool bore_is_slip(const bore_key_scope *scope, uint64_t given, const char *key) {
    if (key[0] == '_' || key[0] == '/' || key[0] == '#') { // As people comment a key out.
        return false;
    }
    letters typed = letters_of(key, SIZE_MAX);
    const char *misspelt = find_misspelt(scope, typed.text);
    bool is_missed = misspelt && !(given >> bore_members_find(scope->members, misspelt) & 1);
    return is_missed || find_stray(scope->members, typed.text).key || find_outer(scope, typed.text);
}

void bore_add_unknown_key(bore_text *text, const bore_key_scope *scope, const char *key) {
    const bore_members *members = scope->members;
    const bore_path *group = scope->path;
    bore_path_add(text, group);
    bore_text_add(text, "%s", group ? "." : "");
    bore_text_add_escaped(text, key, LONGEST_ECHO);
    letters typed = letters_of(key, SIZE_MAX);
    const char *misspelt = find_misspelt(scope, typed.text);
    stray below = find_stray(members, typed.text);
    if (!misspelt && below.key) {
        bore_text_add(text, " is an unknown key here; did you mean \"%s\" inside \"%s\"?", below.key, below.group);
        return;
    }
    if (!misspelt && find_outer(scope, typed.text)) {
        bore_text_add(text, " is an unknown key here; \"%s\" belongs further out. Is a closing bracket misplaced?",
                      find_outer(scope, typed.text));
        return;
    }
    bore_suggestion suggestion = bore_suggestion_for(key);
    for (int i = 0; i < members->count; i++) {
        bore_suggestion_offer(&suggestion, members->list[i].row->key);
    }
    if (misspelt || suggestion.best) {
        bore_text_add(text, " is an unknown key; did you mean \"%s\"?", misspelt ? misspelt : suggestion.best);
        return;
    }
    bore_text_add(text, " is an unknown key; the keys here are ");
    for (int i = 0; i < members->count; i++) {
        bore_text_add(text, "%s%s", i > 0 ? ", " : "", members->list[i].row->key);
    }
}
