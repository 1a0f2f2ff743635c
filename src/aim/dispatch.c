// Chooses a vector width for this processor, and sorts a batch into groups that share a solver.
#include "aim/dispatch.h"

#include "base/error.h"
#include "base/memory.h"

/// How many solvers may have a part-filled group waiting. With more in the mix, groups run before they are full.
enum {
    OPEN_GROUPS = 16
};

typedef struct open_group {
    int count;
    bore_job jobs[BORE_MAX_WIDTH];
} open_group;

static int32_t widest_supported(void) {
#if defined(BORE_HAS_VECTORS) && defined(__x86_64__) && !defined(_MSC_VER)
    __builtin_cpu_init();
    if (bore_kernels_16[0] && __builtin_cpu_supports("avx512f") && __builtin_cpu_supports("avx512dq")) {
        return 16;
    }
    if (bore_kernels_8[0] && __builtin_cpu_supports("avx2")) {
        return 8;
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
        int32_t widest = widest_supported();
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

/// Runs a group at the narrowest width that holds it.
static void run_group(bore_job_kind kind, open_group *group, double dt_s) {
    bore_kernel *const *kernels = bore_kernels_16;
    if (group->count == 1) {
        kernels = BORE_SINGLE_KERNELS;
    } else if (group->count <= 4) {
        kernels = bore_kernels_4;
    } else if (group->count <= 8) {
        kernels = bore_kernels_8;
    }
    kernels[kind](group->jobs, group->count, dt_s);
    group->count = 0;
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

static bore_job job_at(const void *jobs, size_t index) {
    bore_job job;
    memcpy(&job, (const char *)jobs + index * sizeof job, sizeof job);
    return job;
}

/// Asks for the first three cache lines of a record. The processor finds the poses in time by itself, but not these.
static void prefetch(const void *record) {
#if defined(__GNUC__)
    enum {
        LINE_SIZE = 64,
        LINES = 3
    };
    for (size_t line = 0; record && line < LINES; line++) {
        // NOLINTNEXTLINE(performance-no-int-to-ptr): the address may be past the record's end, where no pointer may go.
        __builtin_prefetch((const void *)((uintptr_t)record + line * LINE_SIZE));
    }
#else
    (void)record;
#endif
}

void bore_run_batch(bore_job_kind kind, const void *jobs, size_t count, double dt_s) {
    open_group groups[OPEN_GROUPS];
    int used = 0;
    for (size_t i = 0; i < count; i++) {
        bore_job job = job_at(jobs, i);
        if (i + BORE_MAX_WIDTH < count) {
            bore_job coming = job_at(jobs, i + BORE_MAX_WIDTH);
            prefetch(coming.input);
            prefetch(coming.state);
            prefetch(coming.result);
        }
        open_group *group = group_for(groups, &used, job.solver);
        if (group->count != 0 && group->jobs[0].solver != job.solver) {
            run_group(kind, group, dt_s);
        }
        group->jobs[group->count++] = job;
        if (group->count == job.solver->width) {
            run_group(kind, group, dt_s);
        }
    }
    for (int i = 0; i < used; i++) {
        if (groups[i].count != 0) {
            run_group(kind, &groups[i], dt_s);
        }
    }
}
