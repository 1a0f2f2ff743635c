// Chooses a vector width for this processor, and sorts a batch into groups that share a solver.
#include "runtime/batch/dispatch.h"

#include "base/error.h"
#include "base/memory.h"
#include "runtime/batch/prefetch.h"

#if defined(BORE_HAS_VECTORS) && defined(__x86_64__)
#include "runtime/batch/processor.h"
#endif

/// How many solvers may have a part-filled group waiting. With more in the mix, groups run before they are full.
enum {
    OPEN_GROUPS = 16
};

typedef struct open_group {
    int count;
    bore_job jobs[BORE_MAX_WIDTH];
} open_group;

static int32_t widest_supported(void) {
#if defined(BORE_HAS_VECTORS) && defined(__x86_64__)
    int32_t width = processor_width();
    if (width >= 8 && bore_kernels_8[0]) { // Width 16 gives its smaller groups to width 8.
        return width == 16 && bore_kernels_16[0] ? 16 : 8;
    }
#endif
    return bore_kernels_4[0] ? 4 : 1;
}

bool bore_solver_has_arguments(const bore_skeleton *skeleton, const void *def, bore_error *error) {
    return (skeleton && def) ||
           bore_fail(error, BORE_INVALID, "A solver needs a skeleton and a definition, but one is NULL.");
}

void *bore_solver_create(size_t size, int32_t max_width, const bore_allocator *allocator, bore_error *error) {
    if (max_width != 0 && max_width != 1 && max_width != 4 && max_width != 8 && max_width != 16) {
        bore_fail(error, BORE_INVALID, "max_width is %d. Use 1, 4, 8 or 16, or 0 for the widest.", max_width);
        return NULL;
    }
    bore_solver *solver = bore_allocate(allocator, 1, size, error);
    if (solver) {
        int32_t widest = max_width == 1 ? 1 : widest_supported(); // A virtual machine takes microseconds to answer.
        solver->width = max_width != 0 && max_width < widest ? max_width : widest;
        solver->allocator = *allocator;
    }
    return solver;
}

void *bore_solver_finish(bore_solver *solver, bore_planner *planner) {
    if (!bore_planner_finish(planner)) {
        bore_solver_destroy(solver);
        return NULL;
    }
    return solver;
}

void bore_solver_destroy(bore_solver *solver) {
    if (solver) {
        bore_plan_release(&solver->plan, &solver->allocator);
        bore_release(&solver->allocator, solver);
    }
}

/// A batch, and the first of its jobs that has been neither taken nor prefetched.
typedef struct queue {
    const char *jobs;
    size_t next, count;
} queue;

LANE_INLINE void prefetch_later_job(const queue *batch, size_t index) {
    prefetch((uintptr_t)batch->jobs + (index + 2 * (size_t)BORE_MAX_WIDTH) * sizeof(bore_job));
}

/// The next `count` jobs, or NULL where fewer are left.
static const void *take_coming(queue *batch, size_t count) {
    if (batch->count - batch->next < count) {
        return NULL;
    }
    batch->next += count;
    return batch->jobs + (batch->next - count) * sizeof(bore_job);
}

/// Runs jobs that share a solver, at the narrowest width that holds them.
static void run_jobs(bore_job_kind kind, const void *jobs, int count, double dt_s, queue *batch) {
    bore_kernel *const *kernels = bore_kernels_16;
    size_t width = 16;
    if (count == 1) {
        kernels = BORE_SINGLE_KERNELS;
        width = BORE_SINGLE_WIDTH;
    } else if (count <= 4) {
        kernels = bore_kernels_4;
        width = 4;
    } else if (count <= 8) {
        kernels = bore_kernels_8;
        width = 8;
    }
    kernels[kind](jobs, count, dt_s, take_coming(batch, width));
}

static void run_group(bore_job_kind kind, open_group *group, double dt_s, queue *batch) {
    run_jobs(kind, group->jobs, group->count, dt_s, batch);
    group->count = 0;
}

/// Whether the jobs from `first` make a full group as they lie, which then needs no copying.
static bool take_in_place(queue *batch, size_t first, const bore_solver *solver) {
    size_t end = first + (size_t)solver->width;
    if (end > batch->count) {
        return false;
    }
    for (size_t i = first; i < end; i++) {
        if (bore_job_at(batch->jobs, i).solver != solver) {
            return false;
        }
        prefetch_later_job(batch, i);
    }
    batch->next = batch->next > end ? batch->next : end;
    return true;
}

/// The group that `solver` has open; or else an empty one; or else the fullest.
static open_group *group_for(open_group *groups, int *used, const bore_solver *solver) {
    open_group *spare = &groups[0];
    for (int i = 0; i < *used; i++) {
        if (groups[i].jobs[0].solver == solver) {
            return &groups[i];
        }
        if (spare->count != 0 && (groups[i].count == 0 || groups[i].count > spare->count)) {
            spare = &groups[i];
        }
    }
    if (*used < OPEN_GROUPS) {
        spare = &groups[(*used)++];
        spare->count = 0;
    }
    return spare;
}

/// Takes jobs from `first` on, until the group is full or one has another solver. Returns the first that is left.
static size_t fill_group(open_group *group, queue *batch, size_t first, const bore_solver *solver) {
    size_t next = first;
    int count = group->count;
    do {
        prefetch_later_job(batch, next);
        group->jobs[count++] = bore_job_at(batch->jobs, next++);
    } while (count < solver->width && next < batch->count && bore_job_at(batch->jobs, next).solver == solver);
    group->count = count;
    batch->next = batch->next > next ? batch->next : next;
    return next;
}

void bore_run_batch(bore_job_kind kind, const void *jobs, size_t count, double dt_s) {
    open_group groups[OPEN_GROUPS];
    int used = 0;
    queue batch = {jobs, 0, count};
    for (size_t i = 0; i < count;) {
        const bore_solver *solver = bore_job_at(jobs, i).solver;
        if (take_in_place(&batch, i, solver)) {
            run_jobs(kind, batch.jobs + i * sizeof(bore_job), solver->width, dt_s, &batch);
            i += (size_t)solver->width;
            continue;
        }
        open_group *group = group_for(groups, &used, solver);
        if (group->count != 0 && group->jobs[0].solver != solver) {
            run_group(kind, group, dt_s, &batch);
        }
        i = fill_group(group, &batch, i, solver);
        if (group->count == solver->width) {
            run_group(kind, group, dt_s, &batch);
        }
    }
    for (int i = 0; i < used; i++) {
        if (groups[i].count != 0) {
            run_group(kind, &groups[i], dt_s, &batch);
        }
    }
}
