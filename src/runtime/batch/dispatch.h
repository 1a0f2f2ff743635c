// Chooses a vector width for this processor, and sorts a batch into groups that share a solver.
#ifndef BORE_BATCH_DISPATCH_H
#define BORE_BATCH_DISPATCH_H

#include "runtime/pose/plan.h"

enum {
    BORE_MAX_WIDTH = 16
};

/// What every solver starts with.
typedef struct bore_solver {
    bore_plan plan;
    int32_t width;
    bore_allocator allocator;
} bore_solver;

/// A public job of any kind.
typedef struct bore_job {
    const bore_solver *solver;
    void *state;
    const void *input;
    bore_transform *pose;
    void *result;
} bore_job;

typedef enum bore_job_kind {
    BORE_WEAPON_JOB,
    BORE_CHAIN_JOB,
    BORE_JOB_KINDS,
} bore_job_kind;

/// `jobs` are structs laid out as bore_job is.
LANE_INLINE bore_job bore_job_at(const void *jobs, size_t index) {
    bore_job job;
    memcpy(&job, (const char *)jobs + index * sizeof job, sizeof job);
    return job;
}

/// Solves up to one width's worth of jobs that share a solver, and prefetches for the width's worth at `next_jobs`,
/// unless that is NULL.
typedef void bore_kernel(const bore_job *jobs, int count, double dt_s, const void *next_jobs);

/// The same source, compiled once for each width. A width that this build lacks holds NULL.
extern bore_kernel *const bore_kernels_1[BORE_JOB_KINDS];
extern bore_kernel *const bore_kernels_4[BORE_JOB_KINDS];
extern bore_kernel *const bore_kernels_8[BORE_JOB_KINDS];
extern bore_kernel *const bore_kernels_16[BORE_JOB_KINDS];

/// For one character. A small build has no width 1, and gets the same bits from width 4.
#if defined(BORE_SMALL)
#define BORE_SINGLE_KERNELS bore_kernels_4
#define BORE_SINGLE_WIDTH 4
#else
#define BORE_SINGLE_KERNELS bore_kernels_1
#define BORE_SINGLE_WIDTH 1
#endif

bool bore_solver_has_arguments(const bore_skeleton *skeleton, const void *def, bore_error *error);

/// Checks `max_width`, and allocates a zeroed solver of `size` bytes with the widest width that is allowed and runs
/// here.
void *bore_solver_create(size_t size, int32_t max_width, const bore_allocator *allocator, bore_error *error);

/// Returns the solver with its plan complete; or destroys it and returns NULL, where planning failed.
void *bore_solver_finish(bore_solver *solver, bore_planner *planner);
void bore_solver_destroy(bore_solver *solver);

/// `jobs` are structs laid out as bore_job is.
void bore_run_batch(bore_job_kind kind, const void *jobs, size_t count, double dt_s);

#endif
