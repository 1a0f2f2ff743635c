// Times the contenders against each other, and has their work judged.
#ifndef BENCH_RACE_H
#define BENCH_RACE_H

#include "contenders/contender.h"
#include "judge.h"
#include "setup_time.h"

enum {
    MAX_ENTRIES = 24,
    MAX_ROUNDS = 801,
};

/// Each heat has its own rounds, so that a large job doesn't push a small one's data out of the caches.
typedef enum heat {
    HEAT_UPPER_BODY,
    HEAT_WHOLE_BODY,
    HEAT_SHOOTERS,
    HEAT_COUNT
} heat;

typedef enum rival_kind {
    RIVAL_BASELINE,
    RIVAL_OZZ,
    RIVAL_COUNT
} rival_kind;

/// Where a contender runs, and whom it is compared with. Those take turns in its heat too.
typedef struct match {
    heat heat;
    const char *rivals[RIVAL_COUNT];
} match;

typedef struct entry {
    const char *name;
    const contender *runner;
    const match *match;
    int32_t max_width; ///< 0 for the widest.
} entry;

typedef struct standing {
    entry who;
    double ns_per_character;      ///< The median round's.
    double rival_ns[RIVAL_COUNT]; ///< The same in the same rounds, or 0 for one that didn't run.
    verdict worst;                ///< For a contender that aims.
    int wrong_characters;         ///< For any other.
    footprint memory;             ///< Zeroed for a contender that doesn't say.
} standing;

typedef struct race {
    int32_t width; ///< The widest vectors that the batch call has here.
    int rounds;    ///< 1 to MAX_ROUNDS.
    int count;
    standing standings[MAX_ENTRIES];
    setup_times setup;
} race;

static inline bool aims(const standing *row) {
    return !row->who.runner->count_wrong;
}

/// Fills in the time and the verdict of each standing. Fails as a contender's `create` does.
bool race_run(race *event, crowd *people, bore_error *error);

bool race_passed(const standing *row);

/// What comes before an update, and after it.
void race_animate(const contender *runner, void *context, crowd *people);
void race_judge(standing *row, void *context, crowd *people);

/// `clock` is a POSIX clock's id.
int64_t race_clock_ns(int clock);

/// Sorts the values.
double race_median(double *values, int count);

#endif
