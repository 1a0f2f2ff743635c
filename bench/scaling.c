// Each thread has its own part of the crowd. The clock is the wall's, from when both start until both have finished, so
// this needs a quiet machine.
#define _POSIX_C_SOURCE 200809L

#include "scaling.h"

#include <pthread.h>
#include <stdatomic.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <time.h>

enum {
    MOST_THREADS = 2,
    ROUNDS = 101,
};

static const int sizes[] = {1, 16, 1024, 16384};

typedef struct trial {
    const entry *entries;
    int count, threads;
    atomic_int arrivals;
} trial;

/// One thread's work.
typedef struct part {
    trial *shared;
    crowd *people;
    void *contexts[MAX_ENTRIES];
    standing standings[MAX_ENTRIES];
    double round_ns[MAX_ENTRIES][ROUNDS];
    int meetings;
} part;

/// Spins, as a job system does within a frame: waking a sleeping thread takes longer than aiming a small crowd.
static void meet(part *self) {
    int everyone = ++self->meetings * self->shared->threads;
    atomic_fetch_add(&self->shared->arrivals, 1);
    while (atomic_load(&self->shared->arrivals) < everyone) {
    }
}

static void *run_part(void *argument) {
    part *self = argument;
    for (int round = 0; round < ROUNDS; round++) {
        for (int i = 0; i < self->shared->count; i++) {
            const contender *runner = self->shared->entries[i].runner;
            race_animate(runner, self->contexts[i], self->people);
            meet(self);
            int64_t start_ns = race_clock_ns(CLOCK_MONOTONIC);
            runner->update(self->contexts[i]);
            meet(self);
            self->round_ns[i][round] = (double)(race_clock_ns(CLOCK_MONOTONIC) - start_ns);
            if (round == 0) {
                race_judge(&self->standings[i], self->contexts[i], self->people);
            }
        }
    }
    return NULL;
}

static bool prepare_part(part *self, trial *shared, int size, bore_error *error) {
    self->shared = shared;
    self->people = crowd_create(size);
    bool ready = self->people != NULL;
    for (int i = 0; ready && i < shared->count; i++) {
        self->standings[i].who = shared->entries[i];
        self->contexts[i] = shared->entries[i].runner->create(self->people, shared->entries[i].max_width, error);
        ready = self->contexts[i] != NULL;
    }
    return ready;
}

static void release_part(part *self) {
    for (int i = 0; i < MAX_ENTRIES && self->contexts[i]; i++) {
        self->standings[i].who.runner->destroy(self->contexts[i]);
    }
    crowd_destroy(self->people);
}

static bool run_parts(part *parts, int threads, bore_error *error) {
    pthread_t second;
    if (threads > 1 && pthread_create(&second, NULL, run_part, &parts[1]) != 0) {
        snprintf(error->message, sizeof error->message, "Can't start a thread.");
        return false;
    }
    run_part(&parts[0]);
    if (threads > 1) {
        pthread_join(second, NULL);
    }
    for (int i = 0; i < threads * parts->shared->count; i++) {
        const standing *row = &parts[i % threads].standings[i / threads];
        if (!race_passed(row)) {
            snprintf(error->message, sizeof error->message, "%s missed.", row->who.name);
            return false;
        }
    }
    return true;
}

static int column_width(const entry *who) {
    const int least = 11;
    int length = (int)strlen(who->name);
    return length > least ? length : least;
}

static bool report_row(trial *shared, int size, bore_error *error) {
    part *parts = calloc(MOST_THREADS, sizeof *parts);
    bool passed = parts != NULL;
    for (int i = 0; passed && i < shared->threads; i++) {
        passed = prepare_part(&parts[i], shared, size / shared->threads, error);
    }
    passed = passed && run_parts(parts, shared->threads, error);
    if (passed) {
        printf("%10d %7d", size, shared->threads);
        for (int i = 0; i < shared->count; i++) {
            printf(" %*.0f", column_width(&shared->entries[i]), race_median(parts->round_ns[i], ROUNDS) / size);
        }
        printf("\n");
    }
    for (int i = 0; parts && i < MOST_THREADS; i++) {
        release_part(&parts[i]);
    }
    free(parts);
    return passed;
}

bool scaling_report(const entry *entries, int count, bore_error *error) {
    printf("ns a character, by the wall's clock, median of %d rounds\n\ncharacters threads", ROUNDS);
    for (int i = 0; i < count; i++) {
        printf(" %*s", column_width(&entries[i]), entries[i].name);
    }
    printf("\n");
    for (size_t i = 0; i < sizeof sizes / sizeof *sizes; i++) {
        for (int threads = 1; threads <= MOST_THREADS && threads <= sizes[i]; threads++) {
            if (!report_row(&(trial){entries, count, threads, 0}, sizes[i], error)) {
                return false;
            }
        }
    }
    return true;
}
