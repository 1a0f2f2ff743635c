// A round gives each contender one update of the whole crowd, so a slow spell of the machine falls on all alike. The
// clock counts only this thread's time, since an update can outlast a time slice, and the median passes over the rounds
// that were disturbed in other ways.
#define _POSIX_C_SOURCE 200809L

#include "race.h"

#include <stdlib.h>
#include <time.h>

typedef struct track {
    void *context;
    double round_ns[MAX_ROUNDS];
} track;

int64_t race_clock_ns(int clock) {
    struct timespec now;
    clock_gettime((clockid_t)clock, &now);
    return (int64_t)now.tv_sec * 1000000000 + now.tv_nsec;
}

static int compare_doubles(const void *first, const void *second) {
    double a = *(const double *)first, b = *(const double *)second;
    return (a > b) - (a < b);
}

double race_median(double *values, int count) {
    qsort(values, (size_t)count, sizeof *values, compare_doubles);
    return values[count / 2];
}

bool race_passed(const standing *row) {
    return row->wrong_characters == 0 && verdict_passes(row->worst);
}

void race_animate(const contender *runner, void *context, crowd *people) {
    if (runner->animate) {
        runner->animate(context);
    } else {
        crowd_animate(people);
    }
}

void race_judge(standing *row, void *context, crowd *people) {
    const contender *runner = row->who.runner;
    if (runner->hand_over_poses) {
        crowd_animate(people);
        runner->hand_over_poses(context);
    }
    if (aims(row)) {
        judge_crowd(people, runner->extras_of ? runner->extras_of(context) : (extras){0}, &row->worst);
    } else {
        row->wrong_characters += runner->count_wrong(context);
    }
}

static void run_round(race *event, track *tracks, int round, bool apart, crowd *people) {
    for (int turn = 0; turn < event->count; turn++) {
        int i = (round + turn) % event->count;
        if (event->standings[i].who.runner->runs_apart != apart) {
            continue;
        }
        race_animate(event->standings[i].who.runner, tracks[i].context, people);
        int64_t start_ns = race_clock_ns(CLOCK_THREAD_CPUTIME_ID);
        event->standings[i].who.runner->update(tracks[i].context);
        tracks[i].round_ns[round] = (double)(race_clock_ns(CLOCK_THREAD_CPUTIME_ID) - start_ns);
        // The first round starts from new state, and the last from state that has run.
        if (round == 0 || round == event->rounds - 1) {
            race_judge(&event->standings[i], tracks[i].context, people);
        }
    }
}

bool race_run(race *event, crowd *people, bore_error *error) {
    track tracks[MAX_ENTRIES] = {0};
    int ready = 0;
    for (; ready < event->count; ready++) {
        const entry *who = &event->standings[ready].who;
        tracks[ready].context = who->runner->create(people, who->max_width, error);
        if (!tracks[ready].context) {
            break;
        }
        if (who->runner->footprint_of) {
            event->standings[ready].memory = who->runner->footprint_of(tracks[ready].context);
        }
    }
    bool all_ready = ready == event->count;
    if (all_ready) {
        for (int round = 0; round < event->rounds; round++) {
            run_round(event, tracks, round, false, people);
        }
        for (int round = 0; round < event->rounds; round++) {
            run_round(event, tracks, round, true, people);
        }
        for (int i = 0; i < event->count; i++) {
            event->standings[i].ns_per_character = race_median(tracks[i].round_ns, event->rounds) / CROWD_SIZE;
        }
    }
    for (int i = 0; i < ready; i++) {
        event->standings[i].who.runner->destroy(tracks[i].context);
    }
    return all_ready;
}
