// Compares names as people type them, and finds the one that a slip was meant to be.
#include "boresight/spelling.h"

#include "base/text.h"

#include <limits.h>
#include <string.h>

enum {
    LONGEST_COMPARED = 128, // Keeps the work for a candidate constant.
    PART_DISTANCE = 3,      // A name with a piece left off, such as its unit, ranks behind a slip or two.
    SHORTEST_PART = 3,      // Fewer letters turn up in a name by chance.
};

bool bore_holds_folded(const char *whole, const char *part) {
    for (; *whole; whole++) {
        size_t same = 0;
        while (part[same] && bore_fold(whole[same]) == bore_fold(part[same])) {
            same++;
        }
        if (same > 0 && !part[same]) {
            return true;
        }
    }
    return false;
}

bool bore_same_folded(const char *a, const char *b) {
    while (*a && bore_fold(*a) == bore_fold(*b)) {
        a++;
        b++;
    }
    return *a == *b;
}

static int smaller(int a, int b) {
    return a < b ? a : b;
}

static int fold_into(char folded[LONGEST_COMPARED + 1], const char *name) {
    int length = 0;
    for (; length < LONGEST_COMPARED && name[length]; length++) {
        folded[length] = bore_fold(name[length]);
    }
    folded[length] = 0;
    return length;
}

// The fewest letters to add, drop, replace or swap with a neighbour. Each row of the table needs the two before it.
static int edit_distance(const char *a, int a_length, const char *b, int b_length) {
    int rows[3][LONGEST_COMPARED + 1] = {{0}};
    for (int j = 0; j <= b_length; j++) {
        rows[0][j] = j;
    }
    for (int i = 1; i <= a_length; i++) {
        int *row = rows[i % 3];
        const int *above = rows[(i - 1) % 3];
        row[0] = i;
        for (int j = 1; j <= b_length; j++) {
            row[j] = smaller(smaller(above[j], row[j - 1]) + 1, above[j - 1] + (a[i - 1] != b[j - 1]));
            if (i > 1 && j > 1 && a[i - 1] == b[j - 2] && a[i - 2] == b[j - 1]) {
                row[j] = smaller(row[j], rows[(i - 2) % 3][j - 2] + 1);
            }
        }
    }
    return rows[a_length % 3][b_length];
}

int bore_slips_between(const char *a, const char *b, int most) {
    char folded_a[LONGEST_COMPARED + 1];
    char folded_b[LONGEST_COMPARED + 1];
    int a_length = fold_into(folded_a, a);
    int b_length = fold_into(folded_b, b);
    int gap = a_length + b_length - 2 * smaller(a_length, b_length);
    return gap > most ? gap : edit_distance(folded_a, a_length, folded_b, b_length);
}

bore_suggestion bore_suggestion_for(const char *typed) {
    return (bore_suggestion){typed, NULL, INT_MAX};
}

void bore_suggestion_offer(bore_suggestion *suggestion, const char *candidate) {
    char typed[LONGEST_COMPARED + 1];
    char offered[LONGEST_COMPARED + 1];
    int typed_length = fold_into(typed, suggestion->typed);
    int offered_length = fold_into(offered, candidate);
    int shorter = smaller(typed_length, offered_length);
    int gap = typed_length + offered_length - 2 * shorter;
    int most_slips = (typed_length + 2) / 3;

    int distance = bore_slips_between(typed, offered, most_slips);
    if (distance > most_slips) {
        bool is_part = shorter >= SHORTEST_PART && (strstr(offered, typed) || strstr(typed, offered));
        // People leave letters off far more often than they add them.
        int gap_cost = typed_length < offered_length ? gap / 4 : gap;
        distance = is_part ? PART_DISTANCE + gap_cost : INT_MAX;
    }
    if (shorter > 0 && distance < suggestion->distance) {
        suggestion->best = candidate;
        suggestion->distance = distance;
    }
}

int32_t bore_nearest_name(const char *typed, const char *const *names, int32_t name_count) {
    bore_suggestion suggestion = bore_suggestion_for(typed);
    int32_t nearest = -1;
    for (int32_t i = 0; i < name_count; i++) {
        int distance = suggestion.distance;
        bore_suggestion_offer(&suggestion, names[i]);
        nearest = suggestion.distance < distance ? i : nearest;
    }
    return nearest;
}
