// A round gives each contender one update of the whole crowd, so a slow spell of the machine falls on all alike. The
// clock counts only this thread's time, since an update can outlast a time slice, and the median passes over the rounds
// that were disturbed in other ways.
#define _POSIX_C_SOURCE 200809L

#include "race.h"

#include <stdlib.h>
#include <string.h>
#include <time.h>

typedef struct track {
    void *context;
    bool in_heat;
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

static void run_round(race *event, track *tracks, int round, crowd *people) {
    for (int turn = 0; turn < event->count; turn++) {
        int i = (round + turn) % event->count;
        if (!tracks[i].in_heat) {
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

static track *track_of(const race *event, track *tracks, const char *name) {
    for (int i = 0; i < event->count; i++) {
        if (strcmp(event->standings[i].who.name, name) == 0) {
            return &tracks[i];
        }
    }
    return NULL;
}

static double median_ns(const race *event, track *timed) {
    return timed ? race_median(timed->round_ns, event->rounds) / CROWD_SIZE : 0;
}

static void call_up(const race *event, track *tracks, heat which) {
    for (int i = 0; i < event->count; i++) {
        tracks[i].in_heat = event->standings[i].who.match->heat == which;
    }
    for (int i = 0; i < event->count; i++) {
        const match *own = event->standings[i].who.match;
        for (int kind = 0; own->heat == which && kind < RIVAL_COUNT; kind++) {
            track *rival = track_of(event, tracks, own->rivals[kind]);
            if (rival) {
                rival->in_heat = true;
            }
        }
    }
}

static void run_heat(race *event, track *tracks, heat which, crowd *people) {
    call_up(event, tracks, which);
    for (int round = 0; round < event->rounds; round++) {
        run_round(event, tracks, round, people);
    }
    for (int i = 0; i < event->count; i++) {
        standing *row = &event->standings[i];
        if (row->who.match->heat != which) {
            continue;
        }
        row->ns_per_character = median_ns(event, &tracks[i]);
        for (int kind = 0; kind < RIVAL_COUNT; kind++) {
            row->rival_ns[kind] = median_ns(event, track_of(event, tracks, row->who.match->rivals[kind]));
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
    for (int which = 0; all_ready && which < HEAT_COUNT; which++) {
        run_heat(event, tracks, (heat)which, people);
    }
    for (int i = 0; i < ready; i++) {
        event->standings[i].who.runner->destroy(tracks[i].context);
    }
    return all_ready;
}
