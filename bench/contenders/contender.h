// One way of aiming the crowd. To add another, give it a file in this folder and a row in main.c.
#ifndef BENCH_CONTENDER_H
#define BENCH_CONTENDER_H

#include "crowd.h"

typedef struct contender {
    /// Does what a game would do at load time, and isn't timed. `max_width` is 0 for the widest vectors. Returns the
    /// context for the other two calls, or NULL, with `error` filled in unless it was memory that ran out.
    void *(*create)(crowd *people, int32_t max_width, bore_error *error);
    /// Aims all of the crowd's poses in place. This is what is timed.
    void (*update)(void *context);
    void (*destroy)(void *context);
} contender;

extern const contender baseline_contender;
extern const contender aim_single_contender;
extern const contender aim_batch_contender;

#endif
