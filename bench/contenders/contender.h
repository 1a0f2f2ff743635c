// One timed job for the crowd, such as a way of aiming it. To add another, give it a file in this folder and a row in
// main.c.
#ifndef BENCH_CONTENDER_H
#define BENCH_CONTENDER_H

#include "judge.h"

/// Memory, in bytes.
typedef struct footprint {
    size_t each;   ///< A character's own: its state, input, result, job and pose.
    size_t state;  ///< The part of that which must last from one update to the next.
    size_t shared; ///< By the whole crowd.
} footprint;

typedef struct contender {
    /// Does what a game would do at load time, and isn't timed. `max_width` is 0 for the widest vectors. Returns the
    /// context for the other calls, or NULL, with `error` filled in unless it was memory that ran out.
    void *(*create)(crowd *people, int32_t max_width, bore_error *error);
    /// Updates every character; one that aims changes the crowd's poses in place. This is what is timed.
    void (*update)(void *context);
    void (*destroy)(void *context);
    /// For a job other than aiming: how many characters the last update left wrong. NULL has the poses judged.
    int (*count_wrong)(const void *context);
    /// Optional: what the judge must allow for.
    extras (*extras_of)(const void *context);
    /// Optional: the memory that it uses.
    footprint (*footprint_of)(const void *context);
    /// For one that keeps poses in a layout of its own. Neither is timed: the first puts the animated poses back, and
    /// the second copies the aimed ones to the crowd for the judge.
    void (*animate)(void *context);
    void (*hand_over_poses)(void *context);
} contender;

static const double frame_s = 1.0 / 60;

extern const contender baseline_contender;
extern const contender ozz_contender;
extern const contender baseline_compact_contender;
extern const contender ozz_compact_contender;
extern const contender ozz_pipeline_contender;
extern const contender aim_compact_contender;
extern const contender aim_single_contender;
extern const contender aim_batch_contender;
extern const contender aim_batch_with_results_contender;
extern const contender full_batch_contender;
extern const contender whole_body_batch_contender;
extern const contender whole_body_single_contender;
extern const contender gun_idle_contender;
extern const contender shooter_contender;
extern const contender shooter_full_contender;
extern const contender shooter_distant_contender;

#endif
